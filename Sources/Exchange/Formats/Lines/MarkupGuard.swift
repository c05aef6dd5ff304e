import Markup
import Outline

/// Keeps text from being read as markup, by putting a marker before or after it.
///
/// Only text that needs a marker gets one, and reading removes one only from such text. So a backslash in
/// someone else's file, as in `C:\new`, is left alone.
struct MarkupGuard: Sendable {
    typealias Test = @Sendable (Substring) -> Bool

    var marker: Unicode.Scalar = "\\"
    var startsLikeMarkup: Test = { _ in false }
    var endsLikeMarkup: Test = { _ in false }
    /// Tells a word that is markup wherever it stands in a line.
    var isMarkupWord: Test?

    func protect(_ text: some StringProtocol) -> String {
        var text = mapMarkupWords(in: ControlEscape.encode(text)) { String(marker) + $0 }
        if needsEnd(text[...]) { text.unicodeScalars.append(marker) }
        return needsStart(text[...]) ? String(marker) + text : text
    }

    func restore(_ text: Substring) -> String {
        guard text.has("\\") || text.has(String(marker)) else { return String(text) }
        var text = text
        if needsStart(text) { text = text.after(String(marker)) ?? text }
        if needsEnd(text) { text = text.before(String(marker)) ?? text }
        return ControlEscape.decode(mapMarkupWords(in: String(text)) { String($0.after(String(marker)) ?? $0) })
    }

    private func unmarked(_ text: Substring) -> Substring { Substring(text.unicodeScalars.drop { $0 == marker }) }

    /// Whether a text needs a marker before it. Readers trim lines and skip empty ones, so white space needs one too.
    private func needsStart(_ text: Substring) -> Bool {
        guard let first = unmarked(text).unicodeScalars.first else { return true }
        return first.isSpace || startsLikeMarkup(unmarked(text))
    }

    private func needsEnd(_ text: Substring) -> Bool {
        let body = text.droppingLast { $0 == marker }
        return body.trimmedEnd.endIndex < body.endIndex || endsLikeMarkup(body)
    }

    private func mapMarkupWords(in text: String, _ change: (Substring) -> String) -> String {
        guard let isMarkupWord else { return text }
        var result = ""
        var end = text.startIndex
        for word in text.words where isMarkupWord(unmarked(word)) {
            result += text[end..<word.startIndex] + change(word)
            end = word.endIndex
        }
        return result + text[end...]
    }
}

extension Item {
    /// The note's lines, ready to write. A lone blank line between two others stays blank; any other is escaped.
    func noteLines(escapedBy escape: (Substring) -> String) -> [String] {
        guard !note.isEmpty else { return [] }
        let lines = note.utf8.split(separator: 0x0A, omittingEmptySubsequences: false).map(Substring.init)
        return lines.indices.map { index in
            let isLone = index > 0 && index < lines.count - 1 && !lines[index - 1].isEmpty
            return lines[index].isEmpty && isLone ? "" : escape(lines[index])
        }
    }
}
