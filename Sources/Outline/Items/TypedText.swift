/// A line as someone typed it, with `due:`, `pri:` and `every:` lifted out.
package struct TypedText: Sendable {
    package private(set) var title: String = ""
    package private(set) var changes: [FieldChange] = []

    /// Reads a line. With `lenient`, a value that cannot be read stays in the title instead of being an error.
    package init(_ text: some StringProtocol, today: Day, lenient: Bool = false) throws {
        // Text that is far past the limit is refused before any work is done on it.
        if text.utf8.count > Limits.noteBytes { try Limits.check(title: text) }
        var pieces = Self.pieces(of: String(text))[...]
        while let (gap, word) = pieces.popFirst() {
            let backslashes = Self.backslashesBeforeField(in: word)
            if backslashes == 0, let next = pieces.first?.word, let change = FieldChange(word, then: next, today: today)
            {
                changes.append(change)
                pieces.removeFirst()
                continue
            }
            if backslashes == 0 {
                do {
                    changes.append(try FieldChange(word, today: today))
                    continue
                } catch {
                    guard lenient else { throw SprigError("\(word.excerpt()): \(error)") }
                }
            }
            title += gap
            title += word.dropFirst(min(backslashes ?? 0, 1))
        }
        title = String(title.trimmed).lines.joined(separator: " ")
    }

    /// The text that reads back as exactly this title.
    package static func escape(_ title: String) -> String {
        pieces(of: title).map { $0 + (backslashesBeforeField(in: $1) == nil ? $1 : "\\" + $1) }.joined()
    }

    /// The same text, in which a field that cannot be read is no longer one.
    package static func escapeMistakes(in text: String, today: Day) -> String {
        pieces(of: text).map { gap, word in
            let isMistake = backslashesBeforeField(in: word) == 0 && (try? FieldChange(word, today: today)) == nil
            return gap + (isMistake ? "\\" + word : word)
        }.joined()
    }

    /// Warnings about days in the text that may not be the ones meant.
    package static func cautions(about text: some StringProtocol, today: Day) -> [String] {
        guard text.utf8.contains(UInt8(ascii: ":")) else { return [] }
        return text.words.compactMap { FieldChange.split($0, among: ["due", "date", "start"]) }.compactMap {
            Day.caution(about: $0.value, today: today)
        }
    }

    package func apply(to item: inout Item) {
        if !title.isEmpty { item.title = title }
        for change in changes { change.apply(to: &item) }
    }

    /// Changes an item's title and fields. As in a new line, a due day makes a task of what was only said.
    package func revise(_ item: inout Item) {
        let oldDue = item.due
        apply(to: &item)
        if item.kind.isTalk && item.due != nil && item.due != oldDue { item.kind = .task }
    }

    /// How many backslashes a word starts with, or nil unless a field with a value follows them. A bare `due:` is
    /// prose.
    private static func backslashesBeforeField(in word: Substring) -> Int? {
        let rest = word.drop { $0 == "\\" }
        guard FieldChange.split(rest, among: FieldChange.liftedNames)?.value.isEmpty == false else { return nil }
        return word.utf8.count - rest.utf8.count
    }

    /// Each word with the white space before it.
    private static func pieces(of text: String) -> [(gap: Substring, word: Substring)] {
        var end = text.startIndex
        return text.words.map { word in
            defer { end = word.endIndex }
            return (text[end..<word.startIndex], word)
        }
    }
}
