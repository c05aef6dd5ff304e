/// Tasks under one heading of a report.
package struct ReportSection {
    /// What the tasks have in common.
    package enum Heading: Hashable {
        case meetings, overdue, stuck, noOwner, noDay
        case closed(since: Day?)
        /// These are the tasks of one person, or of nobody.
        case owner(String?)
        /// These have no owner and are in no meeting, which makes them the user's.
        case unclaimed
        /// These are the spans of an agenda, after what is overdue.
        case today, week, later
        /// These are the parts of a person's day, after what is overdue.
        case dueToday, dueWithNoOwner, startsToday, started
    }

    package let heading: Heading
    package let actions: [Action]
    /// In a person's section, this counts their done and open tasks.
    package var progress: Tally?

    init(_ heading: Heading, _ actions: [Action]) {
        self.heading = heading
        self.actions = actions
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
        let tasks = eachTaskOnce(inSeries.filter { ($0.meeting?.id).map(members.contains) ?? false })
        let closed = tasks.filter { action in
            guard action.item.isClosed else { return false }
            guard let since, let day = action.item.closed else { return action.meeting?.id == meeting.id }
            return day >= since && day <= until ?? day
        }
        let readiness = Readiness(of: self, today: today)
        let open = tasks.filter { $0.item.isOpenTask && !readiness.standing(of: $0.item).isWaiting }
        return [
            ReportSection(.closed(since: since), closed),
            ReportSection(.overdue, open.filter { $0.item.isOverdue(on: today) }.byDueDay),
            ReportSection(.stuck, open.filter { $0.item.carries >= 3 }),
            ReportSection(.noOwner, open.filter(\.owners.isEmpty)),
            ReportSection(.noDay, open.filter { $0.item.due == nil }),
        ]
    }

    /// Each person's open tasks, with the unowned ones last.
    package func debts(of name: String?) -> [ReportSection] {
        let wanted = name.map(foldedForSearch)
        return actions { $0.isLiveTask && $0.status != .dropped }.byOwner
            .filter { wanted == nil || $0.owner.map(foldedForSearch) == wanted }
            .map { owner, actions in
                var section = ReportSection(.owner(owner), actions.filter(\.item.isOpenTask).byDueDay)
                section.progress = actions.reduce(into: Tally()) { $0.add($1.entry.item) }
                return section
            }
    }

    /// The user's open tasks: those in their name, and those that have no owner and are in no meeting.
    package func debts(ofUser me: String) -> [ReportSection] {
        let unowned = actions(where: \.isOpenTask).filter { $0.owners.isEmpty && $0.isMine(me) }
        return debts(of: me) + [ReportSection(.unclaimed, unowned.byDueDay)]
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
            return isOpen && item.due != nil && !item.isMirror && found?.contains(item.id) ?? true
        }.filter { !hasMovedOn($0) }.byDueDay
        let spans: [(ReportSection.Heading, ClosedRange<Int>)] = [
            (.overdue, Int.min...(-1)), (.today, 0...0), (.week, 1...7), (.later, 8...Int.max),
        ]
        return spans.map { heading, days in
            ReportSection(heading, dated.filter { days.contains(($0.item.due ?? today).days(since: today)) })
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
