import Harness

/// What every shell command pays: whole processes, from start to exit.
enum OpeningBenchmark {
    static func compareWithPeers(sizes: [Int]) throws {
        printHeader(
            "Whole process: open and search, and add.",
            [
                "Items", "sprig find", "Taskwarrior", "Emacs Org", "Lead", "sprig add", "Bare write",
                "Writes beyond find",
            ])
        for count in sizes { printRow(["\(count)"] + (try measure(Sample(count: count, shape: .bushy)))) }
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

    private static func measure(_ sample: Sample) throws -> [String] {
        let sandbox = try Sandbox(environment: ["LANG": "C.UTF-8"])
        let runs = sample.items.count > 100_000 ? 2 : 9
        try sandbox.write(sample.outline)
        try sandbox.write(sample.org, to: "outline.org")
        try sandbox.write(sample.taskwarrior, to: "pending.data")
        try sandbox.write("data.location=\(sandbox.folder)\n", to: ".taskrc")
        let word = Sample.rareWord
        let occur = """
            (let (large-file-warning-threshold) (find-file "outline.org") \
            (when (= 1 (org-occur "\(word)")) (princ "\(word)")))
            """
        let commands = [
            [Sandbox.program, "find", word], ["task", "/\(word)/", "list"],
            ["emacs", "-Q", "--batch", "--eval", occur],
        ]
        let bytes = Array(sample.outline.utf8)
        var writes: [Double] = []
        let adding = [Sandbox.program, "add", "One more thing"]
        let costs = try Cost.inTurns(of: commands + [adding], in: sandbox, runs: runs) {
            writes.append(try milliseconds { try REPLBenchmark.writeAtomically(bytes, to: sandbox.path("bare.json")) })
        }
        let searches = costs.prefix(3)
        let add = costs[3]
        guard searches.allSatisfy({ $0.output.contains(word) }) else { throw HarnessError("a search found nothing") }
        let write = median(of: writes.count) { writes[$0] }
        let lead = min(searches[1].time, searches[2].time) / searches[0].time
        return searches.map(\.description)
            + [figure(lead) + "×", add.description, figure(write), figure((add.time - searches[0].time) / write)]
    }
}
