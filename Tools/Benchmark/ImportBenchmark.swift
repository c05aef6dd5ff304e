import Harness

/// Times an import of each format into an empty outline.
enum ImportBenchmark {
    static func run(count: Int) throws {
        let sandbox = try Sandbox()
        try sandbox.write(Sample(count: count, shape: .bushy).outline, to: "sample.json")
        printHeader("Importing \(count) items.", ["Format", "Cost"])
        for format in ["opml", "md", "org", "taskpaper", "todotxt", "txt", "json", "taskwarrior"] {
            try sandbox.sprig("-f", "sample.json", "export", "--format", format, "-o", "exported")
            let command = [Sandbox.program, "import", "--format", format, "exported"]
            let cost = try Cost(of: command, in: sandbox, runs: 3) {
                try sandbox.shell("rm -rf .local outline.json")
            }
            printRow([format, cost.description])
        }
    }
}
