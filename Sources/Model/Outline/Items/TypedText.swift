/// A line as someone typed it, with `due:`, `pri:`, `every:` and `private:` lifted out.
package struct TypedText: Sendable {
    package private(set) var title: String = ""
    package private(set) var changes: [FieldChange] = []

    /// Reads a line. With `lenient`, a value that cannot be read stays in the title instead of being an error.
    package init(_ text: some StringProtocol, today: Day, lenient: Bool = false) throws {
        // Text that is far past the limit is refused before any work is done on it.
        if text.utf8.count > Limits.noteBytes { try Limits.check(title: text) }
        let (rest, isPrivate) = lenient ? (String(text), false) : Self.liftingPrivacy(from: text)
        var pieces = Self.pieces(of: rest)[...]
        while let (gap, word) = pieces.popFirst() {
            let backslashes = Self.backslashesBeforeField(in: word)
            if backslashes == 0 && !(isPrivate && Self.meansPrivate(word)) {
                do {
                    let field = try Self.field(word, before: pieces.first?.word, today: today)
                    changes.append(field.change)
                    if field.takesNext { pieces.removeFirst() }
                    if !title.isBlank { title += field.punctuation }
                    continue
                } catch {
                    guard lenient else { throw SprigError("\(word.excerpt()): \(error)") }
                }
            }
            title += gap
            title += word.dropFirst(min(backslashes ?? 0, 1))
        }
        title = String(title.trimmed).lines.joined(separator: " ")
        if isPrivate { changes.append(FieldChange(isPrivate: true)) }
    }

    /// The value that it gives `private`, if it gives one.
    package var privacy: Bool? { changes.compactMap(\.privacy).last }

    /// Takes `private:yes` out of a text, and leaves all else as it is. A near miss, such as `private: yes`, stays in the
    /// text but counts too, since the other reading would publish a secret.
    package static func liftingPrivacy(from text: some StringProtocol) -> (rest: String, isPrivate: Bool) {
        let whole = String(text)
        guard whole.utf8.contains(UInt8(ascii: ":")), withFolded(whole, { findBytes(privateKey, in: $0) != nil }) else {
            return (whole, false)
        }
        var rest = ""
        var isPrivate = false
        var previous: Substring = ""
        for (gap, word) in pieces(of: whole) {
            let bare = word.droppingLast(while: isPunctuation)
            let isSecondHalf = previous.lowercased() == "private:" && bare.lowercased() == "yes"
            isPrivate = isPrivate || isSecondHalf || meansPrivate(word)
            previous = word
            if bare.lowercased() != "private:yes" {
                rest += gap + word
            } else if !rest.isBlank {
                rest += (gap.contains(where: \.isNewline) ? gap : "") + word[bare.endIndex...]
            }
        }
        return (isPrivate ? String(rest.trimmed) : whole, isPrivate)
    }

    private static let privateKey: [UInt8] = Array("private:".utf8)

    /// Whether a word is `private:yes` or a near miss, and is neither escaped nor quoted as code.
    private static func meansPrivate(_ word: Substring) -> Bool {
        guard word.first != "\\" && word.first != "`" else { return false }
        return ["private:y", "private:true"].contains(where: word.lowercased().contains)
    }

    /// The text that reads back as exactly this title.
    package static func escape(_ title: String) -> String {
        pieces(of: title).map { $0 + (backslashesBeforeField(in: $1) == nil ? $1 : "\\" + $1) }.joined()
    }

    /// The same text, in which a field that cannot be read is no longer one.
    package static func escapeMistakes(in text: String, today: Day) -> String {
        let pieces = pieces(of: text)
        return pieces.indices.map { index in
            let (gap, word) = pieces[index]
            let next = pieces.dropFirst(index + 1).first?.word
            let isMistake =
                backslashesBeforeField(in: word) == 0 && !meansPrivate(word)
                && (try? field(word, before: next, today: today)) == nil
            return gap + (isMistake ? "\\" + word : word)
        }.joined()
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

    /// Reads the field that a word is, or that it makes with the next. Punctuation after a value is no part of it.
    private static func field(_ word: Substring, before next: Substring?, today: Day) throws
        -> (change: FieldChange, takesNext: Bool, punctuation: Substring)
    {
        if let next, case let bare = next.droppingLast(while: isPunctuation),
            let change = FieldChange(word, then: bare, today: today)
        {
            return (change, true, next[bare.endIndex...])
        }
        do { return (try FieldChange(word, today: today), false, "") } catch {
            let bare = word.droppingLast(while: isPunctuation)
            guard bare != word, let change = try? FieldChange(bare, today: today) else { throw error }
            return (change, false, word[bare.endIndex...])
        }
    }

    package static func isPunctuation(_ scalar: Unicode.Scalar) -> Bool { ".,;!?)".unicodeScalars.contains(scalar) }

    /// How many backslashes a word starts with, or nil unless a field with a value follows them. A bare `due:` is
    /// prose.
    private static func backslashesBeforeField(in word: Substring) -> Int? {
        let rest = word.drop { $0 == "\\" }
        guard let (_, value) = FieldChange.split(rest, among: FieldChange.liftedNames), !value.isEmpty else {
            return nil
        }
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
