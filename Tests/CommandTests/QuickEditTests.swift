import FullScreen
import Harness
import Intents
import Outline
import Testing

/// The keys that edit text, fields and places on the full screen.
@Suite struct QuickEditTests {
    private static let plan = "Plan:\n  One two\n    Sub\n  Three\nLater:\n  Four"
    private static let left = "\u{1B}[D"

    private static func alt(_ arrow: String) -> String { "\u{1B}[1;3" + arrow }

    @Test(arguments: [
        "\u{1B}d", "\u{1B}x", "\u{1B}[1;3A", "\u{1B}[1;3B", "\u{1B}[1;3C", "\u{1B}[1;3D", "\u{1B}[1;5A", "\u{1B}OP",
        "\u{1B}[15~",
        "\u{1B}[3;5~", "\u{1B}[5~", "\u{7}", "\u{1B}P", "\u{1B}]", "\u{1B}[99;99",
    ])
    func noStrayKeyEndsAnEdit(key: String) throws {
        for start in ["je", "cle"] {
            let stage = try Stage(Self.plan).type(start).type(key).type("dd\r")
            #expect(stage.outline.contains("One twodd[Sub]"), "\(stage.outline)")
        }
    }

    @Test(arguments: [
        ("je" + alt("B") + "!\r", "Plan[Three,One two![Sub]],Later[Four]"),
        ("jjje" + alt("C") + "!\r", "Plan[One two[Sub,Three!]],Later[Four]"),
        ("jjjoNew" + alt("A") + alt("A") + "\r", "Plan[New,One two[Sub],Three],Later[Four]"),
        ("ji\u{1B}d\u{1B}[B\u{1B}[B \u{19}\r", "Plan[two[Sub],Three One],Later[Four]"),
        ("ji1 \rja!\r", "Plan[1 One two[Sub!],Three],Later[Four]"),
        ("je\u{1B}[1;5D\n2\r", "Plan[One[Sub],2two,Three],Later[Four]"),
        ("je\nNew\r", "Plan[One two[Sub],New,Three],Later[Four]"),
        ("jjjoA B" + left + "\nC\r", "Plan[One two[Sub],Three,A,CB],Later[Four]"),
        ("jjji\u{7F}+\r", "Plan[One two[Sub +Three]],Later[Four]"),
        ("jzji\u{7F}\r", "Plan[One two Three[Sub]],Later[Four]"),
        ("jjjoMore\u{1}\u{7F}\r", "Plan[One two[Sub],Three More],Later[Four]"),
        ("jjjJ", "Plan[One two[Sub]],Later[Three,Four]"), ("GK", "Plan[One two[Sub],Three,Four],Later"),
        ("jjJ", "Plan[One two,Three[Sub]],Later[Four]"), ("jjJJ", "Plan[One two,Three],Later[Four[Sub]]"),
        ("jvjjJ", "Plan,Later[One two[Sub],Three,Four]"), ("]jjJ", "Plan[One two[Sub],Three],Later[Four]"),
        ("jRlat\r.", "Plan,Later[Four,One two[Sub],Three]"), ("jRsub\r\u{1B}", "Plan[One two[Sub],Three],Later[Four]"),
        ("jjR/\r", "Plan[One two,Three],Later[Four],Sub"), ("jj\u{1B}[3~.", "Plan[One two],Later[Four]"),
        ("jj-j.", "Plan[One two[Sub✓],Three✓],Later[Four]"), ("jjvj:done\r", "Plan[One two[Sub✓],Three✓],Later[Four]"),
        ("jjvj:move . to later\r", "Plan[One two],Later[Four,Sub,Three]"),
        ("jjvj:delete\r", "Plan[One two],Later[Four]"),
        ("jj@ana ben\rj.", "Plan[One two[Sub @ana @ben],Three @ana @ben],Later[Four]"),
        ("jj:set @cy\rG.", "Plan[One two[Sub @cy],Three],Later[Four @cy]"),
    ])
    func keysChangeTheOutline(keys: String, expected: String) throws {
        #expect(try Stage(Self.plan).type(keys).outline == expected)
    }

    @Test(arguments: ["e x\u{1B}[D\n\r", "ix\u{1}\u{7F}\r", "vjDfri\r", "vj!", "vj@ana\r", "vj-", "vjRlater\r"])
    func eachIsOneUndoStep(keys: String) throws {
        let stage = try Stage(Self.plan)
        let before = stage.state.outline.tree
        #expect(stage.type("jj" + keys).state.outline.tree != before && stage.type("u").state.outline.tree == before)
    }

