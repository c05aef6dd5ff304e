import TreeKit

/// Moves tasks from one meeting to the next, under copies of what they were under, and leaves records.
struct OpenTaskMover {
    private struct Visit {
        let item: Item
        let depth: Int
        let isTaken: Bool
        /// Whether it comes along without counting a carry.
        let isWaiting: Bool
        var hasTakenBelow: Bool = false
    }

    /// An ancestor of the item in hand.
    private struct Level {
        /// What stands for it in the old meeting: itself, or its record.
        var old: Int
        /// What stands for it in the new meeting, if anything does.
        var new: Int?
        /// Whether it moved to the new meeting, and took its subtree along.
        var hasMoved: Bool = false
        /// Whether it and everything above it are open topics.
        var isStanding: Bool = false
    }

    private let target: Item
    private let today: Day?
    private let takes: (Item) -> Bool
    private let copiesTopic: (Item) -> Bool
    /// The repeats that the new meeting has already, by the uid of what they repeat.
    private var repeats: [String: Int] = [:]
    /// The topics that have been copied to the new meeting already, by the uid of their source.
    private var copies: [String: Int] = [:]
    /// The topics that the new meeting has already, by the id of their parent.
    private var topics: [Int: TopicTitles] = [:]
    /// The uid of the old meeting's topic that each of those now stands for, by its id.
    private var adopted: [Int: String] = [:]
    private var inOldMeeting: Set<Int> = []

    /// The uids of the tasks that were carried.
    private(set) var carried: [String] = []
    /// The uid of the item that each new record and copy was made from, by the new uid.
    private(set) var sources: [String: String] = [:]

    /// Prepares to carry to a meeting. `takes` picks the tasks, and `copiesTopic` the open topics that come along even
    /// with none of those in them.
    init(to target: Item, today: Day?, takes: @escaping (Item) -> Bool, copiesTopic: @escaping (Item) -> Bool) {
        self.target = target
        self.today = today
        self.takes = takes
        self.copiesTopic = copiesTopic
    }

    mutating func carry(from source: Item, in outline: inout Outline) throws {
        guard !outline.tree.subtree(source.id, contains: target.id) else {
            throw SprigError("the next meeting, \(target.id), is inside this one; move it out first")
        }
        for member in outline.members(of: target.id) {
            if let original = member.repeats { repeats[original] = member.id }
            if let source = member.copiedFrom, member.kind.isAgendaPoint { copies[source] = member.id }
            // Only a meeting that `next` did not make has topics of its own for the same things.
            if member.kind.isAgendaPoint, target.uid != UID.follower(of: source.uid),
                let parent = outline.parent(of: member.id)
            {
                topics[parent, default: TopicTitles()].add(member)
            }
        }
        let visits = plan(for: source.id, in: outline)
        let secrecy = Secrecy()
        let privateTopics = Set(
            visits.map(\.item).filter { $0.kind.isAgendaPoint && secrecy.hides($0.id, in: outline) }.map(\.uid))
        inOldMeeting = Set(visits.map(\.item.id))
        var path: [Level] = []
        for visit in visits where visit.depth <= path.count {
            path.removeLast(path.count - visit.depth)
            guard !visit.item.isArchived || visit.isTaken || visit.hasTakenBelow else { continue }
            let parent = path.last ?? Level(old: source.id, new: target.id, isStanding: true)
            let staysBehind = visit.item.kind.staysInItsMeeting || visit.item.isRecord
            if let newParent = parent.new, visit.isTaken || (parent.hasMoved && !staysBehind) {
                path.append(try take(visit, from: parent, to: newParent, in: &outline))
            } else {
                path.append(try leave(visit, under: parent, in: &outline))
            }
        }
        // Unlike a record or a repeat of a task, the copy of a topic is not private just because its source is.
        let made = sources.filter { privateTopics.contains($1) }.compactMap { outline.id(ofUID: $0.key) }
        try outline.keepPrivate(made + adopted.filter { privateTopics.contains($1) }.keys)
    }

