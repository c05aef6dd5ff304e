import Intents
import Outline
import Rendering
import Testing

/// The forms of commands and typed lines that people reach for.
@Suite struct WordsTests {
    @Test(arguments: [
        ("done 2,4", "A,B✓,C,D✓"), ("delete 3;done 2-4", "A,B✓,D✓"), ("done 1 3-4", "A✓,B,C✓,D✓"),
        ("add 2-3;done 2-3", "A,B✓,C✓,D,2-3"), ("move 3 to 1", "A[C],B,D"), ("move to 1;move to top", "A,B,C,D"),
        ("move before 1", "D,A,B,C"), ("move -u 2", "A,B[D],C"), ("set kind:topic;add E;move 1-2 to 5", "C,D,E[A,B]"),
        ("set 2 @ben @cy;set 2 @di pri:1", "A,B @di,C,D"), ("set @ben;set @ben owner:none", "A,B,C,D"),
        ("edit 2 B and then E due:fri;add -u 2 Sub;split 2 AND th", "A,B[Sub],and then E,C,D"),
        ("add -u 2 Sub;join 2", "A B[Sub],C,D"), ("add -u 2 Sub;mirror 3;join 3", "A,B[Sub C],D,Sub C"),
    ])
    func theREPLAgrees(commands: String, expected: String) throws {
        let outline = try Desk("add A;add B;add C;add D;" + commands).state.outline
        #expect(
            shape(
                outline.tree.entries.map { ($0.element.item.title + ($0.element.item.isClosed ? "✓" : ""), $0.depth) })
                == expected)
    }

    @Test func aJoinKeepsWhatItCanAndSaysWhatItCannot() throws {
        var desk = try Desk(
            "add A due:mon;note . one;add B due:tue pri:2;note . two;set . private:yes;add --needs 2 C;done 1")
        let reply = try desk.message("join 2")
        #expect(
            reply.contains("the due day Monday 21 December 2026 stayed, not Tuesday 22")
                && reply.contains("the status open stayed"))
        let joined = try desk.state.outline.item(1)
        #expect(
            joined.note == "one\ntwo" && joined.priority == 2 && joined.isPrivate
                && desk.state.outline[3]?.needs == [joined.uid])
        #expect(
            desk.refusal("join 1").contains("no row above") && desk.refusal("split 1 zebra").contains("does not have"))
    }

    @Test func onlyAPersonDeletesWithoutNamingAndIsToldWhat() throws {
        var desk = try Desk("add A;add B;add C")
        #expect(desk.refusal("delete").contains("needs an id"))
        desk.state.isAttended = true
        #expect(
            try desk.message("delete") == "deleted 1 item: 3 \"C\""
                && desk.message("delete 1,2") == "deleted 2 items: 1 \"A\" and 2 \"B\"")
    }

    @Test func sortSaysWhatItSortedAndOtherToolsWordsAreSuggested() throws {
        var desk = try Desk("topic T;add -u 1 B;add -u 1 A")
        #expect(try desk.message("sort 1 by title") == "sorted 2 items under T by title")
        #expect(try desk.message("sort 1 by title").hasPrefix("nothing moved"))
        #expect(["hide", "zoom", "grep"].map { desk.refusal($0).words.last } == ["collapse?", "cd?", "find?"])
    }

    @Test(arguments: [
        ("Call due:mon, then write", "Call, then write", "2026-12-21"), ("Call due:mon.", "Call.", "2026-12-21"),
        ("Call (due:x) due:next tue!", "Call (due:x)!", "2026-12-22"), ("Pay due:25.12.2027", "Pay", "2027-12-25"),
        ("Pay due:25/12/2027", "Pay", "2027-12-25"), ("Pay due:12/25/2027", "Pay", "2027-12-25"),
        ("Pay due:5/5", "Pay", "2027-05-05"),
    ])
    func aDayIsReadAsPeopleWriteIt(text: String, title: String, due: String) throws {
        let item = try Desk("add " + text).state.outline.item(1)
        #expect(item.title == title && item.due == Day(numeric: due))
    }

    @Test func aDayThatCannotBeToldIsRefusedAndOneThatGoesOnIsPointedOut() throws {
        var desk = try Desk()
        #expect(["3/4", "3.4.2027", "25/12/27"].allSatisfy { desk.refusal("add A due:" + $0).contains("ambiguous") })
        #expect(
            TypedText.cautions(about: "Pay due:fri 19 March", today: Desk.friday).first?.contains("seems to go on")
                == true)
        let cautions = TypedText.cautions(aboutTitle: "Sync at:10:00 at:home length:45m", today: Desk.friday)
        #expect(cautions.first?.hasPrefix("\"at:10:00 length:45m\" stayed") == true)
        #expect(TypedText.cautions(about: "Pay due:fri 19 people", today: Desk.friday) == [])
        #expect(
            TypedText.escapeMistakes(in: "Plan due:next tue pri:9", today: Desk.friday) == "Plan due:next tue \\pri:9")
    }

    @Test func namesakesCanBeToldApartAsOwners() throws {
        var desk = try Desk("meeting M;present Erin O'Shea, Li Wei;add Appel d'@ines")
        #expect(try desk.message("present Tom Hale, Tom Webb").hasSuffix("as owners: @tom.hale, @tom.webb"))
        #expect(
            desk.state.vocabulary().words(withSign: "@").sorted() == [
                "@erin", "@ines", "@li", "@tom.hale", "@tom.webb",
            ])
    }

    @Test func notesLoseNoWords() throws {
        var desk = try Desk("meeting M;topic Flaky CI @ben")
        try desk.scribe(
            "Flaky CI:\nTODO call the vendor\nOutcome: unclear\nAI 2027: a report\nAction 3: ship\nAgreed: yes", in: 1)
        #expect(
            desk.state.outline.children(of: 2).map { "\($0.kind) \($0.title)" } == [
                "task call the vendor", "decision Outcome: unclear", "remark AI 2027: a report", "task Action 3: ship",
                "decision yes",
            ])
    }
}
