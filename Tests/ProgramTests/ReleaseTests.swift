import Foundation
import Harness
import Testing

/// Holds the program to what each release answered and stored. `Released/record.sh` made the fixtures from the
/// released binaries; nothing rewrites them.
@Suite struct ReleaseTests {
    /// A released result that was wrong, or that now says more.
    private struct Exception {
        /// Part of the command line.
        let command: String
        let key: String
        let reason: String
        let accepts: @Sendable (_ released: String, _ now: String) -> Bool
    }

    private static let exceptions: [Exception] = [
        Exception(command: "help", key: "usage", reason: "a command takes more flags, or needs fewer words") {
            released, now in
            let words = { (usage: String) in Set(usage.split { " []|".contains($0) }) }
            return words(released).isSubset(of: words(now))
        },
        Exception(command: "help", key: "summary", reason: "help is reworded") { !$1.isEmpty },
        Exception(command: "help", key: "meaning", reason: "so are its topics") { !$1.isEmpty },
        Exception(command: "version", key: "message", reason: "the version goes up") {
            $1.compare($0, options: .numeric) == .orderedDescending
        },
        Exception(command: "plan.json sync", key: "message", reason: "the reply names the branch, after the remote") {
            $1 == $0 + "/main"
        },
    ]

    /// Results that were false, as the keys that may now differ or be missing in the rows of a command.
    private static let corrections: [(command: String, keys: [String], reason: String)] = [
        (" next", ["note", "present"], "last week's people were recorded as present"),
        ("done 5 6", ["due", "anchor"], "postponing one occurrence moved the series"),
    ]

    /// One more exception: in 1.0 an address in Markdown had backslashes, so its link led elsewhere.
    private static let addressAsReleased =
        #"sed 's|<https://example.org/a_b?x=1&y=2>|https://example.org/a\\_b?x=1\\\&y=2|'"#

    /// And in 1.1 the ids of an Org task's blockers had no quotes, so org-edna could not read them.
    private static let blockersAsReleased = #"sed '/^:BLOCKER:/s/"//g'"#

    private struct Exchange {
        let command: String
        let lines: [String]
        let status: Int32
    }

    private static let folder = projectRoot + "/Tests/ProgramTests/Released"
    private static let releases = ["46b9a59", "bfb9a90"]

    private static func exchanges(of release: String) throws -> [Exchange] {
        let text = try String(contentsOfFile: "\(folder)/\(release)/replies.txt", encoding: .utf8)
        return try ("\n" + text).components(separatedBy: "\n$ ").dropFirst().map { block in
            let lines = block.split(separator: "\n").map(String.init)
            let status = try #require(lines.last?.wholeMatch(of: /\[exit (\d+)\]/).flatMap { Int32($0.1) })
            return Exchange(command: lines[0], lines: Array(lines.dropFirst().dropLast()), status: status)
        }
    }

    @Test(arguments: releases) func everyKeyAndValueIsStillThere(release: String) throws {
        let sandbox = try Sandbox()
        try sandbox.shell("cp -r '\(Self.folder)/\(release)' released")
        // The sample changes between releases. Someone who has opened it keeps the copy that their release made.
        try sandbox.shell("install -D released/demo.json .local/share/sprig/demo.json")
        let isFirst = release == Self.releases[0]
        var comparison = Comparison()
        for exchange in try Self.exchanges(of: release) {
            let filter = isFirst ? Self.addressAsReleased : Self.blockersAsReleased
            let run = try sandbox.shell(
                exchange.command.replacing("| diff released", with: "| \(filter) | diff released"))
            let lines = run.output.replacing(sandbox.folder, with: "~").split(separator: "\n").map(String.init)
            try #require(run.status == exchange.status, "\(exchange.command): \(run.errors)")
            try #require(lines.count == exchange.lines.count, "\(exchange.command): \(run.output)")
            for (released, now) in zip(exchange.lines, lines) {
                try comparison.check(now, against: released, of: exchange.command)
            }
        }
        // The first release needs every exception, so one that is not used there is out of date.
        if isFirst { #expect(Self.exceptions.map(\.reason).filter { !comparison.reasonsUsed.contains($0) } == []) }
    }

    @Test func theFrozenVersionTwoFileUsesEveryKey() throws {
        let text = try String(contentsOfFile: "\(Self.folder)/bfb9a90/outline.json", encoding: .utf8)
        let keys = """
            id uid parent title note kind status collapsed archived pri carries start due date created closed every \
            anchor follows carriedTo repeats present absent private needs mirrors
            """
        #expect(keys.split(separator: " ").filter { !text.contains("\"\($0)\":") } == [])
    }

    @Test(arguments: releases) func theScriptUsesEveryReleasedCommandAndFlag(release: String) throws {
        let exchanges = try Self.exchanges(of: release)
        let help = try #require(exchanges.first { $0.command == "sprig --json help" })
        for command in try #require(Comparison.rows(in: help.lines[0])) {
            let names = [command["name"]?.text] + (command["aliases"]?.elements ?? []).map(\.text)
            let uses = exchanges.map { $0.command.replacing("\\n", with: " ").split { " =';".contains($0) } }
                .filter { $0.contains { names.contains(String($0)) } }.joined()
            let flags = (command["flags"]?.elements ?? []).map(\.text).filter { $0 != "--help" && $0 != "--json" }
            #expect((names + flags).filter { name in !uses.contains { String($0) == name } } == [], "\(names)")
        }
    }

