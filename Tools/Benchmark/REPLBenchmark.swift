import Foundation
import Harness

/// From the key to the next prompt, through a pty.
enum REPLBenchmark {
    private static let runs: Int = 21

    static func run(sizes: [Int]) throws {
        printHeader(
            "REPL, in ms. After an edit, its ratio to a bare atomic write of the same bytes.",
            [
                "Items", "find", "show", "drag step", "step in a search", "bare write", "first edit", "add", "move",
                "done", "undo",
            ])
        let large = sizes.filter { $0 <= 100_000 }.suffix(1)
        for (count, shape) in sizes.map({ ($0, Sample.Shape.bushy) }) + large.flatMap({ [($0, .wide), ($0, .deep)] }) {
            printRow(["\(count) \(shape)"] + (try measure(Sample(count: count, shape: shape))))
        }
    }

    private static func measure(_ sample: Sample) throws -> [String] {
        let sandbox = try Sandbox(environment: ["NO_COLOR": ""])
        let count = sample.items.count
        let bytes = Array(sample.outline.utf8)
        try writeAtomically(bytes, to: sandbox.path("outline.json"))
        let terminal = try PseudoTerminal(in: sandbox, rows: 200)
        try terminal.prompt(endingIn: ">")
        func time(_ line: String, expecting text: String) throws -> Double {
            var output = ""
            let elapsed = try milliseconds { output = try terminal.enter(line, until: ">") }
            guard output.contains(text) else { throw HarnessError("\(line) printed \(output)") }
            return elapsed
        }
        let first = try time("add first", expecting: "added")
        let find = try median(of: runs) { _ in try time("find " + Sample.rareWord, expecting: "1 match") }
        try terminal.enter("find", until: ">")
        // Nearly every title has an e.
        try terminal.enter("find e", until: ">")
        try terminal.enter("go 2", until: ">")
        let moves = sample.shape == .deep ? ["go first", "go parent"] : ["go next", "go prev"]
        let filtered = try median(of: runs) { try time(moves[$0 % moves.count], expecting: "›") }
        try terminal.enter("find", until: ">")
        let show = try median(of: runs) { _ in try time("show \(sample.meeting)", expecting: "\(sample.meeting) ") }
        terminal.send("drag \(count)\r")
        try terminal.expect("Esc cancel")
        // A step is over when the lifted row, the one with the mark, has been drawn again.
        let step = try median(of: runs) { _ in
            try milliseconds {
                terminal.send("k")
                try terminal.expect("›")
            }
        }
        terminal.send("q")
        try terminal.prompt(endingIn: ">")
        // Taken in turns, so that a slow spell of the disk hits the edits and the baseline alike.
        let rounds = try (0..<runs).map { round in
            [
                try milliseconds { try writeAtomically(bytes, to: sandbox.path("bare.json")) },
                try time("add -u \(sample.meeting) One more thing", expecting: "added"),
                try time("move \(count - round) top at 1", expecting: "moved"),
                try time("done \(count / 3 + round)", expecting: "finished"),
                try time("undo", expecting: "undid"),
            ]
        }
        let medians = (0..<5).map { column in median(of: runs) { rounds[$0][column] } }
        return [find, show, step, filtered, medians[0], first].map(figure)
            + medians.dropFirst().map { String(format: "%@ (%.1f×)", figure($0), $0 / medians[0]) }
    }

    static func writeAtomically(_ bytes: [UInt8], to path: String) throws {
        let (file, folder) = (
            open(path + ".new", O_WRONLY | O_CREAT | O_TRUNC, 0o600),
            open((path as NSString).deletingLastPathComponent, O_RDONLY)
        )
        defer { close(folder) }
        guard write(file, bytes, bytes.count) == bytes.count, fsync(file) == 0, close(file) == 0,
            rename(path + ".new", path) == 0, fsync(folder) == 0
        else { throw HarnessError("cannot write \(path)") }
    }
}
