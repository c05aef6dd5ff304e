// What is put below a mirror goes below its original, and notes can be typed days later. Neither the place nor the day
// then tells where it was said, or that it was said in private, so that is stored.
extension Outline {
    /// Stores where a row that has just been made was said. `notes` is the row of the meeting whose notes are being
    /// taken, if any are.
    package mutating func recordOrigin(ofNew row: Path, takenDownIn notes: Path? = nil, today: Day) throws {
        var item = try item(row.id)
        item.saidIn = nil
        let scribed = notes?.refreshed(in: self)?.entry.item
        if let meeting = meeting(throughMirrorsOf: row) {
            if scribed != nil || !item.isLate(in: meeting) { item.saidIn = meeting.uid }
        } else if let scribed, item.isLate(in: scribed) {
            item.saidIn = scribed.uid
        }
        try update(row.id) { $0 = item }
        try keepPrivate(ifSeenInPrivate: row)
    }

    /// Stores where a row was said, after a person has moved it from below `oldParent`.
    package mutating func recordOrigin(ofMoved row: Path, from oldParent: Int?) throws {
        guard parent(of: row.id) != oldParent else { return }
        if let mirror = row.mirrorIDs.last {
            // Arranging what a mirror shows already does not change where that was said.
            if let oldParent, tree.subtree(original(of: mirror), contains: oldParent) { return }
            let uid = meeting(throughMirrorsOf: row)?.uid
            try update(row.id) { $0.saidIn = uid }
            try keepPrivate(ifSeenInPrivate: row)
        } else if try item(row.id).saidIn != nil, meeting(around: row.id)?.id != oldParent.flatMap(meeting(around:))?.id
        {
            try update(row.id) { $0.saidIn = nil }
        }
    }

    /// The meeting that a row is drawn in, if it is seen through a mirror.
    private func meeting(throughMirrorsOf row: Path) -> Item? {
        row.isDirect ? nil : row.parent(in: self).flatMap(meeting(showing:)).flatMap { self[$0.id] }
    }

    private mutating func keepPrivate(ifSeenInPrivate row: Path) throws {
        if row.mirrorIDs.contains(where: isPrivate) { try keepPrivate([row.id]) }
    }
}
