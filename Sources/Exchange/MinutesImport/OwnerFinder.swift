import Markup
import Outline

/// Tells who an action is for: somebody who is listed, or else a stranger whom the action names as only a person is
/// named.
struct OwnerFinder {
    /// The people who are listed, and those whom several lines have doing something.
    private(set) var roster: Roster
    private let listed: Roster
    /// The words that the minutes have in lower case. None of them is a name.
    private let commonWords: Set<Substring>

    var lexicon: Lexicon { roster.lexicon }

    init(roster: Roster, in meeting: Passage) {
        let texts = meeting.descendants.map(\.text)
        self.roster = roster
        listed = roster
        commonWords = Set(
            texts.flatMap(\.words).filter { $0.startsInLowerCase && !$0.contains("/") }.map {
                $0.prefix(while: \.isLetter)
            })
        guard roster.present.isEmpty else { return }
        let subjects = texts.flatMap(\.sentences).compactMap {
            stranger(opening: $0.labelled?.rest ?? $0, takesMarks: false)
        }
        for uses in Dictionary(grouping: subjects, by: \.shortName).values where uses.count > 1 {
            self.roster.learn(uses[0], as: uses[0].shortName)
        }
    }

    /// The title with its owners in it as `@names`, and no other. `who` is what its label names.
    func owned(_ text: String, by who: Substring = "", orElse fallback: [String] = []) -> String {
        let labelled =
            roster.handles(of: who) ?? (who.words.count == 1 ? person(who).map { [$0.shortName] } : nil) ?? []
        let title =
            who.isEmpty || (!labelled.isEmpty && who.words.count <= labelled.count * 2) ? text : "\(who): \(text)"
        let candidates = [
            labelled, roster.opening(of: title[...])?.handles ?? [], trailing(in: title), fallback,
            stranger(opening: title[...], takesMarks: listed.present.isEmpty).map { [$0.shortName] } ?? [],
        ]
        guard let owners = candidates.first(where: { !$0.isEmpty }) else { return title }
        var result = title
        // Whoever is only mentioned would otherwise owe it too.
        for mention in Mention.all(in: title).reversed()
        where mention.sign == "@" && !owners.has(name: String(mention.name)) {
            result.unicodeScalars.remove(at: mention.range.lowerBound)
        }
        return ([result] + owners.without(names: Mention.names(after: "@", in: result)).map { "@" + $0 }).joined(
            separator: " ")
    }

    /// The people that a sentence starts with, whether or not they are listed.
    func opening(of text: Substring) -> Roster.Opening? {
        if let known = roster.opening(of: text) { return known.handles.isEmpty ? nil : known }
        let rest = text.drop(while: \.isLetter).trimmedStart
        let words = Lexicon.words(in: rest.prefix(60))[...]
        // Where people are listed, "Stickers will arrive" is not about somebody who was left off the list.
        guard let length = lexicon.length(of: .undertakes, at: words),
            listed.present.isEmpty || lexicon.phrases(.errands).isEmpty
                || lexicon.length(of: .errands, at: words.dropFirst(length)) != nil
        else { return nil }
        return stranger(opening: text, takesMarks: false).map {
            Roster.Opening(handles: [$0.shortName], rest: rest, assigns: true)
        }
    }

    /// The open actions that have no owner, or one who is not in the list of people.
    func doubts(below parent: Passage) -> [Imported.Doubt] {
        parent.children.filter(\.isItem).flatMap { passage -> [Imported.Doubt] in
            guard passage.item.kind.countsAsWork else { return doubts(below: passage) }
            let strangers = passage.item.owners.without(names: listed.present + listed.absent).filter {
                !passage.source.contains("@" + $0)
            }
            let text =
                passage.item.owners.isEmpty
                ? "no owner for \(passage.text.quoted)" : strangers.first.map { "@\($0) is not in the list of people" }
            return passage.item.isClosed ? [] : text.map { [Imported.Doubt(line: passage.line, text: $0)] } ?? []
        }
    }

    /// The person that a text starts with, as in "Priya to send it". With `takesMarks`, a dash or a colon will do for
    /// the "to".
    private func stranger(opening text: Substring, takesMarks: Bool) -> Attendee? {
        let plain = text.prefix(80).withoutEmphasis[...]
        let name = plain.prefix(while: \.isLetter)
        let rest = plain[name.endIndex...].trimmedStart
        // In "Letter to the council", nobody is to do anything.
        let next = rest.words.dropFirst().first ?? ""
        let isVerb = next.startsInLowerCase && !lexicon.has(.small, [String(next)])
        return roster.assigns(rest) && (rest.startsWithLetter ? isVerb : takesMarks) ? person(name) : nil
    }

    private func person(_ word: Substring) -> Attendee? {
        let isName =
            word.count > 1 && word.startsWithCapital && !commonWords.contains(word.lowercased()[...])
            && !word.hasSuffix("ing")
        // Nor is a word that minutes are read by, such as "Motion".
        let isOwnWord = !lexicon.terms(among: [word.lowercased()]).isSubset(of: [.everydayName, .months])
        return isName && !isOwnWord ? Attendee(word, in: lexicon) : nil
    }

    /// The owners that end a title, as in "Book the hall (Ana)" or "... - Ana", or that follow a label such as
    /// "Owner:".
    private func trailing(in title: String) -> [String] {
        let end = title.suffix(200).droppingLast { ". *".unicodeScalars.contains($0) }
        for colon in end.indices
        where end[colon] == ":" && lexicon.finds(.owner, in: Lexicon.words(in: end[..<colon]).suffix(2)) {
            if let opening = roster.opening(of: end[colon...].dropFirst()) { return opening.handles }
        }
        let isBracketed = end.last == ")" || end.last == "]"
        guard
            let start = (isBracketed ? ["(", "["] : [" - ", " – ", " — ", " -> ", ": "]).compactMap({
                end.ranges(of: $0).last?.upperBound
            }).max()
        else { return [] }
        let names = isBracketed ? end[start...].dropLast() : end[start...]
        return roster.handles(of: names) ?? names.split(separator: ",").first.flatMap(roster.handles) ?? []
    }
}
