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
        // At each depth, the index of the last item there, and of the last task among its children.
        var path: [(index: Int, lastTask: Int?)] = [(-1, nil)]
        // For each ordered item, the open tasks at any depth that its next child waits for.
        var unfinished: [Int: [Int]] = [:]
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
            var before =
                words.contains("previous-sibling") || ordered.contains(parent.index)
                ? [parent.lastTask].compactMap { $0 } : []
            let isOpen = branch[index].element.status == .open
            if isOpen {
                // Those before it are then this task's to wait for, and its successor waits for it.
                before += unfinished.removeValue(forKey: parent.index)?.filter { $0 != parent.lastTask } ?? []
                for level in path.dropLast() where ordered.contains(level.index) {
                    unfinished[level.index, default: []].append(index)
                }
            }
            for task in before {
                if branch[task].element.uid.isEmpty { branch[task].element.uid = UID.random() }
                branch[index].element.needs.append(branch[task].element.uid)
            }
            branch[index].element.needs += words.filter { $0 != "previous-sibling" }.map {
                String($0.after("id:") ?? $0)
            }
        }
        return branch
    }

    /// Drops an open item that Org's agenda leaves out, and says so in its note. In sprig nothing open can be hidden.
    private static func shelve(_ item: inout Item) {
        guard item.status == .open && (item.kind.countsAsWork || item.due != nil) else { return }
        item.status = .dropped
        item.appendToNote("Open in Org, but archived or commented out")
    }
}

/// The range of priorities that an Org file sets, as in `#+PRIORITIES: A E C`, or else the usual A to C.
struct OrgPriorities {
    private let usual: Int
    /// Whether there are more than three priorities, so that sprig's level no longer says which one it was.
    private let isWide: Bool

    init(in lines: [Substring]) {
        let ranks = lines.lazy.compactMap(Self.setting).first ?? ["A", "C", "B"].compactMap(Self.rank)
        isWide = ranks[1] - ranks[0] > 2
        usual = isWide ? min(max(ranks[2], ranks[0] + 1), ranks[1] - 1) : ranks[0] + 1
    }

    /// The highest, the lowest and the default, if a line sets them.
    static func setting(in line: Substring) -> [Int]? {
        guard let (key, value) = line.after("#+")?.cut(at: ":"), key.uppercased() == "PRIORITIES" else { return nil }
        let ranks = value.words.compactMap(rank)
        return ranks.count == 3 ? ranks : nil
    }

    /// Takes `[#A]` off the start of a heading. What is above the default is 1, and what is below it is 3.
    func take(from text: Substring, into item: inout Item) -> Substring {
        guard let name = text.firstWord.after("[#")?.before("]"), let rank = Self.rank(name) else { return text }
        item.priority = 2 + (rank - usual).signum()
        if isWide || abs(rank - usual) > 1 { item.appendToNote("Priority: \(name)") }
        return text.afterFirstWord
    }

    private static func rank(_ name: Substring) -> Int? {
        name.utf8.count == 1 && name.startsWithCapital
            ? name.utf8.first.map(Int.init) : name.digitsValue.flatMap { $0 < 65 ? $0 : nil }
    }
}
