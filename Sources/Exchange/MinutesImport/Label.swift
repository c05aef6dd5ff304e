import Outline

/// A part of a meeting's notes that a label or a heading can announce.
package enum Label: CaseIterable, Comparable, Sendable {
    case action, decision, present, absent, expected
    /// People who were there too, but whose list alone does not make a text minutes.
    case guests

    package var kind: Item.Kind? { self == .action ? .task : self == .decision ? .decision : nil }

    fileprivate init?(term: Lexicon.Term) {
        switch term {
        case .action, .actions: self = .action
        case .decision, .decisions: self = .decision
        case .present: self = .present
        case .absent: self = .absent
        case .guests: self = .guests
        case .expected: self = .expected
        default: return nil
        }
    }
}

extension Passage {
    /// What it announces, as a heading or a label does.
    func labels(in lexicon: Lexicon) -> Set<Label> {
        hasWord(of: Label.allCases, in: lexicon) ? lexicon.announced(by: text) : []
    }

    /// Whether one of some labels' phrases is anywhere in it. Most lines have none, and need no closer look.
    func hasWord(of labels: [Label], in lexicon: Lexicon) -> Bool {
        let found = terms(in: lexicon)
        return found.contains { Label(term: $0).map(labels.contains) ?? false }
    }
}

extension Lexicon {
    /// The label for words that come before one item, as in "Action: book the hall".
    package func marking(_ words: some Sequence<String>) -> Label? {
        let terms = terms(of: words)
        return terms.contains(.action) ? .action : terms.contains(.decision) ? .decision : nil
    }

    /// The label for words that are exactly one of its phrases, whether for one item or for a list.
    package func label(named words: some Sequence<String>) -> Label? {
        terms(of: words).compactMap(Label.init).min()
    }

    /// What a heading announces: nothing for "Review last week's actions", and two things for "Decisions and actions".
    package func announced(by heading: some StringProtocol) -> Set<Label> {
        guard heading.utf8.count <= 120 else { return [] }
        let pieces = heading.withoutEmphasis.split(omittingEmptySubsequences: false, whereSeparator: "(){}".contains)
        let all = pieces.enumerated().filter { $0.offset.isMultiple(of: 2) }.flatMap { Self.words(in: $0.element) }
        var rest = all[...]
        var found: Set<Label> = []
        var strangers = 0
        while let word = rest.first {
            let length =
                (1...3).reversed().first { $0 <= reach(at: rest) && self.label(named: rest.prefix($0)) != nil } ?? 1
            let label = self.label(named: rest.prefix(length))
            let isFiller = length == 1 && has(.filler, [word]) && (label == nil || all.count > 1)
            if let label, !isFiller { found.insert(label) } else if !isFiller { strangers += 1 }
            rest = rest.dropFirst(length)
        }
        // A group's name may come before words that are only ever used of meetings, as in "TSC attendees".
        let namesGroup =
            strangers <= 2 && found == [.present] && (has(.agenda, all.suffix(1)) || finds(.group, in: all))
        // A label of several words is clear enough beside others, as in "Action items for the chair".
        let namesList =
            strangers <= 3 && found == [.action] && (length(of: .actions, at: all[...]) ?? 0) > 1
            && !finds(.review, in: all)
        return strangers == 0 || namesGroup || namesList ? found : []
    }

    /// Whether a text is only "None", or "No immediate actions required".
    package func saysThereIsNone(_ text: some StringProtocol) -> Bool {
        let words = Self.words(in: text.prefix(120))[...]
        guard let count = length(of: .none, at: words) else { return words.isEmpty }
        return words.dropFirst(count).allSatisfy { has(.noneAside, [$0]) }
    }
}
