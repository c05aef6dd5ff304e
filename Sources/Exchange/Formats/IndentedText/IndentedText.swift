import Markup
import Outline

extension Format {
    static let indentedText = Format(
        name: "txt", summary: "indented text", endings: [".txt", ".text", ".vtt", ".srt"],
        reader: IndentedText.readDocument,
        writer: { branch, _ in IndentedText.write(branch) }, hasReadings: true)

}

/// Reads and writes one item a line, with an optional bullet and checkbox. A line that ends in a colon is a topic, and
/// one that starts with `>` is a note.
struct IndentedText: DocumentReader {
    static let isPlainText: Bool = true

    static let titleGuard = MarkupGuard(
        startsLikeMarkup: { text in
            text.afterBullet != nil || text.checkbox != nil || text.heading != nil || text.isRule
                || [">", "<", "{", "[{"].contains(where: text.starts)
        },
        endsLikeMarkup: InlineFields.endsLikeField)
    private static let noteGuard = MarkupGuard()

    private let today: Day
    var builder = OutlineBuilder()

    init(lines: [Substring], today: Day) { self.today = today }

    static func isExport(_ lines: [Substring]) -> Bool {
        lines.contains(where: InlineFields.endsInKind)
            || lines.lazy.map(\.trimmed).allSatisfy {
                $0.isEmpty || $0.starts("- [") || $0.starts(">") || $0.before(":") != nil
            }
    }

    /// Whether a line has a form that `write` gives it and that nobody types: an indented note, or an item with a
    /// dash and a checkbox, or with its kind at the end.
    static func isExported(_ line: SourceLine) -> Bool {
        if let rest = line.text.after(marker: "-") { return rest.checkbox != nil || InlineFields.endsInKind(rest) }
        return line.text.starts(">") ? line.indent > 0 : line.text.has(": ") && InlineFields.endsInKind(line.text)
    }

    mutating func read(_ raw: Substring, number: Int) throws {
        let line = SourceLine(raw)
        if !builder.isEmpty, let note = Self.note(in: line) { return try builder.addNote(note) }
        guard let line = try ListLine(line.text, indent: line.indent, today: today, strict: false) else { return }
        try builder.add(line.item, indent: line.indent, isMarked: line.hasCheckbox)
    }

    /// The text of a line that starts with `>`.
    static func note(in line: SourceLine) -> String? { line.text.after(marker: ">").map(noteGuard.restore) }

    func finish() throws -> Branch { try builder.finish(expecting: "lines") }

    /// Writes items. With `namingTopics`, a topic has a `kind:` too, so that no line can be taken for a typed one.
    static func write(_ branch: Branch, namingTopics: Bool = false) -> String {
        var output = ""
        for entry in branch {
            let item = entry.element
            let margin = String(repeating: "  ", count: entry.depth)
            let isHeading = item.status == .open && item.kind.isHeading
            let title = TypedText.escape(titleGuard.protect(item.title) + (isHeading ? ":" : ""))
            let isBare = item.status == .open && item.kind.isTalk && title[...].before(":") == nil
            output += margin + (isHeading ? title : isBare ? "- \(title)" : "- \(item.status.box) \(title)")
            output += InlineFields.write(item, implied: isHeading && !namingTopics ? .topic : .task) + "\n"
            for line in item.noteLines(escapedBy: noteGuard.protect) {
                output += "\(margin)  >\(line.isEmpty ? "" : " ")\(line)\n"
            }
        }
        return output
    }
}
