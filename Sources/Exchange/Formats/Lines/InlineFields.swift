import Outline

/// Writes and reads fields as words after a title, the way they are typed, for Markdown and indented text.
///
/// The fields that are lifted from typed text count anywhere in a line. The others count only at its end, from `kind:`
/// on, so that "reply to:bob" stays text. A `date:` at the end needs no kind.
enum InlineFields {
    /// The names of the words that a title must escape for none of it to be read as a field.
    static let names: [String] = FieldChange.liftedNames + ["kind", "date"]
    private static let trailingNames: [String] = ["kind"] + FieldWords.keys

    /// An item's fields as words, each with a space before it. `implied` is the kind that the line already shows.
    static func write(_ item: Item, implied: Item.Kind) -> String {
        // A span cannot end before it starts, so such a start day is a word of its own.
        let span = item.start.flatMap { $0 <= item.due ?? $0 ? "\($0)..\(item.due?.description ?? "")" : nil }
        let typed = [
            ("due", span ?? item.due?.description), ("pri", item.priority?.description),
            ("every", item.every?.description),
        ]
        let others = FieldWords.kindAndWords(of: item, implied: implied, besides: span == nil ? nil : "start")
        return typed.compactMap { key, word in word.map { " \(key):\($0)" } }.joined()
            + others.map { " \($0):\($1)" }.joined()
    }

    /// Whether a line ends as only sprig's exports do.
    static func endsInKind(_ line: Substring) -> Bool {
        guard line.has("kind:"), let kind = splitAtKind(line)?.words.first else { return false }
        return FieldWords.changes(key: kind.name, word: kind.value) != nil
    }

    /// Whether the end of a title could be taken for its fields.
    @Sendable static func endsLikeField(_ title: Substring) -> Bool {
        FieldChange.split(title.lastWord, among: ["date"]) != nil || splitAtKind(title) != nil
    }

    /// Returns the text without its fields. Unless `strict`, a value that cannot be read stays in the text.
    static func read(_ text: Substring, today: Day, strict: Bool = false) throws -> (rest: Substring, [FieldChange]) {
        guard text.has(":") else { return (text, []) }
        var rest = text
        var trailing: [FieldChange] = []
        if let (title, words) = splitAtKind(text), !title.isEmpty {
            let changes = words.compactMap { Self.changes(name: $0, value: $1, today: today) }
            if changes.count == words.count { (rest, trailing) = (title, changes.flatMap { $0 }) }
        }
        if rest.lastWord != rest, let (name, value) = FieldChange.split(rest.lastWord, among: ["date"]),
            let changes = changes(name: name, value: value, today: today)
        {
            (rest, trailing) = (rest.beforeLastWord, trailing + changes)
        }
        let typed = try TypedText(rest, today: today, lenient: !strict)
        return (typed.title[...], typed.changes + trailing)
    }

    /// Cuts a line before its last `kind:`, if only words with the names of fields follow that.
    private static func splitAtKind(_ line: Substring) -> (title: Substring, words: [(name: String, value: Substring)])?
    {
        var rest = line
        var words: [(name: String, value: Substring)] = []
        while let word = FieldChange.split(rest.lastWord, among: trailingNames) {
            words.append(word)
            rest = rest.beforeLastWord
            if word.name == "kind" { return (rest, words.reversed()) }
        }
        return nil
    }

    /// Reads one word. A meeting's day may be written in any way that it can be typed.
    private static func changes(name: String, value: Substring, today: Day) -> [FieldChange]? {
        name == "date" ? try? [FieldChange("date:" + value, today: today)] : FieldWords.changes(key: name, word: value)
    }
}
