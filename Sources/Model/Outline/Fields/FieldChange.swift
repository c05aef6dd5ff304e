/// One `field:value` word.
package struct FieldChange: Sendable {
    /// The fields that are lifted out of typed titles. `set` takes the others too.
    package static let liftedNames: [String] = Field.typed.filter { $0.typing == .inTitles }.map(\.key)
    package static let names: [String] = Field.typed.map(\.key)
    /// The most bytes in a name. A colon further into a word than this follows no name, so a long word is not searched
    /// to its end.
    private static let longestName: Int = 16

    /// The fields that it sets: one, or the start day and the due day for `due:START..END`.
    package let fields: [Field]
    /// An item that is blank but for the new values.
    private let source: Item

    /// Splits `name:value` when the name, in any letter case, is one of `names`.
    package static func split(_ word: Substring, among names: [String]) -> (name: String, value: Substring)? {
        guard let colon = word.withBytes({ $0.prefix(longestName).firstIndex(of: UInt8(ascii: ":")) }) else {
            return nil
        }
        let name = word[bytes: 0..<colon].lowercased()
        return names.contains(name) ? (name, word[bytes: colon + 1..<word.utf8.count]) : nil
    }

    package init(_ word: Substring, today: Day) throws {
        guard let (name, value) = Self.split(word, among: Self.names), let field = Field.withKey(name) else {
            throw SprigError("there is no such field; use \(listed(Self.names.map { $0 + ":" }))")
        }
        let isQuoted = value.count > 2 && value.first == value.last && "\"'".contains(value.first ?? " ")
        let text = isQuoted ? value.dropFirst().dropLast() : value
        guard name == "due", let dots = text.firstRange(of: ".."), text != ".." else {
            fields = [field]
            source = try field.read(text, today: today)
            return
        }
        var span = Item.blank
        (span.start, span.due) = try Day.ends(typed: text[..<dots.lowerBound], text[dots.upperBound...], today: today)
        fields = ["start", "due"].compactMap(Field.withKey)
        source = span
    }

    package init(_ field: Field, to value: StoredValue) throws {
        var source = Item.blank
        try field.store(value, in: &source)
        fields = [field]
        self.source = source
    }

    /// The change that marks an item private, or takes its mark away.
    package init(isPrivate: Bool) {
        var source = Item.blank
        source.isPrivate = isPrivate
        fields = [Field.withKey("private")].compactMap { $0 }
        self.source = source
    }

    /// Reads a value of two words, as in `due:"next tue"`, or `due:next tue` once a shell has taken the quotes.
    package init?(_ word: Substring, then next: Substring, today: Day) {
        if next.utf8.count == 4, next.digitsValue != nil, let value = Self.split(word, among: Self.names)?.value,
            Day.lacksYear(value)
        {
            // The year is a word of its own in `due:5jun 2029`. A number that is far off is no year.
            let day = value.filter(\.isNumber) + value.filter(\.isLetter)
            guard !value.contains(".."), abs((next.digitsValue ?? 0) - Int(today.year)) <= 100 else { return nil }
            try? self.init(word.dropLast(value.count) + day + next, today: today)
            return
        }
        guard word.suffix(4).lowercased() == "next" else { return nil }
        try? self.init("\(word) \(next)", today: today)
    }

    /// The value that it gives `private`, if that is what it sets.
    package var privacy: Bool? { fields.contains { $0.key == "private" } ? source.isPrivate : nil }

    package func apply(to item: inout Item) {
        for field in fields { field.set(from: source, in: &item) }
    }
}

extension Item {
    /// Applies the changes of a `set`. A meeting always has a day, and nothing else can be given one.
    package mutating func take(_ changes: [FieldChange], today: Day) throws {
        let old = self
        for change in changes { change.apply(to: &self) }
        // Setting the value that is there already settles a dispute too.
        for field in changes.flatMap(\.fields) { self.conflict[field.key] = nil }
        if kind.isMeeting { self.date = self.date ?? today }
        guard kind.countsAsWork || self.needs.isEmpty || self.needs == old.needs else {
            throw SprigError("\(label) is a \(kind), and only a task can need another")
        }
        guard kind.isMeeting || self.date == old.date else {
            throw SprigError("\(label) is not a meeting, so it has no date:; use due:")
        }
        guard
            kind.isMeeting
                || ((self.time == nil || self.time == old.time)
                    && (self.recipients.isEmpty || self.recipients == old.recipients))
        else {
            throw SprigError("\(label) is a \(kind), and only a meeting has at: and to:")
        }
        guard kind.isHeading || self.length == nil || self.length == old.length else {
            throw SprigError("\(label) is a \(kind), and only a meeting or a topic has a length:")
        }
    }
}
