import TreeKit

extension Outline {
    package func parent(of id: Int) -> Int? { tree.node(id)?.parent?.id }

    /// The item that one is directly inside.
    package func parentItem(of id: Int) -> Item? { parent(of: id).flatMap { self[$0] } }

    package func isCollapsed(_ id: Int) -> Bool { tree.node(id)?.isCollapsed ?? false }

    package func children(of parent: Int?) -> [Item] {
        var children: [Item] = []
        tree.scan(below: parent) { entry, _ in
            children.append(entry.item)
            return false
        }
        return children
    }

    /// The items above one, from the top down.
    package func ancestors(of id: Int) -> [Item] { tree.node(id)?.ancestors.map(\.element.item).reversed() ?? [] }

    /// The ids of some items and of all the items above them, each once.
    package func withAncestors(_ ids: [Int]) -> [Int] {
        var seen: Set<Int> = []
        var found: [Int] = []
        for start in ids {
            var next: Int? = start
            while let id = next, seen.insert(id).inserted {
                found.append(id)
                next = parent(of: id)
            }
        }
        return found
    }

    package func descendants(of parent: Int?, where isWanted: (Item) -> Bool = { _ in true }) -> [Item] {
        descendants(of: parent, skipping: { _ in false }, where: isWanted)
    }

    /// The wanted items below one, in order. An item that is skipped is left out with all below it.
    package func descendants(of parent: Int?, skipping isSkipped: (Item) -> Bool, where isWanted: (Item) -> Bool)
        -> [Item]
    {
        var found: [Item] = []
        tree.scan(below: parent) { entry, _ in
            guard !isSkipped(entry.item) else { return false }
            if isWanted(entry.item) { found.append(entry.item) }
            return true
        }
        return found
    }

    /// A subtree, or with nil the whole outline.
    package func branch(_ id: Int?) throws -> Branch {
        try (id.map(tree.subtree) ?? tree.entries).map {
            TreeEntry($0.element.item, depth: $0.depth, isCollapsed: $0.isCollapsed)
        }
    }

    /// Some items, with all that is above them.
    package func branch(leadingTo ids: [Int]) throws -> Branch {
        try tree.filter(below: nil, state: FilterState(), keys: ids.compactMap(tree.key(of:)), listsHidden: true)
            .map { TreeEntry($0.node.element.item, depth: $0.node.indentationLevel) }
    }

    package func position(of id: Int) throws -> Position {
        guard let position = tree.position(of: id) else { throw SprigError("there is no item \(id)") }
        return position
    }

    package func position(after id: Int) throws -> Position {
        let position = try position(of: id)
        return Position(parent: position.parent, index: position.index + 1)
    }

    package func end(of parent: Int?) -> Position { Position(parent: parent, index: tree.numberOfChildren(of: parent)) }

    /// The ids in outline order, each once. With `outermost`, those inside another of them are left out.
    package func inOutlineOrder(_ ids: [Int], outermost: Bool = false) -> [Int] {
        guard ids.count > 1 else { return ids }
        let wanted = Set(ids)
        // Comparing a few paths is quicker than walking a large outline, which matters in a long script.
        if ids.count <= 16 {
            return wanted.filter { !outermost || !ancestors(of: $0).contains { wanted.contains($0.id) } }
                .compactMap { id in tree.indexPath(of: id).map { (id: id, path: $0) } }
                .sorted { $0.path.lexicographicallyPrecedes($1.path) }.map(\.id)
        }
        var ordered: [Int] = []
        tree.scan(below: nil) { entry, _ in
            guard wanted.contains(entry.id) else { return true }
            ordered.append(entry.id)
            return !outermost
        }
        return ordered
    }
}
