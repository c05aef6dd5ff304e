// Some items hold the text of another with no link that would make them private along with it.
extension Outline {
    /// The ids of the items that hold text which has become private at `roots`, or below them, or through links to
    /// them. `past` is the outline while that text was public. The links must have been indexed.
    func otherHolders(ofTextIn roots: [Int], past: some ItemSource, besides known: Set<Int> = []) -> [Int] {
        let before = Secrecy()
        var meetings = NearestAncestor { $0.kind.isMeeting }
        var seen = known
        var found: [Int] = []
        // By a meeting's uid, the uids of the tasks that it mirrors in a place that has become private.
        var mirrored: [String: Set<String>] = [:]
        var pending = roots
        let named = Set(roots)
        while let id = pending.popLast() {
            guard seen.insert(id).inserted, let item = self[id] else { continue }
            let oldID = past.id(ofUID: item.uid).flatMap { past[$0]?.id }
            if let oldID, before.hides(oldID, in: past) { continue }
            var holders: [Item] = []
            if oldID != nil {
                // An item that has just been moved had its relations where it was.
                let places = named.contains(id) ? [id, oldParent(of: item, in: past)] : [id]
                for meeting in places.compactMap({ meetings.from($0, in: self) }) {
                    if let uid = mirror(standingAs: item)?.mirrors { mirrored[meeting.uid, default: []].insert(uid) }
                }
                let others = [item.kind.isMeeting ? follower(of: item) : nil, self.item(uid: item.occurrenceOf)]
                holders += others.compactMap { $0 } + copies(of: item)
            }
            // With the task itself gone, its other records are reached directly.
            if let uid = item.carriedTo ?? item.repeats {
                holders += self.item(uid: uid).map { [$0] } ?? referrers(to: uid)
            }
            holders.removeAll(where: \.isMirror)
            found += holders.map(\.id)
            pending += (holders + children(of: id) + referrers(to: item.uid)).map(\.id)
        }
        let said = mirrored.flatMap { items(saidIn: $0, below: $1) }.filter { !seen.contains($0) }
        guard !said.isEmpty else { return found }
        return found + said + otherHolders(ofTextIn: said, past: past, besides: seen)
    }

    /// The ids of the items that were said in a meeting about some tasks, and are below those or their records.
    private func items(saidIn meeting: String, below tasks: Set<String>) -> [Int] {
        var subject = NearestAncestor { tasks.contains($0.carriedTo ?? $0.uid) }
        return referrers(to: meeting).map(\.id).filter { subject.from(parent(of: $0), in: self) != nil }
    }

    private func oldParent(of item: Item, in past: some ItemSource) -> Int? {
        past.id(ofUID: item.uid).flatMap(past.parent).flatMap { past[$0] }.flatMap { id(ofUID: $0.uid) }
    }
}
