import Foundation
import Harness
import Intents
import Outline
import Storage
import Testing

let projectRoot = URL(fileURLWithPath: #filePath).deletingLastPathComponent().path + "/../.."

/// `make stress` runs the same tests at full size.
let isStress = ProcessInfo.processInfo.environment["SPRIG_STRESS"] != nil

struct JSONRow: Decodable, Equatable {
    let id: Int
    let parent: Int?
    let depth: Int
    let title: String
    let status: String
    let collapsed: Bool
    let note: String?
    let due: String?
    let conflict: [String: [String]]?
}

extension Sandbox.Run {
    /// The rows on the last line of output.
    var rows: [JSONRow] {
        get throws {
            try #require(status == 0, "\(errors)")
            return try JSONDecoder().decode([JSONRow].self, from: Data((output.split(separator: "\n").last ?? "").utf8))
        }
    }
}

extension Sandbox {
    /// With an outline made by `capture` from indented lines.
    convenience init(outline: String, environment: [String: String] = [:]) throws {
        try self.init(environment: environment)
        try #require(try sprig("capture", input: outline).status == 0)
    }

    /// What `show --json` would print. Most tests look several times, so it is worked out here and not by a new process.
    func rows(in file: String = "outline.json") throws -> [JSONRow] {
        guard FileManager.default.fileExists(atPath: path(file)) else { return [] }
        var outline = try OutlineFile.read(path(file))
        _ = try outline.mendAsRead()
        return try outline.everyRow(of: nil, omitting: Omissions()).map { row in
            let item = row.entry.item
            return JSONRow(
                id: row.id, parent: row.parent, depth: row.depth, title: item.title, status: item.status.rawValue,
                collapsed: row.isCollapsed, note: item.note.isEmpty ? nil : item.note, due: item.due?.description,
                conflict: item.isInDispute ? item.conflict : nil)
        }
    }

    /// What is on disk: `A[B,C]` is A with children B and C.
    func shape(of file: String = "outline.json") throws -> String {
        ProgramTests.shape(try rows(in: file).map { ($0.title, $0.depth) })
    }

    func repl(columns: Int = 80, rows: Int = 24, environment: [String: String] = [:]) throws -> PseudoTerminal {
        let terminal = try PseudoTerminal(in: self, columns: columns, rows: rows, environment: environment)
        try terminal.prompt(endingIn: ">")
        return terminal
    }

    /// Temporary and lock files beside the outline.
    var litter: [String] {
        ((try? FileManager.default.contentsOfDirectory(atPath: folder)) ?? []).filter { $0.contains(".sprig-") }
    }
}

func shape(_ rows: [(title: String, depth: Int)]) -> String {
    rows.enumerated().map { index, row in
        let step = (index + 1 < rows.count ? rows[index + 1].depth : 0) - row.depth
        return row.title + (step > 0 ? "[" : String(repeating: "]", count: -step) + (index + 1 < rows.count ? "," : ""))
    }.joined()
}

enum Keys {
    static let (up, down, right, left) = ("\u{1B}[A", "\u{1B}[B", "\u{1B}[C", "\u{1B}[D")
    static let (backTab, escape, interrupt, suspend, search) = ("\u{1B}[Z", "\u{1B}", "\u{3}", "\u{1A}", "\u{12}")

    static func alt(_ arrow: String) -> String { "\u{1B}[1;3" + arrow.suffix(1) }
    static func paste(_ text: String) -> String { "\u{1B}[200~" + text.replacing("\n", with: "\r") + "\u{1B}[201~" }
}
