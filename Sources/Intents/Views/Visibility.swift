import Outline

/// Which of an item's siblings can be seen: not what is archived, and in a search only what it lists. Folds above the
/// item make no difference, since it can be named wherever it is.
struct Visibility {
    private let found: Projection?

    init(in state: inout EditorState) throws {
        found = state.filter == nil && state.omissions.isEmpty ? nil : try state.projection()
    }

    /// With no search in force.
    init() { found = nil }

    func includes(_ entry: Entry) -> Bool { found.map { $0.index(of: entry.id) != nil } ?? !entry.item.isArchived }

    /// The nearest visible siblings on one side, nearest first.
    func siblings(of id: Int, in outline: Outline, forward: Bool, limit: Int, skipping: Set<Int> = []) -> [Int] {
        var siblings: [Int] = []
        var node = outline.tree.node(id)
        while siblings.count < limit, let next = forward ? node?.nextSibling : node?.previousSibling {
            if includes(next.element) && !skipping.contains(next.id) { siblings.append(next.id) }
            node = next
        }
        return siblings
    }
}
