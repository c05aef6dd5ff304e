extension Outline {
    /// Leaves a finished copy of a recurring task, with the subtasks that were closed, and moves the task on.
    mutating func recur(_ task: Item, every period: Period, today: Day) throws {
        let day = task.due ?? task.start ?? today
        guard let next = period.occurrence(after: day, anchor: task.anchor ?? day, today: today) else {
            throw SprigError("\(task.label) cannot recur past the year 9999")
        }
        let shift = next.days(since: day)
        var finished = task.occurrence(on: day)
        finished.status = .done
        finished.closed = today
        var copies = [task.id: try add(finished, at: position(of: task.id))]
        for (subtask, keptAbove) in routine(of: task) {
            if subtask.isClosed {
                copies[subtask.id] = try add(subtask.occurrence(on: day), at: end(of: copies[keptAbove]))
            }
            try update(subtask.id) { try $0.comeRound(after: shift) }
        }
        try update(task.id) {
            try $0.comeRound(after: shift)
            if $0.start == nil { $0.due = next }
            $0.anchor = $0.anchor ?? day
        }
    }

    /// The subtasks that come round with a task, each with the nearest item above it that its finished copy keeps.
    /// One with a period of its own keeps its own time, and so do its finished copies.
    private func routine(of task: Item) -> [(subtask: Item, keptAbove: Int)] {
        guard tree.numberOfChildren(of: task.id) > 0 else { return [] }
        let recurring = Set(descendants(of: task.id) { $0.every != nil && $0.isOpenTask }.map(\.title))
        var subtasks: [(subtask: Item, keptAbove: Int)] = []
        tree.scan(below: task.id, from: task.id) { entry, _, keptAbove in
            let item = entry.item
            let keepsOwnTime = item.every != nil || (item.status == .done && recurring.contains(item.title))
            guard !keepsOwnTime && !item.isArchived && !item.isMirror && !item.kind.isMeeting else { return nil }
            guard item.isLiveTask else { return keptAbove }
            subtasks.append((item, keptAbove))
            return item.isClosed ? item.id : keptAbove
        }
        return subtasks
    }
}

extension Item {
    /// Moves the due day by one period, or else the start day, and the start day keeps its distance.
    package mutating func postpone(by period: Period) throws {
        guard let day = due ?? start else { return }
        guard let later = period.day(after: day, anchor: day) else { throw pastTheCalendar }
        try shiftDays(by: later.days(since: day))
        anchor = nil
    }

    /// What is left of it once it has moved on.
    fileprivate func occurrence(on day: Day) -> Item {
        var copy = self
        // Derived, so that two people who tick the same occurrence leave one copy after a merge.
        copy.uid = UID.derived(from: "occurrence", uid, day.description)
        copy.every = nil
        copy.anchor = nil
        copy.needs = []
        return copy
    }

    fileprivate mutating func comeRound(after days: Int) throws {
        try shiftDays(by: days)
        status = .open
        closed = nil
        carries = 0
    }

    private mutating func shiftDays(by days: Int) throws {
        for field in [\Item.start, \.due] {
            guard let day = self[keyPath: field] else { continue }
            guard let later = day.adding(days: days) else { throw pastTheCalendar }
            self[keyPath: field] = later
        }
    }

    private var pastTheCalendar: SprigError { SprigError("\(label) would fall outside the years 1 to 9999") }
}
