import Outline

/// The pass that weighs the signs that a document is minutes. No weak sign is enough alone.
struct EvidencePass {
    enum Sign: String, CaseIterable {
        case people = "a list of people"
        case word = "a word for a meeting on top"
        case day = "a day"
        case agenda = "the headings of an agenda"
        case labels = "labelled actions or decisions"
        case speech = "reports of what people said"
        case place = "a meeting to go in"
        case owners = "a list of who does what"

        var weight: Int {
            switch self {
            case .people: 4
            case .word, .speech, .place, .owners: 2
            case .day, .agenda, .labels: 1
            }
        }
    }

    /// How many lines the language and the first signs are looked for in.
    private static let headLength: Int = 300

    private(set) var found: Set<Sign> = []
    private var agendaHeadings: Int = 0

    var names: [String] { Sign.allCases.filter(found.contains).map(\.rawValue) }
    var weight: Int { found.reduce(0) { $0 + $1.weight } + min(max(agendaHeadings - 1, 0), 2) }

    /// The language whose labels a file uses, or nil if its first lines have no sign of minutes in any. That saves
    /// reading most other files twice.
    static func lexicon(of lines: [Substring], named name: String) -> Lexicon? {
        let head = lines.lazy.filter { !$0.isBlank }.prefix(headLength).map { $0.prefix(200).trimmed }
        // Further down, a long item of a list counts only by its label, or a list of chores could have any sign.
        let telltales = head.enumerated().map { index, line in
            let isLongItem = line.afterBullet != nil && line.listNumber == nil && index > 2 && line.words.count > 4
            return isLongItem ? line.labelled?.label ?? "" : line.prefix(80)
        }
        let labels = ([name[...]] + telltales).map(Lexicon.words)
        let telling: Set<Lexicon.Term> = [
            .present, .absent, .expected, .meeting, .agenda, .decision, .decisions, .actions,
        ]
        let scores = Lexicon.all.map { lexicon in labels.count { !lexicon.terms(among: $0).isDisjoint(with: telling) } }
        guard
            scores.contains(where: { $0 > 0 }) || reportsSpeech(Array(head), inAnyOf: Lexicon.all)
                || head.prefix(3).contains(where: { OwnMinutesPass.day(in: $0) != nil })
        else { return nil }
        // The commonest words of the text settle a close call.
        let words = head.flatMap(Lexicon.words)
        let totals = zip(Lexicon.all, scores).map { lexicon, score in
            score * 3 + words.count { lexicon.has(.small, [$0]) }
        }
        return totals.max().flatMap(totals.firstIndex).map { $0 == 0 ? .english : Lexicon.all[$0].withEnglish }
    }

    /// Whether several lines start as "Ana said" does.
    private static func reportsSpeech(_ lines: [Substring], inAnyOf lexicons: [Lexicon]) -> Bool {
        let verbs = lines.map(Lexicon.wordsAfterSpeaker)
        return lexicons.contains { lexicon in verbs.count { lexicon.finds(.says, in: $0) } >= 3 }
    }

    /// Finds the signs in a document whose headings are known. `top` has its title, its first lines and its name.
    init(in root: Passage, top: [String], lexicon: Lexicon) {
        add(.word, if: top.contains { lexicon.finds(.meeting, in: Lexicon.words(in: $0.prefix(200))) })
        let roster = Roster(in: lexicon)
        var headings: Set<[String]> = []
        let head = root.descendants.prefix(Self.headLength)
        for passage in head where passage.form != .verbatim {
            let words = Lexicon.words(in: passage.text.prefix(80).prefix { $0 != ":" })
            let isHeading = passage.form == .heading || !passage.children.isEmpty
            if isHeading && words.count <= 5 && lexicon.finds(.agenda, in: words) { headings.insert(words) }
            // A list of chores may have "TODO" or "Tasks" on it, but no decisions, and no actions of named people.
            if let line = LabelledLine(passage, roster: roster) {
                add(.labels, if: line.kind.isResolution || !line.who.isEmpty)
            }
            add(.labels, if: isHeading && !lexicon.announced(by: passage.text).isDisjoint(with: [.action, .decision]))
        }
        for list in head
        where list.form == .heading && list.text.words.count > 1 && list.labels(in: lexicon) == [.action] {
            add(
                .owners,
                if: list.children.contains { line in
                    !line.isMarked
                        && lexicon.subject(of: line.text[...]).map { !$0.isMarked || line.text.hasPrefix("**") }
                            ?? false
                })
        }
        add(.speech, if: Self.reportsSpeech(head.map { $0.text[...] }, inAnyOf: [lexicon]))
        agendaHeadings = headings.count
        add(.agenda, if: !headings.isEmpty)
    }

    mutating func add(_ sign: Sign, if isSo: Bool) { if isSo { found.insert(sign) } }
}