    @Test func fieldsTakeAKeyOrTwo() throws {
        let stage = try Stage("A @léo\nB @ben #x\nC")
        #expect(stage.type("Dtue").text.contains("due Tuesday 22 December 2026"))
        #expect(
            stage.type("x\r").text.contains("is not a day")
                && stage.type("\u{7F}\r").state.outline[1]?.due == Day(numeric: "2026-12-22"))
        #expect((0..<4).map { _ in stage.type("!").state.outline[1]?.priority } == [1, 2, 3, nil])
        #expect(stage.type("!!j.").state.outline[2]?.priority == 2)
        #expect(stage.type("@le").text.contains("Tab @léo") && stage.type("\t\r").selected == "B #x @léo")
        #expect(stage.type("@none\r").selected == "B #x" && stage.type("je @le\t\r").selected == "C @léo")
    }

    @Test func aClickPlacesTheCaretAndASelectionIsDraggedWhole() throws {
        let stage = try Stage("One two\nB\nC\nD")
        stage.type("e").mouse((.press, 14, 2), (.release, 14, 2))
        #expect(stage.type("+\r").selected == "One +two")
        stage.type("vj").mouse((.press, 14, 3), (.drag, 14, 4), (.drag, 14, 5), (.release, 14, 5))
        #expect(stage.outline == "C,D,One +two,B")
    }

    @Test func aNoteIsReadWholeAndTheZoomsIsShown() throws {
        let stage = try Stage("A\n  > first\n  > second\n  > third\n  Sub\nB")
        #expect(stage.text.contains("third") && !stage.type("G").text.contains("second"))
        #expect(stage.type("g]").text.hasPrefix(" A") && stage.text.contains(" first\n second\n third\n─"))
    }

    @Test func thePickerRanksWholeWordsOpenItemsAndTheLatestMeeting() throws {
        let desk = try Desk(
            "meeting M;topic Hiring;add -u 2 Rôle;add -u 2 Roles;add -u 2 Old role;done 5;topic Other;add -u 6 Role;next 1;cd /;add Parole hiring"
        )
        var index = PlaceIndex(of: desk.state.outline)
        #expect(index.places(matching: "hiring ROLE", limit: 9).map(\.id).prefix(3) == [3, 5, 4])
        #expect(index.places(matching: "hiring", limit: 2).map(\.id).first == desk.state.outline.parent(of: 3))
        #expect(try Stage(desk).type("fhiring role").text.contains("Rôle\n    M › Hiring, Fri 25 Dec"))
    }

    @Test func commandsMeanTheMeetingThatTheCursorIsIn() throws {
        let stage = try Stage(Desk("meeting Alpha;add A;meeting Beta;add B;cd /"))
        #expect(stage.type("gj:minutes\r").text.contains("# Alpha"))
        #expect(stage.type("q:next\r").outline == "Alpha[A],Alpha[A],Beta[B]")
    }

    @Test func cuttingInAFilterCountsWhatIsHidden() throws {
        #expect(try Stage(Self.plan).type("/one\rdd").text.contains("cut 2 items, 1 of them hidden"))
    }

    @Test(arguments: 0..<2) func whatGoesToTheClipboardPastesBackTheSame(batch: Int) throws {
        for seed in batch * 20..<(batch + 1) * 20 {
            var random = SeededRandom(seed: seed)
            var desk = try Desk("meeting M;topic Agenda;remark -u 2 R;cd /;add Outside")
            var ids = [Int]()
            for _ in 0...random.below(6) {
                let verb = random.pick(["add", "topic", "remark", "decide"])
                let title = random.pick([
                    "Agenda", "a:", "- b", "! c due:fri", "\\due:x @ana", "action: d", "> e", "f pri:1",
                ])
                ids.append(desk.state.outline.nextID)
                try desk.run("\(verb) \(ids.count > 1 ? "-u \(random.pick(Array(ids.dropLast())))" : "") -- \(title)")
                try desk.run(random.pick(["note . one", "set . pri:2", "done .", "info .", "info ."]))
            }
            let stage = try Stage(desk).type(":go 5\rY")
            guard case .clipboard(let text) = stage.effects.last else { throw SprigError("\(stage.effects)") }
            for place in [3, 4] {
                let first = stage.state.outline.nextID
                stage.type(":go \(place)\r").send(.paste(text))
                let branches = try [5, first].map(stage.state.outline.branch).map { branch in
                    branch.map {
                        "\([$0.depth, $0.element.title, $0.element.kind, $0.element.status, $0.element.note, $0.element.due, $0.element.priority, $0.element.isPrivate] as [Any?])"
                    }
                }
                #expect(branches[0] == branches[1], "\(text)")
            }
        }
    }

    @Test func aStalledPasteStaysTextAndEscEndsOneThatNeverCloses() throws {
        let stage = try Stage("A")
        #expect(stage.type("e\u{1B}[200~ half").text.contains("waiting for the rest of the paste"))
        #expect(stage.type(" dd q\u{1B}[201~\r").outline == "A half dd q")
        #expect(stage.type("e\u{1B}[200~!").type("\u{1B}").type("\r").outline == "A half dd q!")
    }

    @Test func anActionOfSeveralWordsIsReboundByItsHyphenatedName() throws {
        let stage = try Stage("A\nB two", keys: "row-in=ctrl-t:erase-next-word=ctrl-g")
        #expect(stage.type("je\u{14}\u{1}\u{7}C\r").outline == "A[C two]")
    }
}
