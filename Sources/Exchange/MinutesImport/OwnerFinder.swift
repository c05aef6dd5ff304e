import Markup
import Outline

/// Tells who a marked action is for: somebody who is listed or known, or else a stranger whom it names as only a person
/// is named.
final class OwnerFinder {
    let roster: Roster
    /// The people who are listed, and the others who have turned out to own something.
    private(set) var people: People
    private(set) var unlisted: [Person] = []
    /// The people that the outline knows.
    private let known: People
    private let meeting: Passage
    /// The words that the minutes have in lower case. None of them is a name.
    private lazy var commonWords: Set<Substring> = Set(
        meeting.descendants.flatMap(\.text.words).filter { $0.startsInLowerCase && !$0.has("/") && !$0.has("@") }.map {
            $0.prefix(while: \.isLetter)
        })

    var lexicon: Lexicon { roster.lexicon }
    /// Whether a stranger's name needs no verb after it. Where people are listed, "Budget: ask" names nobody.
    private var trustsPosition: Bool { roster.present.isEmpty }

    init(roster: Roster, known: People, in meeting: Passage) {
        self.roster = roster
        self.known = known
        self.meeting = meeting
        people = roster.people
    }

    /// The title with its owners in it as `@names`, and no other. `who` is what its label names.
    func owned(_ text: String, by who: Substring = "", orElse fallback: [String] = []) -> String {
        var title = text
        var owners = handles(of: who, takesStrangers: true) ?? []
        if !who.isEmpty && (owners.isEmpty || who.words.count > owners.count * 2) { title = "\(who): \(text)" }
        if owners.isEmpty, let (names, rest) = text[...].after("[")?.cut(at: "]"), rest.starts(" "),
            let named = handles(of: names, takesStrangers: names.has(" "))
        {
            (owners, title) = (named, String(rest.trimmed))
        }
        if owners.isEmpty { owners = leading(in: title[...], takesMarks: false) ?? trailing(in: title) ?? fallback }
        if owners.isEmpty { owners = leading(in: title[...], takesMarks: trustsPosition) ?? [] }
        guard !owners.isEmpty else { return title }
        // Whoever is only mentioned would otherwise owe it too.
        for mention in Mention.all(in: title).reversed()
        where mention.sign == "@" && !owners.has(name: String(mention.name)) {
            title.unicodeScalars.remove(at: mention.range.lowerBound)
        }
        return ([title] + owners.without(names: Mention.names(after: "@", in: title)).map { "@" + $0 }).joined(
            separator: " ")
    }

    /// The handles of the people that a line names, or nil unless it is nothing but names.
    func handles(of text: Substring, takesStrangers: Bool? = nil) -> [String]? {
        guard !text.isEmpty && text.utf8.count <= 200 else { return nil }
        let names = lexicon.names(in: text.withoutEmphasis.droppingLast { ".:".unicodeScalars.contains($0) })
        let found = names.compactMap { person(named: $0, mayBeStranger: takesStrangers ?? trustsPosition) }
        guard found.count == names.count && !found.isEmpty else { return roster.handles(of: text) }
        return found.map { person in
            if people[person.handle]?.name == person.name { return person.handle }
            unlisted += people.admit([person])
            return unlisted[unlisted.count - 1].handle
        }.eachNameOnce
    }

    /// Whether a line starts with somebody who is listed or known, and who is to do something.
    func startsWithPromise(_ text: Substring) -> Bool {
        guard let (names, isMarked) = lexicon.subject(of: text), !isMarked else { return false }
        return !people.fitting(names).isEmpty || !known.fitting(names).isEmpty
    }

    /// The people that a title starts with. With `takesMarks`, a dash or a colon will do for a stranger's "to".
    private func leading(in text: Substring, takesMarks: Bool) -> [String]? {
        let named = lexicon.subject(of: text.drop { $0.isNumber || ". [".contains($0) }).flatMap {
            handles(of: $0.names, takesStrangers: takesMarks || !$0.isMarked)
        }
        return (named ?? roster.opening(of: text)?.handles).flatMap { $0.isEmpty ? nil : $0 }
    }

