import Foundation
import Harness
import Testing

@Suite(.serialized) struct CrashTests {
    @Test func aKillAtAnyMomentLosesNothingAcknowledged() throws {
        let sandbox = try Sandbox(outline: "start\n")
        var random = SeededRandom(seed: 1)
        var titles = ["start"]
        for round in 0..<(isStress ? 1_000 : 30) {
            // Commands are typed ahead, so the kill nearly always lands inside one.
            let terminal = try sandbox.repl()
            let added = (0..<6).map { "r\(round)-\($0)" }
            let commands = added.prefix(4).map { "add " + $0 } + ["undo", "undo"] + added.suffix(2).map { "add " + $0 }
            let kept: [[Int]] = [
                [], [0], [0, 1], [0, 1, 2], [0, 1, 2, 3], [0, 1, 2], [0, 1], [0, 1, 4], [0, 1, 4, 5],
            ]
            let states = kept.map { $0.map { added[$0] } }
            terminal.send(commands.map { $0 + "\r" }.joined())
            let awaited = random.below(commands.count)
            for _ in 0..<awaited { try terminal.expect("\u{1B}[?2004h") }
            usleep(UInt32(random.below(4_000)))
            kill(terminal.child.pid, SIGKILL)
            terminal.child.wait()
            var acknowledged = awaited
            while (try? terminal.expect("\u{1B}[?2004h")) != nil { acknowledged += 1 }

            let saved = try sandbox.rows().map(\.title)
            try #require(states[acknowledged...].prefix(2).contains { titles + $0 == saved }, "round \(round)")
            try #require(sandbox.litter.count <= 2)
            // Whatever was last added, and nothing else, is what undo takes back.
            try #require(try sandbox.sprig("undo", "--json").rows.map(\.title) == saved.suffix(1), "round \(round)")
            try #require(try sandbox.sprig("redo").status == 0 && sandbox.litter.isEmpty)
            titles = saved
        }
        #expect(try sandbox.shell("ls .local/state/sprig/*/steps | wc -l").output.dropLast().count <= 3)
    }

    @Test func eightWritersLoseNothing() throws {
        let (sandbox, each) = (try Sandbox(), isStress ? 100 : 10)
        let run = try sandbox.shell(
            "for w in $(seq 8); do (for n in $(seq \(each)); do sprig add w$w-$n; done) & done; wait")
        let rows = try sandbox.rows()
        #expect(run.errors.isEmpty && sandbox.litter.isEmpty, "\(run.errors)")
        #expect(rows.map(\.id) == Array(1...8 * each) && Set(rows.map(\.title)).count == 8 * each)
    }
}
