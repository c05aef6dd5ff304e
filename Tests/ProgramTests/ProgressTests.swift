import Foundation
import Harness
import Testing

/// The work here waits on a named pipe, so it is slow for just as long as the test likes.
@Suite struct ProgressTests {
    private let sandbox = try! Sandbox(environment: ["SPRIG_PROGRESS_WAIT": "0"])
    private let before: String

    init() throws {
        try sandbox.shell("sprig add Kept && mkfifo slow.txt")
        before = try sandbox.read()
    }

    @Test func slowWorkShowsALineThatIsGoneBeforeTheReply() throws {
        let terminal = try PseudoTerminal(in: sandbox, running: [Sandbox.program, "import", "slow.txt"])
        try terminal.expect("reading slow.txt")
        try sandbox.shell("echo New > slow.txt")
        #expect(try terminal.expect("imported").hasSuffix("\r\u{1B}[Kimported"))
        #expect(terminal.child.wait() == 0)
    }

    @Test func ctrlCEndsACommandAndLeavesTheFile() throws {
        let terminal = try PseudoTerminal(in: sandbox, running: [Sandbox.program, "import", "slow.txt"])
        try terminal.expect("reading slow.txt")
        terminal.send("\u{3}")
        #expect(terminal.child.wait() != 0)
        #expect(try sandbox.read() == before)
    }

    @Test func ctrlCInTheREPLStopsOnlyThatCommand() throws {
        let terminal = try PseudoTerminal(in: sandbox)
        try terminal.prompt()
        terminal.send("import slow.txt\r")
        try terminal.expect("reading slow.txt")
        terminal.send("\u{3}")
        try terminal.expect("^C")
        try sandbox.shell("echo New > slow.txt")
        #expect(try terminal.prompt().contains("stopped by Ctrl-C"))
        #expect(try sandbox.read() == before)
        #expect(try terminal.enter("add Later").contains("added 2"))
    }

    @Test func syncNamesTheStepThatItIsAt() throws {
        try sandbox.shell(
            """
            git init -q --bare remote.git && git init -q -b main && git remote add origin remote.git
            git commit -q --allow-empty -m Start && git push -qu origin main
            printf '#!/bin/sh\\ncat slow.txt\\n' > .git/hooks/pre-push && chmod +x .git/hooks/pre-push
            """)
        let terminal = try PseudoTerminal(in: sandbox, running: [Sandbox.program, "sync"])
        try terminal.expect("pushing…")
        try sandbox.shell("echo > slow.txt")
        try terminal.expect("pushed")
    }

    @Test func aPipeGetsNone() throws {
        let run = try sandbox.shell("(sleep 0.3; echo New > slow.txt) & sprig import slow.txt")
        #expect(run.errors.isEmpty && run.output.hasPrefix("imported 1 item"))
    }
}
