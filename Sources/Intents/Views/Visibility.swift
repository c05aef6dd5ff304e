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

    /// The first or the last visible child of a row, or with nil of the top level.
    package func child(of parent: Path?, in outline: Outline, first isFirst: Bool = true) -> Path? {
        let id = parent.map { outline.original(of: $0.id) }
        let index = isFirst ? 0 : outline.end(of: id).index - 1
        guard let entry = outline.tree.child(at: index, of: id)?.element else { return nil }
        let end = Path(entry, below: parent)
        return includes(end) ? end : siblings(of: end, in: outline, forward: isFirst, limit: 1).first
    }
}
