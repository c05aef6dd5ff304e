/// The nodes that have no collapsed ancestor, in outline order. A row's depth is its `indentationLevel`.
///
/// Nothing is flattened: `count` is O(1), a row by index is O(path), and iterating, also over a slice, is O(1) a row.
public struct VisibleRows<Value: Identifiable>: RandomAccessCollection {
    @usableFromInline let tree: Tree<Value>
    public let startIndex: Int
    public let endIndex: Int

    @usableFromInline init(_ tree: Tree<Value>, range: Range<Int>) {
        self.tree = tree
        startIndex = range.lowerBound
        endIndex = range.upperBound
    }

    @inlinable public subscript(index: Int) -> TreeNode<Value> {
        precondition(index >= startIndex && index < endIndex, "Row index out of range")
        let walk = tree.skeleton.walk(atRow: index)
        return TreeNode(tree.skeleton.nodes, tree.elements, slot: walk.slot, depth: walk.depth)
    }

    @inlinable public subscript(range: Range<Int>) -> VisibleRows {
        precondition(range.lowerBound >= startIndex && range.upperBound <= endIndex, "Row range out of range")
        return VisibleRows(tree, range: range)
    }

    @inlinable public func makeIterator() -> DepthFirstSequence<Value> {
        DepthFirstSequence(tree, walk: tree.skeleton.walk(atRow: startIndex), skipsFolded: true, limit: count)
    }

    /// One pass over the rows. `Collection`'s own `map` would look each one up by index.
    @inlinable public func map<Result>(_ transform: (TreeNode<Value>) throws -> Result) rethrows -> [Result] {
        try makeIterator().map(transform)
    }

    /// The row of a node; nil if it is unknown, folded away or outside this slice. O(path).
    public func index(of id: Value.ID) -> Int? {
        tree.slots[id].flatMap(tree.skeleton.rowIndex).flatMap { indices.contains($0) ? $0 : nil }
    }
}

extension Tree {
    /// The visible rows as they are now. O(1).
    @inlinable public var rows: VisibleRows<Element> {
        VisibleRows(self, range: 0..<skeleton.childRows(of: Skeleton.top))
    }
}
