import FullScreen
import Harness
import Input
import Intents
import Outline
import Rendering
import Testing

@testable import sprig

private let (escape, backTab, up, down) = ("\u{1B}", "\u{1B}[Z", "\u{1B}[A", "\u{1B}[B")

private func paste(_ text: String) -> String { "\u{1B}[200~" + text + "\u{1B}[201~" }

@Suite struct FullScreenTests {
    private static let sample = "A\n  b\n  c\nD\n  e"

    @Test(arguments: [
        ("jj", "c"), (down + down + up, "b"), ("G", "e"), ("Gg", "A"), ("jh", "A"), ("hj", "D"), ("hll", "b"),
        ("zj", "D"),
        ("G1", "D"), ("12j", "b"), ("]G", "c"), ("]j[", "A"), ("1fe\r", "e"), ("]fe\r", "e"), ("/e\r", "e"),
        ("cjl", "e"),
        ("1cjlck", "D"), ("jxH", "c"), ("\u{1B}[6~", "e"),
    ])
    func keysMoveTheSelection(keys: String, title: String) throws {
        #expect(try Stage(Self.sample).type(keys).selected == title)
    }

    @Test(arguments: [
        ("joone\rtwo\r\r", "A[b,one,two,c],D[e]"), ("Ofirst" + escape, "first,A[b,c],D[e]"),
        ("\rin\r\r", "A[in,b,c],D[e]"),
        ("jo\tx\r" + backTab + backTab + "y\r\r", "A[b[x],c],y,D[e]"), ("oPlan:\rx\r\r", "A[Plan[x],b,c],D[e]"),
        ("e!\u{1}¡\r", "¡A![b,c],D[e]"), ("e one two\u{17}\u{1B}bx\r", "A xone[b,c],D[e]"),
        ("e\u{15}\r", "A[b,c],D[e]"),
        ("e👩‍👩‍👧e\u{301}\u{7F}\u{7F}牛\r", "A牛[b,c],D[e]"), ("jje\t!\r", "A[b[c!]],D[e]"), ("jj\t", "A[b[c]],D[e]"),
        ("j<", "A[c],b,D[e]"), ("jJ", "A[c,b],D[e]"), ("jjj\u{1B}[1;3A", "D[e],A[b,c]"), ("jxj xu", "A[b✓,c✓],D[e]"),
        ("jvjx", "A[b✓,c✓],D[e]"), ("jvj<K", "b,c,A,D[e]"), ("jvjddGp", "A,D[e,b,c]"), ("yyGP", "A[b,c],D[A[b,c],e]"),
        ("ddu\u{12}", "D[e]"), ("djx", "A[b✓,c],D[e]"), ("]<", "A[b,c],D[e]"), ("/e\rxonew\r\r", "A[b,c],D[e✓,new]"),
        ("e!" + escape + "jx\r", "A!x[b,c],D[e]"), ("G" + paste("ddx\r\tq"), "A[b,c],D[e,ddx[q]]"),
        ("Go" + paste("dd\tq") + "\r\r", "A[b,c],D[e,dd q]"),
    ])
    func keysEditTheOutline(keys: String, result: String) throws {
        #expect(try Stage(Self.sample).type(keys).outline == result)
    }

