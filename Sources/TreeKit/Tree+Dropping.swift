// Gap `n` lies just above row `n`; gap `rows.count` lies below the last row.
extension Tree {
    /// The depths at which something can be dropped into a gap. O(path).
    ///
    /// Name the node being dragged, if it is in this tree: its rows then count as lifted out, so no depth leads into
    /// its own subtree, and the gaps in and around it are all one gap.
    public func dropDepths(atGap gap: Int, moving id: ID? = nil) throws -> ClosedRange<Int> {
        try neighbours(ofGap: gap, lifting: try id.map(slot)).depths
    }

    /// Where a drop into a gap at `depth` lands: pass it to ``move(_:to:)`` or ``insert(contentsOf:at:)``. O(path).
    ///
    /// A drop just inside a collapsed row goes after its hidden children.
    public func dropTarget(atGap gap: Int, depth: Int, moving id: ID? = nil) throws -> TreePosition<ID> {
        let lifted = try id.map(slot)
        let (above, depths) = try neighbours(ofGap: gap, lifting: lifted)
        guard depths.contains(depth) else { throw TreeError.invalidDepth(depth) }
        guard let above else { return TreePosition(parent: nil, index: 0) }
        if depth > above.depth {
            let index = skeleton[above.slot].isCollapsed ? otherChildren(of: above.slot, than: lifted) : 0
            return TreePosition(parent: self.id(in: above.slot), index: index)
        }
        let sibling = (depth..<above.depth).reduce(above.slot) { slot, _ in skeleton[slot].parent }
        return position(beside: sibling, after: true, moving: lifted)
    }

    private func neighbours(ofGap gap: Int, lifting lifted: Slot?) throws -> (above: Walk?, depths: ClosedRange<Int>) {
        guard (0...rows.count).contains(gap) else { throw TreeError.invalidIndex(gap) }
        var span = gap...gap
        if let lifted, let start = skeleton.rowIndex(of: lifted) {
            let own = start...start + skeleton.rowSpan(of: lifted)
            if own.contains(gap) { span = own }
        }
        let above = span.lowerBound > 0 ? skeleton.walk(atRow: span.lowerBound - 1) : nil
        let shallowest = span.upperBound < rows.count ? skeleton.walk(atRow: span.upperBound).depth : 0
        return (above, shallowest...(above.map { $0.depth + 1 } ?? 0))
    }
}
