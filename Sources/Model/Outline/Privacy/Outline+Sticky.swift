import TreeKit

/// What a change did to privacy, beyond what it was asked to.
package struct PrivacyChange {
    /// The ids of the items that have become public, with all below them that is not marked.
    package internal(set) var exposed: [Int] = []
    /// The ids of the items that were marked because they hold text that has become private elsewhere.
    package internal(set) var spread: [Int] = []
    /// The ids of the items that were public, and have been marked or moved to a private place.
    package internal(set) var hidden: [Int] = []
    /// The ids of those of them that have been sent to the team already. Only a front end can know that.
    package var alreadySent: [Int] = []

    package init() {}
}

// Private is sticky. A link or a parent that made an item private can be cut by any command, so each one ends by
// marking what would otherwise have become public.
extension Outline {
    /// Marks what the edits would have made public, apart from the items that a person has `released`, and marks the
    /// other holders of the text that they have made private.
    package mutating func keepSecrets(releasing released: Set<Int>) throws -> PrivacyChange {
        var change = PrivacyChange()
        if edits.contains(where: { $0.mayShiftPrivacy(whileAnyIsPrivate: mayHavePrivateItems) }) {
            try withdrawDeletedActions()
        }
        let (lost, gained) = privacyShifts()
        guard !lost.isEmpty || !gained.isEmpty else { return change }
        let holders = HolderSearch(in: self, past: OutlineBeforeEdits(of: self))
            .holders(ofWordsIn: gained.compactMap { self[$0] }, moved: released)
        change.hidden = gained.filter(canBeMarked)
        try keepPrivate(lost.filter { !released.contains($0) })
        change.spread = try keepPrivate(holders.ids)
        try withdraw(holders.actions)
        let secrecy = Secrecy()
        change.exposed = lost.filter { released.contains($0) && !secrecy.hides($0, in: self) }
        // Mirrors take the new marks from their originals.
        _ = try mendLinks()
        return change
    }

    /// Hides what else holds the words of some items, which are about to leave for a private place elsewhere.
    package mutating func hideOtherHolders(ofWordsIn items: [Item]) throws {
        indexLinks()
        let leaving = Set(items.map(\.id))
        let holders = HolderSearch(in: self, past: self).holders(ofWordsIn: items, moved: leaving)
        try keepPrivate(holders.ids.filter { !leaving.contains($0) })
        for (id, uid) in holders.actions { try update(id) { $0.agreed?.withdraw([uid]) } }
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
        var marked: [Int] = []
        // What has a link to another item may become private through that one, and then needs no mark.
        for hasLinks in [false, true] {
            let secrecy = Secrecy()
            let open = ids.filter { id in
                contains(id) { !$0.isMirror && $0.privacyLinks.isEmpty != hasLinks } && !secrecy.hides(id, in: self)
            }
            let outermost = inOutlineOrder(open, outermost: true)
            for id in outermost { try update(id) { $0.isPrivate = true } }
            marked += outermost
        }
        return marked
    }

    /// Marks in an older outline what is private in its later `versions`, which come newest first. For each item, the
    /// newest version that has it decides. Returns the ids of those that it marked.
    package mutating func keepPrivate(asIn versions: some Sequence<Outline>) throws -> [Int] {
        indexLinks()
        var decided: Set<String> = []
        var hidden = HolderSearch.Holders()
        for version in versions {
            let secrecy = Secrecy()
            let items = version.descendants(of: nil) { !decided.contains($0.uid) }
            let roots = items.filter { secrecy.hides($0.id, in: version) }
            let holders = HolderSearch(in: self, past: self, markedIn: version).holders(ofWordsIn: roots)
            hidden.ids += roots.compactMap { id(ofUID: $0.uid) } + holders.ids
            hidden.actions += holders.actions
            decided.formUnion(items.map(\.uid))
        }
        let marked = try keepPrivate(hidden.ids)
        try withdraw(hidden.actions)
        _ = try mendAllMirrors()
        _ = takeEdits()
        return marked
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
        // A stored action whose task is not in the branch would have nothing to keep it private.
        let inside = Set(sealed.lazy.filter { _ in !self.counts.sealed.isEmpty }.map(\.element.id))
        for index in sealed.indices where sealed[index].element.agreed != nil {
            let hidden = hiddenLines(of: sealed[index].element, secrecy).filter { !inside.contains($0.holder) }
            sealed[index].element.agreed?.withdraw(Set(hidden.map(\.line.item.uid)))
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
        // A task that stays private, but for another reason, may no longer hide its records.
        let staying = past.touched.filter { past[$0] != nil && before.hides($0, in: past) && now.hides($0, in: self) }
        let below = inOutlineOrder(Array(staying), outermost: true).flatMap {
            [self[$0]].compactMap { $0 } + descendants(of: $0)
        }
        let orphans = (past.deleted.keys + below.map(\.uid)).flatMap(referrers).map(\.id)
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
