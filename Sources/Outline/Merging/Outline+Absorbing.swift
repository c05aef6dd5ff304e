import TreeKit

extension Outline {
    /// Becomes `target` through edits, so that the change can be undone. Items are matched by uid.
    /// Returns how many items were added, and how many changed.
    package mutating func absorb(_ target: Outline) throws -> (added: Int, changed: Int) {
        var added = 0
        var changed = 0
        var path = [Position(parent: nil, index: 0)]
        try target.tree.scan(below: nil) { entry, point in
            path.removeLast(path.count - point.depth - 1)
            let position = path[point.depth]
            var item = entry.item
            if let id = id(ofUID: item.uid) {
                item.id = id
                let wasUpdated = try update(id) { $0 = item }
                if try move(id, to: position) || wasUpdated { changed += 1 }
            } else {
                try apply(
                    .insert([TreeEntry(entry, isCollapsed: point.isCollapsed)], at: anchored(position, moving: nil)))
                added += 1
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
