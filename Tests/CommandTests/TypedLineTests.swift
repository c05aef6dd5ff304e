import Commands
import Harness
import Intents
import Outline
import Testing

@testable import sprig

/// The same lines give the same outline, whichever way they come in.
@Suite struct TypedLineTests {
    private static let lines = [
        "Said", "- Aside", "[] Task @ana", "- [x] Done", "! Agreed", "action: Call", "Pay due:fri", "Budget:",
        "budget:",
        "Hiring:", "Risks:", "1. First", "# of seats", "> quoted", "Odd pri:1",
    ]

    private static func notes(seed: Int) -> [String] {
        var random = SeededRandom(seed: seed)
        return (0..<8).map { _ in random.pick(["", "", "", "  ", "    "]) + random.pick(lines) }
    }

    private func contents(of outline: Outline) -> [String] {
        outline.tree.entries.map {
            let item = $0.element.item
            return "\($0.depth) \(item.kind) \(item.status) \(item.title) \(item.note) \([item.due, item.closed])"
        }
    }

    private func typedAndPasted(_ notes: [String], after setUp: String, keys: String) throws -> [[String]] {
        let ways = [notes.joined(separator: "\r"), "\u{1B}[200~" + notes.joined(separator: "\r") + "\u{1B}[201~"]
        return try ways.map { contents(of: try Stage(Desk(setUp)).type(keys + $0 + "\r").state.outline) }
    }

    @Test(arguments: 0..<(isStress ? 200 : 12)) func inAMeetingScribeAndTheFullScreenAgree(seed: Int) throws {
        let notes = Self.notes(seed: seed)
        let scribed = contents(
            of: try Sandbox().script("meeting M\ntopic -u 1 Budget\nscribe 2\n" + notes.joined(separator: "\n")))
        #expect(scribed.count > 4)
        #expect(
            try typedAndPasted(notes, after: "meeting M;topic Budget", keys: "o") == [scribed, scribed], "\(notes)")
    }

    @Test(arguments: 0..<(isStress ? 200 : 12)) func elsewhereTypingAndPastingAgree(seed: Int) throws {
        let notes = Self.notes(seed: seed)
        let results = try typedAndPasted(notes, after: "add A", keys: "o")
        #expect(results[0] == results[1] && results[0].count > 4, "\(notes)")
    }

    @Test(arguments: [
        ("Alpha:\rBeta:\rGamma:", "A,Alpha,Beta,Gamma"), ("Alpha:\rx\r\ty\rBeta:\rz", "A,Alpha[x[y]],Beta[z]"),
        ("Alpha:\r  Beta:\r    x\r  y\rz", "A,Alpha[Beta[x],y],z"),
        ("Alpha:\rx\r\u{1B}[Zy\rBeta:", "A,Alpha[x],y,Beta"),
        ("\tAlpha:\rBeta:", "A[Alpha,Beta]"),
    ])
    func outsideAMeetingTopicsAreSiblings(keys: String, expected: String) throws {
        #expect(try Stage("A").type("o" + keys + "\r").outline == expected)
    }

    @Test func anExportPastesBackAsItWas() throws {
        let export = "Plan:\n  - [ ] Write\n    > A note\n  - [ ] Ship kind:decision\n  - Said kind:remark\n- [x] After"
        let pasted = try Stage("").type("\u{1B}[200~" + export + "\u{1B}[201~").state.outline
        #expect(try contents(of: pasted) == contents(of: Desk(outline: export).state.outline))
        #expect(pasted.sketch == "Plan[Write,Ship,Said],After✓" && pasted[2]?.note == "A note")
    }

    @Test(arguments: [("cd nowhere", "M[One]"), ("done nowhere", "M[One,Two],After")])
    func onlyAFailedCdStopsAScribeThatKeepsGoing(command: String, expected: String) throws {
        let host = try Sandbox().host()
        let response = Script("meeting M\nscribe\nOne\n:\(command)\nTwo\n\nadd After", onFailure: .keepGoing, in: host)
            .run()
        #expect(response.status == 1 && host.store.state.outline.sketch == expected)
    }

    @Test func aMergeDuringACaptureCannotMoveIt() throws {
        let base = try Desk("add Shared").state.outline
        var desk = try Desk("topic Ours", on: base)
        var capture = Capture(at: .inside(try desk.state.outline.path(to: 2)), in: desk.state)
        try capture.add(typed: "Typed")
        // Both sides gave out the id 2, and theirs keeps it.
        desk.state.reload(
            try OutlineMerge(base: base, ours: desk.state.outline, theirs: Desk.run("topic Theirs", on: base)).outline)
        try #require(desk.state.outline[2]?.title == "Theirs")
        let outcome = try desk.state.perform(capture.intent)
        #expect(outcome.focus?.parent(in: desk.state.outline)?.entry.item.title == "Ours")
    }

    @Test(arguments: [("meeting X", "W,X[Said]"), ("next", "W,W[Said]"), ("cd /", "W[Said]")])
    func aCommandOnANewLineMayChangeTheView(command: String, expected: String) throws {
        #expect(try Stage(Desk("meeting W")).type("o:\(command)\rSaid\r").outline == expected)
    }
}
