import Harness

/// What every shell command pays: whole processes, from start to exit.
enum OpeningBenchmark {
    private static let todoFile: String = ".todo-txt/todo.txt"

    static func compareWithPeers(sizes: [Int]) throws {
        let rows = try sizes.map { (count: $0, cells: try measure(Sample(count: $0, shape: .bushy))) }
        printHeader(
            "Whole process: search. The lead is over the fastest of the three to-do programs.",
            ["Items", "sprig", "Taskwarrior", "Emacs Org", "todo.sh", "Lead", "grep"])
        for row in rows { printRow(["\(row.count)"] + row.cells.search) }
        printHeader(
            "Whole process: add.",
            ["Items", "sprig", "Taskwarrior", "Emacs Org", "todo.sh", "Lead", "Bare write", "Writes beyond find"])
        for row in rows { printRow(["\(row.count)"] + row.cells.add) }
    }

    /// One `today` over five outlines, against a `today` in each.
    static func compareSeveralOutlines() throws {
        let sandbox = try Sandbox()
        let outline = Sample(count: 10_000, shape: .bushy).outline
        let names = ["outline", "second", "third", "fourth", "fifth"]
        for name in names {
            try sandbox.write(outline, to: "\(name).json")
            try sandbox.sprig("outlines", "--add", name, "\(name).json")
        }
        let inTurn = names.map { [Sandbox.program, "\($0).json", "today"] }
        let costs = try Cost.inTurns(of: [[Sandbox.program, "today", "--everywhere"]] + inTurn, in: sandbox, runs: 9)
        let total = costs.dropFirst().reduce(0) { $0 + $1.time }
        printHeader("Five outlines of 10,000 items.", ["today --everywhere", "today in each", "Ratio"])
        printRow([costs[0].description, figure(total) + " ms", figure(costs[0].time / total)])
    }

    private static func measure(_ sample: Sample) throws -> (search: [String], add: [String]) {
        let sandbox = try Sandbox(environment: ["LANG": "C.UTF-8"])
        try sandbox.write(sample.outline)
        try sandbox.write(sample.org, to: "outline.org")
        try sandbox.write(sample.taskwarrior, to: "pending.data")
        try sandbox.write("data.location=\(sandbox.folder)\n", to: ".taskrc")
        try sandbox.shell("mkdir .todo-txt")
        try sandbox.write(sample.items.map { $0.title + "\n" }.joined(), to: todoFile)
        let word = Sample.rareWord
        let title = "One more thing"
        let searching = [
            [Sandbox.program, "find", word], ["task", "/\(word)/", "list"],
            emacs("(when (= 1 (org-occur \"\(word)\")) (princ \"\(word)\"))"), ["todo-txt", "list", word],
            ["grep", word, todoFile],
        ]
        let adding = [
            [Sandbox.program, "add", title], ["task", "add", title],
            emacs("(goto-char (point-max)) (insert \"* TODO \(title)\\n\") (save-buffer)"), ["todo-txt", "add", title],
        ]
        let bytes = Array(sample.outline.utf8)
        var writes: [Double] = []
        let runs = sample.items.count > 100_000 ? 2 : 15
        let costs = try Cost.inTurns(of: searching + adding, in: sandbox, runs: runs) {
            writes.append(try milliseconds { try REPLBenchmark.writeAtomically(bytes, to: sandbox.path("bare.json")) })
        }
        let searches = Array(costs.prefix(searching.count))
        let adds = Array(costs.suffix(adding.count))
        guard searches.allSatisfy({ $0.output.contains(word) }) else { throw HarnessError("a search found nothing") }
        let write = median(of: writes.count) { writes[$0] }
        return (
            search: comparing(searches.dropLast()) + searches.suffix(1).map(\.description),
            add: comparing(adds) + [figure(write), figure((adds[0].time - searches[0].time) / write)]
        )
    }

    private static func emacs(_ work: String) -> [String] {
        [
            "emacs", "-Q", "--batch", "--eval",
            "(let (large-file-warning-threshold) (find-file \"outline.org\") \(work))",
        ]
    }

    /// The costs, of which sprig's is the first, and its lead over the fastest of the others.
    private static func comparing(_ costs: [Cost]) -> [String] {
        costs.map(\.description) + [figure((costs.dropFirst().map(\.time).min() ?? 0) / costs[0].time) + "×"]
    }
}
