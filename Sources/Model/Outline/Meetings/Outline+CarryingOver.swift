/// What `next` did.
package struct NextMeetingResult {
    package let meeting: Int
    package let isNew: Bool
    /// Whether the meeting followed this one already, so that this was not the first carry to it.
    package let isRerun: Bool
    package let carried: Int
    /// The topics of the old meeting that nothing was said under, where that is worth telling.
    package var quietTopics: [Item] = []
}

extension Outline {
    /// Makes the meeting that follows `source`, unless it exists, and moves the open tasks there.
    ///
    /// Everything made here derives its uid from its source, so two people who both do this agree after a merge.
    package mutating func carryOver(from source: Item, on day: Day?, today: Day) throws -> NextMeetingResult {
        if let day, let held = source.date, day <= held {
            throw SprigError("the next meeting must be after \(held.short(near: today)), not \(day.short(near: today))")
        }
        guard let existing = existingNextMeeting(after: source, on: day, today: today) else {
            let id = try add(newFollower(of: source, on: day, today: today), at: position(after: source.id))
            try keepPrivate(copies: [(source.id, id)])
            return NextMeetingResult(
                meeting: id, isNew: true, isRerun: false, carried: try carry(from: source, to: id, today: today))
        }
        if let day, day != existing.date {
            try update(existing.id) { $0.schedule(on: day, insteadOf: $0.planned ?? $0.date) }
        }
        return try carryOver(from: source, to: existing.id, today: today)
    }

    /// Moves the open tasks to a meeting that is there already, which from then on follows `source`.
    package mutating func carryOver(from source: Item, to target: Int, today: Day) throws -> NextMeetingResult {
        let isRerun = follower(of: source)?.id == target
        if !isRerun {
            let usualDay = nextDay(after: source, today: today)
            try update(target) { meeting in
                meeting.follows = source.uid
                meeting.time = meeting.time ?? source.time
                meeting.length = meeting.length ?? source.length
                if meeting.recipients.isEmpty { meeting.recipients = source.recipients }
                guard meeting.every == nil, let day = meeting.date else { return }
                meeting.takeRule(of: source)
                meeting.schedule(on: day, insteadOf: meeting.planned ?? usualDay)
            }
            try keepPrivate(copies: [(source.id, target)])
        }
        let carried = try carry(from: source, to: target, today: today, isRerun: isRerun)
        return NextMeetingResult(meeting: target, isNew: false, isRerun: isRerun, carried: carried)
    }

    package func newFollower(of source: Item, on day: Day?, today: Day?) throws -> Item {
        let usualDay = nextDay(after: source, today: today)
        guard let day = day ?? usualDay else { throw SprigError("the next meeting would be past the year 9999") }
        var meeting = source.continuation
        meeting.status = .open
        meeting.uid = UID.follower(of: source.uid)
        meeting.follows = source.uid
        meeting.created = today
        meeting.takeRule(of: source)
        meeting.schedule(on: day, insteadOf: usualDay)
        return meeting
    }

    /// Moves the open tasks from one meeting to another, and returns how many there were.
    private mutating func carry(from source: Item, to target: Int, today: Day, isRerun: Bool = false) throws -> Int {
        // On a second run, a topic that was deleted from the new meeting is not forced back.
        var mover = OpenTaskMover(to: try item(target), today: today, takes: \.isOpenTask) {
            !isRerun || $0.id > target
        }
        try mover.carry(from: source, in: &self)
        return mover.carried.count
    }
}

extension Item {
    /// What `next` starts from when it makes a topic, a repeat or a meeting after this one.
    var continuation: Item {
        var copy = Item.blank
        let wanted: [Field.Carrying] = kind.isAgendaPoint ? [.continues, .continuesOnTopics] : [.continues]
        for field in Field.all where wanted.contains(field.carrying) { field.copy(from: self, to: &copy) }
        return copy
    }

    /// Has a meeting go on with the rule of the one before.
    fileprivate mutating func takeRule(of source: Item) {
        self.every = source.every
        // Only the end of a month can be cut short, and so needs the day that the months count from.
        let start = source.anchor ?? source.planned ?? source.date
        let countsMonths = self.every.map { ($0.unit == .month || $0.unit == .year) && !$0.namesDays } ?? false
        self.anchor = countsMonths && start?.dayOfMonth ?? 0 > 28 ? start : nil
    }

    /// Gives a meeting its day. A series with a rule stays on its own days, unless this is one of them.
    fileprivate mutating func schedule(on day: Day, insteadOf usual: Day?) {
        self.date = day
        guard let every = self.every, let usual else { return }
        let isOnSchedule = day == usual || every.day(after: usual, anchor: self.anchor ?? usual, from: day) == day
        self.planned = isOnSchedule ? nil : usual
    }
}

extension UID {
    static func follower(of meeting: String) -> String { derived(from: "next", meeting) }

    package static func record(of item: String, carriedTo meeting: String) -> String {
        derived(from: "record", meeting, item)
    }

    package static func copy(of item: String, in meeting: String) -> String { derived(from: "copy", meeting, item) }
}
