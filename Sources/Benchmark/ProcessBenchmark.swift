import Harness

/// Whole processes, from start to exit.
enum ProcessBenchmark {
    static func compareWithPeers(sizes: [Int]) throws {
        printHeader(
            "Whole process: open and search, and add.",
            ["Items", "sprig find", "Taskwarrior", "Emacs Org", "sprig add", "add ÷ find"])
        for count in sizes {
            let (sample, sandbox, runs) = (
                Sample(count: count, shape: .bushy), try Sandbox(environment: ["LANG": "C.UTF-8"]),
                count > 100_000 ? 1 : 7
            )
            try sandbox.write(sample.outline)
            try sandbox.write(sample.org, to: "outline.org")
            try sandbox.write(sample.taskwarrior, to: "pending.data")
            try sandbox.write("data.location=\(sandbox.folder)\n", to: ".taskrc")
            let occur =
                "(let (large-file-warning-threshold) (find-file \"outline.org\") (when (= 1 (org-occur \"\(Sample.rareWord)\")) (princ \"\(Sample.rareWord)\")))"
            let searches = try [
                [Sandbox.program, "find", Sample.rareWord], ["task", "/\(Sample.rareWord)/", "list"],
                ["emacs", "-Q", "--batch", "--eval", occur],
            ].map { try Cost(of: $0, in: sandbox, runs: runs) }
            guard searches.allSatisfy({ $0.output.contains(Sample.rareWord) }) else {
                throw HarnessError("a search found nothing")
            }
            let add = try Cost(of: [Sandbox.program, "add", "One more thing"], in: sandbox, runs: runs)
            printRow(["\(count)"] + (searches + [add]).map(\.description) + [figure(add.time / searches[0].time)])
        }
    }

    /// The growth from each size to the next, for many commands.
    static func scale(sizes: [Int]) throws {
        var results: [(name: String, costs: [Cost])] = []
        for shape in Sample.Shape.allCases {
            let start = results.count
            // With a million items in these shapes, `next` would pass the limit on a file's size.
            for count in sizes where shape == .bushy || count <= 100_000 {
                let (sample, sandbox) = (Sample(count: count, shape: shape), try Sandbox())
                try sandbox.write(sample.outline, to: "sample.json")
                for (index, job) in jobs(for: sample).enumerated() {
                    let cost = try Cost(
                        of: [Sandbox.program] + job.command, in: sandbox, input: job.script,
                        runs: count > 100_000 ? 1 : 3
                    ) {
                        try sandbox.shell(
                            "rm -rf .local outline.json; \(job.startsEmpty ? "" : "cp sample.json outline.json")")
                    }
                    if start + index == results.count { results.append(("\(job.name), \(shape)", [])) }
                    results[start + index].costs.append(cost)
                }
            }
        }
        printHeader("Growth in time and memory for ten times the items.", ["Work"] + sizes.map(String.init))
        for (name, costs) in results {
            let growth = zip(costs, costs.dropFirst()).map {
                "\($1) (\(figure($1.time / $0.time))×, \(figure($1.megabytes / $0.megabytes))×)"
            }
            printRow([name, costs[0].description] + growth)
        }
    }

    private struct Job {
        let name: String
        var command: [String] = []
        var script: String = ""
        var startsEmpty: Bool = false
    }

    private static func jobs(for sample: Sample) -> [Job] {
        let command = { (line: String) in Job(name: line, command: line.split(separator: " ").map(String.init)) }
        let adds = sample.items.map { "add \($0.parent.map { "-u \($0) " } ?? "")\($0.title)\n" }.joined()
        let everywhere =
            ["find review", "show", "owners", "done --where review", "delete 1", "merge sample.json"].map(command) + [
                Job(name: "next", script: "set 1 kind:meeting\nnext 1"),
                Job(name: "script of adds", script: adds, startsEmpty: true),
            ]
        guard sample.shape == .bushy else {
            return everywhere + (sample.shape == .wide ? [command("sort 1 by title")] : [])
        }
        return everywhere
            + ["opml", "md", "org", "taskpaper", "txt"].flatMap { format in
                [
                    Job(name: "export \(format)", command: ["export", "-o", "sample.\(format)"]),
                    Job(name: "import \(format)", command: ["import", "sample.\(format)"], startsEmpty: true),
                ]
            }
    }
}
