import Foundation
import Harness
import Testing

/// The full screen, on the real binary and a pty.
@Suite struct ScreenTests {
    private static let leaving = "\u{1B}[?1049l"
    private let sandbox = try! Sandbox(outline: "Plan:\n  Write\n  Send\n")

    private func open(_ arguments: [String] = [], through shell: String? = nil) throws -> PseudoTerminal {
        let command = shell.map { ["bash", "-mc", $0] } ?? [Sandbox.program, "ui"] + arguments
        let terminal = try PseudoTerminal(in: sandbox, running: command)
        try terminal.expect("Send")
        return terminal
    }

    @Test func itSharesTheZoomTheCurrentItemAndTheUndoStepsWithTheREPL() throws {
        let terminal = try sandbox.repl()
        terminal.send("ui plan\r")
        try terminal.expect("? help")
        terminal.send("joNew\r\rq")
        try terminal.expect(Self.leaving)
        #expect(try terminal.prompt().hasSuffix("sprig Plan> ") && terminal.enter("done").contains("finished 4"))
        try terminal.enter("undo")
        try terminal.enter("undo")
        #expect(try sandbox.shape() == "Plan[Write,Send]")
    }

    @Test func aCommandCompletesAndItsReportOpensInAView() throws {
        let terminal = try open()
        terminal.send(":minutes\r")
        try terminal.expect("there is no meeting yet")
        terminal.send("\u{15}own\t\r")
        try terminal.expect("No owner")
        terminal.send("q")
        try terminal.expect("? help")
        terminal.send(":" + Keys.up + "\r")
        try terminal.expect("No owner")
        terminal.send("q:quit\r")
        try terminal.expect(Self.leaving)
        #expect(terminal.child.wait() == 0 && terminal.isCooked)
    }

    @Test(arguments: [SIGILL, SIGABRT, SIGSEGV, SIGUSR1, SIGKILL]) func whateverKillsItTheTerminalIsPutBack(
        signal: Int32
    ) throws {
        let terminal = try open(through: "SWIFT_BACKTRACE=enable=no sh -c 'echo $$ >pid; exec sprig ui'; read")
        kill(try #require(Int32(sandbox.read("pid").dropLast())), signal)
        #expect(try terminal.expect(Self.leaving).contains("\u{1B}[?1002l"))
        for _ in 0..<600 where !terminal.isCooked { usleep(50_000) }
        #expect(terminal.isCooked)
    }

    @Test func aStrayByteStopsNothingAndYReachesTheClipboard() throws {
        let terminal = try open()
        for byte: UInt8 in [0x90, 0x9D, 0xC3] {
            terminal.send(bytes: [byte, UInt8(ascii: "j")])
            try terminal.settle()
        }
        terminal.send("Y")
        try terminal.expect("\u{1B}]52;c;" + Data("- [ ] Send\n".utf8).base64EncodedString() + "\u{7}")
        try terminal.expect("sent 1 item to the clipboard")
    }

    @Test func withoutColourTheSelectionIsStillABarAndTheDemoOpensOnItsMeeting() throws {
        let terminal = try PseudoTerminal(in: sandbox, running: [Sandbox.program, "demo", "ui"])
        let frame = try terminal.expect("? help")
        #expect(
            frame.contains("\u{1B}[1mWeekly sync") && frame.contains("\u{1B}[7m") && !frame.contains(/\e\[[\d;]*3\dm/))
    }

    @Test func keysThatWaitAreSavedTogetherAndEachCanBeUndone() throws {
        try sandbox.sprig(input: (1...40).map { "add -u 1 n\($0)" }.joined(separator: "\n"))
        let terminal = try open()
        terminal.send("j" + String(repeating: "J", count: 41) + "u")
        try terminal.expect("undid")
        #expect(try sandbox.shape().hasSuffix("n39,Write,n40]"))
    }

    @Test(arguments: [[], ["--projector"]]) func aChangeFromAnotherWindowAppears(arguments: [String]) throws {
        let terminal = try open(arguments)
        try sandbox.sprig("add", "-u", "1", "From afar")
        #expect(try terminal.expect("From afar").contains("[ ]"))
    }

    @Test(arguments: [SIGHUP, SIGTERM, SIGINT, 0]) func typedTextOutlivesASignalOrTheTerminal(number: Int32) throws {
        let terminal = try open()
        terminal.send("oHalf a thought")
        try terminal.expect("thought")
        if number == 0 {
            terminal.hangUp()
        } else {
            kill(terminal.child.pid, number)
            try terminal.expect(Self.leaving)
        }
        terminal.child.wait()
        #expect(try sandbox.sprig("show").errors.contains("kept in") && (number == 0 || terminal.isCooked))
        #expect(try sandbox.shell("cat .local/state/sprig/unsaved/*").output == "Half a thought\n")
    }

    @Test func aFailedSaveShowsNothingAsDoneAndKeepsTheText() throws {
        let terminal = try open()
        try sandbox.shell("chmod 444 outline.json")
        terminal.send("jx")
        #expect(try !terminal.expect("read-only").contains("[x]"))
        terminal.send("oKept")
        try terminal.expect("Kept")
        terminal.send("\r")
        try terminal.expect("read-only")
        try sandbox.shell("chmod 644 outline.json")
        terminal.send("\r\rq")
        #expect(
            try terminal.child.wait() == 0 && sandbox.shape() == "Plan[Write,Kept,Send]"
                && sandbox.rows()[1].status == "open")
    }

    @Test func controlZHandsTheTerminalBackAndAnySizeWorks() throws {
        let terminal = try open(through: "sprig ui; echo stopped; read line; fg")
        terminal.send("e!" + Keys.suspend)
        #expect(try terminal.expect("stopped").contains("\u{1B}[?1002l") && terminal.isCooked)
        terminal.send("\r")
        try terminal.expect("Plan!")
        terminal.resize(columns: 1, rows: 1)
        try terminal.expect("\u{1B}[2J")
        terminal.send("?\rq")
        #expect(try terminal.child.wait() == 0 && sandbox.shape() == "Plan!?[Write,Send]")
    }

    @Test func withoutATerminalItSaysSo() throws {
        for run in [try sandbox.sprig("ui"), try sandbox.sprig(input: "ui")] {
            #expect(run.status == 1 && run.errors.contains("needs a terminal") && run.output.isEmpty)
        }
    }
}
