import Harness

/// Compares a search with the minutes of an empty meeting, nearly all of which is making the public outline.
enum PrivacyBenchmark {
    private static let runs: Int = 21

    static func run(count: Int) throws {
        printHeader("REPL at \(count) items, in ms.", ["Private items", "find", "public outline"])
        for step in [count, 100, 10] {
            let sandbox = try Sandbox()
            try sandbox.write(Sample(count: count, shape: .bushy).outline)
            let ids = stride(from: count, to: count / 10, by: -step).map(String.init)
            try sandbox.sprig(input: "set \(ids.joined(separator: " ")) private:yes\nmeeting Empty")
            let terminal = try PseudoTerminal(in: sandbox, rows: 200)
            try terminal.prompt(endingIn: ">")
            let costs = try ["find " + Sample.rareWord, "minutes \(count + 1)"].map { line in
                try median(of: runs) { _ in try milliseconds { try terminal.enter(line, until: ">") } }
            }
            printRow([String(ids.count)] + costs.map(figure))
        }
    }
}