    /// The old meeting's items in order, without a meeting nested in it.
    private func plan(for meeting: Int, in outline: Outline) -> [Visit] {
        var visits: [Visit] = []
        var path: [Int] = []
        let readiness = today.map { Readiness(of: outline, today: $0) }
        outline.tree.scan(below: meeting) { entry, point in
            guard !entry.item.kind.isMeeting else { return false }
            path.removeLast(path.count - point.depth)
            let isTaken = takes(entry.item)
            if isTaken {
                for index in path.reversed().prefix(while: { !visits[$0].hasTakenBelow }) {
                    visits[index].hasTakenBelow = true
                }
            }
            path.append(visits.count)
            let isWaiting = readiness?.standing(of: entry.item).isWaiting ?? false
            visits.append(Visit(item: entry.item, depth: point.depth, isTaken: isTaken, isWaiting: isWaiting))
            return true
        }
        return visits
    }

    private mutating func take(_ visit: Visit, from parent: Level, to newParent: Int, in outline: inout Outline) throws
        -> Level
    {
        let item = visit.item
        let isCarried = visit.isTaken || item.isOpenTask
        var record = item
        record.uid = UID.record(of: item.uid, carriedTo: target.uid)
        record.conflict = [:]
        record.occurrenceOf = nil
        record.copiedFrom = item.kind.isAgendaPoint ? item.uid : nil
        record.mirrors = nil
        record.needs = []
        if item.kind.countsAsWork { record.carriedTo = item.uid }
        if isCarried { record.status = .carried }
        let position = parent.hasMoved ? outline.end(of: parent.old) : try outline.position(of: item.id)
        let recordID = try outline.item(uid: record.uid)?.id ?? make(record, from: item, at: position, in: &outline)
        if !parent.hasMoved {
            // It goes where its repeat is, which then gives way to it.
            let next = repeats[item.uid].flatMap { outline.parent(of: $0) == newParent ? $0 : nil }
            try outline.move([item.id], under: newParent, before: next)
        }
        if isCarried {
            try outline.update(item.id) { $0.carries = min($0.carries + (visit.isWaiting ? 0 : 1), Limits.largestID) }
            carried.append(item.uid)
        }
        return Level(old: recordID, new: item.id, hasMoved: true)
    }

    private mutating func leave(_ visit: Visit, under parent: Level, in outline: inout Outline) throws -> Level {
        let item = visit.item
        let isStanding = parent.isStanding && item.kind.isAgendaPoint && item.status == .open
        let isWanted = visit.hasTakenBelow || (isStanding && copiesTopic(item))
        // What was added under a record since the first run goes under the live task.
        let counterparts = [item.carriedTo, UID.copy(of: item.uid, in: target.uid)].compactMap {
            $0.flatMap(outline.id)
        }
        var level = Level(old: item.id, new: counterparts.first { !inOldMeeting.contains($0) }, isStanding: isStanding)
        if level.new == nil, item.kind.isAgendaPoint, let newParent = parent.new {
            level.new = copies[item.uid] ?? topics[newParent]?.id(titled: item.title)
            if let topic = level.new, copiesTopic(item) { adopted[topic] = item.uid }
        }
        if level.new == nil, isWanted, let newParent = parent.new {
            let position = parent.hasMoved ? try outline.position(of: item.id) : outline.end(of: newParent)
            level.new = try make(context(for: item), from: item, at: position, in: &outline)
        }
        if parent.hasMoved { try outline.move(item.id, to: outline.end(of: parent.old)) }
        return level
    }

    private mutating func make(_ item: Item, from source: Item, at position: Position, in outline: inout Outline) throws
        -> Int
    {
        sources[item.uid] = source.uid
        return try outline.add(item, at: position)
    }

    private func context(for item: Item) -> Item {
        var copy = item.continuation
        copy.uid = UID.copy(of: item.uid, in: target.uid)
        copy.created = today
        if item.kind.isAgendaPoint {
            copy.copiedFrom = item.uid
        } else {
            copy.repeats = item.repeats ?? item.uid
            copy.saidIn = item.saidIn
        }
        return copy
    }
}
