import Outline

/// The words of one language that minutes are read by, from `Data/labels.tsv`. `scribe` uses the English ones.
package struct Lexicon: Sendable {
    /// What a row's phrases are for. A language may leave any row out.
    package enum Term: String, Sendable {
        /// Labels of one item, headings of a list of them, and labels that also start ordinary talk.
        case action, actions, decision, decisions, everyday
        /// Labels of lists of people, and what heads a part of such a list.
        case present, absent, guests, group
        /// Words that may stand in a heading without changing what it announces.
        case filler
        /// Signs of minutes: words of a title, and headings.
        case meeting, agenda
        /// Words of a line that gives the meeting's day, of one that gives another day, and of a heading that looks back.
        case date, elsewhere, review
        /// The names in order, with slashes between spellings; `day first`, `month first` or `either`; and the small words in a date.
        case months, weekdays, order, dayLink
        /// What says that a list is empty, and words that may follow that.
        case none, noneAside
        /// What joins two names, what goes before a name, what is never a name, and names that are also words.
        case and, honorific, nobody, everydayName
        /// What follows a name in an action, in a sentence that promises something, after a promise that is none, and in reported speech.
        case assigns, undertakes, idles, says
        /// Verbs that start an errand, and what comes before one when the whole group is to do it.
        case errands, groupWill
        /// Words of a sentence that records a decision, of one that gives somebody an office, and that take either back.
        case agrees, appoints, denies
        /// Words of any line about a motion, of the line that makes it, of its passing, and of one that only ends the meeting.
        case motion, moves, passes, adjourns
        /// The other words of a line that only says how a vote went.
        case tally
        /// The headings of a table's columns, and what its cells may say.
        case owner, due, what, status, name, alias, done, no
        /// The commonest words, which two wordings of one action may differ in.
        case small
    }

    /// English comes first.
    package static let all: [Lexicon] = read(String(decoding: PackageResources.labels_tsv, as: UTF8.self))
    package static var english: Lexicon { all[0] }

    /// The most words in a phrase.
    private static let longest: Int = 4
    /// People use the English words for these in any language.
    private static let borrowed: Set<Term> = [
        .action, .actions, .decision, .decisions, .present, .absent, .filler, .meeting, .agenda, .date, .done, .months,
    ]

    package let language: String
    private var rows: [Term: [String]] = [:]
    private var termsByPhrase: [String: Set<Term>] = [:]

    /// The same with the English labels that are used everywhere.
    package var withEnglish: Lexicon {
        var both = self
        for (phrase, terms) in Self.english.termsByPhrase {
            both.termsByPhrase[phrase, default: []].formUnion(terms.intersection(Self.borrowed))
        }
        return both
    }

    /// The words of a text in lower case, without marks or numbers.
    package static func words(in text: some StringProtocol) -> [String] {
        String(text).filter { $0 != "'" && $0 != "’" }.split { !$0.isLetter }.map { $0.lowercased() }
    }

    /// A row's phrases as they are written, in order.
    package func phrases(_ term: Term) -> [String] { rows[term] ?? [] }

    /// Whether some words are exactly one of a term's phrases.
    package func has(_ term: Term, _ words: some Sequence<String>) -> Bool { terms(of: words).contains(term) }

    /// How many words the longest of a term's phrases has that some words start with.
    package func length(of term: Term, at words: ArraySlice<String>) -> Int? {
        (1...Self.longest).reversed().first { $0 <= words.count && has(term, words.prefix($0)) }
    }

    /// Whether one of a term's phrases is anywhere among some words.
    package func finds(_ term: Term, in words: [String]) -> Bool { firstIndex(of: term, in: words) != nil }

    /// Where the first of a term's phrases starts among some words.
    package func firstIndex(of term: Term, in words: [String]) -> Int? {
        words.indices.first { length(of: term, at: words[$0...]) != nil }
    }

    /// The terms of every phrase among some words.
    package func terms(among words: [String]) -> Set<Term> {
        var found: Set<Term> = []
        for start in words.indices {
            for end in start..<min(start + Self.longest, words.count) { found.formUnion(terms(of: words[start...end])) }
        }
        return found
    }

    func terms(of words: some Sequence<String>) -> Set<Term> { termsByPhrase[words.joined(separator: " ")] ?? [] }

    private static func read(_ table: String) -> [Lexicon] {
        var lexicons: [Lexicon] = []
        for cells in table.lines.map({ $0.split(separator: "\t") }) where cells.count == 3 {
            guard let term = Term(rawValue: String(cells[1])) else { continue }
            if lexicons.last?.language != String(cells[0]) { lexicons.append(Lexicon(language: String(cells[0]))) }
            lexicons[lexicons.count - 1].add(cells[2].split(separator: ",").map { String($0.trimmed) }, as: term)
        }
        return lexicons
    }

    private mutating func add(_ phrases: [String], as term: Term) {
        rows[term] = phrases
        for spelling in phrases.flatMap({ $0.split(separator: "/") }) {
            termsByPhrase[Self.words(in: spelling).joined(separator: " "), default: []].insert(term)
        }
    }
}
