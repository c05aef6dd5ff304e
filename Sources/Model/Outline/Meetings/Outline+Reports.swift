/// Tasks under one heading of a report.
package struct ReportSection {
    /// Names the section in JSON.
    package let key: String
    package let title: String
    package let actions: [Action]
    /// In a person's section, their done and open tasks.
    package var progress: Tally?

    package init(key: String, title: String, actions: [Action], progress: Tally? = nil) {
        self.key = key
        self.title = title
        self.actions = actions
        self.progress = progress
    }
}

extension Outline {
    /// What to read out at the start and the end of a meeting, taken from it and the earlier ones of its series.
    package func review(of meeting: Item, today: Day) -> [ReportSection] {
        let series = series(endingAt: meeting)
        let since = series.dropFirst().first?.date
        let until = follower(of: meeting)?.date
        let members = Set(series.map(\.id))
        let inSeries = inOutlineOrder(Array(members), outermost: true).flatMap {
            placed(below: $0, where: \.isLiveTask)
        }
        let tasks = eachTaskOnce(inSeries.filter { $0.meeting.map { members.contains($0.id) } == true })
        let closed = tasks.filter { action in
            guard action.item.isClosed else { return false }
            guard let since, let day = action.item.closed else { return action.meeting?.id == meeting.id }
            return day >= since && until.map { day <= $0 } != false
        }
        let readiness = Readiness(of: self, today: today)
        let open = tasks.filter { $0.item.isOpenTask && !readiness.standing(of: $0.item).isWaiting }
        return [
            ReportSection(
                key: "closed", title: since.map { "Closed since \($0.short(near: today))" } ?? "Closed", actions: closed
            ),
            ReportSection(
                key: "overdue", title: "Overdue", actions: open.filter { $0.item.isOverdue(on: today) }.byDueDay),
            ReportSection(
                key: "stuck", title: "Carried three times or more", actions: open.filter { $0.item.carries >= 3 }),
            ReportSection(key: "noOwner", title: "No owner", actions: open.filter(\.owners.isEmpty)),
            ReportSection(key: "noDay", title: "No due day", actions: open.filter { $0.item.due == nil }),
        ]
    }

    /// Each person's open tasks, with the unowned ones last. A section's key is the owner's name, or empty.
    package func debts(of name: String?) -> [ReportSection] {
        let wanted = name.map(foldedForSearch)
        return actions { $0.isLiveTask && $0.status != .dropped }.byOwner
            .filter { wanted == nil || $0.owner.map(foldedForSearch) == wanted }
            .map { owner, actions in
                ReportSection(
                    key: owner ?? "", title: owner.map { "@" + $0 } ?? "No owner",
                    actions: actions.filter(\.item.isOpenTask).byDueDay,
                    progress: actions.reduce(into: Tally()) { $0.add($1.entry.item) })
            }
    }

    /// The same for all that is the user's own.
    package func debts(ofUser me: String) -> [ReportSection] {
        let unowned = actions(where: \.isOpenTask).filter { $0.owners.isEmpty && $0.isMine(me) }
        return debts(of: me) + [ReportSection(key: "", title: "No owner, and in no meeting", actions: unowned.byDueDay)]
    }

    /// Every open task and topic that has a due day, and that a query finds here or at one of its mirrors.
    package func agenda(matching query: Query? = nil, today: Day, isCancelled: @escaping () -> Bool = { false }) throws
        -> [ReportSection]
    {
        let found = try query.map {
            Set(try matches(of: $0.inheritingOwners, below: nil, today: today, isCancelled: isCancelled).map(original))
        }
        let dated = placed(below: nil, skipping: \.isArchived) { item in
            let isOpen = item.isOpenTask || (item.kind.isAgendaPoint && item.status == .open)
            return isOpen && item.due != nil && !item.isMirror && found?.contains(item.id) != false
        }.filter { !hasMovedOn($0) }.byDueDay
        let spans: [(key: String, title: String, days: ClosedRange<Int>)] = [
            ("overdue", "Overdue", Int.min...(-1)), ("today", "Today", 0...0), ("week", "Next seven days", 1...7),
            ("later", "Later", 8...Int.max),
        ]
        return spans.map { span in
            ReportSection(
                key: span.key, title: span.title,
                actions: dated.filter { span.days.contains(($0.item.due ?? today).days(since: today)) })
        }
    }

    /// Whether it is a topic of a meeting that has been carried over, whose copy in the next one now speaks for it.
    private func hasMovedOn(_ action: Action) -> Bool {
        guard action.item.kind.isAgendaPoint, let next = action.meeting.flatMap({ follower(of: $0.item) }) else {
            return false
        }
        return id(ofUID: UID.copy(of: action.item.uid, in: next.uid)) != nil
    }
}
