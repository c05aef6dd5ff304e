/// A row of a sectioned list, in which each root heads a section and its visible descendants are the rows.
public struct SectionPath: Hashable, Sendable {
    public var section: Int
    /// The node's row, or nil for the root itself.
    public var row: Int?

    public init(section: Int, row: Int?) {
        self.section = section
        self.row = row
    }
}

// An address that leads nowhere gives nil.
extension Tree {
    /// The number of children of `parent`, or of roots for nil; 0 for an unknown id. O(1).
    @inlinable public func numberOfChildren(of parent: ID?) -> Int {
        guard let slot = try? parentSlot(parent) else { return 0 }
        return skeleton.childCount(of: slot)
    }

    /// The child at `index` of `parent` (nil for the top level). O(log(siblings)).
    @inlinable public func child(at index: Int, of parent: ID?) -> TreeNode<Element>? {
        (try? parentSlot(parent)).flatMap { node(in: skeleton.child(of: $0, at: index)) }
    }

    /// A node's parent, and its index among that parent's children. O(log(siblings)).
    @inlinable public func position(of id: ID) -> TreePosition<ID>? {
        guard let slot = slots[id] else { return nil }
        return position(in: slot)
    }

    /// Whether `id` is `root` or lies anywhere below it. O(depth).
    public func subtree(_ root: ID, contains id: ID) -> Bool {
        guard let root = slots[root], let slot = slots[id] else { return false }
        return skeleton.subtree(root, contains: slot)
    }

    /// The node reached by taking one child index a level, from the top. O(path).
    public func node(at indexPath: some Sequence<Int>) -> TreeNode<Element>? {
        node(in: indexPath.reduce(Skeleton.top) { skeleton.child(of: $0, at: $1) })
    }

    /// The child indexes that lead from the top to a node. O(path).
    public func indexPath(of id: ID) -> [Int]? {
        slots[id].map { slot in
            sequence(first: slot) { skeleton[$0].parent }.prefix { $0 != Skeleton.top }
                .map(skeleton.siblingIndex).reversed()
        }
    }

    /// The number of sections, which is one for each root. O(1).
    public var numberOfSections: Int { skeleton.childCount(of: Skeleton.top) }

    /// The visible descendants of the section's root; 0 for a section that does not exist. O(log(roots)).
    public func numberOfRows(inSection section: Int) -> Int {
        skeleton.rowSpan(of: skeleton.child(of: Skeleton.top, at: section)) - 1
    }

    /// The root of a section, or one of its rows. O(path).
    public func node(at path: SectionPath) -> TreeNode<Element>? {
        let root = skeleton.child(of: Skeleton.top, at: path.section)
        guard let row = path.row else { return node(in: root, depth: 0) }
        guard (0..<numberOfRows(inSection: path.section)).contains(row) else { return nil }
        return skeleton.rowIndex(of: root).map { rows[$0 + 1 + row] }
    }

    /// The section and row of a visible node. O(path).
    public func sectionPath(of id: ID) -> SectionPath? {
        guard let row = rows.index(of: id), let section = indexPath(of: id)?.first,
            let header = skeleton.rowIndex(of: skeleton.child(of: Skeleton.top, at: section))
        else { return nil }
        return SectionPath(section: section, row: row == header ? nil : row - header - 1)
    }

    @inlinable func position(in slot: Slot) -> TreePosition<ID> {
        TreePosition(parent: id(in: skeleton[slot].parent), index: skeleton.siblingIndex(of: slot))
    }
}
