import TreeKit

extension Outline {
    /// Becomes `target` through edits, so that the change can be undone. Items are matched by uid.
    /// Returns how many items were added, and how many changed.
    package mutating func absorb(_ target: Outline) throws -> (added: Int, changed: Int) {
        let known = Set(descendants(of: nil).map(\.uid))
        // An edit cannot change an id, so an item that is to have another is taken out and put in again.
        let clashing = descendants(of: nil) {
            target.id(ofUID: $0.uid) ?? $0.id != $0.id || target[$0.id]?.uid ?? $0.uid != $0.uid
        }
        for id in inOutlineOrder(clashing.map(\.id), outermost: true) { try delete(id) }
        var added = 0
        var changed = 0
        var path = [Position(parent: nil, index: 0)]
        try target.tree.scan(below: nil) { entry, point in
            path.removeLast(path.count - point.depth - 1)
            let position = path[point.depth]
            let item = entry.item
            if let id = id(ofUID: item.uid) {
                let wasUpdated = try update(id) { $0 = item }
                if try move(id, to: position) || wasUpdated { changed += 1 }
            } else {
                try apply(
                    .insert([TreeEntry(entry, isCollapsed: point.isCollapsed)], at: anchored(position, moving: nil)))
                if known.contains(item.uid) { changed += 1 } else { added += 1 }
            }
            path[point.depth].index += 1
            path.append(Position(parent: item.id, index: 0))
            return true
        }
        if tree.count > target.tree.count {
            let surplus = descendants(of: nil) { target.id(ofUID: $0.uid) == nil }.map(\.id)
            for id in inOutlineOrder(surplus, outermost: true) { changed += try delete(id) }
        }
        for key in Set(unknown.keys).union(target.unknown.keys).sorted() where unknown[key] != target.unknown[key] {
            try apply(.setKey(key, old: unknown[key], new: target.unknown[key]))
        }
        raiseNextID(to: target.nextID)
        return (added, changed)
    }
}
