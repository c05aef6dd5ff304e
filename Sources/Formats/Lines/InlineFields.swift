import Outline

/// Fields as words after a title, the way they are typed, for formats with no syntax of their own for them.
enum InlineFields {
    /// These count only at the end of a line, since they are not lifted from typed text.
    private static let trailingNames: [String] = ["kind", "date"]

    /// Each word has a space before it. `implied` is the kind that the rest of the line already shows.
    static func write(_ item: Item, implied: Item.Kind) -> String {
        let fields: [(String, String?)] = [
            ("due", item.due?.description), ("pri", item.priority?.description), ("every", item.every?.description),
            ("kind", item.kind == implied ? nil : item.kind.rawValue), ("date", item.date?.description),
        ]
        return fields.compactMap { name, value in value.map { " \(name):\($0)" } }.joined()
    }

    static func isTrailingField(_ word: Substring) -> Bool { FieldChange.split(word, among: trailingNames) != nil }

    /// Returns the text without its fields. Unless `strict`, a value that cannot be read stays in the text.
    static func read(_ text: Substring, today: Day, strict: Bool = false) throws -> (rest: Substring, [FieldChange]) {
        guard text.utf8.contains(UInt8(ascii: ":")) else { return (text, []) }
        var (rest, trailing) = (text, [FieldChange]())
        while trailing.count < trailingNames.count, isTrailingField(rest.lastWord), rest.lastWord != rest,
            let change = try? FieldChange(rest.lastWord, today: today)
        {
            trailing.append(change)
            rest = rest[..<rest.lastWord.startIndex].trimmedEnd
        }
        let typed = try TypedText(rest, today: today, lenient: !strict)
        return (typed.title[...], typed.changes + trailing)
    }
}
