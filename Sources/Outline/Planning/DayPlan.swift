/// One person's day: the meetings, and the ready tasks that are overdue, due or started.
package struct DayPlan {
    package let sections: [ReportSection]
    /// The ids of the tasks that are due or overdue, but left out because they are blocked.
    package let blocked: [Int]

    /// Finds one person's day. With `takesUnowned`, tasks that have no owner and are in no meeting are theirs too.
    package init(for name: String, takesUnowned: Bool, in outline: Outline, today: Day) {
        let isTheirs = { (task: Action) in
            takesUnowned ? task.isMine(name) : task.owners.has(name: name)
        }
        let isDue = { (task: Action) in task.item.due.map { $0 <= today } == true }
        // The tasks of a parked topic start with it. A subtask does not, since its parent is listed.
        let start = { (task: Action) in
            (task.path.map(\.item).filter(\.kind.isHeading) + [task.item]).compactMap(\.start).max()
        }
        let mayStart = outline.census.startCount > 0
        let tasks = outline.actions { $0.isOpenTask && ($0.due != nil || mayStart) }.filter {
            (isDue($0) || start($0).map { $0 <= today } == true) && isTheirs($0)
        }
        let readiness = Readiness(of: outline, today: today)
        let ready = tasks.filter { readiness.isReady($0.item) }.byDueDay
        let meetings = outline.placed(below: nil, skipping: \.isArchived) { $0.kind.isMeeting && $0.date == today }
        sections = [
            ReportSection(
                key: "meetings", title: "Meetings", actions: meetings.sorted { $0.item.isEarlierInDay(than: $1.item) }),
            ReportSection(key: "overdue", title: "Overdue", actions: ready.filter { $0.item.isOverdue(on: today) }),
            ReportSection(key: "today", title: "Due today", actions: ready.filter { $0.item.due == today }),
            ReportSection(
                key: "starts", title: "Starts today", actions: ready.filter { !isDue($0) && start($0) == today }),
            ReportSection(key: "starts", title: "Started", actions: ready.filter { !isDue($0) && start($0) != today }),
        ]
        blocked = tasks.filter { isDue($0) && readiness.standing(of: $0.item).isBlocked }.map(\.entry.id)
    }
}

extension Item {
    /// Whether a meeting starts before another of its day. Those with no time come last.
    package func isEarlierInDay(than other: Item) -> Bool { time?.minutes ?? .max < other.time?.minutes ?? .max }
}
