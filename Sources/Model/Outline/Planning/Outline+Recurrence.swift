extension Outline {
    /// Gives a first day to each recurring task that the edits have left without one, since it would never come due.
    package mutating func startRecurrences(today: Day) throws {
        var ids: [Int] = []
        for edit in edits {
            switch edit {
            case .insert(let entries, _): ids += entries.lazy.filter(\.element.item.lacksFirstDay).map(\.element.id)
            case .update(_, let new) where new.item.lacksFirstDay: ids.append(new.id)
            default: break
            }
        }
        for id in ids where contains(id, where: \.lacksFirstDay) {
            try update(id) { $0.due = $0.every?.firstDay(from: today) }
        }
    }

    /// Leaves a finished copy of a recurring task, with the subtasks that were closed, and moves the task on.
    mutating func recur(_ task: Item, every period: Period, today: Day) throws {
        let day = task.leadingDay ?? today
        let planned = task.planned ?? day
        guard let next = period.occurrence(after: planned, fallenOn: day, anchor: task.anchor ?? planned, today: today)
        else { throw SprigError("\(task.label) cannot recur past the year 9999") }
        let shift = next.days(since: planned)
        let steps = routine(of: task)
        var finished = task.occurrence(on: day)
        finished.status = .done
        finished.closed = today
        var copies = [task.id: try add(finished, at: position(of: task.id))]
        for (step, keptAbove) in steps {
            if step.isClosed { copies[step.id] = try add(step.occurrence(on: day), at: end(of: copies[keptAbove])) }
            try update(step.id) { try $0.comeRound(after: shift) }
        }
        try update(task.id) {
            try $0.comeRound(after: shift)
            if $0.start == nil { $0.due = next }
            $0.anchor = $0.anchor ?? planned
        }
        try passNeeds(of: steps.map(\.step), to: copies)
        copies[task.id] = nil
        try keepPrivate(copies: copies.map { (source: $0, copy: $1) })
    }

    /// The subtasks that come round with a task, each with the nearest item above it that its finished copy keeps.
    /// One with a period of its own keeps its own time, and so do its finished copies.
    private func routine(of task: Item) -> [(step: Item, keptAbove: Int)] {
        guard tree.numberOfChildren(of: task.id) > 0 else { return [] }
        var steps: [(step: Item, keptAbove: Int)] = []
        tree.scan(below: task.id, from: task.id) { entry, _, keptAbove in
            let item = entry.item
            let keepsOwnTime = item.every != nil || item.occurrenceOf != nil
            guard !keepsOwnTime && !item.isArchived && !item.isMirror && !item.kind.isMeeting else { return nil }
            guard item.isLiveTask else { return keptAbove }
            steps.append((item, keptAbove))
            return item.isClosed ? item.id : keptAbove
        }
        return steps
    }

    /// Has a task outside a routine need the finished copy of a step, so that the step's next round does not block it.
    private mutating func passNeeds(of steps: [Item], to copies: [Int: Int]) throws {
        let inside = Set(steps.map(\.id))
        for step in steps {
            guard let copy = copies[step.id].flatMap({ self[$0] }) else { continue }
            for id in counts.dependents[step.uid, default: []].subtracting(inside).sorted() {
                try update(id) { $0.needs = $0.needs.map { $0 == step.uid ? copy.uid : $0 } }
            }
        }
    }
}

extension Item {
    /// Whether it is an open task that recurs, but has no day to count from.
    var lacksFirstDay: Bool { self.every != nil && leadingDay == nil && isOpenTask && !isMirror }

    /// Whether it is what ticking off a recurring task left.
    package func isFinishedCopy(of task: Item) -> Bool { status == .done && self.occurrenceOf == task.uid }

    /// What is left of it once it has moved on.
    fileprivate func occurrence(on day: Day) -> Item {
        var copy = self
        copy.uid = UID.occurrence(of: uid, on: day)
        copy.every = nil
        copy.anchor = nil
        copy.planned = nil
        copy.needs = []
        copy.occurrenceOf = uid
        copy.copiedFrom = nil
        copy.conflict = [:]
        return copy
    }

    /// Opens it again, so many days after the day that was planned for it.
    fileprivate mutating func comeRound(after days: Int) throws {
        let delay = self.planned.flatMap { leadingDay?.days(since: $0) } ?? 0
        try shiftDays(by: days - delay)
        self.planned = nil
        status = .open
        closed = nil
        self.carries = 0
    }
}

extension UID {
    /// The uid of a finished copy. It is derived, so that two people who tick the same occurrence leave one copy after
    /// a merge.
    package static func occurrence(of task: String, on day: Day) -> String {
        derived(from: "occurrence", task, day.description)
    }
}
