/// The nodes that have no collapsed ancestor, in outline order. A row's depth is its `indentationLevel`.
///
/// Nothing is flattened: `count` is O(1), a row by index is O(path), and iterating, also over a slice, is O(1) a row.
public struct VisibleRows<Value: Identifiable>: RandomAccessCollection {
    @usableFromInline let tree: Tree<Value>
    /// The node whose descendants these are, and the depth of its children.
    @usableFromInline let root: Slot
    @usableFromInline let depth: Int
    public let startIndex: Int
    public let endIndex: Int

    @usableFromInline init(_ tree: Tree<Value>, below root: Slot, depth: Int, range: Range<Int>) {
        self.tree = tree
        self.root = root
        self.depth = depth
        startIndex = range.lowerBound
        endIndex = range.upperBound
    }

    @inlinable public subscript(index: Int) -> TreeNode<Value> {
        precondition(index >= startIndex && index < endIndex, "Row index out of range")
        let walk = tree.skeleton.walk(atRow: index, below: root, depth: depth)
        return TreeNode(tree.skeleton.nodes, tree.elements, slot: walk.slot, depth: walk.depth)
    }

    @inlinable public subscript(range: Range<Int>) -> VisibleRows {
        precondition(range.lowerBound >= startIndex && range.upperBound <= endIndex, "Row range out of range")
        return VisibleRows(tree, below: root, depth: depth, range: range)
    }

    @inlinable public func makeIterator() -> DepthFirstSequence<Value> {
        let walk = tree.skeleton.walk(atRow: startIndex, below: root, depth: depth)
        return DepthFirstSequence(tree, walk: walk, skipsFolded: true, limit: count)
    }

    /// Maps the rows in one pass. `Collection`'s own `map` would look each one up by index.
    @inlinable public func map<Result>(_ transform: (TreeNode<Value>) throws -> Result) rethrows -> [Result] {
        try makeIterator().map(transform)
    }

    /// The row of a node; nil if it is unknown, folded away or outside these rows. O(path).
    public func index(of id: Value.ID) -> Int? {
        tree.slots[id].flatMap { tree.skeleton.rowIndex(of: $0, below: root) }.flatMap {
            indices.contains($0) ? $0 : nil
        }
    }
}

extension Tree {
    /// The visible rows as they are now. O(1).
    @inlinable public var rows: VisibleRows<Element> {
        VisibleRows(self, below: Skeleton.top, depth: 0, range: 0..<skeleton.childRows(of: Skeleton.top))
    }

    /// The rows of a view that is zoomed into `parent`, counted from its first child; for nil, all the rows. O(depth).
    ///
    /// The folds of `parent` and of its ancestors make no difference. Depths are still those in the whole tree.
    public func rows(below parent: ID?) throws -> VisibleRows<Element> {
        let root = try parentSlot(parent)
        return VisibleRows(
            self, below: root, depth: skeleton.depthOfChildren(of: root), range: 0..<skeleton.childRows(of: root))
    }

    /// Takes a subtree out of the rows and of filters, or puts it back. A batch does not report it.
    package mutating func setHidden(_ isHidden: Bool, for id: ID) throws {
        let slot = try slot(id)
        let wasDeferring = skeleton.defersSums
        skeleton.defersSums = true
        skeleton[slot].isHidden = isHidden
        skeleton.markStale(from: slot)
        skeleton.defersSums = wasDeferring
    }
}
