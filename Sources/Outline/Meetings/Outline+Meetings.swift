extension Outline {
    /// The meeting that an item is, or is in.
    package func meeting(around id: Int) -> Item? {
        ([self[id]].compactMap { $0 } + ancestors(of: id).reversed()).first { $0.kind == .meeting }
    }

    /// The meeting with the latest day; of several, the last in the outline.
    package func latestMeeting(below scope: Int?) -> Item? {
        var latest: Item?
        tree.scan(below: scope) { entry, _ in
            if entry.item.isArchived { return false }
            if entry.item.kind == .meeting, latest.map({ !Self.isEarlier(entry.item, $0) }) ?? true {
                latest = entry.item
            }
            return true
        }
        return latest
    }

    /// The meeting that `next` made from this one.
    package func follower(of meeting: Item) -> Item? {
        // The usual case needs no search, since `next` derives the uid.
        item(uid: UID.derived(from: "next", meeting.uid)) ?? descendants(of: nil) { $0.follows == meeting.uid }.first
    }

    /// The meeting and those before it, latest first: linked by `follows`, or else by having the same title.
    package func series(endingAt meeting: Item) -> [Item] {
        var series = [meeting]
        var seen: Set<Int> = [meeting.id]
        var namesakes = descendants(of: nil) { $0.kind == .meeting && $0.title == meeting.title }.sorted(
            by: Self.isEarlier)
        while let current = series.last {
            while let last = namesakes.last, !Self.isEarlier(last, current) { namesakes.removeLast() }
            guard let before = item(uid: current.follows) ?? namesakes.last, seen.insert(before.id).inserted else {
                break
            }
            series.append(before)
        }
        return series
    }

    /// One usual interval after the meeting; a week when the series has no history.
    package func usualNextDay(after meeting: Item, today: Day) -> Day? {
        let days = series(endingAt: meeting).prefix(7).compactMap(\.date)
        let last = meeting.date ?? today
        let pairs = Array(zip(days, days.dropFirst()))
        if let anchor = days.max(by: { $0.dayOfMonth < $1.dayOfMonth }), let (later, earlier) = pairs.first,
            days.allSatisfy({ anchor.adding(months: $0.monthOrdinal - anchor.monthOrdinal) == $0 }),
            later > earlier, pairs.count > 1 || later.days(since: earlier) % 7 != 0
        {
            return anchor.adding(
                months: last.monthOrdinal - anchor.monthOrdinal + later.monthOrdinal - earlier.monthOrdinal)
        }
        let gaps = pairs.map { $0.days(since: $1) }.filter { $0 > 0 }
        // The commonest gap. On a tie, whole weeks beat a meeting that slipped a day, and then the latest wins.
        let usual = gaps.max { left, right in
            (gaps.count { $0 == left }, left % 7 == 0 ? 1 : 0) < (gaps.count { $0 == right }, right % 7 == 0 ? 1 : 0)
        }
        return last.adding(days: usual ?? 7)
    }

    private static func isEarlier(_ left: Item, _ right: Item) -> Bool {
        right.date.map { day in left.date.map { $0 < day } ?? true } ?? false
    }
}
