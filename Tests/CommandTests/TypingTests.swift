import Commands
import Formats
import Intents
import Outline
import Rendering
import Testing

@Suite struct TypingTests {
    @Test(arguments: [
        ("Dee thinks pri:1 is odd", "remark Dee thinks pri:1 is odd"), ("- She said:", "remark She said:"),
        ("[] Book it", "task Book it"), ("- [x] Book it", "task Book it"), ("ACTION: Book it", "task Book it"),
        ("- Book it due:fri", "task Book it"), ("Book it \\due:fri", "remark Book it due:fri"),
        ("! Ship", "decision Ship"),
        ("Agreed : ship", "decision ship"), ("decision: ship: now", "decision ship: now"), ("Budget :", "topic Budget"),
        ("!!! wow", "remark !!! wow"),
    ])
    func aSpokenLineBecomes(line: String, expected: String) throws {
        var reader = TypedLineReader(.notes, today: Desk.friday, takesNote: false)
        try reader.read(typed: line[...])
        let item = try #require(reader.lines.first?.item)
        #expect("\(item.kind) \(item.title)" == expected)
    }

    @Test(arguments: ["due:next-tue", "due:\"next tue\"", "due:next Tuesday"]) func nextMeansNextWeek(words: String)
        throws
    {
        var desk = try Desk()
        desk.state.today = Day(numeric: "2027-01-04")!
        try desk.run("add Pay \(words) now;add Other;set 2 \(words)")
        #expect(
            try desk.view() == "Pay now,Other"
                && [1, 2].allSatisfy { desk.state.outline[$0]?.due == Day(numeric: "2027-01-12") })
    }

    @Test func aFarDayWithNoYearGetsAWarning() {
        let warns = ["due:1dec", "due:1sep", "due:1dec2027", "due:+11m"].map {
            !TypedText.cautions(about: $0, today: Desk.friday).isEmpty
        }
        #expect(warns == [true, false, false, false])
    }

    @Test func theCurrentItemNeedsNoName() throws {
        var desk = try Desk(outline: "a\nb\nc\nd")
        try desk.run("go 1;down --by 2;done")
        #expect(desk.state.outline.sketch == "b,c,a✓,d")
        try desk.run("reopen;up --by 9;down;indent")
        #expect(desk.state.outline.sketch == "b[a],c,d")
        #expect(throws: SprigError.self) { try desk.run("delete") }
    }

    @Test func aChangeOutsideTheZoomIsNamed() throws {
        var desk = try Desk("meeting M;topic T;add -u 2 a;topic U")
        #expect(try !desk.message("next").contains("outside"))
        #expect(try desk.message("cd 5;down 2 6").hasSuffix("\noutside the zoom: 2 T (M, Fri 18 Dec)"))
    }

    @Test func aTitleMeansTheExactOneOrTheComingMeeting() throws {
        var desk = try Desk(outline: "Replication\nReplication lag\nitem 10\nitem 9\nitem 09b")
        #expect(try desk.run("done replication").focus?.id == 1)
        try desk.run("sort by title")
        #expect(try desk.view().hasPrefix("item 9,item 09b,item 10"))
        desk = try Desk("meeting --on 2026-12-11 Weekly sync;topic Budget;next;next 3;cd /")
        #expect(try desk.run("go weekly").focus?.id == 3 && desk.run("go budg").focus?.id == 4)
        desk.state.today = Day(numeric: "2027-02-01")!
        #expect(try desk.run("go weekly").focus?.id == 5 && desk.message("next").contains("already past"))
        #expect(throws: SprigError.self) { try desk.run("meeting Weekly lunch;cd /;go weekly") }
    }

    @Test func aLoneTitleNeedsNoQuotes() throws {
        var desk = try Desk("meeting Team lunch;cd /;meeting Team sync;cd /")
        try desk.run("cd team sync")
        #expect(desk.state.root == 2)
        #expect(try desk.message("review team lunch") == "Team lunch on Fri 18 Dec")
        #expect(throws: SprigError.self) { try desk.run("cd 1 2") }
    }

    @Test func severalSeriesAreOfferedWithTodaysFirst() throws {
        var desk = try Desk("meeting --on +2d Ana and me;meeting Team;next;cd /")
        #expect(try desk.message("review") == "Team on Fri 25 Dec")
        desk.answer = { [state = desk.state] request in
            guard case .choice(let choice) = request else { return try request.unanswered() }
            #expect(choice.options(state).map(\.text) == ["Team on Fri 18 Dec (today)", "Ana and me on Sun 20 Dec"])
            return choice.options(state)[1].plan
        }
        #expect(try desk.message("review") == "Ana and me on Sun 20 Dec")
    }

    @Test(arguments: [
        ("(#a or #b)", "Alpha #a,Beta #b"), ("#a AND Alpha", "Alpha #a"), ("(alpha #a) or (beta #x)", "Alpha #a"),
        ("-(#a or \"beta #b\") is:open", "plan (draft),on:hold"), ("(draft)", "plan (draft)"),
        ("\"on:hold\"", "on:hold"),
        ("in:postgres", "plan (draft)"), ("on:oct", "Old,Postgres,plan (draft)"),
        ("on:>oct is:open -#a -#b", "on:hold"),
        ("due:<=31oct", "plan (draft)"), ("re:(alpha|x) or (zzz)", "Alpha #a"),
    ])
    func aSearchFinds(query: String, titles: String) throws {
        var desk = try Desk("meeting --on 2026-10-09 Old;topic Postgres;add -u 2 plan (draft) due:2026-10-20;cd /")
        try desk.run("add Alpha #a due:30dec;add Beta #b;add on:hold;find \(query)")
        #expect(
            try desk.state.projection().all.filter { $0.isMatch == true }.map(\.entry.item.title).joined(separator: ",")
                == titles)
    }

    @Test func whatLooksLikeSyntaxAndFindsNothingGetsAHint() throws {
        var desk = try Desk("add Alpha")
        #expect(try desk.notices("find status:open")[0].contains("\"status:open\" was looked for as plain text"))
        #expect(try desk.notices("find beta").isEmpty)
    }

    @Test func aCarriedTaskIsFoundOnce() throws {
        var desk = try Desk("meeting M;add Runbook;next;next 3;cd /")
        desk.state.listsTasksOnce = true
        #expect(
            try desk.screen("find runbook").hasSuffix("Runbook  carried 2×  2 records") && desk.view() == "M[Runbook]")
        try desk.run("find runbook is:carried")
        #expect(try desk.view() == "M[Runbook],M[Runbook]")
    }

    @Test(arguments: [4, 10, 22]) func theBriefingFitsHoweverLongTheHistory(room: Int) throws {
        var desk = try Desk("meeting --on 2024-12-20 Team;topic T;add -u 2 Late due:2025-01-01;cd /")
        for _ in 0..<105 { try desk.run("next") }
        let lines = try Briefing(on: Screen(width: 40, theme: .plain)).lines(for: &desk.state, room: room)
        #expect(lines.count <= room && lines[0].hasPrefix("Today") && lines.allSatisfy { $0.count <= 40 })
        #expect(lines.contains { $0.hasPrefix("Overdue") } && lines.contains { $0.hasPrefix("Coming") })
    }
}
