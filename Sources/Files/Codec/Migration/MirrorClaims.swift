import Outline

/// Works out in which meeting a remark or a decision was said, for a file that does not store it.
///
/// Something below a mirrored task belongs to a meeting that mirrors the task only if it was made on that meeting's day,
/// after the mirror, and no other meeting could claim it.
struct MirrorClaims {
    /// A meeting that shows a task through a mirror.
    private struct Claim {
        let meeting: String
        /// No item with a lower id can have been added through the mirror in that meeting.
        let firstID: Int
    }

    /// More meetings than this on one day are not told apart.
    private static let claimLimit: Int = 8

    private let outline: Outline
    /// The claims by a meeting's day, and then by the id of an original.
    private var claims: [Day: [Int: [Claim]]] = [:]
    /// The same for any item that has been passed, with the claims on all that is above it.
    private var known: [Day: [Int: [Claim]]] = [:]
    private var meetings = NearestAncestor { $0.kind.isMeeting }

    init(in outline: Outline) {
        self.outline = outline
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
    mutating func meeting(of item: Item) -> String? {
        guard let day = item.created, claims[day] != nil,
            let parent = outline.parentItem(of: item.id),
            !parent.kind.staysInItsMeeting, meetings.from(parent.id, in: outline)?.date != day
        else { return nil }
        let all = claims(on: parent.id, day: day)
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
