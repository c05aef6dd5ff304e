import Harness

/// The growth from each size to the next, for many commands as whole processes.
enum GrowthBenchmark {
    private static let limit: Double = 12

    private struct Trial {
        let job: Job
        let sandbox: Sandbox

        var command: [String] { [Sandbox.program] + job.command }

        func prepare() throws {
            if let file = job.file { try sandbox.write(file.text, to: file.name) }
            try sandbox.shell("rm -rf .local outline.json; \(job.startsEmpty ? "" : "cp sample.json outline.json")")
            if !job.setUp.isEmpty { try sandbox.shell(job.setUp) }
        }

        /// Slow to count, but the same however busy the machine is.
        func instructions() throws -> Double {
            try prepare()
            let counter = ["valgrind", "--tool=cachegrind", "--cache-sim=no", "--cachegrind-out-file=counts"]
            // Valgrind gives up on the debugging information that Swift writes.
            try sandbox.shell("strip -g -o stripped '\(Sandbox.program)'")
            _ = try sandbox.start(counter + ["./stripped"] + job.command, input: job.script).finish()
            guard let count = Double(try sandbox.shell("sed -n 's/^summary: //p' counts").output.dropLast()) else {
                throw HarnessError("valgrind counted nothing for \(job.name)")
            }
            return count
        }
    }

    static func run(sizes: [Int]) throws {
        var results: [(name: String, trials: [Trial], costs: [Cost])] = []
        func measure(_ job: Job, as name: String, in sandbox: Sandbox, count: Int) throws {
            let trial = Trial(job: job, sandbox: sandbox)
            let cost = try Cost(
                of: trial.command, in: sandbox, input: job.script, runs: count > 100_000 ? 1 : 3, prepare: trial.prepare
            )
            if !results.contains(where: { $0.name == name }) { results.append((name, [], [])) }
            for index in results.indices where results[index].name == name {
                results[index].trials.append(trial)
                results[index].costs.append(cost)
            }
        }
        // Beyond this, `next` on the odd shapes would pass the limit on a file's size, and a note its own.
        let smallSizes = sizes.filter { $0 <= 100_000 }
        for shape in Sample.Shape.allCases {
            for count in shape == .bushy ? sizes : smallSizes {
                let sample = Sample(count: count, shape: shape)
                let sandbox = try Sandbox()
                try sandbox.write(sample.outline, to: "sample.json")
                for job in jobs(for: sample) + (count <= 100_000 ? planningJobs(for: sample) : []) {
                    try measure(job, as: "\(job.name), \(shape)", in: sandbox, count: count)
                }
            }
        }
        for count in smallSizes {
            for job in repetitiveJobs(count: count) { try measure(job, as: job.name, in: Sandbox(), count: count) }
        }
        printHeader("Growth in time and memory for ten times the items.", ["Work"] + sizes.map(String.init))
        for (name, trials, costs) in results {
            let growth = try costs.indices.dropFirst().map { index in
                let time = costs[index].time / costs[index - 1].time
                var ratios = [time, costs[index].megabytes / costs[index - 1].megabytes].map { figure($0) + "×" }
                if time > limit {
                    let counted = try trials[index].instructions() / trials[index - 1].instructions()
                    ratios.append("\(figure(counted))× the instructions")
                }
                return "\(costs[index]) (\(ratios.joined(separator: ", ")))"
            }
            printRow([name, costs[0].description] + growth)
        }
    }

    /// Makes two clones of the sample that have each added an item, and pushes one of them.
    private static let divergedClones: String = """
        rm -rf hub ours theirs; git init -q --bare -b main hub; git clone -q hub ours; cp sample.json ours/o.json
        sprig ours/o.json sync; git clone -q hub theirs
        sprig theirs/o.json add Theirs; sprig theirs/o.json sync; sprig ours/o.json add Ours
        """

    private struct Job {
        let name: String
        var command: [String] = []
        var script: String = ""
        var startsEmpty: Bool = false
        /// What the command reads.
        var file: (name: String, text: String)?
        /// Shell commands that come first, and are not timed.
        var setUp: String = ""
    }

    static func topic(number: Int) -> String {
        "## Hall \(number)\n- It is free. We agreed to rent it.\n- Action: Ana to book hall \(number)\n- Ben will call\n"
    }

    /// Shell commands that write a weekly series, in which one action is repeated every time.
    private static func minutesFolder(fileCount: Int) -> String {
        """
        mkdir -p minutes; for week in $(seq \(fileCount)); do
        printf '# Board meeting, %s\\nPresent: Ana, Ben\\n\((0..<10).map(topic).joined())- [ ] Ben: chore %d\\n' \
        $(date -d "2016-01-04 +$week weeks" +%F) $week >minutes/$week.md; done
        """
    }

