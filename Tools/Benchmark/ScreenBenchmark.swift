import Foundation
import Harness

/// The full screen, from the key to the end of the paint, through a pty.
enum ScreenBenchmark {
    private static let runs: Int = 21

    static func run(count: Int) throws {
        printHeader(
            "Full screen at 120 by 50, in ms. The filter's figure is its slowest letter. Idle is CPU time over five seconds.",
            ["Items", "move", "type", "filter", "bare write", "tick", "outdent, undo", "idle"])
        for shape in Sample.Shape.allCases {
            printRow(["\(count) \(shape)"] + (try measure(Sample(count: count, shape: shape))))
        }
        printHeader(
            "The keys for fields, text and places, in ms. Each edit is also given in bare writes.",
            [
                "Items", "i", "D", "@", "Y", "R", "picker's slowest letter", "bare write", "due", "owner", "!", "-",
                ".", "split", "join", "refile",
            ])
        for shape in Sample.Shape.allCases {
            printRow(["\(count) \(shape)"] + (try measureQuickEdits(Sample(count: count, shape: shape))))
        }
    }

    private static func measure(_ sample: Sample) throws -> [String] {
        let sandbox = try Sandbox(environment: ["NO_COLOR": ""])
        let bytes = Array(sample.outline.utf8)
        try REPLBenchmark.writeAtomically(bytes, to: sandbox.path("outline.json"))
        let terminal = try PseudoTerminal(in: sandbox, running: [Sandbox.program, "ui"], columns: 120, rows: 50)
        // Every paint ends the same way.
        func press(_ keys: String) throws -> Double {
            try milliseconds {
                terminal.send(keys)
                try terminal.expect("\u{1B}[?2026l")
            }
        }
        _ = try press("")
        for _ in 0..<60 { _ = try press("j") }
        let move = try median(of: runs) { _ in try press("j") }
        _ = try press("e")
        let type = try median(of: runs) { _ in try press("x") }
        _ = try press("\r")
        let letters = try (0..<5).map { _ in
            _ = try press("/")
            defer { _ = try? press("\u{3}") }
            return try "review dra".map { try press(String($0)) }
        }
        let filter = letters[0].indices.map { letter in median(of: 5) { letters[$0][letter] } }.max() ?? 0
        _ = try press("G")
        let rounds = try (0..<runs).map { round in
            [
                try milliseconds { try REPLBenchmark.writeAtomically(bytes, to: sandbox.path("bare.json")) },
                try press("x"),
                try press(round.isMultiple(of: 2) ? "<" : "u"),
            ]
        }
        let medians = (0..<3).map { column in median(of: runs) { rounds[$0][column] } }
        let edits = medians.dropFirst().map { String(format: "%@ (%.1f×)", figure($0), $0 / medians[0]) }
        let before = try processorTime(of: terminal, in: sandbox)
        sleep(5)
        return [move, type, filter, medians[0]].map(figure) + edits + [
            figure(try processorTime(of: terminal, in: sandbox) - before)
        ]
    }

    private static func measureQuickEdits(_ sample: Sample) throws -> [String] {
        let sandbox = try Sandbox(environment: ["NO_COLOR": ""])
        let bytes = Array(sample.outline.utf8)
        try REPLBenchmark.writeAtomically(bytes, to: sandbox.path("outline.json"))
        let terminal = try PseudoTerminal(in: sandbox, running: [Sandbox.program, "ui"], columns: 120, rows: 50)
        // Times the last key, after those that lead up to it.
        func press(_ keys: String...) throws -> Double {
            try keys.map { key in
                try milliseconds {
                    terminal.send(key)
                    try terminal.expect("\u{1B}[?2026l")
                }
            }.last ?? 0
        }
        _ = try press("", "G", "x", "u")
        let rounds = try (0..<runs).map { _ in
            var looks = try ["i", "D", "@"].map { key in
                defer { _ = try? press("\u{3}") }
                return try press(key)
            }
            looks += [try press("Y"), try press("R")]
            let letters = try "review dra".map { try press(String($0)) }
            let refile = try press("\r")
            _ = try press("u")
            let edits = [
                try milliseconds { try REPLBenchmark.writeAtomically(bytes, to: sandbox.path("bare.json")) },
                try press("D", "m", "o", "n", "\r"), try press("u", "@", "z", "\r"), try press("u", "!"),
                try press("u", "-"),
                try press("u", "."), try press("u", "e", "\u{1B}b", "\n"), try press("\u{7F}"), refile,
            ]
            _ = try press("\u{3}", "u", "u", "g", "G")
            return (looks: looks, letters: letters, edits: edits)
        }
        let medians = { (rows: [[Double]]) in rows[0].indices.map { column in median(of: runs) { rows[$0][column] } } }
        let edits = medians(rounds.map(\.edits))
        return (medians(rounds.map(\.looks)) + [medians(rounds.map(\.letters)).max() ?? 0, edits[0]]).map(figure)
            + edits.dropFirst().map { String(format: "%@ (%.1f×)", figure($0), $0 / edits[0]) }
    }

    /// In ms, as the scheduler counts it.
    private static func processorTime(of terminal: PseudoTerminal, in sandbox: Sandbox) throws -> Double {
        let report = try sandbox.shell("cat /proc/\(terminal.child.pid)/schedstat").output
        guard let nanoseconds = Double(report.prefix { $0 != " " }) else {
            throw HarnessError("cannot read the CPU time")
        }
        return nanoseconds / 1_000_000
    }
}
