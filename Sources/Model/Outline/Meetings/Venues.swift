/// Tells in which meeting a remark or a decision was said, where that need not be the one that it is in.
///
/// What is added through a mirror has `saidIn`. Versions 1 and 2 of the file lack that. There, something below a
/// mirrored task belongs to a meeting that mirrors the task only if it was made on that meeting's day, after the mirror,
/// and no other meeting could claim it.
struct Venues {
    /// That a meeting shows a task through a mirror.
    private struct Claim {
        let meeting: String
        /// No item with a lower id can have been added through the mirror in that meeting.
        let firstID: Int
    }

    /// More meetings than this on one day are not told apart.
    private static let claimLimit: Int = 8

    private let outline: Outline
    /// By a meeting's day, and then by the id of an original.
    private var claims: [Day: [Int: [Claim]]] = [:]
    /// The same for any item that has been passed, with the claims on all that is above it.
    private var known: [Day: [Int: [Claim]]] = [:]
    private var meetings = NearestAncestor { $0.kind.isMeeting }

    init(in outline: Outline) {
        self.outline = outline
        guard outline.hasMirrors else { return }
        outline.tree.scan(below: nil, from: Entry?.none) { entry, _, meeting in
            guard !entry.item.kind.isMeeting else { return entry }
            if let meeting, let day = meeting.item.date, let mirror = outline.mirror(standingAs: entry.item) {
                let claim = Claim(meeting: meeting.item.uid, firstID: max(mirror.id, meeting.id))
                claims[day, default: [:]][outline.original(of: mirror.id), default: []].append(claim)
            }
            return .some(meeting)
        }
    }

    /// The uid of the meeting where something was said, or nil if it belongs with what it is below.
    mutating func venue(of item: Item) -> String? {
        if let uid = item.saidIn { return uid }
        guard let day = item.created, claims[day] != nil, let parent = outline.parent(of: item.id),
            outline[parent]?.kind.staysInItsMeeting == false, meetings.from(parent, in: outline)?.date != day
        else { return nil }
        let all = claims(on: parent, day: day)
        let possible = all.filter { $0.firstID < item.id }
        return possible.count == 1 && all.count < Self.claimLimit ? possible[0].meeting : nil
    }

    /// One claim for each meeting of a day that shows an item.
    private mutating func claims(on id: Int, day: Day) -> [Claim] {
        let unknown = Array(sequence(first: id, next: outline.parent).prefix { [known] in known[day]?[$0] == nil })
        var found = (unknown.isEmpty ? id : unknown.last.flatMap(outline.parent)).flatMap { known[day]?[$0] } ?? []
        for id in unknown.reversed() {
            // What was said below a task stays with its record when it is carried.
            let task = outline[id]?.carriedTo.flatMap(outline.id) ?? id
            for claim in claims[day]?[task] ?? [] where found.count < Self.claimLimit {
                if !found.contains(where: { $0.meeting == claim.meeting }) { found.append(claim) }
            }
            known[day, default: [:]][id] = found
        }
        return found
    }
}

extension Outline {
    /// The mirror that an item is, or is the record of.
    func mirror(standingAs item: Item) -> Item? {
        let live = self.item(uid: item.carriedTo) ?? item
        return live.isMirror ? live : nil
    }
}

extension Item {
    /// Whether a day is later than both this meeting's own and the one on which it was entered.
    func isOver(by day: Day) -> Bool { date.map { day > max($0, created ?? $0) } ?? false }

    /// Whether it is a task that was put in a meeting afterwards, and so was not agreed there.
    package func isLate(in meeting: Item) -> Bool {
        kind.countsAsWork && repeats == nil && saidIn != meeting.uid && created.map(meeting.isOver) == true
    }
}
