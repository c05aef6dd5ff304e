import Foundation
import Harness

/// Reports on ten years of weekly meetings, which sprig itself has held.
enum HistoryBenchmark {
    private static let weeks: Int = 520
    private static let topics: [String] = ["Release", "Hiring", "Operations", "Customers"]
    private static let people: [String] = ["ana", "ben", "cy", "dara"]

    static func run() throws {
        let sandbox = try Sandbox(environment: ["SPRIG_ME": "ana"])
        for week in 0..<weeks {
            let run = try sandbox.sprig(
                "--atomic", input: script(week: week), environment: ["SPRIG_TODAY": day(of: week)])
            guard run.status == 0 else { throw HarnessError("week \(week): \(run.errors)") }
        }
        let history = try sandbox.read()
        let commands = [
            ["find", Sample.rareWord], ["today"], ["review"], ["next"], ["decisions"], ["minutes"],
            ["history", "up 400-3a."],
        ]
        let costs = try Cost.inTurns(of: commands.map { [Sandbox.program] + $0 }, in: sandbox, runs: 9) {
            try sandbox.write(history)
        }
        printHeader(
            "Whole process, on \(weeks) weekly meetings (\(history.utf8.count { $0 == 0x0A } - 2) items, \(history.utf8.count) bytes).",
            ["Command", "Cost", "Against find"])
        for (command, cost) in zip(commands, costs) {
            printRow([command[0], cost.description, figure(cost.time / costs[0].time) + "×"])
        }
    }

    /// The last is the sandbox's own day.
    private static func day(of week: Int) -> String {
        Date(timeIntervalSince1970: TimeInterval(1_797_552_000 - (weeks - 1 - week) * 604_800))
            .formatted(.iso8601.year().month().day())
    }

    /// Each topic gets four remarks and two tasks, which stay open for one to four weeks.
    private static func script(week: Int) -> String {
        var lines = week == 0 ? ["topic Plan", "meeting Weekly sync"] : ["next"]
        lines += ["cd .", "present " + people.joined(separator: " "), "scribe"]
        let titles = Sample(count: 32, shape: .bushy).items.map(\.title).filter { !$0.contains(Sample.rareWord) }
        for (index, topic) in topics.enumerated() {
            lines += [topic + ":"] + titles[(index * 4)...].prefix(4)
            lines += ["a", "b"].map { "[] Follow up \(week)-\(index)\($0). @\(people[(week + index) % 4]) due:+9d" }
            if index % 2 == week % 2 { lines.append("! " + titles[16 + index]) }
        }
        if week == weeks / 2 { lines.append(Sample.rareWord) }
        lines += ["", "mirror \"up \(week)-0a.\" --under 1"]
        for index in topics.indices where week > index {
            lines += ["a", "b"].map { "done \"up \(week - index - 1)-\(index)\($0).\"" }
        }
        return lines.joined(separator: "\n")
    }
}
