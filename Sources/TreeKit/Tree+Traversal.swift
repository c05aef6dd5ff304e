extension Tree {
    /// The top-level nodes, in order.
    public var roots: some Sequence<TreeNode<Element>> {
        TreeNode.chain(from: node(in: skeleton[Skeleton.top].first, depth: 0)) { $0.nextSibling }
    }

    /// Every node, each before its children, whatever the folds.
    @inlinable public var depthFirst: DepthFirstSequence<Element> {
        DepthFirstSequence(self, walk: Walk(below: Skeleton.top, in: skeleton))
    }

    /// The descendants of a node, each before its children, whatever the folds.
    @inlinable public func depthFirst(below id: ID) throws -> DepthFirstSequence<Element> {
        let root = try slot(id)
        return DepthFirstSequence(self, walk: Walk(below: root, in: skeleton, depth: skeleton.depth(of: root) + 1))
    }

    /// Every node, level by level, whatever the folds.
    public var breadthFirst: some Sequence<TreeNode<Element>> {
        typealias Level = (remaining: ArraySlice<Slot>, below: [Slot], depth: Int)
        return sequence(state: Level([], skeleton.children(of: Skeleton.top), -1)) { level in
            if level.remaining.isEmpty { level = (level.below[...], [], level.depth + 1) }
            guard let slot = level.remaining.popFirst() else { return nil }
            level.below += skeleton.children(of: slot)
            return node(in: slot, depth: level.depth)
        }
    }

    /// The whole tree, flattened. ``init(entries:)`` builds it again. O(n).
    public var entries: [TreeEntry<Element>] {
        depthFirst.map { TreeEntry($0.element, depth: $0.indentationLevel, isCollapsed: $0.isCollapsed) }
    }

    /// A node and its descendants, flattened, with the node at depth 0. O(subtree).
    public func subtree(_ id: ID) throws -> [TreeEntry<Element>] {
        var entries: [TreeEntry<Element>] = []
        visitSubtree(try slot(id)) { entries.append($1) }
        return entries
    }

    func visitSubtree(_ root: Slot, _ visit: (Slot, TreeEntry<Element>) -> Void) {
        var walk = Walk(below: root, at: root, depth: 0)
        while !walk.hasEnded, let element = elements[Int(walk.slot)] {
            visit(walk.slot, TreeEntry(element, depth: walk.depth, isCollapsed: skeleton[walk.slot].isCollapsed))
            walk.advance(in: skeleton)
        }
    }

    /// The number by which a scan knows a node. See `ScanPoint.key`.
    @inlinable package func key(of id: ID) -> Int? { slots[id].map(Int.init) }

    @inlinable package subscript(key key: Int) -> Element? { elements[key] }

    /// Visits the descendants of `parent` in order, without building nodes; its children have depth 0.
    /// `visit` returns whether to go on into the element's children.
    @inlinable package func scan(below parent: ID?, _ visit: (Element, ScanPoint) throws -> Bool) rethrows {
        guard let root = parent == nil ? Skeleton.top : parent.flatMap({ slots[$0] }) else { return }
        var walk = Walk(below: root, in: skeleton)
        while !walk.hasEnded {
            let point = ScanPoint(skeleton[walk.slot], at: walk)
            walk.advance(in: skeleton, descending: try visit(elements[point.key].unsafelyUnwrapped, point))
        }
    }

    /// Visits the descendants of `parent`, handing each what `visit` returned for its parent, or `start` at depth 0.
    /// Returning nil skips the element's children.
    @inlinable package func scan<Inherited>(
        below parent: ID?, from start: Inherited, _ visit: (Element, ScanPoint, Inherited) throws -> Inherited?
    ) rethrows {
        var path = [start]
        try scan(below: parent) { element, point in
            path.removeLast(path.count - point.depth - 1)
            guard let handedDown = try visit(element, point, path[point.depth]) else { return false }
            if point.hasChildren { path.append(handedDown) }
            return true
        }
    }
}

/// Where a scan stands.
@usableFromInline package struct ScanPoint {
    /// A small number that is this node's alone while it is in the tree, for indexing caches.
    @usableFromInline package let key: Int
    @usableFromInline package let depth: Int
    @usableFromInline package let isCollapsed: Bool
    @usableFromInline package let hasChildren: Bool

    @inlinable init(_ node: Skeleton.Node, at walk: Walk) {
        key = Int(walk.slot)
        depth = walk.depth
        isCollapsed = node.isCollapsed
        hasChildren = node.first != Skeleton.nothing
    }
}

/// Nodes in outline order. Each step is O(1) on average, and no depth overflows the stack.
public struct DepthFirstSequence<Value: Identifiable>: Sequence, IteratorProtocol {
    @usableFromInline let skeleton: Skeleton
    @usableFromInline let elements: [Value?]
    @usableFromInline let skipsFolded: Bool
    @usableFromInline var walk: Walk
    @usableFromInline var remaining: Int

    @inlinable init(_ tree: Tree<Value>, walk: Walk, skipsFolded: Bool = false, limit: Int = .max) {
        skeleton = tree.skeleton
        elements = tree.elements
        self.skipsFolded = skipsFolded
        self.walk = walk
        remaining = limit
    }

    @inlinable public mutating func next() -> TreeNode<Value>? {
        guard !walk.hasEnded && remaining > 0 else { return nil }
        while skipsFolded && skeleton[walk.slot].isHidden { walk.advance(in: skeleton, descending: false) }
        let slot = walk.slot
        let depth = walk.depth
        remaining -= 1
        walk.advance(in: skeleton, descending: !(skipsFolded && skeleton[slot].isCollapsed))
        return TreeNode(skeleton.nodes, elements, slot: slot, depth: depth)
    }
}
