import Outline

// An older file has no links from copies to their sources, but a copy's uid is derived from its source's.
extension Outline {
    /// How many namesakes are tried as the source of one finished task, which keeps a file of them linear.
    private static let namesakeLimit: Int = 4

    /// Links what ticking off a recurring task left to that task, and the steps below it to the task's steps.
    mutating func linkFinishedCopies() throws {
        let isTask = { (item: Item) in item.isLiveTask && !item.isMirror }
        let finished = descendants(of: nil) { $0.status == .done && isTask($0) }
        guard !finished.isEmpty else { return }
        let recurring = descendants(of: nil) { $0.every != nil && isTask($0) }
        // A task may have been reworded since, but its copies keep the day on which it was made.
        let days = Dictionary(grouping: finished, by: \.created).mapValues { Set($0.compactMap(\.occurrenceDay)) }
        for task in recurring {
            for day in days[task.created] ?? [] { try link(occurrenceOf: task, on: day) }
        }
        // One that no longer recurs is found by its title, and so is one whose copies an import has given new uids.
        let titles = Set(finished.map(\.title))
        let namesakes = Dictionary(
            grouping: descendants(of: nil) { isTask($0) && titles.contains($0.title) }, by: \.title)
        for copy in finished {
            guard let day = copy.occurrenceDay, let all = namesakes[copy.title], all.count > 1 else { continue }
            let tasks = all.suffix(Self.namesakeLimit).filter { $0.id != copy.id }
            for task in tasks where task.every == nil { try link(occurrenceOf: task, on: day) }
            guard try item(copy.id).occurrenceOf == nil, copy.leadingDay != nil, copy.every == nil else { continue }
            let open = tasks.filter { $0.isOpenTask && $0.every != nil }
            let task =
                open.first { parent(of: $0.id) == parent(of: copy.id) } ?? open.first { $0.created == copy.created }
            try update(copy.id) { $0.occurrenceOf = task?.uid }
        }
    }

    private mutating func link(occurrenceOf task: Item, on day: Day) throws {
        guard let copy = id(ofUID: UID.occurrence(of: task.uid, on: day)) else { return }
        for source in [task] + (tree.numberOfChildren(of: copy) > 0 ? descendants(of: task.id) : []) {
            guard let id = id(ofUID: UID.occurrence(of: source.uid, on: day)) else { continue }
            try update(id) { $0.occurrenceOf = source.uid }
        }
    }

    /// Links each topic that `next` made to the topic that it was made from.
    mutating func linkCopiedTopics() throws {
        guard hasSeries else { return }
        for meeting in descendants(of: nil, where: { $0.kind.isMeeting }) {
            let next = follower(of: meeting)
            for topic in members(of: meeting.id) where topic.kind.isAgendaPoint {
                if let next { _ = try link(copy: UID.copy(of: topic.uid, in: next.uid), to: topic) }
                // A topic below a task is carried with it, and leaves a record in each meeting.
                var target: Item? = meeting
                while let uid = target?.uid, try link(copy: UID.record(of: topic.uid, carriedTo: uid), to: topic) {
                    target = item(uid: target?.follows)
                }
            }
        }
    }

    /// Returns whether there is such a copy, and it had no link yet.
    private mutating func link(copy uid: String, to source: Item) throws -> Bool {
        guard let id = id(ofUID: uid) else { return false }
        return try update(id) { $0.copiedFrom = source.uid }
    }
}

extension Item {
    /// The day that the uid of a finished copy was derived from.
    fileprivate var occurrenceDay: Day? { leadingDay ?? closed }
}
