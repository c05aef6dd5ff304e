import Foundation
import Harness
import Testing

@Suite struct REPLTests {
    @Test(arguments: ["", "bind -v\n"]) func keysWithNoMeaningTypeNothing(settings: String) throws {
        let sandbox = try Sandbox()
        try sandbox.write(settings, to: ".editrc")
        let terminal = try sandbox.repl()
        let keys = ["OP", "[15~", "[24;2~", "[1;5P", "[[A", "[1;6C", "[5~", "[97;5u"].map { "\u{1B}" + $0 }
        try terminal.enter("add a" + keys.joined() + "b")
        if settings.isEmpty { try terminal.enter("add c junk\u{1B}[1;5D\u{1B}[3;5~d") }
        #expect(try sandbox.shape() == (settings.isEmpty ? "ab,c d" : "ab"))
    }

    @Test func textSurvivesInThePlainLocaleAndHistoryIsKept() throws {
        let sandbox = try Sandbox()
        let first = try sandbox.repl()
        try first.enter("add café 牛乳 👍")
        try first.enter("add second")
        first.send("\u{4}")
        #expect(first.child.wait() == 0)
        let second = try sandbox.repl()
        try second.enter(Keys.up + " again")
        try second.enter(Keys.search + "caf")
        #expect(try sandbox.shape() == "café 牛乳 👍,second,second again,café 牛乳 👍")
    }

    @Test func tabCompletes() throws {
        let sandbox = try Sandbox(outline: "Release plan @anabel #launch\nRelease party\n")
        let terminal = try sandbox.repl()
        try terminal.enter("decid\t--und\tparty\t@a\t#l\tdue:tom\t")
        let added = try sandbox.rows()[2]
        #expect(added.parent == 2 && added.title == "@anabel #launch" && added.due == "2026-12-19")
        terminal.send("done rele\t")
        #expect(try terminal.expect("2 Release party").contains("1 Release plan"))
    }

    @Test func editFillsTheLineAndControlCCancels() throws {
        let sandbox = try Sandbox(outline: "Café \\due:soon\n")
        let terminal = try sandbox.repl()
        try terminal.enter("edit 1")
        try terminal.enter(" more")
        for keys in ["add never", Keys.search + "ed"] {
            terminal.send(keys + Keys.interrupt)
            try terminal.prompt()
        }
        try terminal.enter("edit 1")
        terminal.send("junk" + Keys.interrupt)
        #expect(try terminal.prompt().contains("unchanged"))
        #expect(try sandbox.shape() == "Café due:soon more")
    }

