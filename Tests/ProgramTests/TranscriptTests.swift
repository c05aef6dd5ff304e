import Foundation
import Harness
import Testing

/// Runs the `console` blocks of Markdown files through the real program, and compares what it prints.
/// With `SPRIG_RECORD=1`, it rewrites the files instead.
@Suite struct TranscriptTests {
    private static let folder = "Tests/ProgramTests/Transcripts"
    private static let files =
        ["README.md", "docs/meetings.md"]
        + ((try? FileManager.default.contentsOfDirectory(atPath: "\(projectRoot)/\(folder)")) ?? []).map {
            "\(folder)/\($0)"
        }

    @Test(arguments: files) func theProgramPrintsWhatTheFileShows(file: String) throws {
        let sandbox = try Sandbox()
        let expected = try sandbox.read("\(projectRoot)/\(file)")
        var parts = expected.components(separatedBy: "```console\n")
        try #require(parts.count > 1)
        for index in parts.indices.dropFirst() {
            let end = try #require(parts[index].range(of: "\n```\n")).lowerBound
            let lines = parts[index][..<end].components(separatedBy: "\n")
            let actual =
                try lines.contains(where: Self.isPrompt) ? playREPL(lines, in: sandbox) : playShell(lines, in: sandbox)
            parts[index].replaceSubrange(..<end, with: actual.replacing(sandbox.folder, with: "~").dropLast())
        }
        let actual = parts.joined(separator: "```console\n")
        if ProcessInfo.processInfo.environment["SPRIG_RECORD"] != nil {
            return try sandbox.write(actual, to: "\(projectRoot)/\(file)")
        }
        for (found, wanted) in zip(actual.components(separatedBy: "\n"), expected.components(separatedBy: "\n")) {
            try #require(found == wanted)
        }
        #expect(actual.count == expected.count)
    }

    private static func isPrompt(_ line: String) -> Bool {
        line.hasPrefix("sprig") && !line.hasPrefix("sprig:") && line.contains("> ")
    }

    private func playShell(_ lines: [String], in sandbox: Sandbox) throws -> String {
        try lines.filter { $0.hasPrefix("$ ") }.map { line in
            let run = try sandbox.shell("exec 2>&1; " + line.dropFirst(2))
            return "\(line)\n\(run.output)\(run.status == 0 ? "" : "[exit \(run.status)]\n")"
        }.joined()
    }

    /// The first line starts the REPL. Lines with a dash after `capture` are typed at the level of their indent.
    private func playREPL(_ lines: [String], in sandbox: Sandbox) throws -> String {
        let terminal = try PseudoTerminal(in: sandbox, running: ["sh", "-c", String(lines[0].dropFirst(2))], rows: 60)
        var screen = try lines[0] + "\n" + terminal.prompt()
        var captureLevel: Int?
        for line in lines.dropFirst() {
            var keys = ""
            if let level = captureLevel {
                let indent = line.prefix { $0 == " " }.count
                guard line.dropFirst(indent).hasPrefix("-") else { continue }
                keys =
                    String(repeating: indent / 2 > level ? "\t" : Keys.backTab, count: abs(indent / 2 - level))
                    + line.dropFirst(indent + 2)
                captureLevel = line.count > indent + 2 ? indent / 2 : nil
                screen = screen[...screen.lastIndex(of: "\r\n")!] + line
            } else {
                guard Self.isPrompt(line), let promptEnd = line.range(of: "> ") else { continue }
                keys = String(line[promptEnd.upperBound...])
                captureLevel = keys.hasPrefix("capture") ? 0 : nil
                screen += keys
            }
            // The echo is libedit's, and ends at the first line break.
            screen += try terminal.enter(keys, until: captureLevel == nil ? "> " : "- ").drop { $0 != "\r\n" }
        }
        return screen[...screen.lastIndex(where: \.isNewline)!].replacing(/\u{1B}\[[?0-9;]*[a-zA-Z]/, with: "")
            .replacing("\r\n", with: "\n") + ""
    }
}
