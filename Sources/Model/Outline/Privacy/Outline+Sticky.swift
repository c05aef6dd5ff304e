import TreeKit

/// What a change did to privacy, beyond what it was asked to.
package struct PrivacyChange {
    /// The ids of the items that have become public, with all below them that is not marked.
    package internal(set) var exposed: [Int] = []
    /// The ids of the items that were marked because they hold text that has become private elsewhere.
    package internal(set) var spread: [Int] = []

    package init() {}
}

// Private is sticky. A link or a parent that made an item private can be cut by any command, so each one ends by
// marking what would otherwise have become public.
extension Outline {
    /// Marks what the edits would have made public, apart from the items that a person has `released`, and marks the
    /// other holders of the text that they have made private.
    package mutating func keepSecrets(releasing released: Set<Int>) throws -> PrivacyChange {
        var change = PrivacyChange()
        let (lost, gained) = privacyShifts()
        guard !lost.isEmpty || !gained.isEmpty else { return change }
        let holders = otherHolders(ofTextIn: gained, past: OutlineBeforeEdits(of: self))
        try keepPrivate(lost.filter { !released.contains($0) })
        change.spread = try keepPrivate(holders)
        let secrecy = Secrecy()
        change.exposed = lost.filter { released.contains($0) && !secrecy.hides($0, in: self) }
        // Mirrors take the new marks from their originals.
        _ = try mendLinks()
        return change
    }

    /// What the edits have made public, for a change that must not be added to.
    package mutating func exposure() -> PrivacyChange {
        var change = PrivacyChange()
        change.exposed = inOutlineOrder(privacyShifts().lost.filter(canBeMarked), outermost: true)
        return change
    }

    /// Marks those of some items that would otherwise be public, and returns them.
    @discardableResult
    package mutating func keepPrivate(_ ids: [Int]) throws -> [Int] {
        let secrecy = Secrecy()
        let open = ids.filter { canBeMarked($0) && !secrecy.hides($0, in: self) }
        let outermost = inOutlineOrder(open, outermost: true)
        for id in outermost { try update(id) { $0.isPrivate = true } }
        return outermost
    }

    /// Marks the copies that would be public, though what they were made from is not.
    mutating func keepPrivate(copies: [(source: Int, copy: Int)]) throws {
        let secrecy = Secrecy()
        try keepPrivate(copies.filter { secrecy.hides($0.source, in: self) }.map(\.copy))
    }

    /// A branch of this outline with all that is private marked or below a mark, so that it stays private anywhere.
    package func sealed(_ branch: Branch) -> Branch {
        guard mayHavePrivateItems else { return branch }
        var sealed = branch
        let secrecy = Secrecy()
        var markedDepth = Int.max
        for (index, entry) in branch.enumerated() where entry.depth <= markedDepth {
            let isPrivate = secrecy.hides(entry.element.id, in: self)
            markedDepth = isPrivate ? entry.depth : .max
            if isPrivate { sealed[index].element.isPrivate = true }
        }
        return sealed
    }

    /// Whether an item is there, and is no mirror. A mirror has no mark of its own.
    private func canBeMarked(_ id: Int) -> Bool { contains(id) { !$0.isMirror } }

    /// The items at which the edits have ended privacy, and those at which they have begun it.
    private mutating func privacyShifts() -> (lost: [Int], gained: [Int]) {
        guard edits.contains(where: { $0.mayShiftPrivacy(whileAnyIsPrivate: mayHavePrivateItems) }) else {
            return ([], [])
        }
        indexLinks()
        let past = OutlineBeforeEdits(of: self)
        let before = Secrecy()
        let now = Secrecy()
        let orphans = past.deleted.keys.flatMap(referrers).map(\.id)
        let shifted = past.touched.union(orphans).sorted().filter {
            self[$0] != nil && past[$0] != nil && before.hides($0, in: past) != now.hides($0, in: self)
        }
        return (shifted.filter { !now.hides($0, in: self) }, shifted.filter { now.hides($0, in: self) })
    }
}

extension Edit {
    /// Whether the edit could change what is private. This quick test spares most commands the work of comparing.
    fileprivate func mayShiftPrivacy(whileAnyIsPrivate isAnyPrivate: Bool) -> Bool {
        switch self {
        case .insert, .setKey: false
        case .remove(let entries, _): isAnyPrivate || entries.contains { $0.element.item.isPrivate }
        case .move(_, _, let from, let to): isAnyPrivate && from.parent != to.parent
        case .update(let old, let new): (isAnyPrivate || old.item.isPrivate) && !old.item.hasPrivacy(of: new.item)
        }
    }
}
