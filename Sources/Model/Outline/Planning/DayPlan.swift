/// One person's day: the meetings, and the ready tasks that are overdue, due or started.
package struct DayPlan {
    package let sections: [ReportSection]
    /// The ids of the tasks that are due or overdue, but left out because they are blocked.
    package let blocked: [Int]

    /// Finds one person's day. With `takesUnowned`, tasks that have no owner and are in no meeting are theirs too, and
    /// those of a meeting are listed apart once they are due.
    package init(for name: String, takesUnowned: Bool, in outline: Outline, today: Day) {
        let isTheirs = { (task: Action) in takesUnowned ? task.isMine(name) : task.owners.has(name: name) }
        // A file may hold a recurring task that has never had a day.
        let due = { (item: Item) in item.lacksFirstDay ? item.every?.firstDay(from: today) : item.due }
        let isDue = { (task: Action) in due(task.item).hasCome(by: today) }
        // The tasks of a parked topic start with it. A subtask does not, since its parent is listed.
        let start = { (task: Action) in
            (task.path.map(\.item).filter(\.kind.isHeading) + [task.item]).compactMap { $0.start }.max()
        }
        let mayStart = outline.counts.startCount > 0
        let tasks = outline.actions { $0.isOpenTask && ($0.due != nil || $0.every != nil || mayStart) }.filter {
            isTheirs($0) ? isDue($0) || start($0).hasCome(by: today) : takesUnowned && $0.owners.isEmpty && isDue($0)
        }
        let readiness = Readiness(of: outline, today: today)
        // What is due does not wait for the start day of something above it.
        let listed = tasks.filter {
            isDue($0) ? !readiness.standing(of: $0.item).isBlocked : readiness.isReady($0.item)
        }
        let ready = listed.filter(isTheirs).byDueDay
        let meetings = outline.placed(below: nil, skipping: \.isArchived) { $0.kind.isMeeting && $0.date == today }
        sections = [
            ReportSection(.meetings, meetings.sorted { $0.item.isEarlierInDay(than: $1.item) }),
            ReportSection(.overdue, ready.filter { $0.item.isOverdue(on: today) }),
            ReportSection(.dueToday, ready.filter { due($0.item) == today }),
            ReportSection(.dueWithNoOwner, listed.filter { !isTheirs($0) }.byDueDay),
            ReportSection(.startsToday, ready.filter { !isDue($0) && start($0) == today }),
            ReportSection(.started, ready.filter { !isDue($0) && start($0) != today }),
        ]
        blocked = tasks.filter { isDue($0) && readiness.standing(of: $0.item).isBlocked }.map(\.entry.id)
    }
}

extension Item {
    /// Whether a meeting starts before another of its day. Those with no time come last.
    package func isEarlierInDay(than other: Item) -> Bool { self.time?.minutes ?? .max < other.time?.minutes ?? .max }
}
