// How unlike two versions of an outline are, which tells what a file has grown from.
extension Outline {
    /// What an item counts for if only the later version has it. It is not there by chance, as a field's value may be.
    private static let weightOfNewItem: Int = 100

    /// How many changes would make this outline from an earlier one, or nil if it cannot have been made from that.
    ///
    /// With `countingLostIDs`, an id that was given out since and is not in use counts as one item deleted.
    package func distance(from earlier: Outline, countingLostIDs: Bool = true) -> Int? {
        guard earlier.nextID <= nextID else { return nil }
        var ranks: [Int: Int] = [:]
        earlier.tree.scan(below: nil) { entry, _ in
            ranks[entry.id] = ranks.count
            return true
        }
        var changes = unknown == earlier.unknown ? 0 : 1
        var shared = 0
        var hasReusedID = false
        var lastRankByParent: [Int: Int] = [:]
        tree.scan(below: nil, from: 0) { entry, _, parent in
            guard let old = earlier[entry.id], let rank = ranks[entry.id] else {
                changes += Self.weightOfNewItem
                return entry.id
            }
            shared += 1
            hasReusedID = hasReusedID || old.uid != entry.item.uid
            changes += entry.item.numberOfFields(unlike: old)
            let hasMoved =
                earlier.parent(of: entry.id) ?? 0 != parent
                || lastRankByParent.updateValue(rank, forKey: parent) ?? -1 > rank
            if hasMoved { changes += 1 }
            return entry.id
        }
        let isUnrelated = shared == 0 && tree.count > 0 && earlier.tree.count > 0
        guard !hasReusedID && !isUnrelated else { return nil }
        return changes + earlier.tree.count - shared + (countingLostIDs ? ids(since: earlier).lost : 0)
    }

    /// The least that the distance can be from a version that came before `earlier`.
    package func leastDistance(fromBefore earlier: Outline, countingLostIDs: Bool = true) -> Int {
        let (used, lost) = ids(since: earlier)
        return used * Self.weightOfNewItem + (countingLostIDs ? lost : 0)
    }

    /// Of the ids that were given out after an earlier version, how many are in use and how many are not.
    private func ids(since earlier: Outline) -> (used: Int, lost: Int) {
        let used = descendants(of: nil) { $0.id >= earlier.nextID }.count
        return (used, max(0, nextID - earlier.nextID - used))
    }
}

extension Item {
    fileprivate func numberOfFields(unlike other: Item) -> Int {
        guard self != other else { return 0 }
        // The day that it was closed changes with its status.
        return max(1, Field.all.count { $0.key != "closed" && !$0.agrees(self, other) })
    }
}
