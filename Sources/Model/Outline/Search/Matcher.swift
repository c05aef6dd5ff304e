/// Tests items against a query, on the way down the outline.
struct Matcher {
    /// What the terms need to know of an item's ancestors.
    struct Above {
        var isArchived: Bool = false
        var meetingDay: Day?
        /// The nearest task that has owners, if the query wants it.
        var owned: Entry?
        /// The words of `in:` terms that a title above has.
        var words: [[UInt8]] = []
    }

    private var insideWords: [[UInt8]] = []
    private let clauses: [[Query.Term]]
    private let namesKind: Bool
    private let inheritsOwners: Bool
    private let readiness: Readiness
    private let secrecy: Secrecy = Secrecy()
    private let today: Day
    private let isCancelled: () -> Bool
    private var descendants: [Int: Set<Int>] = [:]
    private var mine: Set<Int> = []
    /// The ids of the items that were agreed with each word.
    private var agreed: [[UInt8]: Set<Int>] = [:]

    init(_ query: Query, in outline: Outline, today: Day, isCancelled: @escaping () -> Bool) {
        clauses = query.clauses
        namesKind = query.namesKind
        inheritsOwners = query.inheritsOwners
        readiness = Readiness(of: outline, today: today)
        self.today = today
        self.isCancelled = isCancelled
        for test in query.allTests {
            if case .under(let id) = test { descendants[id] = Set(outline.descendants(of: id).map(\.id)) }
            if case .mine(let me) = test { mine = outline.tasks(ownedBy: me) }
            if case .text(let word) = test, !outline.counts.sealed.isEmpty {
                agreed[word] = outline.items(agreedWith: [word])
            }
            if case .inside(let word) = test { insideWords.append(word) }
        }
    }

    func above(childrenOf entry: Entry, _ above: Above) -> Above {
        var inner = above
        if entry.item.isArchived { inner.isArchived = true }
        if entry.item.kind.isMeeting { inner.meetingDay = entry.item.date }
        if inheritsOwners && entry.item.kind.countsAsWork && !entry.item.owners.isEmpty { inner.owned = entry }
        for word in insideWords where !inner.words.contains(word) && entry.titleContains(word) {
            inner.words.append(word)
        }
        return inner
    }

    func matches(_ entry: Entry, _ above: Above) throws -> Bool { try passes(entry, clauses, above) }

    /// The day of the meeting where something was said through a mirror.
    private func dayOfMeeting(whereSaid item: Item) -> Day? {
        item.kind.staysInItsMeeting ? readiness.outline.item(uid: item.saidIn)?.date : nil
    }

    private func passes(_ entry: Entry, _ clauses: [[Query.Term]], _ above: Above) throws -> Bool {
        try clauses.allSatisfy { try $0.contains { try passes(entry, $0.test, above) != $0.isNegated } }
    }

    private func passes(_ entry: Entry, _ test: Query.Test, _ above: Above) throws -> Bool {
        switch test {
        case .text(let needle):
            return entry.contains(needle) || (!agreed.isEmpty && agreed[needle, default: []].contains(entry.id))
        case .word(let needle): return entry.contains(needle) && entry.hasWord(startingWith: needle, inNoteToo: true)
        case .mention(let needle):
            guard let owned = above.owned, needle.first == UInt8(ascii: "@"), entry.item.owners.isEmpty else {
                return entry.mentions(needle)
            }
            return owned.mentions(needle)
        case .hidden: return secrecy.hides(entry.id, in: readiness.outline)
        case .ready: return readiness.isReady(entry.item)
        case .waiting:
            return (entry.item.kind.countsAsWork || entry.item.kind.isHeading || namesKind)
                && readiness.standing(of: entry.item).isWaiting
        case .blocked: return readiness.standing(of: entry.item).isBlocked
        // Topics and meetings are open too, but nobody means them by `is:open`.
        case .status(.open): return entry.item.status == .open && (entry.item.kind.countsAsWork || namesKind)
        case .status(let status): return entry.item.status == status
        case .overdue: return entry.item.isOverdue(on: today)
        case .archived: return above.isArchived || entry.item.isArchived
        case .inside(let word): return above.words.contains(word)
        case .held(let accepts):
            let day =
                entry.item.kind.isMeeting ? entry.item.date : dayOfMeeting(whereSaid: entry.item) ?? above.meetingDay
            return (day ?? entry.item.created).map(accepts) ?? false
        case .closed(let accepts):
            guard !entry.item.isStandIn, let day = entry.item.closed else { return false }
            return accepts(day)
        case .mine: return mine.contains(readiness.outline.original(of: entry.id))
        case .group(let clauses): return try passes(entry, clauses, above)
        case .kind(let kind): return entry.item.kind == kind
        case .due(let accepts): return accepts(entry.item.due)
        case .priority(let accepts): return accepts(entry.item.priority)
        case .under(let id): return descendants[id, default: []].contains(entry.id)
        case .pattern(let pattern):
            return try [entry.item.title, entry.item.note].contains {
                try !$0.isEmpty && pattern.firstMatch(in: $0, isCancelled: isCancelled) != nil
            }
        }
    }
}
