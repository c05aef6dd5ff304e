import Outline

/// Lines of cells between bars, as Markdown and Org write them.
struct TextTable {
    let header: [String]
    let rows: [[String]]

    init(_ lines: some Sequence<Passage>) {
        let all = lines.map { Self.cells(of: $0.text) }.filter { !$0.allSatisfy { $0.allSatisfy("-:+= ".contains) } }
        header = all.first ?? []
        rows = Array(all.dropFirst())
    }

    static func cells(of line: String) -> [String] {
        let inside = line[...].after("|") ?? line[...]
        return (inside.before("|") ?? inside).split(separator: "|", omittingEmptySubsequences: false).map {
            String($0.trimmed)
        }
    }

    /// The first column whose heading has the first of these words that any has.
    func column(_ names: String, besides taken: [Int?] = []) -> Int? {
        names.words.lazy.compactMap { name in
            header.indices.first { !taken.contains($0) && Label.words(in: header[$0]).contains(String(name)) }
        }.first
    }
}

extension [String] {
    /// The text of a cell. It is empty where a row is short, or there is no such column.
    subscript(column index: Int?) -> String { index.flatMap { dropFirst($0).first } ?? "" }
}

extension Passage {
    var isTableRow: Bool { form == .prose && text.hasPrefix("|") }

    /// The children, with the rows of each table together.
    var runs: [[Passage]] {
        children.reduce(into: []) { runs, child in
            if child.isTableRow && !child.startsParagraph && runs.last?.last?.isTableRow == true {
                runs[runs.count - 1].append(child)
            } else {
                runs.append([child])
            }
        }
    }
}
