import Harness

/// Times an import of each format into an empty outline.
enum ImportBenchmark {
    /// Times minutes against plain Markdown of as many lines, and against minutes with a tenth as many people.
    private static func compareMinutes(lineCount: Int, in sandbox: Sandbox) throws {
        let head = "# Board meeting, 4 March 2026\n"
        let topics = (0..<lineCount / 4).map(GrowthBenchmark.topic).joined()
        let roll = { (count: Int) in head + "## Present\n" + (0..<count).map { "- Ana\($0) Roy\($0)\n" }.joined() }
        let files = [
            (
                "plain Markdown",
                (0..<lineCount / 4).map {
                    "## Hall \($0)\n- Ask whether it is free to rent\n- Book hall \($0)\n- Call Ben\n"
                }.joined()
            ),
            ("minutes", head + "Present: Ana, Ben\n" + topics), ("\(lineCount / 100) attendees", roll(lineCount / 100)),
            ("\(lineCount / 10) attendees", roll(lineCount / 10)),
        ]
        for (name, text) in files {
            try sandbox.write(text, to: "in.md")
            let cost = try Cost(of: [Sandbox.program, "import", "in.md"], in: sandbox, runs: 3) {
                try sandbox.shell("rm -rf .local outline.json")
            }
            printRow([name, cost.description])
        }
    }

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
        try compareMinutes(lineCount: count, in: sandbox)
    }
}
