/// One entry of the decision log.
package struct LoggedDecision {
    package let decision: Action
    /// Its meeting's day, else the day that it was made.
    package let day: Day?
    /// The remarks below it, with how deep each is among them.
    package let remarks: [(item: Item, depth: Int)]
}

extension Outline {
    /// Every decision, archived or not, newest first. The words of a query may be in any title above it, too.
    package func decisions(matching query: Query?, today: Day, isCancelled: @escaping () -> Bool) throws
        -> [LoggedDecision]
    {
        let found = try query.map {
            Set(try matches(of: $0.reachingUp, below: nil, today: today, isCancelled: isCancelled))
        }
        let all = placed(
            below: nil, where: { $0.kind.isResolution && $0.repeats == nil && found?.contains($0.id) ?? true })
        let log = all.map { placed in
            var decision = placed
            if let origin = placed.item.saidIn.map(item(uid:)) {
                decision.meeting = origin.flatMap { $0.kind.isMeeting ? tree[$0.id] : nil }
            }
            return LoggedDecision(
                decision: decision, day: decision.meeting?.item.date ?? placed.item.created,
                remarks: remarks(below: placed.entry.id))
        }
        return log.sorted { $1.day.precedes($0.day) }
    }

    /// The remarks below a decision. Those below a decision inside it belong to that one.
    private func remarks(below id: Int) -> [(item: Item, depth: Int)] {
        var remarks: [(item: Item, depth: Int)] = []
        tree.scan(below: id, from: 0) { entry, _, depth in
            guard entry.item.kind.isTalk else { return entry.item.kind.isResolution ? nil : depth }
            remarks.append((entry.item, depth))
            return depth + 1
        }
        return remarks
    }
}
