import Outline
import TreeKit

/// An item as one view shows it.
package struct Row: Identifiable, Sendable {
    /// What tells this row from any other.
    package var path: Path
    /// The id of the item that it is drawn below.
    package var parent: Int?
    /// How deep it is, where 0 is the top of the outline.
    package var depth: Int
    /// The saved fold.
    package let isCollapsed: Bool
    /// Whether this view leaves out its children.
    package var hidesChildren: Bool
    /// Whether someone folded it, as opposed to the view having no room or no use for its children.
    package var isFolded: Bool
    /// How many of its records a search found too, and left out.
    package var recordCount: Int = 0
    /// Whether it matches the search, or nil outside one.
    package var isMatch: Bool?
    /// What is below it. This is empty until `tallied(_:)` fills it in.
    package var tally = Tally()

    package init(_ entry: Entry, parent: Int?, depth: Int, isCollapsed: Bool) {
        path = Path(entry)
        self.parent = parent
        self.depth = depth
        self.isCollapsed = isCollapsed
        hidesChildren = isCollapsed
        isFolded = isCollapsed
    }

    init(_ node: TreeNode<Entry>, depth: Int? = nil) {
        self.init(
            node.element, parent: node.parent?.id, depth: depth ?? node.indentationLevel, isCollapsed: node.isCollapsed)
    }

    package var entry: Entry { path.entry }
    package var id: Int { path.id }
    package var isSearchHit: Bool { isMatch ?? false }

    func tallied(_ tally: Tally?) -> Row {
        var row = self
        row.tally = tally ?? Tally()
        return row
    }

    package func hidingChildren(_ hides: Bool) -> Row {
        var row = self
        row.hidesChildren = hides
        return row
    }
}

// Rows for items that are named, wherever they are. `Projection` decides which rows a view has.
extension Outline {
    package func row(_ id: Int, depth: Int? = nil) throws -> Row {
        guard let node = tree.node(id) else { throw SprigError("there is no item \(id)") }
        return Row(node, depth: depth)
    }

    /// The rows of some items. Depths are remembered, so many deep items cost one walk up instead of one each.
    package func rows(for ids: [Int]) throws -> [Row] {
        var depths: [Int: Int] = [:]
        return try ids.map { id in
            let unknown = Array(sequence(first: id, next: parent).prefix { depths[$0] == nil })
            let base = unknown.last.flatMap(parent).flatMap { depths[$0] } ?? -1
            for (offset, id) in unknown.reversed().enumerated() { depths[id] = base + 1 + offset }
            return try row(id, depth: depths[id])
        }
    }

    /// The items that edits made, changed or deleted, each once.
    package func rows(changedBy edits: [Edit]) throws -> [Row] {
        var seen: Set<Int> = []
        let present = try rows(for: edits.flatMap(\.itemIDs).filter { tree.contains($0) && seen.insert($0).inserted })
        var deleted: [Row] = []
        var depths: [Int: Int] = [:]
        // Latest first, so that a deleted parent's depth is known before its children's.
        for case .remove(let entries, let anchored) in edits.reversed() {
            let baseDepth = try anchored.parent.map { try (depths[$0] ?? row($0).depth) + 1 } ?? 0
            var path: [Int] = []
            var rows: [Row] = []
            for entry in entries {
                path.removeLast(path.count - entry.depth)
                let depth = baseDepth + entry.depth
                rows.append(
                    Row(
                        entry.element, parent: path.last ?? anchored.parent, depth: depth,
                        isCollapsed: entry.isCollapsed))
                depths[entry.element.id] = depth
                path.append(entry.element.id)
            }
            deleted += rows.filter { seen.insert($0.id).inserted }.reversed()
        }
        return present + deleted.reversed()
    }

    /// The rows with progress and hidden counts filled in. They must be in outline order, apart from what mirrors show.
    package func tallied(_ rows: [Row]) -> [Row] {
        let known = tallies(for: rows.map(\.id))
        return rows.map { $0.tallied(known[original(of: $0.id)]) }
    }

    /// The tallies of those items that have children, by the id of the original. An archived item counts once it is
    /// listed.
    package func tallies(for ids: [Int], areInOrder: Bool = true) -> [Int: Tally] {
        var parents = originals(of: ids).filter { id in
            tree.numberOfChildren(of: id) > 0 || contains(id, where: \.isArchived)
        }
        if hasMirrors || !areInOrder { parents = inOutlineOrder(parents) }
        return Dictionary(zip(parents, tallies(of: parents))) { first, _ in first }
    }
}
