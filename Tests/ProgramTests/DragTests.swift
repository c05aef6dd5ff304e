import Foundation
import Harness
import Testing

@Suite struct DragTests {
    private let sandbox = try! Sandbox(outline: "A\n a\n b\n  x\nB\n c\n")

    private func drag(_ id: Int, in sandbox: Sandbox, rows: Int = 24) throws -> PseudoTerminal {
        let terminal = try sandbox.repl(rows: rows)
        terminal.send("drag \(id)\r")
        try terminal.expect("Esc cancel")
        return terminal
    }

    @Test(arguments: [
        (Keys.up, "A[b[x],a],B[c]"), (Keys.down, "A[a],B[b[x],c]"), ("jjl", "A[a],B[c[b[x]]]"),
        ("kkkk", "b[x],A[a],B[c]"),
        (Keys.left + Keys.left, "A[a],b[x],B[c]"), (Keys.right, "A[a[b[x]]],B[c]"),
    ])
    func dropsAsOneUndoStep(keys: String, expected: String) throws {
        let terminal = try drag(3, in: sandbox)
        try terminal.enter(keys)
        #expect(try sandbox.shape() == expected)
        try terminal.enter("undo")
        #expect(try sandbox.shape() == "A[a,b[x]],B[c]")
    }

    @Test(arguments: [Keys.escape, Keys.interrupt]) func cancellingLeavesAllAsItWas(key: String) throws {
        let (before, terminal) = (try sandbox.read(), try drag(3, in: sandbox))
        terminal.send("jj" + key)
        #expect(try terminal.prompt().contains("\u{1B}[?1049l") && sandbox.read() == before)
    }

    @Test func holdsNoLockAndStepsOverFolds() throws {
        try sandbox.sprig("collapse", "5")
        let terminal = try drag(2, in: sandbox)
        #expect(try sandbox.sprig("add", "-u", "5", "meanwhile").status == 0)
        try terminal.enter("jjjl")
        #expect(try sandbox.shape() == "A[b[x]],B[c,meanwhile,a]")
    }

    @Test func scrollsRepaintsLittleAndFollowsAResize() throws {
        let sandbox = try Sandbox(outline: (1...60).map { "row\($0)." }.joined(separator: "\n"))
        let terminal = try drag(1, in: sandbox, rows: 12)
        terminal.send("j")
        #expect(try terminal.expect("row1.").matches(of: /row\d+/).map(\.output) == ["row2", "row1"])
        terminal.send("\u{1B}[F")
        try terminal.expect("row60.")
        terminal.resize(columns: 40, rows: 30)
        #expect(try terminal.expect("Enter drop  Esc").contains("row34."))
        try terminal.enter("")
        #expect(try sandbox.rows().last?.id == 1)
    }

    @Test func aSignalRestoresTheTerminal() throws {
        let terminal = try PseudoTerminal(
            in: sandbox, running: ["sh", "-c", "sh -c 'echo $$ >pid; exec sprig drag 3'; echo over; read line"])
        try terminal.expect("Esc cancel")
        try sandbox.shell("kill $(cat pid)")
        #expect(try terminal.expect("over").contains("\u{1B}[?25h\u{1B}[?1049l") && terminal.isCooked)
    }
}