    @Test func aTitleChangedDuringAnEditIsNotOverwritten() throws {
        let sandbox = try Sandbox(outline: "a\n")
        let terminal = try sandbox.repl(columns: 300)
        try terminal.enter("edit 1")
        #expect(try sandbox.sprig("edit", "1", "theirs").status == 0)
        #expect(try terminal.enter(" typed").contains("changed or deleted elsewhere"))
        #expect(
            try sandbox.shape() == "theirs" && sandbox.shell("cat .local/state/sprig/unsaved/*").output == "a typed\n")
    }

    @Test func aNoteOpensInTheEditor() throws {
        let sandbox = try Sandbox(outline: "a\n> old\n", environment: ["EDITOR": "sed -i 's/old/new\\n\\tline/'"])
        try sandbox.repl().enter("note 1")
        #expect(try sandbox.rows()[0].note == "new\n\tline")
        #expect(try sandbox.sprig("note", "1", environment: ["EDITOR": "false"]).status == 1)
    }

    @Test func tallOutputGoesToThePagerAndFollowsAResize() throws {
        let sandbox = try Sandbox(
            outline: String(repeating: "one two three four five six seven\n", count: 8), environment: ["PAGER": "wc -l"]
        )
        let terminal = try sandbox.repl(rows: 12)
        #expect(try terminal.enter("show").contains(" 8   [ ] one"))
        terminal.resize(columns: 30, rows: 12)
        #expect(try terminal.enter("show").contains("16\r\n"))
    }

    @Test func colourIsOnlyForATerminalThatWantsIt() throws {
        let sandbox = try Sandbox(outline: "a @ana\n", environment: ["NO_COLOR": "", "SPRIG_COLORS": "owner=33"])
        #expect(try sandbox.repl().enter("show", until: ">").contains("\u{1B}[33m@ana"))
        #expect(try !sandbox.sprig("show").output.contains("\u{1B}"))
        let dumb = try PseudoTerminal(in: sandbox, running: [Sandbox.program, "show"], environment: ["TERM": "dumb"])
        #expect(try !dumb.expect("@ana").contains("\u{1B}"))
    }

    @Test func controlZHandsTheTerminalBack() throws {
        let sandbox = try Sandbox()
        let terminal = try PseudoTerminal(in: sandbox, running: ["sh", "-mc", "sprig; echo stopped; read line; fg"])
        try terminal.prompt()
        terminal.send("add half")
        try terminal.expect("add half")
        terminal.send(Keys.suspend)
        #expect(try terminal.expect("stopped").contains("\u{1B}[?2004l") && terminal.isCooked)
        terminal.send("\r")
        try terminal.prompt()
        try terminal.enter(" and half")
        #expect(try sandbox.shape() == "half and half")
    }

    @Test func controlCStopsAPatternThatWouldNeverEnd() throws {
        let sandbox = try Sandbox(outline: String(repeating: "a", count: 60) + "!\n")
        let terminal = try sandbox.repl(environment: ["SPRIG_PROGRESS_WAIT": "0"])
        terminal.send("find re:(a+)+$\r")
        // The spinner turns only while the search runs.
        try terminal.expect("⠹ working")
        terminal.send(Keys.interrupt)
        #expect(try terminal.prompt().contains("interrupted"))
        #expect(try terminal.enter("add still here").contains("added 2"))
    }

    @Test func anInterruptSignalOnlyCancelsTheLine() throws {
        let sandbox = try Sandbox()
        let terminal = try sandbox.repl()
        terminal.send("add never")
        try terminal.expect("never")
        kill(terminal.child.pid, SIGINT)
        try terminal.prompt()
        try terminal.enter("add after")
        #expect(try sandbox.shape() == "after")
    }

    @Test func altArrowsMoveTheCurrentItem() throws {
        let sandbox = try Sandbox(outline: "a\nb\nc\n")
        let terminal = try sandbox.repl()
        try terminal.enter("go 3")
        for (arrow, expected) in [
            (Keys.up, "a,c,b"), (Keys.right, "a[c],b"), (Keys.left, "a,c,b"), (Keys.down, "a,b,c"),
        ] {
            terminal.send(Keys.alt(arrow))
            #expect(try terminal.prompt().contains("moved 3") && sandbox.shape() == expected)
        }
    }

    @Test func captureTakesTabsAndPastesAsOneStep() throws {
        let sandbox = try Sandbox()
        let terminal = try sandbox.repl()
        for line in ["capture", "Plan:", "\ta", "b", "\t\t\tc"] { try terminal.enter(line, until: "- ") }
        #expect(try terminal.enter(Keys.backTab + "d due:never", until: "- ").contains("not a day"))
        try terminal.enter(String(repeating: "\u{7F}", count: 10), until: "- ")
        terminal.send(Keys.paste("* [x] e\n\n\t- f due:soon\n"))
        try terminal.prompt(endingIn: "- ")
        try terminal.enter("")
        #expect(try sandbox.shape() == "Plan[a,b[c],d,e[f due:soon]]" && sandbox.rows()[5].status == "done")
        try terminal.enter("undo")
        #expect(try sandbox.shape() == "")
    }

    @Test func controlCInCaptureLosesNoFinishedLine() throws {
        let sandbox = try Sandbox()
        let terminal = try sandbox.repl()
        for line in ["capture", "one"] { try terminal.enter(line, until: "- ") }
        terminal.send("half" + Keys.interrupt)
        try terminal.prompt(endingIn: "- ")
        try terminal.enter("two", until: "- ")
        terminal.send(Keys.interrupt)
        #expect(try terminal.prompt().contains("nothing was added") && sandbox.shape() == "")
        #expect(try sandbox.shell("cat .local/state/sprig/unsaved/*").output == "one\ntwo\n")
    }

    @Test(arguments: [("", "keep"), ("a", "keep,add x,delete 1"), ("r", "x")])
    func aPasteAtThePromptAsksFirst(answer: String, expected: String) throws {
        let sandbox = try Sandbox(outline: "keep\n")
        let terminal = try sandbox.repl()
        terminal.send(Keys.paste("add x\ndelete 1\n"))
        try terminal.prompt(endingIn: "? ")
        #expect(try sandbox.shape() == "keep")
        try terminal.enter(answer)
        #expect(try sandbox.shape() == expected)
    }
}