    /// Work in which each step could easily cost as much as all the steps before it.
    private static func repetitiveJobs(count: Int) -> [Job] {
        func script(_ line: String, after start: String, times: Int, as name: String? = nil) -> Job {
            let lines = [start] + repeatElement(line, count: times)
            return Job(name: "script of \(name ?? line)", script: lines.joined(separator: "\n"), startsEmpty: true)
        }
        func importing(_ name: String, ending: String, item: String, run: String) -> Job {
            // In a note, since a title this long is refused.
            let text = item + String(repeating: run, count: count) + "\n"
            return Job(
                name: "import \(ending), a run of \(name)", command: ["import", "run." + ending], startsEmpty: true,
                file: ("run." + ending, text))
        }
        let chain = (1..<count).map { "\($0.isMultiple(of: 2) ? "decide" : "add") -u \($0) Step\n" }.joined()
        let deepValue =
            #"{"format":"sprig","items":[],"x":"# + String(repeating: "[", count: 500)
            + String(repeating: "1,", count: count)
            + String(repeating: "]", count: 500) + "}"
        return [
            script("done water", after: "add Water every:day", times: count),
            script("next .", after: "meeting Sync\ntopic -u 1 Release\nadd -u 2 Runbook\nnext", times: count / 3),
            script("add --next Sync Ask", after: "meeting Sync\ntopic -u 1 Release\nadd -u 2 Runbook", times: count),
            script("note --append 1 Agreed", after: "topic Release", times: count),
            Job(
                name: "next, a chain of tasks and decisions", script: "meeting M\n\(chain)next\nundo", startsEmpty: true
            ),
            Job(
                name: "scribe, a topic a line",
                script: "meeting M\nscribe\n" + (0..<count).map { "Topic \($0):\n" }.joined(), startsEmpty: true),
            Job(
                name: "script of set private:yes",
                script: (1...count / 2).map { "add A\nset \($0) private:yes\n" }.joined(), startsEmpty: true),
            script(
                "next .", after: "meeting Sync\npresent ana\ntopic -u 1 Pay\nset 2 private:yes\nadd -u 2 Raise\nnext",
                times: count / 3, as: "next with a private topic"),
            Job(
                name: "a trailing comma, 500 deep in an unknown key", command: ["-f", "comma.json", "show"],
                startsEmpty: true, file: ("comma.json", deepValue)),
            Job(
                name: "import a folder of minutes", command: ["import", "minutes"], startsEmpty: true,
                setUp: minutesFolder(fileCount: count / 200)),
            Job(
                name: "import long minutes", command: ["import", "long.md"], startsEmpty: true,
                file: (
                    "long.md",
                    "# Board meeting, 4 March 2026\nPresent: Ana, Ben\n" + (0..<count / 4).map(topic).joined()
                )),
            importing("backslashes", ending: "txt", item: "Item\n> a", run: "\\"),
            importing("backslashes", ending: "taskpaper", item: "- Item\n\ta", run: "\\"),
            importing("tags", ending: "taskpaper", item: "- Item\n\ta", run: " @a"),
            importing("zero-width spaces", ending: "org", item: "* Item\na", run: "\u{200B}"),
        ]
    }

    /// Reports on an outline of which a tenth is mirrors or blocked.
    private static func planningJobs(for sample: Sample) -> [Job] {
        let file = (name: "planned.json", text: sample.plannedOutline)
        return ["today", "agenda", "owners", "review", "minutes", "find is:ready", "show --json", "next"].map { line in
            Job(
                name: line + " with mirrors", command: ["-f", file.name] + line.split(separator: " ").map(String.init),
                startsEmpty: true, file: file)
        } + [
            Job(
                name: "minutes with mirrors and a private item", command: ["-f", file.name, "minutes"],
                startsEmpty: true, file: file,
                setUp: "printf 'add Pay\\nset . private:yes' | sprig \(file.name)")
        ]
    }

    private static func jobs(for sample: Sample) -> [Job] {
        let command = { (line: String) in Job(name: line, command: line.split(separator: " ").map(String.init)) }
        let adds = sample.items.map { "add \($0.parent.map { "-u \($0) " } ?? "")\($0.title)\n" }.joined()
        let everywhere =
            ["find review", "show", "owners", "done --where review", "delete 1", "merge sample.json"].map(command) + [
                Job(name: "next", script: "set 1 kind:meeting\nnext 1"),
                Job(name: "script of adds", script: adds, startsEmpty: true),
                Job(name: "undo of delete 1", command: ["undo"], setUp: "sprig delete 1"),
                Job(name: "sync with a merge", command: ["-f", "ours/o.json", "sync"], setUp: divergedClones),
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
