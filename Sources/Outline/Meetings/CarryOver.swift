import TreeKit

/// What `next` did.
package struct CarryOver {
    package let meeting: Int
    package let isNew: Bool
    package fileprivate(set) var carried: Int = 0
}

extension Outline {
    /// Makes the meeting that follows `source`, unless it exists, and moves the open tasks there.
    ///
    /// Everything made here derives its uid from its source, so two people who both do this agree after a merge.
    package mutating func carryOver(from source: Item, on day: Day?, today: Day) throws -> CarryOver {
        if let day, let held = source.date, day <= held {
            throw SprigError("the next meeting must be after \(held.short(near: today)), not \(day.short(near: today))")
        }
        let existing = follower(of: source)
        let meeting = try existing?.id ?? addFollower(of: source, on: day, today: today)
        guard !tree.subtree(source.id, contains: meeting) else {
            throw SprigError("the next meeting, \(meeting), is inside this one; move it out first")
        }
        if let day { try update(meeting) { $0.date = day } }
        var carrier = Carrier(
            target: try item(meeting), result: CarryOver(meeting: meeting, isNew: existing == nil), today: today)
        try carrier.carry(Carrier.plan(for: source.id, in: self), in: &self)
        return carrier.result
    }

    private mutating func addFollower(of source: Item, on day: Day?, today: Day) throws -> Int {
        guard let day = day ?? usualNextDay(after: source, today: today) else {
            throw SprigError("the next meeting would be past the year 9999")
        }
        var meeting = Item(title: source.title, kind: .meeting)
        meeting.uid = UID.derived(from: "next", source.uid)
        (meeting.date, meeting.follows, meeting.created) = (day, source.uid, today)
        meeting.note = source.attendees.map { "@" + $0 }.joined(separator: " ")
        return try add(meeting, at: place(after: source.id))
    }
}

private struct Carrier {
    struct Step {
        let item: Item
        let depth: Int
        var hasOpenTaskBelow: Bool = false
    }

    /// An ancestor of the item in hand.
    struct Level {
        /// What stands for it in the old meeting: itself, or its record.
        var old: Int
        /// What stands for it in the new meeting, if anything does.
        var new: Int?
        /// It moved to the new meeting, and took its subtree along.
        var hasMoved: Bool = false
        /// It and everything above it are open topics.
        var isStanding: Bool = false
    }

    let target: Item
    var result: CarryOver
    let today: Day

    /// The old meeting's items in order, without what is archived or belongs to a meeting nested in it.
    static func plan(for meeting: Int, in outline: Outline) -> [Step] {
        var steps: [Step] = []
        var path: [Int] = []
        outline.tree.scan(below: meeting) { entry, point in
            guard !entry.item.isArchived && entry.item.kind != .meeting else { return false }
            path.removeLast(path.count - point.depth)
            if entry.item.isOpenTask {
                for index in path.reversed().prefix(while: { !steps[$0].hasOpenTaskBelow }) {
                    steps[index].hasOpenTaskBelow = true
                }
            }
            path.append(steps.count)
            steps.append(Step(item: entry.item, depth: point.depth))
            return true
        }
        return steps
    }

    mutating func carry(_ steps: [Step], in outline: inout Outline) throws {
        var path: [Level] = []
        for step in steps {
            path.removeLast(path.count - step.depth)
            let parent = path.last ?? Level(old: 0, new: target.id, isStanding: true)
            path.append(try carry(step, under: parent, in: &outline))
        }
    }

    private mutating func carry(_ step: Step, under parent: Level, in outline: inout Outline) throws -> Level {
        let item = step.item
        let staysBehind = item.kind == .decision || item.isRecord
        if let newParent = parent.new, item.isOpenTask || (parent.hasMoved && !staysBehind) {
            let place = parent.hasMoved ? outline.end(of: parent.old) : try outline.place(of: item.id)
            let record = try leaveRecord(of: item, at: place, in: &outline)
            if !parent.hasMoved { try outline.move(item.id, to: outline.end(of: newParent)) }
            if item.isOpenTask {
                try outline.update(item.id) { $0.carries = min($0.carries + 1, Limits.largestID) }
                result.carried += 1
            }
            return Level(old: record, new: item.id, hasMoved: true)
        }
        let isStanding = parent.isStanding && item.kind == .topic && item.status == .open
        // On a second run, a topic that was deleted from the new meeting is not forced back.
        let isWanted = step.hasOpenTaskBelow || (isStanding && (result.isNew || item.id > target.id))
        // What was added under a record since the first run goes under the live task.
        let counterpart = outline.item(uid: item.carriedTo) ?? outline.item(uid: uid("copy", of: item))
        var level = Level(old: item.id, new: counterpart?.id, isStanding: isStanding)
        if level.new == nil, isWanted, let newParent = parent.new {
            let place = parent.hasMoved ? try outline.place(of: item.id) : outline.end(of: newParent)
            level.new = try outline.add(context(for: item), at: place)
        }
        if parent.hasMoved { try outline.move(item.id, to: outline.end(of: parent.old)) }
        return level
    }

    private func leaveRecord(of item: Item, at place: Place, in outline: inout Outline) throws -> Int {
        var record = item
        record.uid = uid("record", of: item)
        if let earlier = outline.item(uid: record.uid) { return earlier.id }
        if item.kind == .task { record.carriedTo = item.uid }
        if item.isOpenTask { record.status = .carried }
        return try outline.add(record, at: place)
    }

    /// Notes stay with the meeting where they were taken.
    private func context(for item: Item) -> Item {
        var copy = Item(title: item.title, kind: item.kind)
        (copy.uid, copy.status, copy.created) = (uid("copy", of: item), item.status, today)
        copy.carriedTo = item.carriedTo
        if item.kind != .topic { copy.repeats = item.repeats ?? item.uid }
        return copy
    }

    private func uid(_ role: String, of item: Item) -> String { UID.derived(from: role, target.uid, item.uid) }
}
