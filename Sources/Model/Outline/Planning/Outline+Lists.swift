// What a task list on a phone asks of the outline.
extension Outline {
    /// Every task in its own place, with what it takes from above.
    package var allTasks: [Action] { placed(below: nil, where: \.isTaskItself) }

    /// The ids of the tasks that a query finds, in their own place or at a mirror. A subtask has its parent's owners.
    package func tasks(matching query: Query, today: Day) throws -> Set<Int> {
        Set(try matches(of: query.inheritingOwners, below: nil, today: today).map(original))
    }

    /// How often each task has come round, by its uid.
    package var rounds: [String: Int] {
        Dictionary(
            descendants(of: nil) { $0.occurrenceOf != nil }.map { ($0.occurrenceOf ?? "", 1) }, uniquingKeysWith: +)
    }

    /// Adds a task that was made elsewhere, below another or else in the inbox. It is in no past minutes.
    package mutating func receive(_ task: Item, under parent: Int?, today: Day) throws {
        if let meeting = parent.flatMap(meeting(around:)), meeting.isOver(on: today) {
            var agreed = agreed(at: meeting, people: namedPeople)
            agreed.withdrawn.append(task.uid)
            try update(meeting.id) { $0.agreed = agreed }
        }
        try add(task, at: end(of: parent ?? inbox(today: today)))
    }

    private mutating func inbox(today: Day) throws -> Int {
        var inbox = Item(title: "Inbox", kind: .topic)
        inbox.uid = UID.derived(from: "inbox")
        inbox.created = today
        let isFit = { (item: Item) in item.kind.isAgendaPoint && !item.isPrivate && !item.isArchived }
        if let known = item(uid: inbox.uid), isFit(known), parent(of: known.id) == nil { return known.id }
        return try TopicTitles(children(of: nil).filter(isFit)).id(titled: inbox.title) ?? add(inbox, at: end(of: nil))
    }
}

extension Item {
    /// Takes another side's value of a field. If both sides have changed it, that is a conflict, in which ours stays.
    package mutating func take(_ field: Field, from theirs: Item, isDisputed: Bool) {
        guard isDisputed else { return field.set(from: theirs, in: &self) }
        let value = field.key == "status" ? theirs.status.rawValue : field.stored(in: theirs)?.description ?? ""
        if !self.conflict[field.key, default: []].contains(value) {
            self.conflict[field.key, default: []].append(value)
        }
    }
}