    private func person(named name: Substring, mayBeStranger: Bool) -> Person? {
        if let mention = Mention(word: String(name)), mention.sign == "@" { return Person(String(mention.name)) }
        let fits = people.fitting(name)
        guard fits.isEmpty else { return fits.count == 1 ? fits[0] : nil }
        let isName = { [self] (word: Substring) in
            // Nor is a word that minutes are read by, such as "Motion".
            word.count > 1 && word.startsWithCapital && !word.hasSuffix("ing")
                && lexicon.terms(of: [word.lowercased()]).isSubset(of: [.everydayName, .months])
                && !commonWords.contains(word.lowercased()[...])
        }
        guard !known.fitting(name).isEmpty || (mayBeStranger && name.words.count <= 3 && name.words.allSatisfy(isName))
        else { return nil }
        return Attendee(name, in: lexicon)?.person
    }

    /// The owners that end a title, as in "Book the hall (Ana)" or "... - Ana", or that follow a label such as
    /// "Owner:".
    private func trailing(in title: String) -> [String]? {
        let end = title.suffix(200).droppingLast { ". *".unicodeScalars.contains($0) }
        for colon in end.indices
        where end[colon] == ":" && lexicon.finds(.owner, in: Lexicon.words(in: end[..<colon]).suffix(2)) {
            let names = end[colon...].dropFirst()
            let named = roster.opening(of: names)?.handles
            if let owners = named ?? handles(of: names.prefix { !",;)".contains($0) }, takesStrangers: true) {
                return owners
            }
        }
        let isBracketed = end.last == ")" || end.last == "]"
        let marks = (isBracketed ? ["(", "["] : [" - ", " – ", " — ", " -> ", ": "]).filter(end.has)
        guard let start = marks.compactMap({ end.ranges(of: $0).last?.upperBound }).max() else { return nil }
        let names = isBracketed ? end[start...].dropLast() : end[start...]
        // After a whole sentence, what is in brackets is no part of it.
        let isSetOff = trustsPosition && isBracketed && end[..<start].dropLast().trimmedEnd.last == "."
        return handles(of: names, takesStrangers: isSetOff) ?? names.split(separator: ",").first.flatMap(roster.handles)
    }
}

extension Lexicon {
    /// Cuts a line at commas and "and", but not inside brackets.
    func names(in line: Substring) -> [Substring] {
        var depth = 0
        let parts = line.split { character in
            depth += "([".contains(character) ? 1 : ")]".contains(character) && depth > 0 ? -1 : 0
            return depth == 0 && ",;•、，".contains(character)
        }
        return (phrases(.and) + ["&"]).reduce(parts) { parts, word in
            parts.flatMap {
                !$0.has(" \(word) ") || ($0.has("(") && $0.last != ")") ? [$0] : $0.split(separator: " \(word) ")
            }
        }.map(\.trimmed).filter { !$0.isEmpty }
    }

    /// The capitalised words that a line starts with, if "to" or "will" follows them, or a mark such as a colon.
    func subject(of line: Substring) -> (names: Substring, isMarked: Bool)? {
        let words = line.words.prefix(12)
        for (index, word) in words.enumerated() {
            let bare = word.drop { $0 == "*" }
            let rest = words.dropFirst(index)
            if index > 0 && ["-", "–", "—", "->"].contains(word) { return (line[..<word.startIndex].trimmedEnd, true) }
            if bare.startsWithCapital || bare.starts("@")
                || (index > 0 && bare.starts("(") && bare.dropFirst().startsWithCapital)
                || (index > 0 && (word == "&" || has(.and, [String(word)])))
            {
                if bare.droppingLast(while: { $0 == "*" }).last == ":" { return (line[..<word.endIndex], true) }
                continue
            }
            guard index > 0, let length = length(of: .assigns, at: rest.prefix(5).map { $0.lowercased() }[...]),
                let verb = rest.dropFirst(length).first
            else { return nil }
            // In "Letter to the council" and "Hall to be booked", nobody is to do anything.
            let isVerb = verb.startsInLowerCase && terms(of: [String(verb)]).isDisjoint(with: [.small, .idles])
            return isVerb ? (line[..<word.startIndex].trimmedEnd, false) : nil
        }
        return nil
    }
}
