import Foundation
import Harness
import Testing

@Suite struct ScribeTests {
    private let sandbox = try! Sandbox()

    init() throws { try sandbox.sprig(input: "meeting Sync\npresent anabel\ntopic -u 1 Release plan") }

    @Test func aScriptTakesTheLinesThatFollow() throws {
        let run = try sandbox.sprig(
            "--keep-going",
            input:
                "scribe\nrelease PLAN:\nSaid\n  [] Do it\n\t! Yes\nBad due:never\n:done do\nNew:\n  # hash\n\nundo\nadd After"
        )
        #expect(run.status == 1 && run.errors.contains("line 6: due:never"))
        #expect(run.output.contains("added 1 topic, 2 remarks, 1 decision and 1 task"))
        #expect(
            try sandbox.shape() == "Sync[Release plan[Said[Do it[Yes]]],New],After"
                && sandbox.rows()[3].status == "done")
        #expect(try sandbox.sprig("scribe", "--json", "2", input: "One\r\n[] Two\r\n").rows.map(\.parent) == [2, 2])
    }

    @Test func eachLineIsSavedAsItIsEnteredAndAMistakeStays() throws {
        let terminal = try sandbox.repl()
        try terminal.enter("scribe")
        #expect(try terminal.enter("rel\t").hasSuffix("Release plan> "))
        #expect(try terminal.enter("Dee is worried").contains("•  Dee is worried"))
        #expect(try terminal.enter("\t[] Ask @an\tdue:never").contains("not a day"))
        try terminal.enter(String(repeating: "\u{7F}", count: 5) + "mon")
        try terminal.enter(Keys.backTab + "! Go on")
        try terminal.enter(":done ask")
        terminal.send(Keys.paste(":delete 1\n  nested\n"))
        try terminal.prompt()
        kill(terminal.child.pid, SIGKILL)
        terminal.child.wait()
        #expect(try sandbox.shape() == "Sync[Release plan[Dee is worried[Ask @anabel],Go on,:delete 1[nested]]]")
        #expect(
            try sandbox.rows()[3].due == "2026-12-21" && sandbox.sprig("undo").output.contains("scribe 7 \"nested\""))
    }

    @Test func aTerminalIsAskedWhichSeriesAndAScriptIsNot() throws {
        try sandbox.sprig("meeting", "--on", "+2d", "One to one")
        let terminal = try sandbox.repl()
        #expect(try terminal.enter("minutes", until: "? ").contains("1) Sync on Fri 18 Dec (today)"))
        #expect(try terminal.enter("").contains("# Sync") && sandbox.sprig("minutes").output.contains("# Sync"))
    }

    @Test func whatIsPrivateIsLeftOutOfWhatIsPublished() throws {
        try sandbox.sprig(input: "add -u 2 Secret\nset 2 private:yes\nadd -u 1 Open")
        for command in ["minutes", "minutes --json", "export", "export --format html", "export --format ics"] {
            let run = try sandbox.sprig(input: command)
            #expect(
                run.output.contains("Open") && !run.output.contains("Secret")
                    && run.errors.contains("left out 2 private items"))
        }
        #expect(try !sandbox.sprig("export", "--format", "html", "3").output.contains("Secret"))
        #expect(try sandbox.sprig("export", "--with-private").output.contains("Secret"))
    }

    @Test func aLeadingNoteInACaptureIsTheParents() throws {
        try sandbox.sprig("capture", "-u", "2", input: "> Bring the plan\nRead it")
        #expect(try sandbox.rows()[1].note == "Bring the plan" && sandbox.shape() == "Sync[Release plan[Read it]]")
    }
}
