import Foundation
import Harness

func milliseconds(_ work: () throws -> Void) rethrows -> Double {
    try ContinuousClock().measure(work) / .milliseconds(1)
}

func median(of count: Int, _ measure: (Int) throws -> Double) rethrows -> Double {
    try (0..<count).map(measure).sorted()[count / 2]
}

func figure(_ value: Double) -> String { String(format: value < 10 ? "%.2f" : value < 100 ? "%.1f" : "%.0f", value) }

func printRow(_ cells: [String]) {
    print("| " + cells.joined(separator: " | ") + " |")
    fflush(nil)
}

func printHeader(_ title: String, _ columns: [String]) {
    print("\n\(title)\n")
    printRow(columns)
    printRow(columns.map { _ in "---" })
}

/// The time and peak memory of a whole process.
struct Cost: CustomStringConvertible {
    let time: Double
    let megabytes: Double
    let output: String

    var description: String { "\(figure(time)) ms, \(figure(megabytes)) MB" }

    /// The commands take turns, so that a slow spell of the machine hits them all alike.
    static func inTurns(of commands: [[String]], in sandbox: Sandbox, runs: Int, prepare: () throws -> Void = {}) throws
        -> [Cost]
    {
        let rounds = try (0..<runs).map { _ in
            try commands.map { try Cost(of: $0, in: sandbox, runs: 1, prepare: prepare) }
        }
        return commands.indices.compactMap { index in rounds.map { $0[index] }.min { $0.time < $1.time } }
    }

    /// The fastest of several runs, with `prepare` before each. Other work on the machine only ever adds time.
    init(of command: [String], in sandbox: Sandbox, input: String = "", runs: Int, prepare: () throws -> Void = {})
        throws
    {
        let results = try (0..<runs).map { _ in
            try prepare()
            // GNU time is small. A child of this process would report our own peak memory as its own.
            let (child, finish) = try sandbox.start(["time", "-f", "%M", "-o", "peak"] + command, input: input)
            let time = milliseconds { child.wait() }
            let run = try finish()
            guard run.status == 0 else { throw HarnessError("\(command) failed: \(run.errors.prefix(300))") }
            return (time: time, kilobytes: Double(try sandbox.read("peak").dropLast()) ?? 0, output: run.output)
        }
        let fastest = results.sorted { $0.time < $1.time }[0]
        time = fastest.time
        megabytes = fastest.kilobytes / 1_024
        output = fastest.output
    }
}
