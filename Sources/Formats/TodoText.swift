import Outline

extension Format {
    static let todoText: Format = Format(
        name: "todotxt", summary: "todo.txt",
        endings: ["/todo.txt", "/done.txt", ".todo.txt", "-todo.txt", ".todotxt"],
        reader: TodoText.read)
}

/// One task a line. A `+project` becomes a tag.
private struct TodoText: LineReader {
    private var builder: OutlineBuilder = OutlineBuilder()

    init(lines: [Substring], today: Day) {}

    mutating func read(_ raw: Substring, number: Int) throws {
        var (item, text) = (Item(title: ""), raw.trimmed)
        guard !text.isEmpty else { return }
        if let rest = text.after("x ") { (item.status, text) = (.done, rest.trimmedStart) }
        takePriority(from: &text, for: &item)
        if item.status == .done { item.closed = takeDay(from: &text) }
        takePriority(from: &text, for: &item)
        item.created = takeDay(from: &text)
        item.title = text.words.compactMap { titleWord($0, liftingInto: &item) }.joined(separator: " ")
        try builder.add(item, indent: 0)
    }

    func finish() throws -> Branch { try builder.finish(expecting: "tasks") }

    private func takeDay(from text: inout Substring) -> Day? {
        guard let day = Day(numeric: text.firstWord) else { return nil }
        text = text[text.firstWord.endIndex...].trimmedStart
        return day
    }

    private func takePriority(from text: inout Substring, for item: inout Item) {
        guard item.priority == nil, let letter = text.firstWord.after("(")?.before(")"), setPriority(letter, of: &item)
        else { return }
        text = text[text.firstWord.endIndex...].trimmedStart
    }

    /// Letters past C all become 3, so the note keeps the letter.
    private func setPriority(_ letter: Substring, of item: inout Item) -> Bool {
        guard letter.utf8.count == 1, ("A"..."Z").contains(letter) else { return false }
        let level = priorityLetters.firstIndex(of: String(letter))
        item.priority = (level ?? 2) + 1
        if level == nil { item.appendToNote("priority: \(letter)") }
        return true
    }

    /// Nil when the word became a field.
    private func titleWord(_ word: Substring, liftingInto item: inout Item) -> String? {
        switch FieldChange.split(word, among: ["due", "pri", "rec"]) {
        case ("due", let value)? where item.due == nil:
            item.due = Day(numeric: value)
            if item.due != nil { return nil }
        case ("rec", let value)? where item.every == nil:
            let period = value.after("+") ?? value
            item.every = Period(period == "1b" ? "weekday" : period)
            if item.every != nil { return nil }
        case ("pri", let value)? where item.priority == nil:
            if setPriority(value, of: &item) { return nil }
        default: break
        }
        return word.after("+").flatMap { $0.first?.isLetter == true ? "#" + $0 : nil } ?? String(word)
    }
}
