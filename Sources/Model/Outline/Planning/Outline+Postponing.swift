/// How far something is put off.
package enum Delay {
    /// It moves by a period from its own day. Named days, such as `fri`, are never in the past.
    case by(Period)
    /// It moves by a period from its own day, or from today if that day is past.
    case fromTodayAtLeast(Period)
    case until(Day)

    /// Whether it is the same length of time for any day, and so needs no item to go by.
    fileprivate var isLength: Bool { if case .by(let period) = self { !period.namesDays } else { false } }

    fileprivate func day(after day: Day, today: Day) -> Day? {
        switch self {
        case .by(let period): period.day(after: day, anchor: day, from: period.namesDays ? today : day)
        case .fromTodayAtLeast(let period): period.day(after: max(day, today), anchor: max(day, today))
        case .until(let later): later
        }
    }
}

extension Outline {
    /// Moves the days of some items, and of `subtasks` along with them. A series stays on its own days. Returns the
    /// items that had a day to move.
    package mutating func postpone(_ ids: [Int], with subtasks: [Int], _ delay: Delay, today: Day) throws -> [Int] {
        var routine = NearestAncestor { $0.isOpenTask && $0.every != nil && $0.every?.rule != .done }
        var shifts: [Int: Int] = [:]
        let dated = Set(ids.filter { self[$0]?.leadingDay != nil })
        var leader = NearestAncestor { dated.contains($0.id) }
        return try (ids + subtasks).filter { id in
            let item = try item(id)
            guard let day = item.leadingDay else { return false }
            var later = delay.day(after: day, today: today)
            // Subtasks keep their distance from a task that goes to a named day.
            if !delay.isLength, let shift = leader.from(id, in: self).flatMap({ shifts[$0.id] }) {
                later = day.adding(days: shift)
            }
            guard let later else { throw item.pastTheCalendar }
            shifts[id] = later.days(since: day)
            try move(item, from: day, to: later, isInSeries: item.kind.isMeeting || routine.from(id, in: self) != nil)
            return true
        }
    }

    private mutating func move(_ item: Item, from day: Day, to later: Day, isInSeries: Bool) throws {
        if item.kind.isMeeting, later > day, let next = follower(of: item), let nextDay = next.date, nextDay <= later {
            throw SprigError(
                "\(item.label) must stay before the next meeting, \(next.id), on \(nextDay.short(near: day))")
        }
        let planned = item.planned ?? day
        // On another day of its series it needs no plan, unless subtasks count their days from that.
        let isLone = item.kind.isMeeting || tree.numberOfChildren(of: item.id) == 0
        let isOnSchedule =
            isLone && item.every?.day(after: planned, anchor: item.anchor ?? planned, from: later) == later
        try update(item.id) {
            if $0.kind.isMeeting { $0.date = later }
            try $0.shiftDays(by: later.days(since: day))
            $0.planned = isInSeries && later != planned && !isOnSchedule ? planned : nil
            // A shorter month may have cut the day that the months count from.
            if isOnSchedule && later.dayOfMonth < planned.dayOfMonth && $0.every?.unit == .month {
                $0.anchor = $0.anchor ?? planned
            }
        }
    }
}

extension Item {
    /// The day that its other days keep their distance from: a meeting's own, else the due day, else the start day.
    package var leadingDay: Day? { (kind.isMeeting ? self.date : nil) ?? due ?? self.start }

    /// Moves it on to the next day of its series.
    package mutating func advance(by period: Period) throws {
        guard let day = leadingDay else { return }
        guard let later = period.day(after: day, anchor: day) else { throw pastTheCalendar }
        try shiftDays(by: later.days(since: day))
    }

    mutating func shiftDays(by days: Int) throws {
        for field in [\Item.start, \.due] {
            guard let day = self[keyPath: field] else { continue }
            guard let later = day.adding(days: days) else { throw pastTheCalendar }
            self[keyPath: field] = later
        }
    }

    fileprivate var pastTheCalendar: SprigError { SprigError("\(label) would fall outside the years 1 to 9999") }
}
