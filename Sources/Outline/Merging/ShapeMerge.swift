/// Decides which items survive a merge, under which parents, and in what order.
struct ShapeMerge {
    private let base: Version
    private let ours: Version
    private let theirs: Version
    /// Every uid on either side: ours in order, then those that only they have.
    private let everyone: [String]
    private let unmovedInOurs: Set<String>
    private let unmovedInTheirs: Set<String>

    /// For the survivors.
    private(set) var parents: [String: String] = [:]
    /// Items whose move on their side was given up because it would make a cycle.
    private(set) var cycleBreakers: [String] = []
    /// Items that one side deleted, kept because the other changed them.
    private(set) var rescued: [String] = []

    init(base: Version, ours: Version, theirs: Version) {
        (self.base, self.ours, self.theirs) = (base, ours, theirs)
        everyone = ours.order + theirs.order.filter { ours[$0] == nil }
        (unmovedInOurs, unmovedInTheirs) = (ours.unmoved(since: base), theirs.unmoved(since: base))
        for uid in everyone {
            let own = ours[uid]?.parent
            // With no base, the side that has carried a task further is the one that moved it.
            let theyCarriedIt =
                base[uid] == nil && theirs[uid]?.entry.item.carries ?? 0 > ours[uid]?.entry.item.carries ?? 0
            parents[uid] = own == nil || own == base[uid]?.parent || theyCarriedIt ? theirs[uid]?.parent ?? own : own
        }
        breakCycles()
        dropDeleted()
    }

    /// Our side alone has no cycle, so every cycle holds a move of theirs that can be given up.
    private mutating func breakCycles() {
        var reachesTop: Set<String> = [Version.top]
        for start in everyone {
            var (path, seen) = ([String](), Set<String>())
            var uid = start
            while !reachesTop.contains(uid) {
                if seen.insert(uid).inserted {
                    path.append(uid)
                } else if let index = path.lastIndex(where: { ours[$0].map(\.parent) ?? parents[$0] != parents[$0] }) {
                    uid = path[index]
                    parents[uid] = ours[uid]?.parent
                    cycleBreakers.append(uid)
                    seen.subtract(path[(index + 1)...])
                    path.removeSubrange((index + 1)...)
                }
                uid = parents[uid] ?? Version.top
            }
            reachesTop.formUnion(path)
        }
    }

    private mutating func dropDeleted() {
        var survivors: [String: String] = [:]
        for start in everyone where staysInItsOwnRight(start) {
            var uid = start
            while let parent = parents[uid], survivors.updateValue(parent, forKey: uid) == nil { uid = parent }
        }
        parents = survivors
        rescued = everyone.filter { survivors[$0] != nil && base[$0] != nil && (ours[$0] == nil || theirs[$0] == nil) }
    }

    private func staysInItsOwnRight(_ uid: String) -> Bool {
        guard let original = base[uid], ours[uid] == nil || theirs[uid] == nil, let left = ours[uid] ?? theirs[uid]
        else { return true }
        var item = left.item
        item.id = original.item.id
        return item != original.item || left.parent != original.parent
    }

    /// Our order, with what they added or moved slotted in after the sibling that it follows on their side.
    func children(of parent: String) -> [String] {
        let frame = ours.children[parent, default: []].filter { parents[$0] == parent && !isPlacedByThem($0) }
        let framed = Set(frame)
        var followers: [String: [String]] = [:]
        var anchor = Version.top
        for uid in theirs.children[parent, default: []] where parents[uid] == parent {
            if !framed.contains(uid) {
                followers[anchor, default: []].append(uid)
            } else if unmovedInOurs.contains(uid) || base[uid]?.parent != parent {
                anchor = uid
            }
        }
        var merged: [String] = []
        var waiting = followers[Version.top] ?? []
        for uid in frame {
            // Where both sides added at one spot, ours come first.
            if theirs[uid] != nil || base[uid] != nil {
                merged += waiting
                waiting = []
            }
            merged.append(uid)
            waiting += followers[uid] ?? []
        }
        return merged + waiting
    }

    private func isPlacedByThem(_ uid: String) -> Bool {
        unmovedInOurs.contains(uid) && !unmovedInTheirs.contains(uid) && theirs[uid]?.parent == parents[uid]
    }
}
