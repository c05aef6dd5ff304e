import Outline

/// What an Org file says of whole subtrees and of tasks that wait for others, by the index of each heading.
struct OrgRules {
    var comments: Set<Int> = []
    /// What blocks each item, as org-depend and org-edna write it.
    var blockers: [Int: Substring] = [:]
    /// The items in which each child waits for the one before.
    var ordered: Set<Int> = []

    func applied(to original: Branch) -> Branch {
        var branch = original
        var shelvedBelow = Int.max
        /// At each depth, the index of the last item there, and of the last task among its children.
        var path: [(index: Int, lastTask: Int?)] = [(-1, nil)]
        for index in branch.indices {
            let depth = branch[index].depth
            if depth <= shelvedBelow {
                shelvedBelow = branch[index].element.isArchived || comments.contains(index) ? depth : .max
            }
            if shelvedBelow != .max { Self.shelve(&branch[index].element) }
            path.removeLast(path.count - depth - 1)
            let parent = path[depth]
            path.append((index, nil))
            guard branch[index].element.kind.countsAsWork else {
                if let rule = blockers[index] { branch[index].element.appendToNote("BLOCKER: \(rule)") }
                continue
            }
            path[depth].lastTask = index
            let words = blockers[index]?.replacing("ids(", with: " ").split { " )\"".contains($0) } ?? []
            if let before = parent.lastTask, words.contains("previous-sibling") || ordered.contains(parent.index) {
                if branch[before].element.uid.isEmpty { branch[before].element.uid = UID.random() }
                branch[index].element.needs.append(branch[before].element.uid)
            }
            branch[index].element.needs += words.filter { $0 != "previous-sibling" }.map {
                String($0.after("id:") ?? $0)
            }
        }
        return branch
    }

    /// Org's agenda leaves it out. In sprig nothing open can be hidden, so it is closed, and the note says what it was.
    private static func shelve(_ item: inout Item) {
        guard item.status == .open && (item.kind.countsAsWork || item.due != nil) else { return }
        item.status = .dropped
        item.appendToNote("Open in Org, but archived or commented out")
    }
}
