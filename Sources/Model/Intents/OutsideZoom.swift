import Outline

/// What an intent changed, moved or deleted where the person could not see it.
package struct OutsideZoom {
    /// The ids of the items that were changed or moved.
    package private(set) var changed: [Int] = []
    /// The top items of what was deleted.
    package private(set) var deleted: [Item] = []

    /// Finds what was out of sight of a view of `root`, and fails if nothing was.
    init?(_ edits: [Edit], root: Int, in outline: Outline) {
        guard !edits.isEmpty else { return nil }
        let inSight = Self.inSight(of: root, after: edits, in: outline)
        var nearestInSight = NearestAncestor { inSight.contains($0.id) }
        var seen: Set<Int> = []
        for edit in edits {
            if case .remove(let entries, let position) = edit {
                let isInSight = nearestInSight.from(position.parent, in: outline) != nil
                if !isInSight, let top = entries.first?.element { deleted.append(top.item) }
            } else if case .update(let old, let new) = edit,
                new.item.isMirror || new.item.carriedTo != old.item.carriedTo
            {
                // These only follow an item that was changed in sight.
                continue
            } else if let id = edit.itemIDs.first, outline[id] != nil, seen.insert(id).inserted {
                if nearestInSight.from(id, in: outline) == nil { changed.append(id) }
            }
        }
        if changed.isEmpty && deleted.isEmpty { return nil }
    }

    /// The items that were in sight with all below them: the root, what was made or moved out of it, and what its
    /// mirrors show.
    private static func inSight(of root: Int, after edits: [Edit], in outline: Outline) -> Set<Int> {
        var ids: Set<Int> = [root]
        var inZoom = NearestAncestor { $0.id == root }
        for edit in edits {
            if case .insert(let entries, _) = edit { ids.formUnion(entries.map(\.element.id)) }
            if case .move(let id, _, let from, _) = edit, inZoom.from(from.parent, in: outline) != nil {
                ids.insert(id)
            }
        }
        guard outline.hasMirrors else { return ids }
        return ids.union(outline.descendants(of: root, where: \.isMirror).map { outline.original(of: $0.id) })
    }
}
