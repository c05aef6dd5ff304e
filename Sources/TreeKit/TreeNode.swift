/// A read-only view of one node, as it was when taken from its tree. Members are O(1) unless they say otherwise.
public struct TreeNode<Element: Identifiable>: Identifiable {
    @usableFromInline let nodes: [Skeleton.Node]
    @usableFromInline let elements: [Element?]
    @usableFromInline let slot: Slot
    @usableFromInline let knownDepth: Int?

    @inlinable init(_ nodes: [Skeleton.Node], _ elements: [Element?], slot: Slot, depth: Int?) {
        self.nodes = nodes
        self.elements = elements
        self.slot = slot
        self.knownDepth = depth
    }

    @inlinable var links: Skeleton.Node { nodes[Int(slot)] }

    @inlinable func relative(_ slot: Slot, levelsDown: Int) -> TreeNode? {
        slot > Skeleton.top ? TreeNode(nodes, elements, slot: slot, depth: knownDepth.map { $0 + levelsDown }) : nil
    }

    /// The value that the node holds.
    @inlinable public var element: Element { elements[Int(slot)].unsafelyUnwrapped }
    /// The element's id.
    @inlinable public var id: Element.ID { element.id }
    /// Whether the node is at the top level.
    @inlinable public var isRoot: Bool { links.parent == Skeleton.top }
    /// Whether the node has a parent.
    @inlinable public var isChild: Bool { !isRoot }
    /// Whether the node has children, shown or not.
    @inlinable public var hasChildren: Bool { links.first != Skeleton.nothing }
    /// Whether no sibling comes before it. Top-level nodes are siblings of each other.
    @inlinable public var isFirstChild: Bool { links.previous == Skeleton.nothing }
    /// Whether no sibling comes after it.
    @inlinable public var isLastChild: Bool { links.next == Skeleton.nothing }
    /// Whether its children are folded away.
    @inlinable public var isCollapsed: Bool { links.isCollapsed }
    /// The node above, or nil at the top level.
    @inlinable public var parent: TreeNode? { relative(links.parent, levelsDown: -1) }
    /// The sibling after, or nil for a last child.
    @inlinable public var nextSibling: TreeNode? { relative(links.next, levelsDown: 0) }
    /// The sibling before, or nil for a first child.
    @inlinable public var previousSibling: TreeNode? { relative(links.previous, levelsDown: 0) }
    /// The first child, or nil for a leaf.
    @inlinable public var firstChild: TreeNode? { relative(links.first, levelsDown: 1) }
    /// The last child, or nil for a leaf.
    @inlinable public var lastChild: TreeNode? { relative(links.last, levelsDown: 1) }
    /// The number of direct children.
    public var numberOfChildren: Int { Int(nodes[Int(links.down)].siblings) }
    /// The number of nodes below it, at any depth.
    public var numberOfDescendants: Int { Int(nodes[Int(links.down)].size) }

    /// The node's depth, from 0 at the top level. O(1) for a node from the rows or a traversal, otherwise O(depth).
    @inlinable public var indentationLevel: Int { knownDepth ?? ancestors.reduce(0) { level, _ in level + 1 } }

    /// The children, in order.
    @inlinable public var children: some Sequence<TreeNode> { Self.chain(from: firstChild) { $0.nextSibling } }

    /// The parent, its parent, and so on up to a root.
    @inlinable public var ancestors: some Sequence<TreeNode> { Self.chain(from: parent) { $0.parent } }

    @inlinable static func chain(
        from start: TreeNode?, by step: @escaping (TreeNode) -> TreeNode?
    ) -> UnfoldSequence<TreeNode, TreeNode?> {
        sequence(state: start) { upcoming in
            defer { upcoming = upcoming.flatMap(step) }
            return upcoming
        }
    }
}

extension TreeNode: Sendable where Element: Sendable {}
