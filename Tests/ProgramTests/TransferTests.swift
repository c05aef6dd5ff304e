import Harness
import Testing

/// Moving items between outlines, through the real program.
@Suite struct TransferTests {
    private let sandbox: Sandbox

    init() throws {
        sandbox = try Sandbox()
        try sandbox.sprig(input: "topic Inbox\noutlines --add team \(sandbox.path("team.json"))")
        try sandbox.sprig(
            "team.json",
            input: "topic Pay private:yes\nadd -u 1 Ask\nadd -u 2 Prepare\nadd Tell\nset 4 needs:2\nmirror 3")
    }

    private var shapes: [String] { get throws { try ["outline.json", "team.json"].map { try sandbox.shape(of: $0) } } }

    @Test(arguments: [
        "sprig move team:2 under home:1", "sprig -f team move 2 to home:1", "sprig -f team move ask -u home:1",
    ])
    func aSubtreeMovesAndOneUndoTakesBackBothHalves(command: String) throws {
        let before = try shapes
        let reply = try sandbox.shell(command).output
        #expect(
            reply.contains("to home under Inbox, as home:2") && reply.contains("4 \"Tell\" no longer needs 2 \"Ask\""))
        #expect(try reply.contains("the mirror 5") && shapes == ["Inbox[Ask[Prepare]]", "Pay,Tell"])
        #expect(try sandbox.sprig("export").output.contains("Ask") == false)
        for side in ["outline.json", "team.json"] {
            #expect(try sandbox.sprig(side, "undo").status == 0 && shapes == before)
            #expect(try sandbox.sprig(side, "redo").status == 0 && shapes != before)
        }
    }

    @Test func whatHoldsTheWordsOfAnItemThatGoesToAPrivatePlaceIsPrivate() throws {
        try sandbox.sprig(input: "meeting W\nadd -u 2 SECRET every:week\ndone 3\nnext 2\nmove 3 under team:1")
        #expect(
            try sandbox.read().contains("SECRET")
                && !sandbox.sprig(input: "export\nminutes 2").output.contains("SECRET"))
    }

    @Test func undoTakesBackNeitherHalfIfOneHasChanged() throws {
        try sandbox.shell("sprig -f team move 4 to home:; sprig edit 2 Changed")
        let undo = try sandbox.sprig("team.json", "undo")
        #expect(
            try undo.errors.contains("has changed since") && shapes == ["Inbox,Changed", "Pay[Ask[Prepare]],Prepare"])
    }

    @Test(arguments: [("outline.json", "Inbox"), ("team.json", "Inbox,Tell")])
    func aSaveThatFailsNeverLeavesNoCopy(file: String, home: String) throws {
        try sandbox.shell("chmod a-w \(file)")
        #expect(try sandbox.sprig("move", "team:4", "to", "home:").status == 1)
        #expect(try shapes == [home, "Pay[Ask[Prepare]],Tell,Prepare"])
    }

    @Test func aScriptMovesBothWays() throws {
        let script = "move team:4 to home:\nmove 1 to team:"
        #expect(try sandbox.sprig("--atomic", input: script).status == 1 && shapes[0] == "Inbox")
        #expect(try sandbox.sprig(input: script).status == 0 && shapes == ["Tell", "Pay[Ask[Prepare]],Prepare,Inbox"])
    }

    @Test func theFullScreenMovesARowThere() throws {
        let terminal = try PseudoTerminal(in: sandbox, running: [Sandbox.program, "-f", "team", "ui"])
        try terminal.expect("Prepare")
        terminal.send("Rhome:inb\r")
        try terminal.expect("to home under Inbox")
        #expect(try shapes == ["Inbox[Pay[Ask[Prepare]]]", "Tell"])
        terminal.send("u")
        try terminal.expect("undid")
        #expect(try shapes[0] == "Inbox")
    }
}
