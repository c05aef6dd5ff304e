import Foundation
import Harness
import Testing

/// What is made from the command table, and what ships with it.
@Suite struct ReferenceTests {
    private struct Entry: Decodable {
        let name: String
    }

    private let sandbox = try! Sandbox()

    @Test func everyCommandIsInTheManPage() throws {
        let names = try JSONDecoder().decode([Entry].self, from: Data(sandbox.sprig("help", "--json").output.utf8)).map(
            \.name)
        let manual = try sandbox.sprig("generate", "man").output
        #expect(names.count > 40 && names.filter { !manual.contains("\\fB\\&\($0)") } == [])
        #expect(try sandbox.sprig(input: names.map { "\($0) --help" }.joined(separator: "\n")).status == 0)
    }

    /// With `SPRIG_RECORD=1`, it rewrites the tables instead.
    @Test func theReferenceHasTheTablesOfHelp() throws {
        let path = projectRoot + "/docs/commands.md"
        let text = try sandbox.read(path)
        var count = 0
        let made = try text.replacing(#/<!-- help (\w+) -->\n(\n(\|.*\n)+)?/#) { match in
            count += 1
            let json = try sandbox.sprig("help", "--json", String(match.1)).output
            let rows = try JSONDecoder().decode([[String: String]].self, from: Data(json.utf8)).map {
                "| `\($0["term"]!)` | \($0["meaning"]!.replacing(" <", with: " \\<")) |\n"
            }
            return "<!-- help \(match.1) -->\n\n| | Means |\n|---|---|\n" + rows.joined()
        }
        if ProcessInfo.processInfo.environment["SPRIG_RECORD"] != nil { return try sandbox.write(made, to: path) }
        #expect(made == text && count == 5)
    }

    @Test(arguments: [
        ("min", "minutes"), ("-f x.json export --format t", "taskpaper todotxt txt taskwarrior"),
        ("done --w", "--where"), ("sort 3 by d", "due"),
    ])
    func bashCompletes(line: String, expected: String) throws {
        let script =
            "source <(sprig generate bash); COMP_WORDS=(sprig \(line)); COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _sprig; echo ${COMPREPLY[@]}"
        #expect(try sandbox.shell(script).output == expected + "\n")
    }

    @Test func theDemoIsAWorkingCopyOfTheSample() throws {
        try sandbox.sprig("demo", "add", "mine", environment: ["SPRIG_TODAY": "2027-03-09"])
        #expect(try sandbox.sprig("demo", "find", "--json", "mine").rows.count == 1)
        #expect(try sandbox.read(".local/share/sprig/demo.json").contains("\"date\":\"2027-03-09\""))
    }

    @Test(arguments: [80, 40]) func theDemoOffersThreeThingsToTryOnOneScreen(columns: Int) throws {
        let terminal = try PseudoTerminal(in: sandbox, running: [Sandbox.program, "demo"], columns: columns)
        let greeting = try terminal.prompt()
        #expect(["Today", "  ui ", "  scribe ", "  next "].allSatisfy(greeting.contains), "\(greeting)")
        #expect(greeting.utf8.count { $0 == 0x0A } < 24)
    }

    @Test func theSampleShowsEachFeature() throws {
        for query in ["kind:remark", "kind:decision", "is:blocked", "is:waiting", "is:carried"] {
            #expect(try !sandbox.sprig("demo", "find", "--json", query).rows.isEmpty, "\(query)")
        }
        let sample = try sandbox.read(".local/share/sprig/demo.json")
        #expect(["\"mirrors\"", "\"present\"", "\"absent\"", "\"follows\""].allSatisfy(sample.contains))
    }

    @Test func helpStartsWithCommandsThatWorkInThatOrder() throws {
        let terminal = try PseudoTerminal(in: sandbox)
        try terminal.prompt()
        #expect(try terminal.enter("help").utf8.count { $0 == 0x0A } <= 24)
        let lines = try sandbox.sprig("help").output.split(separator: "\n", omittingEmptySubsequences: false)
        let steps = lines.drop { $0 != "Start here" }.dropFirst().prefix { $0.hasPrefix("  ") }
            .map { $0.dropFirst(2).components(separatedBy: "  ")[0] }
        let run = try sandbox.sprig(
            input: steps.filter { $0 != "ui" }.joined(separator: "\n").replacing("scribe", with: "scribe\n"))
        #expect(steps.count == 9 && run.status == 0, "\(run.errors)")
        #expect(try sandbox.sprig("help", "all").output.contains("put off a task"))
    }

    @Test func theFolderBrowserLoadsOnDemand() throws {
        let run = try sandbox.shell("mkdir -p top/inner; touch top/inner/leaf; printf '0\\n1\\n' | FolderBrowser top")
        #expect(run.output.components(separatedBy: "leaf").count == 2 && run.output.contains("▸ inner"))
    }
}
