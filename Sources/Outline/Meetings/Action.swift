/// A task with what it takes from the items above it.
package struct Action {
    /// The most ancestors that `path` names. Without a limit, a deep outline would make a report quadratic.
    package static let pathLimit: Int = 8

    package let entry: Entry
    package let parent: Int?
    package let depth: Int
    package let isCollapsed: Bool
    /// Its own, or else those of the nearest ancestor task that has any.
    package let owners: [String]
    package let meeting: Entry?
    package let topic: Entry?
    /// The nearest ancestors, from the top down.
    package let path: [Entry]

    package var item: Item { entry.item }

    /// The ancestors inside its meeting.
    package var pathInMeeting: ArraySlice<Entry> { path[(path.lastIndex { $0 === meeting }.map { $0 + 1 } ?? 0)...] }
}

extension Outline {
    /// The tasks below `scope` that `isWanted` accepts, in outline order.
    package func actions(below scope: Int?, includingArchived: Bool = false, where isWanted: (Item) -> Bool) -> [Action]
    {
        var levels: [(entry: Entry, owners: [String], meeting: Entry?, topic: Entry?)] = []
        func enter(_ entry: Entry) {
            let (above, kind) = (levels.last, entry.item.kind)
            let own = kind == .task ? entry.item.owners : []
            levels.append(
                (
                    entry, own.isEmpty ? above?.owners ?? [] : own, kind == .meeting ? entry : above?.meeting,
                    kind == .topic ? entry : kind == .meeting ? nil : above?.topic
                ))
        }
        if let scope { (ancestors(of: scope).map(\.id) + [scope]).compactMap { tree[$0] }.forEach(enter) }
        let baseDepth = levels.count
        var actions: [Action] = []
        tree.scan(below: scope) { entry, point in
            if entry.item.isArchived && !includingArchived { return false }
            levels.removeLast(levels.count - baseDepth - point.depth)
            enter(entry)
            if entry.item.kind == .task, isWanted(entry.item), let own = levels.last {
                let path = levels.dropLast().suffix(Action.pathLimit).map(\.entry)
                actions.append(
                    Action(
                        entry: entry, parent: path.last?.id, depth: levels.count - 1, isCollapsed: point.isCollapsed,
                        owners: own.owners, meeting: own.meeting, topic: own.topic, path: path))
            }
            return true
        }
        return actions
    }
}

extension [Action] {
    /// By name whatever the letter case, with unowned actions last. An action with two owners is in both groups.
    package var byOwner: [(owner: String?, actions: [Action])] {
        var groups: [[UInt8]: (owner: String?, actions: [Action])] = [:]
        for action in self {
            for owner in action.owners { groups[foldedForSearch(owner), default: (owner, [])].actions.append(action) }
        }
        let unowned = filter(\.owners.isEmpty)
        return groups.sorted { $0.key.lexicographicallyPrecedes($1.key) }.map(\.value)
            + (unowned.isEmpty ? [] : [(nil, unowned)])
    }

    /// Earliest first, and otherwise in the order they had.
    package var byDueDay: [Action] {
        filter { $0.entry.item.due != nil }.sorted { SortKey.due.areInOrder($0.entry, $1.entry) }
            + filter { $0.entry.item.due == nil }
    }
}
