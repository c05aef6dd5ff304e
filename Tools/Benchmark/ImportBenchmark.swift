import Foundation
import Harness

/// Imports into an empty outline, beside the release that `SPRIG_BASELINE` names.
enum ImportBenchmark {
    static func run(count: Int) throws {
        guard let baseline = ProcessInfo.processInfo.environment["SPRIG_BASELINE"] else {
            throw HarnessError("SPRIG_BASELINE must name the program to compare with")
        }
        let sandbox = try Sandbox()
        try sandbox.write(Sample(count: count, shape: .bushy).outline, to: "sample.json")
        printHeader("Importing \(count) items.", ["Format", "Now", "Baseline", "Times as fast"])
        for format in ["opml", "md", "org", "taskpaper", "todotxt", "txt", "json", "taskwarrior"] {
            try sandbox.sprig("-f", "sample.json", "export", "--format", format, "-o", "exported")
            let commands = [Sandbox.program, baseline].map { [$0, "import", "--format", format, "exported"] }
            let costs = try Cost.inTurns(of: commands, in: sandbox, runs: 3) {
                try sandbox.shell("rm -rf .local outline.json")
            }
            printRow([format] + costs.map(\.description) + [figure(costs[1].time / costs[0].time)])
        }
    }
}
