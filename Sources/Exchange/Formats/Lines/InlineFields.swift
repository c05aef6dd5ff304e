import Outline

/// Fields as words after a title, the way they are typed, for formats with no syntax of their own for them.
enum InlineFields {
    /// The fields that count only at the end of a line, since they are not lifted from typed text.
    private static let trailingNames: [String] = ["kind", "date"]
    /// The list never grows: a new name would change the meaning of text that people have already.
    static let names: [String] = FieldChange.liftedNames + trailingNames

    /// An item's fields as words. Each word has a space before it. `implied` is the kind that the rest of the line
    /// already shows.
    static func write(_ item: Item, implied: Item.Kind) -> String {
        var rest = item
        // A span cannot end before it starts, so such a start day rides on the kind.
        let isSpan = item.start.map { $0 <= item.due ?? $0 } == true
        let span = isSpan ? rest.start.take().map { "\($0)..\(item.due?.description ?? "")" } : nil
        return names.compactMap { name in
            let typed = name == "due" && span != nil ? span : Field.withKey(name)?.typed(in: item)
            return (name == "kind" ? LaterFields.kindWord(of: rest, implied: implied) : typed).map { " \(name):\($0)" }
        }.joined()
    }

    /// Whether a line ends as only sprig's exports do.
    static func endsInKind(_ line: Substring) -> Bool {
        guard line.has("kind:") else { return false }
        let last = line.lastWord
        let word = last.starts("date:") ? line[..<last.startIndex].trimmedEnd.lastWord : last
        return word.after("kind:").flatMap(LaterFields.changes(inKindWord:)) != nil
    }

    static func isTrailingField(_ word: Substring) -> Bool { FieldChange.split(word, among: trailingNames) != nil }

    /// Returns the text without its fields. Unless `strict`, a value that cannot be read stays in the text.
    static func read(_ text: Substring, today: Day, strict: Bool = false) throws -> (rest: Substring, [FieldChange]) {
        guard text.has(":") else { return (text, []) }
        var rest = text
        var trailing: [FieldChange] = []
        for _ in trailingNames {
            guard rest.lastWord != rest, let changes = trailingChanges(rest.lastWord, today: today) else { break }
            trailing += changes
            rest = rest[..<rest.lastWord.startIndex].trimmedEnd
        }
        let typed = try TypedText(rest, today: today, lenient: !strict)
        return (typed.title[...], typed.changes + trailing)
    }

    private static func trailingChanges(_ word: Substring, today: Day) -> [FieldChange]? {
        guard let (name, value) = FieldChange.split(word, among: trailingNames) else { return nil }
        return name == "kind" ? LaterFields.changes(inKindWord: value) : try? [FieldChange(word, today: today)]
    }
}
