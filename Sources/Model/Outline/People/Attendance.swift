/// Who was invited to a meeting, who was there and who was not.
package struct Attendance: Equatable, Sendable {
    package private(set) var expected: [String] = []
    package private(set) var present: [String] = []
    package private(set) var absent: [String] = []

    /// Reads who is marked from the meeting's fields or, if it has none, from the `@names` in its note.
    init(of meeting: Item, expecting expected: [String]) {
        self.expected = expected
        present = meeting.present
        absent = meeting.absent
        if present.isEmpty && absent.isEmpty { read(meeting.note.lines) }
    }

    /// Those who are expected, and are marked neither present nor absent.
    package var unmarked: [String] { expected.without(names: present + absent) }

    /// All who belong to the meeting, and so are expected at the next.
    package var everyone: [String] { (expected + present + absent).eachNameOnce }

    /// A meeting's note, without the lines that only list these people.
    package func preamble(of meeting: Item) -> String {
        let listsAreUsed = meeting.present.isEmpty && meeting.absent.isEmpty
        let known = present + absent
        let kept = meeting.note.lines.filter { line in
            !Self.isList(line)
                || !(listsAreUsed || Mention.names(after: "@", in: String(line)).without(names: known).isEmpty)
        }
        return String(kept.joined(separator: "\n").trimmed)
    }

    /// A label holds to the end of its line or, with nothing after it, for the lines below, up to a blank one.
    private mutating func read(_ lines: [Substring]) {
        var isUnderAbsentLabel = false
        for line in lines {
            let text = String(line)
            let names = Mention.all(in: text).filter { $0.sign == "@" }
            var isAbsent = isUnderAbsentLabel
            var start = text.startIndex
            for mention in names {
                isAbsent = Self.labelsAbsence(text[start..<mention.range.lowerBound]) ?? isAbsent
                if isAbsent { absent.append(String(mention.name)) } else { present.append(String(mention.name)) }
                start = mention.range.upperBound
            }
            if names.isEmpty { isUnderAbsentLabel = Self.labelsAbsence(line) == true }
            if !names.isEmpty && isAbsent != isUnderAbsentLabel { isUnderAbsentLabel = false }
        }
        absent = absent.eachNameOnce
        present = present.eachNameOnce.without(names: absent)
    }

    /// A name that is known already keeps its spelling.
    mutating func add(_ typed: [String], arePresent: Bool) {
        let spellings = Dictionary(expected.map { (foldedForSearch($0), $0) }) { first, _ in first }
        let names = typed.map { spellings[foldedForSearch($0)] ?? $0 }
        present = arePresent ? (present + names).eachNameOnce : present.without(names: names)
        absent = arePresent ? absent.without(names: names) : (absent + names).eachNameOnce
    }

    mutating func remove(_ names: [String]) {
        expected = expected.without(names: names)
        present = present.without(names: names)
        absent = absent.without(names: names)
    }

    /// Whether a line of a note has nothing but names and labels.
    static func isList(_ line: Substring) -> Bool {
        let text = String(line)
        let names = Mention.all(in: text).filter { $0.sign == "@" }
        let ends = [text.startIndex] + names.map(\.range.upperBound)
        let rest = zip(ends, names.map(\.range.lowerBound) + [text.endIndex]).flatMap { words(in: text[$0..<$1]) }
        let isLabel = { meansAbsent($0) != nil }
        return (!names.isEmpty || rest.contains(where: isLabel))
            && rest.allSatisfy { isLabel($0) || ["and", "from", "not"].contains($0) }
    }

    /// Whether a text ends in a label for the absent, such as "Apologies:" or "Not present:". It is nil if it ends in
    /// no label.
    private static func labelsAbsence(_ text: Substring) -> Bool? {
        var words = words(in: text)
        if ["from", "received"].contains(words.last) { words.removeLast() }
        guard let label = words.popLast(), words.count <= 1 || text.contains(":") else { return nil }
        return meansAbsent(label).map { $0 || words.last == "not" }
    }

    /// Whether a word labels the absent or the present. Before `@names`, two words are clear that would not be in any
    /// text.
    private static func meansAbsent(_ word: String) -> Bool? {
        ["missing": true, "with": false][word]
            ?? Lexicon.english.label(named: [word]).flatMap { [.absent: true, .present: false][$0] }
    }

    private static func words(in text: Substring) -> [String] {
        text.split { !$0.isLetter && !$0.isNumber }.map { $0.lowercased() }
    }
}