    private struct Comparison {
        private static let uidKeys = ["uid", "follows", "carriedTo", "repeats"]

        private(set) var reasonsUsed: Set<String> = []
        /// New uids are random, so each released one only has to stand for the same one throughout.
        private var uids: [JSON: JSON] = [:]

        static func rows(in line: String) -> [[String: JSON]]? {
            try? JSONDecoder().decode([[String: JSON]].self, from: Data(line.utf8))
        }

        mutating func check(_ line: String, against releasedLine: String, of command: String) throws {
            guard let released = Self.rows(in: releasedLine), var rows = Self.rows(in: line) else {
                // In a file, it is the line of the meeting that `next` has made.
                let isNewMeeting = command.contains(" next") && line.contains("\"date\":\"2026-12-25\",\"follows\"")
                let people = /"note":"@[^"]*",|"present":\[[^\]]*\],/
                return #expect(
                    line == (isNewMeeting ? releasedLine.replacing(people, with: "") : releasedLine), "\(command)")
            }
            // The lists in `help` grow.
            for key in ["name", "term"] where released.first?[key] != nil {
                rows.removeAll { row in !released.contains { $0[key] == row[key] } }
            }
            try #require(rows.count == released.count, "\(command): \(line)")
            for (old, new) in zip(released, rows) {
                let corrected = corrections.filter { command.contains($0.command) }.flatMap(\.keys)
                for (key, value) in old
                where !corrected.contains(key) || (command.contains(" next") && old["kind"] != .string("meeting")) {
                    let isKept = new[key].map { holds(key, released: value, now: $0, of: command) } ?? false
                    #expect(isKept, "\(command): \(key) was \(value), and is \(new[key] ?? .null)")
                }
            }
        }

        private mutating func holds(_ key: String, released: JSON, now: JSON, of command: String) -> Bool {
            if Self.uidKeys.contains(key) {
                uids[released] = uids[released] ?? now
                return uids[released] == now
            }
            if key == "flags" { return Set(released.elements).isSubset(of: now.elements) }
            guard released != now else { return true }
            guard let before = released.text, let after = now.text else { return false }
            if Self.withoutTheClock(before) == Self.withoutTheClock(after) { return true }
            let exception = exceptions.first {
                command.contains($0.command) && $0.key == key && $0.accepts(before, after)
            }
            if let exception { reasonsUsed.insert(exception.reason) }
            return exception != nil
        }

        /// Times differ between runs, and so does the folder that is named after the outline's path.
        private static func withoutTheClock(_ text: String) -> String {
            text.replacing(/[\d-]{8,10}T[\d:.]+|\w{3} \d+ \w{3} \d\d:\d\d|-\w{13}\/backups/, with: "…")
        }
    }
}

private enum JSON: Hashable, Decodable {
    case null
    case bool(Bool)
    case number(Double)
    case string(String)
    case array([JSON])

    init(from decoder: any Decoder) throws {
        let value = try decoder.singleValueContainer()
        self =
            try value.decodeNil()
            ? .null
            : (try? .bool(value.decode(Bool.self))) ?? (try? .number(value.decode(Double.self)))
                ?? (try? .string(value.decode(String.self))) ?? .array(value.decode([JSON].self))
    }

    var text: String? { if case .string(let text) = self { text } else { nil } }
    var elements: [JSON] { if case .array(let elements) = self { elements } else { [] } }
}
