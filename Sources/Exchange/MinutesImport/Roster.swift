import Outline

/// The people at one meeting, and the names that its minutes may call them by.
struct Roster {
    /// Names at the start of a text, and what follows them.
    struct Opening {
        /// The handles of the people who could be told for certain.
        let handles: [String]
        let rest: Substring
        /// Whether "to", "will" or a colon follows the names, so that they are surely who does it.
        let assigns: Bool
    }

    let lexicon: Lexicon
    private(set) var present: [String] = []
    private(set) var absent: [String] = []
    private(set) var expected: [String] = []
    /// The entries that say more than who somebody is.
    private(set) var fullNames: [String] = []
    private(set) var people: People = People()

    init(_ entries: [(person: Attendee, label: Label)] = [], in lexicon: Lexicon) {
        self.lexicon = lexicon
        let namesakes = Dictionary(grouping: entries.map(\.person).filter { $0.names.count > 1 }, by: \.shortName)
            .mapValues { Set($0.map(\.longName)) }
        // Full names first, so that "Chair: Ana" is not taken for someone beside Ana Ruiz.
        for (person, _) in entries where person.names.count > 1 || person.handle != nil {
            learn(person, as: namesakes[person.shortName, default: []].count > 1 ? person.longName : person.shortName)
        }
        for (person, label) in entries {
            let known = candidates(named: person.handle ?? person.names.joined(separator: " "))
            guard known.count <= 1 || person.handle != nil else { continue }
            let handle = person.handle ?? known.first ?? person.shortName
            learn(person, as: handle)
            switch person.isMarkedAbsent ? .absent : label {
            case .absent: absent.append(handle)
            case .expected: expected.append(handle)
            default: present.append(handle)
            }
            if person.saysMore { fullNames.append(person.written) }
        }
        present = present.eachNameOnce
        absent = absent.eachNameOnce.without(names: present)
        expected = expected.eachNameOnce.without(names: absent)
    }

    private mutating func learn(_ attendee: Attendee, as handle: String) {
        people.learn(Person(attendee.person.name, handle: handle, address: attendee.address), aliases: attendee.aliases)
    }

    /// The names that a text starts with, or nil unless one of them is somebody here.
    func opening(of text: Substring) -> Opening? {
        var rest = text.trimmedStart
        var handles: [String] = []
        var isAnyoneKnown = false
        var isDoubtful = false
        for _ in 0..<12 {
            rest = rest.drop { "*_[(".contains($0) }
            if lexicon.has(.honorific, Lexicon.words(in: rest.prefix(12).firstWord)) {
                rest = rest.afterFirstWord
            }
            let words = Self.leadingWords(of: rest)
            let match = words.indices.reversed().lazy.map {
                (end: words[$0].endIndex, fits: candidates(named: rest[..<words[$0].endIndex]))
            }.first { !$0.fits.isEmpty }
            guard let first = words.first, match != nil || first.first == "@" || first.startsWithCapital else {
                return nil
            }
            let end = first.first == "@" ? first.endIndex : match?.end ?? first.endIndex
            if first.first == "@" {
                handles.append(String(first.dropFirst()))
            } else if let fits = match?.fits, fits.count == 1 {
                handles += fits
            }
            isAnyoneKnown = isAnyoneKnown || match != nil || first.first == "@"
            isDoubtful =
                isDoubtful
                || (first.first != "@"
                    && (match == nil || first.startsInLowerCase
                        || (end == first.endIndex && lexicon.has(.everydayName, [first.lowercased()]))))
            rest = rest[end...].drop { "*_])".contains($0) }.trimmedStart
            let after = afterJoiner(in: rest).map { afterJoiner(in: $0) ?? $0 }
            guard let next = after ?? (rest.first == "@" ? rest : nil), let word = Self.leadingWords(of: next).first,
                word.first == "@" || !candidates(named: word).isEmpty
                    || (word.startsWithCapital && rest.first != ",")
            else { break }
            rest = next
        }
        let opening = Opening(handles: handles.eachNameOnce, rest: rest, assigns: assigns(rest))
        let isPossessive = rest.first == "'" || rest.first == "’"
        return isAnyoneKnown && !isPossessive && (!isDoubtful || opening.assigns || rest.isEmpty) ? opening : nil
    }

    /// The handles of the people that a text names, or nil unless it is nothing but names.
    func handles(of text: some StringProtocol) -> [String]? {
        let names = text.prefix(400).withoutEmphasis.trimmed.droppingLast { ".:".unicodeScalars.contains($0) }
        return opening(of: names).flatMap { $0.rest.isEmpty ? $0.handles : nil }
    }

    /// Whether what follows a name says that this person is to do something.
    private func assigns(_ rest: Substring) -> Bool {
        let words = Lexicon.words(in: rest.prefix(60))[...]
        return rest.first == ":" || ["-", "–", "—", "->"].contains(rest.firstWord)
            || (rest.startsWithLetter
                && lexicon.length(of: .assigns, at: words) != nil)
    }

    private func afterJoiner(in text: Substring) -> Substring? {
        ([",", "/", "&", "+"] + lexicon.phrases(.and).map { $0 + " " }).lazy.compactMap { text.after($0) }.first?
            .trimmedStart
    }

    private func candidates(named name: some StringProtocol) -> Set<String> {
        Set(people.fitting(name).map(\.handle))
    }

    /// Up to three words that may be one name.
    private static func leadingWords(of text: Substring) -> [Substring] {
        var words: [Substring] = []
        var rest = text.prefix(120)
        while words.count < 3 {
            let length =
                (rest.first == "@" ? 1 : 0)
                + rest.drop { $0 == "@" }.prefix { $0.isLetter || $0.isNumber || "-_.".contains($0) }.count
            let word = rest.prefix(length).droppingLast { "-_.".unicodeScalars.contains($0) }
            guard word.contains(where: \.isLetter) else { break }
            words.append(word)
            guard let next = rest[word.endIndex...].after(" ") else { break }
            rest = next
        }
        return words
    }
}
