extension Tree {
    /// Collapses or expands one node. A leaf remembers the setting for when it has children. O(path).
    @discardableResult
    public mutating func setCollapsed(_ isCollapsed: Bool, for id: ID) throws -> TreeChange<Element> {
        let slot = try slot(id)
        return toggle(slots: skeleton[slot].isCollapsed == isCollapsed ? [] : [slot])
    }

    /// Expands a collapsed node, or collapses an expanded one. O(path).
    @discardableResult
    public mutating func toggle(_ id: ID) throws -> TreeChange<Element> {
        toggle(slots: [try slot(id)])
    }

    /// Expands the ancestors of a node, so that it has a row. O(path).
    @discardableResult
    public mutating func reveal(_ id: ID) throws -> TreeChange<Element> {
        var folded: [Slot] = []
        var ancestor = skeleton[try slot(id)].parent
        while ancestor != Skeleton.top {
            if skeleton[ancestor].isCollapsed { folded.append(ancestor) }
            ancestor = skeleton[ancestor].parent
        }
        return toggle(slots: folded)
    }

    /// Expands every node. O(n).
    @inlinable @discardableResult
    public mutating func expandAll() -> TreeChange<Element> { expand(toLevel: .max) }

    /// Collapses every node that has children. O(n).
    @inlinable @discardableResult
    public mutating func collapseAll() -> TreeChange<Element> { expand(toLevel: 0) }

    /// Shows the nodes whose `indentationLevel` is at most `level`, and collapses every parent from there down. O(n).
    @inlinable @discardableResult
    public mutating func expand(toLevel level: Int) -> TreeChange<Element> {
        toggle(slots: skeleton.misfolded(below: Skeleton.top, level: level))
    }

    /// Expands to a level below one node, whose children count as level 0. O(subtree + path).
    @discardableResult
    public mutating func expand(toLevel level: Int, under parent: ID?) throws -> TreeChange<Element> {
        toggle(slots: skeleton.misfolded(below: try parentSlot(parent), level: level))
    }

    @inlinable mutating func toggle(slots toggled: [Slot]) -> TreeChange<Element> {
        recorder?.willToggle(toggled, in: skeleton)
        skeleton.toggle(toggled)
        return record(.toggled(toggled.compactMap(id(in:))))
    }
}

extension Skeleton {
    @usableFromInline func misfolded(below root: Slot, level: Int) -> [Slot] {
        var found: [Slot] = []
        var walk = Walk(below: root, in: self)
        while !walk.hasEnded {
            let node = self[walk.slot]
            let isWrong = walk.depth < level ? node.isCollapsed : !node.isCollapsed && node.first != Self.nothing
            if isWrong { found.append(walk.slot) }
            walk.advance(in: self)
        }
        return found
    }

    @usableFromInline mutating func toggle(_ slots: [Slot]) {
        let wasDeferring = defersSums
        defersSums = true
        for slot in slots {
            self[slot].isCollapsed.toggle()
            markStale(from: slot)
        }
        defersSums = wasDeferring
    }
}
