// When the next meeting of a series is, and whether it is there already.
extension Outline {
    /// How many meetings of one title are looked at, which keeps a script that makes many of them linear.
    static let namesakeLimit: Int = 50

    /// The day that `next` gives the meeting after this one: by its rule, else one usual interval later.
    package func nextDay(after meeting: Item, today: Day?) -> Day? {
        day(following: meeting, from: meeting.every == nil ? nil : today, today: today)
    }

    /// The first day of a meeting's series from today on.
    package func comingDay(after meeting: Item, today: Day) -> Day? {
        day(following: meeting, from: today, today: today)
    }

    /// The meeting that `next` would carry to, if that is there already: the one that follows, or else a later one of
    /// the same title that follows no other.
    package func existingNextMeeting(after source: Item, on day: Day?, today: Day) -> Item? {
        if let follower = follower(of: source) { return follower }
        let later = counts.namesakes(of: source).later.prefix(Self.namesakeLimit).map(\.item).filter {
            item(uid: $0.follows) == nil && !$0.isArchived && !tree.subtree(source.id, contains: $0.id)
        }
        guard !later.isEmpty else { return nil }
        let before = Set(series(endingAt: source).map(\.id))
        let free = later.filter { !before.contains($0.id) }
        if let day { return free.first { $0.date == day } }
        // A meeting further off than the rule's day is not the next one.
        let limit = source.every == nil ? nil : nextDay(after: source, today: today)
        let inTime = free.filter { meeting in meeting.date.map { $0 <= limit ?? $0 } ?? true }
        return inTime.first { $0.date ?? today >= today } ?? inTime.first
    }

    /// The nearest meeting before this one that has its title and open tasks, with how many of those.
    package func unfinishedNamesake(of meeting: Item) -> (meeting: Item, openTasks: Int)? {
        for earlier in counts.namesakes(of: meeting).earlier.suffix(Self.namesakeLimit).reversed() {
            let count = members(of: earlier.id).count(where: \.isOpenTask)
            if count > 0 { return (earlier.item, count) }
        }
        return nil
    }

    /// The day of a series' next meeting. The series counts from the day that was planned, and goes on past a day that
    /// the meeting was moved to.
    private func day(following meeting: Item, from earliest: Day?, today: Day?) -> Day? {
        guard let held = meeting.date ?? today, let after = held.adding(days: 1) else { return nil }
        let planned = meeting.planned ?? held
        let step = meeting.every.map { (period: $0, anchor: meeting.anchor) } ?? usualInterval(upTo: meeting)
        return step.period.day(after: planned, anchor: step.anchor ?? planned, from: max(after, earliest ?? after))
    }

    /// The interval that a series has kept to, and for months the day that they count from. By default it is a week.
    private func usualInterval(upTo meeting: Item) -> (period: Period, anchor: Day?) {
        let days = series(endingAt: meeting, limit: 7).compactMap { $0.planned ?? $0.date }
        let pairs = Array(zip(days, days.dropFirst()))
        if let anchor = days.max(by: { $0.dayOfMonth < $1.dayOfMonth }), let (later, earlier) = pairs.first,
            days.allSatisfy({ anchor.adding(months: $0.monthOrdinal - anchor.monthOrdinal) == $0 }),
            later > earlier, pairs.count > 1 || later.days(since: earlier) % 7 != 0
        {
            return (Period(later.monthOrdinal - earlier.monthOrdinal, .month), anchor)
        }
        let gaps = pairs.map { $0.days(since: $1) }.filter { $0 > 0 }
        // The commonest gap. On a tie, whole weeks beat a meeting that slipped a day, and then the latest wins.
        let usual = gaps.max { left, right in
            (gaps.count { $0 == left }, left % 7 == 0 ? 1 : 0) < (gaps.count { $0 == right }, right % 7 == 0 ? 1 : 0)
        }
        return (Period(usual ?? 7, .day), nil)
    }
}
