/// What people call the parts of a meeting's notes. `scribe`, a meeting's note and `import` all read by this table.
package enum Label: CaseIterable, Sendable {
    case action, decision, present, absent
    /// People who were there too, but whose list alone does not make a text minutes.
    case guests

    /// The words that come before one item, as in "Action: book the hall".
    private var marks: [String] {
        switch self {
        case .action:
            [
                "action", "action item", "action point", "ai", "todo", "to do", "next step", "next action",
                "new action", "follow up", "followup",
            ]
        case .decision: ["decision", "decided", "agreed", "resolved", "resolution", "outcome"]
        case .present, .absent, .guests: []
        }
    }

    /// The words that come above a list, besides the marks.
    private var headings: [String] {
        switch self {
        case .action:
            [
                "actions", "action items", "action points", "actionables", "ais", "todos", "to dos", "next steps",
                "next actions", "follow ups", "followups", "tasks",
            ]
        case .decision: ["decisions", "resolutions", "agreements"]
        case .present:
            [
                "present", "attendees", "attendee", "attendance", "attending", "attended", "attendants", "participants",
                "roll call",
            ]
        case .absent:
            [
                "absent", "absentees", "absences", "apologies", "regrets", "excused", "away", "not present",
                "not attending", "not in attendance",
            ]
        case .guests:
            [
                "guests", "guest", "observers", "visitors", "chair", "chairs", "host", "lead", "facilitator",
                "moderator", "secretary", "scribe",
                "who", "notetaker", "note taker", "minute taker",
            ]
        }
    }

    /// Words that may stand beside a heading without changing what it is.
    private static let fillers: Set<String> = Set(
        """
        a additional agreed all also and are board by captured committee following for from in key list made meeting members \
        new next non of open other others our outstanding people person received staff summary taken team the this time \
        today todays voting week were who absence affiliations arising online remote remotely owners conclusion conclusions
        """.words.map(String.init))
    private static let byMark: [String: Label] = table(of: \.marks)
    private static let byHeading: [String: Label] = table { $0.marks + $0.headings }

    private static func table(of phrases: (Label) -> [String]) -> [String: Label] {
        Dictionary(uniqueKeysWithValues: allCases.flatMap { label in phrases(label).map { ($0, label) } })
    }

    package var kind: Item.Kind? { self == .action ? .task : self == .decision ? .decision : nil }

    /// The words of a text in lower case, without marks or numbers.
    package static func words(in text: some StringProtocol) -> [String] {
        String(text).filter { $0 != "'" && $0 != "’" }.split { !$0.isLetter }.map { $0.lowercased() }
    }

    package static func marking(_ words: some Sequence<String>) -> Label? { byMark[words.joined(separator: " ")] }

    /// Whether a mark also starts ordinary talk, as in "Resolution: 1080p".
    package static func isEveryday(_ words: [String]) -> Bool {
        words.count == 1 && ["ai", "outcome", "resolution", "resolved"].contains(words[0])
    }

    /// The label for words that are exactly one of the phrases.
    package static func named(_ words: some Sequence<String>) -> Label? { byHeading[words.joined(separator: " ")] }

    /// What a heading announces: nothing for "Review last week's actions", and two things for "Decisions and actions".
    package static func announced(by heading: some StringProtocol) -> Set<Label> {
        guard heading.utf8.count <= 120 else { return [] }
        let outsideBrackets = String(heading).split(omittingEmptySubsequences: false, whereSeparator: "()".contains)
            .enumerated().filter { $0.offset.isMultiple(of: 2) }
        let all = outsideBrackets.flatMap { words(in: $0.element) }
        var rest = all[...]
        var found: [Label] = []
        var strangers = 0
        while let word = rest.first {
            let length = (1...3).reversed().first { named(rest.prefix($0)) != nil }
            let isFiller = fillers.contains(word) && (length == nil || all.count > 1)
            if let length, length > 1 || !isFiller, let label = named(rest.prefix(length)) {
                found.append(label)
                rest = rest.dropFirst(length)
                continue
            }
            if !isFiller { strangers += 1 }
            rest.removeFirst()
        }
        // A group's name may come before words that are only ever used of meetings, as in "TSC attendees".
        let namesGroup = strangers <= 2 && (all.last == "attendees" || all.suffix(2) == ["members", "present"])
        return strangers == 0 || namesGroup ? Set(found) : []
    }
}
