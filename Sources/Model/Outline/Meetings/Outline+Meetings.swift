extension Outline {
    package var hasMeetings: Bool { counts.hasMeetings }

    /// Whether any meeting follows another.
    package var hasSeries: Bool { counts.hasSeries }

    /// The meeting that an item is, or is in.
    package func meeting(around id: Int) -> Item? {
        ([self[id]].compactMap { $0 } + ancestors(of: id).reversed()).first { $0.kind.isMeeting }
    }

    /// The meeting with the latest day; of several, the last in the outline.
    package func latestMeeting(below scope: Int?) -> Item? {
        if let id = counts.soleLatestMeeting, let meeting = self[id] {
            let above = ancestors(of: id)
            let isInScope = scope == nil || above.contains { $0.id == scope }
            if isInScope && !meeting.isArchived && !above.contains(where: \.isArchived) { return meeting }
        }
        var latest: Item?
        tree.scan(below: scope) { entry, _ in
            if entry.item.isArchived { return false }
            if entry.item.kind.isMeeting, latest.map({ !Self.isEarlier(entry.item, $0) }) ?? true {
                latest = entry.item
            }
            return true
        }
        return latest
    }

    /// The meetings that were there before `firstID` was given out, and have the title and day of one made since.
    package func meetingsDoubled(since firstID: Int) -> [Int] {
        (firstID..<nextID).compactMap { id in
            guard let new = self[id], new.kind.isMeeting, new.date != nil,
                let old = counts.namesakes(of: new).earlier.last
            else { return nil }
            return old.id < firstID && old.item.date == new.date ? old.id : nil
        }
    }

    /// The meeting that `next` made from this one.
    package func follower(of meeting: Item) -> Item? {
        // The usual case needs no search, since `next` derives the uid.
        if let made = item(uid: UID.follower(of: meeting.uid)) { return made }
        return counts.hasFollower(meeting) ? descendants(of: nil) { $0.follows == meeting.uid }.first : nil
    }

    /// The meeting and those before it, latest first: linked by `follows`, or else by having the same title.
    package func series(endingAt meeting: Item, limit: Int = .max) -> [Item] {
        var series = [meeting]
        var seen: Set<Int> = [meeting.id]
        var namesakes = counts.namesakes(of: meeting).earlier
        while series.count < limit, let current = series.last {
            var before = item(uid: current.follows)
            if before == nil {
                while let last = namesakes.last, !Self.isEarlier(last.item, current) { namesakes.removeLast() }
                before = namesakes.last?.item
            }
            guard let before, seen.insert(before.id).inserted else { break }
            series.append(before)
        }
        return series
    }

    static func isEarlier(_ left: Item, _ right: Item) -> Bool {
        right.date.map { day in left.date.map { $0 < day } ?? true } ?? false
    }
}
