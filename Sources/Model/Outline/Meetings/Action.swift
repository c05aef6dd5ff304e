import TreeKit

/// A task, or another item, with what it takes from the items above it.
package struct Action {
    /// The most ancestors that `path` names. Without a limit, a deep outline would make a report quadratic.
    package static let pathLimit: Int = 8

    package let entry: Entry
    package let parent: Int?
    package let depth: Int
    package let isCollapsed: Bool
    /// Its own owners, or else those of the nearest ancestor task that has any.
    package let owners: [String]
    package var meeting: Entry?
    package let topic: Entry?
    /// The nearest ancestors, from the top down.
    package let path: [Entry]
    /// Whether it was put in its meeting afterwards.
    package let isLate: Bool

    package var item: Item { entry.item }

    /// Whether it is the user's: by name, or by having no owner outside any meeting.
    package func isMine(_ me: String) -> Bool { owners.isEmpty ? meeting == nil : owners.has(name: me) }

    /// The meeting and the topic that it is from, for someone who sees it alone.
    package var origin: String? {
        let occasion = meeting.map { $0.item.title + ($0.item.date.map { ", " + $0.short(near: nil) } ?? "") }
        let names = [occasion, topic?.item.title].compactMap { $0 }
        return names.isEmpty ? nil : names.joined(separator: " › ").words.joined(separator: " ")
    }

    /// The ancestors inside its meeting.
    package var pathInMeeting: ArraySlice<Entry> { path[(path.lastIndex { $0 === meeting }.map { $0 + 1 } ?? 0)...] }
}

extension Outline {
    /// The tasks in the whole outline that `isWanted` accepts, in order, each in its own place and not in its mirrors'.
    package func actions(where isWanted: (Item) -> Bool) -> [Action] {
        placed(below: nil, skipping: \.isArchived, where: { $0.kind.countsAsWork && !$0.isMirror && isWanted($0) })
    }

    /// The ids of the user's tasks, whatever their state, each in its own place.
    func tasks(ownedBy me: String) -> Set<Int> {
        Set(placed(below: nil, where: \.isTaskItself).lazy.filter { $0.isMine(me) }.map(\.entry.id))
    }

    /// The wanted items of any kind, each with what it takes from above. What `isSkipped` accepts is left out with all
    /// below it. A mirror brings the items below its original.
    func placed(
        below scope: Int?, skipping isSkipped: (Item) -> Bool = { _ in false },
        where isWanted: (Item) -> Bool
    ) -> [Action] {
        var owned = NearestAncestor { $0.kind.countsAsWork && !$0.owners.isEmpty }
        func owners(of item: Item, in setting: ActionSetting) -> [String] {
            let source = item.isMirror ? owned.from(original(of: item.id), in: self) ?? item : item
            let own = source.kind.countsAsWork ? source.owners : []
            return own.isEmpty ? setting.owners : own
        }
        var start = ActionSetting()
        for entry in (scope.map { ancestors(of: $0).map(\.id) + [$0] } ?? []).compactMap({ tree[$0] }) {
            start.enter(entry, owners: owners(of: entry.item, in: start))
        }
        var actions: [Action] = []
        func visit(_ entry: Entry, _ point: ScanPoint, _ above: ActionSetting) -> ActionSetting? {
            guard !isSkipped(entry.item) else { return nil }
            if isWanted(entry.item) {
                actions.append(
                    Action(
                        entry: entry, parent: above.path.last?.id, depth: above.depth, isCollapsed: point.isCollapsed,
                        owners: owners(of: entry.item, in: above), meeting: above.meeting, topic: above.topic,
                        path: above.path, isLate: above.meeting.map { entry.item.isLate(in: $0.item) } ?? false))
            }
            guard point.hasChildren || (entry.item.isMirror && scope != nil) else { return nil }
            var setting = above
            setting.enter(entry, owners: owners(of: entry.item, in: above))
            return setting
        }
        scanThroughMirrors(below: scope, from: start, visit)
        return actions
    }

    /// The actions with each task once: in its own place if that is among them, and otherwise at its last mirror.
    func eachTaskOnce(_ actions: [Action]) -> [Action] {
        guard hasMirrors else { return actions }
        var seen = Set(actions.lazy.filter { !$0.entry.item.isMirror }.map(\.entry.id))
        var listed: Set<Int> = []
        return actions.reversed().filter {
            $0.entry.item.isMirror
                ? seen.insert(original(of: $0.entry.id)).inserted : listed.insert($0.entry.id).inserted
        }.reversed()
    }
}

/// What an item takes from those above it.
struct ActionSetting {
    private(set) var depth: Int = 0
    private(set) var meeting: Entry?
    private(set) var topic: Entry?
    private(set) var path: [Entry] = []
    private(set) var owners: [String] = []

    mutating func enter(_ entry: Entry, owners: [String]) {
        depth += 1
        self.owners = owners
        path = path.suffix(Action.pathLimit - 1) + [entry]
        if entry.item.kind.isAgendaPoint { topic = entry }
        if entry.item.kind.isMeeting {
            meeting = entry
            topic = nil
        }
    }
}

extension [Action] {
    /// The actions grouped by name, whatever the letter case, with unowned ones last. One with two owners is in both
    /// groups.
    package var byOwner: [(owner: String?, actions: [Action])] {
        var groups: [[UInt8]: (owner: String?, actions: [Action])] = [:]
        for action in self {
            for owner in action.owners { groups[foldedForSearch(owner), default: (owner, [])].actions.append(action) }
        }
        let unowned = filter(\.owners.isEmpty)
        return groups.sorted { $0.key.lexicographicallyPrecedes($1.key) }.map(\.value)
            + (unowned.isEmpty ? [] : [(nil, unowned)])
    }

    /// The actions by due day, earliest first, and otherwise in the order that they had.
    package var byDueDay: [Action] {
        compactMap { action in action.entry.item.due.map { (day: $0, action: action) } }.sorted { $0.day < $1.day }.map(
            \.action)
            + filter { $0.entry.item.due == nil }
    }
}
