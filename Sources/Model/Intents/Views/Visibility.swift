import Outline

/// Which of an item's siblings can be seen: not what is archived, and in a search only what it lists. Folds above the
/// item make no difference, since it can be named wherever it is.
package struct Visibility {
    private let found: Projection?

    init(in state: inout EditorState) throws {
        found = state.filter == nil && state.omissions.isEmpty ? nil : try state.projection()
    }

    /// Sees all that is not archived, as when no search is in force.
    package init() { found = nil }

    private func includes(_ path: Path) -> Bool {
        found.map { $0.index(of: path) != nil } ?? !path.entry.item.isArchived
    }

    /// The nearest visible siblings on one side, nearest first.
    package func siblings(of path: Path, in outline: Outline, forward: Bool, limit: Int, skipping: Set<Int> = [])
        -> [Path]
    {
        var siblings: [Path] = []
        var node = outline.tree.node(path.id)
        while siblings.count < limit, let next = forward ? node?.nextSibling : node?.previousSibling {
            let sibling = path.beside(next.element)
            if includes(sibling) && !skipping.contains(next.id) { siblings.append(sibling) }
            node = next
        }
        return siblings
    }

    /// How many items below a row that is listed are not, in a view that leaves some out.
    func numberOfOmitted(below path: Path, in outline: Outline) -> Int {
        guard found != nil && includes(path) else { return 0 }
        var count = 0
        outline.tree.scan(below: path.id) { entry, _ in
            if !includes(path.beside(entry)) { count += 1 }
            return true
        }
        return count
    }

    /// The row that is drawn just above one: the last that shows below the sibling before it, or else its parent.
    func row(above path: Path, in outline: Outline) -> Path? {
        if let found, let index = found.index(of: path) { return index > 0 ? found.row(at: index - 1)?.path : nil }
        guard var above = siblings(of: path, in: outline, forward: false, limit: 1).first else {
            return path.parent(in: outline)
        }
        // A mirror inside a mirror is one row.
        while !outline.isCollapsed(above.id), above.isDirect || !above.entry.item.isMirror,
            let last = child(of: above, in: outline, first: false)
        {
            above = last
        }
        return above
    }

    /// The nearest row on one side that is as deep as this one's parent, is below the view's top, and takes children.
    func neighbourOfParent(of path: Path, in outline: Outline, forward: Bool, isTop: (Path) -> Bool) -> Path? {
        guard var row = path.parent(in: outline), !isTop(row) else { return nil }
        // It walks the rows on that side in order, but never further down than where it began.
        var height = 0
        while true {
            if let next = siblings(of: row, in: outline, forward: forward, limit: 1).first {
                row = next
                while height > 0, !row.entry.item.isMirror, let child = child(of: row, in: outline, first: forward) {
                    row = child
                    height -= 1
                }
                if height == 0 && !row.entry.item.isStandIn { return row }
            } else {
                guard let parent = row.parent(in: outline), !isTop(parent) else { return nil }
                row = parent
                height += 1
            }
        }
    }

    /// The first or the last visible child of a row, or with nil of the top level.
    package func child(of parent: Path?, in outline: Outline, first isFirst: Bool = true) -> Path? {
        let id = parent.map { outline.original(of: $0.id) }
        let index = isFirst ? 0 : outline.end(of: id).index - 1
        guard let entry = outline.tree.child(at: index, of: id)?.element else { return nil }
        let end = Path(entry, below: parent)
        return includes(end) ? end : siblings(of: end, in: outline, forward: isFirst, limit: 1).first
    }
}
