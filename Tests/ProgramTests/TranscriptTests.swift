import Foundation
import Harness
import Testing

/// Runs the `console` blocks of Markdown files through the real program, and compares what it prints.
/// With `SPRIG_RECORD=1`, it rewrites the files instead. After the line that starts the REPL, "…" stands for its greeting.
@Suite struct TranscriptTests {
    /// A REPL that is still running, so that a later block can go on in it.
    private struct Session {
        let terminal: PseudoTerminal
        var prompt: String
    }

    private static let files =
        ["README.md"]
        + ["docs/guide", "Tests/ProgramTests/Transcripts"].flatMap { folder in
            ((try? FileManager.default.contentsOfDirectory(atPath: "\(projectRoot)/\(folder)")) ?? []).map {
                "\(folder)/\($0)"
            }
        }.filter { !["docs/guide/editing.md", "docs/guide/phone.md"].contains($0) }

    @Test(arguments: files) func theProgramPrintsWhatTheFileShows(file: String) throws {
        let sandbox = try Sandbox()
        if file.hasPrefix("docs/") { try sandbox.shell("cp -r '\(projectRoot)/Examples' .") }
        var session: Session?
        let expected = try sandbox.read("\(projectRoot)/\(file)")
        var parts = expected.components(separatedBy: "```console\n")
        try #require(parts.count > 1)
        for index in parts.indices.dropFirst() {
            let end = try #require(parts[index].range(of: "\n```\n")).lowerBound
            let lines = parts[index][..<end].components(separatedBy: "\n")
            let actual =
                try lines.contains(where: Self.isPrompt)
                ? playREPL(lines, in: sandbox, session: &session) : playShell(lines, in: sandbox)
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

    private static func lastLine(of screen: String) -> String {
        String(screen.reversed().prefix { !$0.isNewline }.reversed())
    }

    private func playShell(_ lines: [String], in sandbox: Sandbox) throws -> String {
        try lines.filter { $0.hasPrefix("$ ") }.map { line in
            let run = try sandbox.shell("exec 2>&1; " + line.dropFirst(2))
            return "\(line)\n\(run.output)\(run.status == 0 ? "" : "[exit \(run.status)]\n")"
        }.joined()
    }

    /// The first line starts the REPL, unless it is a prompt. After `capture` or `scribe`, a line is typed at the level
    /// that its prompt shows.
    private func playREPL(_ lines: [String], in sandbox: Sandbox, session: inout Session?) throws -> String {
        let starts = !Self.isPrompt(lines[0])
        var screen = session?.prompt ?? ""
        if starts {
            let command = ["sh", "-c", String(lines[0].dropFirst(2))]
            let terminal = try PseudoTerminal(in: sandbox, running: command, rows: 24)
            let greeting = try terminal.prompt()
            screen = lines[0] + "\n" + (lines[1] == "…" ? "…\n" + Self.lastLine(of: greeting) : greeting)
            session = Session(terminal: terminal, prompt: "")
        }
        let terminal = try #require(session).terminal
        var mode: (isCapture: Bool, level: Int)?
        for line in lines.dropFirst(starts ? 1 : 0) {
            var keys = ""
            if let (isCapture, level) = mode {
                let pattern = isCapture ? /( *)-(?: (.*))?/ : /\S[^>]*?( *)>(?: (.*))?/
                guard let (_, indent, text) = line.wholeMatch(of: pattern)?.output else { continue }
                let wanted = indent.count / 2
                keys =
                    String(repeating: wanted > level ? "\t" : Keys.backTab, count: abs(wanted - level)) + (text ?? "")
                mode = text.map { (isCapture, !isCapture && $0.hasSuffix(":") ? 0 : wanted) }
                screen = screen[...screen.lastIndex(of: "\r\n")!] + line
            } else {
                guard Self.isPrompt(line), let promptEnd = line.range(of: "> ") else { continue }
                keys = String(line[promptEnd.upperBound...])
                mode = keys.hasPrefix("capture") || keys.hasPrefix("scribe") ? (keys.hasPrefix("capture"), 0) : nil
                screen += keys
            }
            // The echo ends at the first line break.
            let output = try terminal.enter(keys, until: mode?.isCapture == true ? "- " : "> ")
            screen += output.drop { $0 != "\r\n" }.replacing("\r", with: "")
        }
        session?.prompt = Self.lastLine(of: screen)
        return screen[...screen.lastIndex(where: \.isNewline)!].replacing(/\u{1B}\[[?0-9;]*[a-zA-Z]/, with: "")
            .replacing("\r\n", with: "\n") + ""
    }
}
