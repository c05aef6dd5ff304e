import Harness
import Testing

extension SyncTests {
    @Test func aScriptIsToldOfPrivateItemsUntilItAgrees() throws {
        let team = try Team()
        let sync = { (arguments: String) in try team.sandbox.shell("sprig \(arguments)").errors }
        try team.run("sprig a/plan.json set 1 private:yes; sprig a/plan.json add -u 1 Pay")
        let first = try sync("a/plan.json sync")
        #expect(
            first.contains("1 private item") && first.contains("--with-private"))
        #expect(try team.published() == "A[Pay]" && sync("a/plan.json sync") == "" && sync("b/plan.json sync") == "")
        try team.run("sprig a/plan.json add -u 1 More")
        #expect(try sync("a/plan.json sync --with-private") == "")
        try team.run("sprig a/plan.json add -u 1 Again every:last-fri; sprig b/plan.json add -u 1 Theirs")
        #expect(try sync("a/plan.json sync") == "")
        #expect(try sync("b/plan.json sync").contains("1 private item"))
    }

    @Test func aTerminalIsAskedBeforeAnythingIsCommitted() throws {
        let team = try Team()
        try team.run("sprig a/plan.json add Pay; sprig a/plan.json set 2 private:yes")
        for (answer, published) in [("", "A"), ("y", "A,Pay")] {
            let terminal = try PseudoTerminal(in: team.sandbox, running: [Sandbox.program, "a/plan.json", "sync"])
            try terminal.expect("yes or no (no)? ")
            terminal.send(answer + "\r")
            try terminal.expect(answer.isEmpty ? "nothing was committed or sent" : "pushed to")
            #expect(try (terminal.child.wait() == 0) == !answer.isEmpty && team.published() == published)
        }
        try team.run("sprig a/plan.json add -u 2 More")
        #expect(try team.sandbox.sprig("a/plan.json", "sync").errors == "")
    }

    @Test func aPrivateItemInAnUnsentCommitCounts() throws {
        let team = try Team()
        try team.run(
            "sprig a/plan.json add Pay; sprig a/plan.json set 2 private:yes; git -C a commit -qam Pay; sprig a/plan.json delete 2"
        )
        #expect(try team.sandbox.sprig("a/plan.json", "sync").errors.contains("1 private item"))
    }
}