    @Test func theScreenHasGuidesNotesAndFiguresAtTheRight() throws {
        let stage = try Stage(
            "Plan:\n  Write the runbook, which takes a very long time @ana due:tue\n    > First line\n    > Second\n    [x] Draft\n  Pay due:2026-12-01"
        )
        stage.size = (64, 10)
        #expect(
            stage.type("j").text == """
                 sprig › Plan
                ───────────────────────────────────────────────────────────────
                  1 ▾ Plan                                                  1/3
                › 2 │ ▾ [ ] Write the runbook, which takes a    Tue 22 Dec  1/1
                    │ │     very long time @ana
                    │ │     First line
                    │ │     Second
                  3 │ │   [x] Draft
                  4 │   [ ] Pay                                ! Tue 1 Dec
                 o new  e edit  x tick  D due  @ owner  q leave  z fold  ? help
                """)
    }

    @Test func inAMeetingALineIsReadAsScribeReadsIt() throws {
        let stage = try Stage(Desk("meeting M;present anabel;topic Budget"))
        stage.type("oSaid\r[] Ask @a")
        #expect(stage.text.hasSuffix("Tab @anabel"))
        #expect(stage.type("\tdue:mon").text.hasSuffix("due Monday 21 December 2026"))
        stage.type("\rHiring:\r! Yes\rbudget:\rMore\r:done 4\r")
        #expect(
            stage.outline == "M[Budget[Said,Ask @anabel✓,More],Hiring[Yes]]" && stage.effects.last == .command("done 4")
        )
        #expect(
            stage.state.outline.descendants(of: 1).map(\.kind) == [.topic, .remark, .task, .remark, .topic, .decision])
    }

    @Test func aCutItemKeepsItsIDAndASecondPasteIsACopy() throws {
        let stage = try Stage(Self.sample)
        let uid = stage.state.outline[2]?.uid
        #expect(stage.type("jddGpp").outline == "A[c],D[e,b,b]" && stage.state.outline[2]?.uid == uid)
        #expect(stage.state.outline.children(of: 4).map(\.id) == [5, 2, 6])
    }

    @Test func aNoteIsEditedInPlaceAndAMistakeStaysOnTheLine() throws {
        let stage = try Stage(Self.sample).type("none\ntwo\re due:x\r")
        #expect(
            stage.state.outline[1]?.note == "one\ntwo" && stage.text.contains("not a day")
                && stage.controller.unsavedText == "A due:x")
        #expect(stage.type("\u{3}").effects.last == .setAside("A due:x"))
    }

    @Test(arguments: ["\r\r\r", escape]) func aMistakeThatIsSavedAgainIsKeptAsText(keys: String) throws {
        let stage = try Stage("A").type("oB due:x pri:1" + keys)
        #expect(
            stage.outline == "A,B due:x" && stage.state.outline[2]?.priority == 1 && stage.controller.unsavedText == nil
        )
    }

    @Test func theArrowsAndBackspaceGoOnTypingInTheNextTitle() throws {
        #expect(
            try Stage("A\nB").type("oteh\r\u{7F}\u{7F}\u{7F}he" + up + "!" + down + down + "?\r").outline == "A!,the,B?"
        )
    }

    @Test func itOpensOnTodaysMeetingAndSoDoesTheProjector() throws {
        var desk = try Desk("meeting --on 2026-12-11 M;" + String(repeating: "remark Old;", count: 20) + "topic T;next")
        desk.state.zoom = nil
        #expect(try Stage(desk).type("").selected == "M" && Stage(desk).text.contains("today"))
        let stage = try Stage(desk)
        let lines = stage.backend.projector().frame(on: stage.screen, size: stage.size).lines
        #expect(lines[0].contains("Fri 18 Dec") && !lines.joined().contains("Old"))
    }

    @Test func aDueDayMakesATaskOfARemark() throws {
        let stage = try Stage(Desk("meeting M;remark @ana to call")).type("e due:mon\r")
        #expect(stage.state.outline[2]?.kind == .task)
    }

    @Test func aChangeElsewhereLeavesTheSelectionAndTheTypingAlone() throws {
        let stage = try Stage(Self.sample).type("jje mine")
        try stage.elsewhere("add -b 1 New;edit 3 theirs")
        #expect(stage.text.contains("New") && stage.text.contains("c mine") && stage.state.cursor?.id == 3)
        #expect(
            stage.type("\r").text.contains("changed elsewhere to \"theirs\"")
                && stage.type("\r").outline == "New,A[b,c mine],D[e]")
        stage.type("e again")
        try stage.elsewhere("delete 3")
        #expect(stage.text.contains("c mine again") && stage.type("\r\r\r").outline.contains("c mine again"))
    }

    @Test func textWhoseSaveFailedIsOnTheLineAgain() throws {
        let stage = try Stage(Self.sample).type("Gonew")
        try stage.sandbox.shell("chmod 444 outline.json")
        #expect(stage.type("\r").text.contains("read-only") && stage.outline == "A[b,c],D[e]")
        try stage.sandbox.shell("chmod 644 outline.json")
        #expect(stage.type("\r\r").outline == "A[b,c],D[e,new]")
    }

    @Test func theMouseSelectsTogglesAndDrags() throws {
        let stage = try Stage(Self.sample)
        stage.type("\u{1B}[<0;10;4M\u{1B}[<0;10;4m")
        stage.mouse((.press, 4, 5), (.release, 4, 5))
        #expect(stage.outline == "A[b✓,c],D[e]" && stage.selected == "D" && !stage.text.contains("[ ] e"))
        stage.mouse((.press, 20, 5), (.drag, 20, 4), (.drag, 24, 4))
        #expect(stage.text.contains("●─ D ──") && stage.text.contains("drop under b"))
        stage.type(escape).mouse((.release, 24, 4))
        #expect(stage.outline == "A[b✓,c],D[e]")
        stage.mouse((.press, 20, 4), (.drag, 20, 2), (.release, 20, 2))
        #expect(stage.outline == "c,A[b✓],D[e]")
        stage.mouse((.press, 20, 2), (.drag, 22, 4), (.release, 22, 4))
        #expect(stage.outline == "A[b✓,c],D[e]")
    }

    @Test func theViewScrollsByTheWheelAndAtTheEdgeOfADrag() throws {
        let stage = try Stage((1...40).map { "row \($0)" }.joined(separator: "\n"))
        stage.mouse((.wheelDown, 0, 5), (.wheelDown, 0, 5))
        #expect(stage.frame.lines[2].hasSuffix("row 7") && stage.selected == "row 8")
        stage.mouse((.press, 20, 4), (.drag, 20, 10))
        for _ in 0..<40 where stage.controller.isScrolling { stage.controller.tick() }
        stage.mouse((.release, 20, 10))
        #expect(stage.outline.hasSuffix("row 40,row 9"))
    }

    @Test func oneTableDrivesTheKeysTheHintsAndTheHelp() throws {
        let stage = try Stage(Self.sample, keys: "tick=c,ctrl-t:cut=D:colour=x")
        #expect(stage.text.contains("SPRIG_KEYS: ignored \"colour=x\""))
        #expect(stage.type("jxcj\u{14}jD").outline == "A[b✓,c✓]" && stage.type("k").text.contains("c reopen"))
        #expect(
            stage.type("?").text.contains("c tick")
                && (0..<6).contains { _ in stage.type("\u{4}").text.contains("c  Ctrl-T") }
                && stage.type("q").effects.isEmpty
                && stage.type("q").effects == [.quit])
        #expect(try Stage("").text.contains("o  write the first item"))
    }

    @Test func theProjectorShowsNothingPrivateAndFollowsTheLatestChange() throws {
        var desk = try Desk("meeting M;topic Pay;set . private:yes;remark -u 2 Secret")
        for number in 1...30 { try desk.run("remark Line \(number)") }
        let stage = try Stage(desk)
        let projector = stage.backend.projector()
        let text = { projector.frame(on: stage.screen, size: stage.size).lines.joined(separator: "\n") }
        for key in ["x", "d", "d", "o"] { #expect(projector.handle(.key(key)) == nil) }
        #expect(
            text().contains("Line 1\n") && !text().contains("Pay") && !text().contains(" 4 ")
                && !text().contains("help"))
        for (command, shown) in [
            ("remark -u 1 Newest", "›    •  Newest"), ("edit 5 Changed", "›    •  Changed"),
            ("delete 1", "nothing to show"),
        ] {
            try stage.sandbox.script(command)
            try #require(stage.backend.refreshIfChanged() != nil)
            projector.follow(stage.backend.publicOutline, today: Desk.friday)
            #expect(text().contains(shown), "\(text())")
        }
    }

    @Test(arguments: 0..<(isStress ? 600 : 40)) func anythingAtAllFitsTheWindowAndCanBeUndone(seed: Int) throws {
        var random = SeededRandom(seed: seed)
        let stage = try Stage(
            Desk(
                "meeting M;topic T;add -u 2 a @ana due:fri;add -u 3 b;decide D;note . n;next;cd /;add z every:day due:today;mirror 3;mirror 3 -u 4"
            )
        )
        let before = stage.state.outline.tree.entries.map { ($0.element, $0.depth) }
        let names =
            "enter enter enter esc tab shift-tab backspace space up down left ctrl-a ctrl-w ctrl-k ctrl-r ctrl-j ctrl-c page-down alt-x delete alt-d alt-up alt-down alt-left alt-right ctrl-y ctrl-a backspace"
        let characters: [String] = "jjkkhlzgG12ooOen><KJxtvdyypP][f/cH:u?qmmT+w牛é@a!-iiDR..Y".map { String($0) }
        let keys = characters + names.words.map { String($0) }
        let commands = [
            "meeting X", "next", "cd /", "cd ..", "cd .", "move . top", "/a", "ui 3", "owners", "rm .", "undo", "done",
            "join", "set @cy", "copy",
        ]
        for _ in 0..<300 {
            switch random.below(20) {
            case 0: stage.size = (random.pick([1, 2, 9, 13, 25, 40, 80]), random.pick([1, 2, 3, 5, 10, 24]))
            case 1:
                stage.send(
                    .paste(
                        random.pick([
                            "one", "a:\n  b\u{1B}[2J\n c due:x", "\n", String(repeating: "long 牛 ", count: 90),
                        ])))
            case 6 where random.oneIn(3):
                for character in ":" + random.pick(commands) { stage.send(.key(String(character))) }
                stage.send(.key("enter"))
            case 2...5:
                stage.send(
                    .mouse(
                        MouseEvent(
                            random.pick(MouseEvent.Kind.allCases), column: random.below(20), line: random.below(12))))
                stage.controller.tick()
            default: stage.send(.key(random.pick(keys)))
            }
            let frame = stage.frame
            try #require(frame.lines.count == stage.size.rows && (frame.cursor?.line ?? 0) < stage.size.rows)
            try #require(
                frame.lines.allSatisfy {
                    stage.screen.cells(of: StyledText($0)) <= stage.size.columns && $0.printable == $0
                })
        }
        stage.undoAll()
        #expect(stage.state.outline.tree.entries.map { ($0.element, $0.depth) }.elementsEqual(before, by: ==))
    }
}
