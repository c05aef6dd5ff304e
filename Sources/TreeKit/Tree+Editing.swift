// Every edit checks its arguments first, so one that throws has changed nothing.
extension Tree {
    /// Adds a node under `parent` (nil for the top level), last or at `index`. O(path).
    @inlinable @discardableResult
    public mutating func addChild(_ element: Element, to parent: ID?, at index: Int? = nil) throws
        -> TreeChange<Element>
    {
        let parentSlot = try parentSlot(parent)
        let position = TreePosition(parent: parent, index: index ?? skeleton.childCount(of: parentSlot))
        let next = try index.map { try child(of: parentSlot, displacedAt: $0) } ?? Skeleton.nothing
        let slot = try store(element, isCollapsed: false)
        skeleton.attach(slot, to: parentSlot, before: next)
        recorder?.didAttach(slot, in: skeleton)
        return record(.inserted(count: 1, at: position))
    }

    /// Inserts a node just before a sibling. O(path).
    @discardableResult
    public mutating func insert(_ element: Element, before sibling: ID) throws -> TreeChange<Element> {
        let position = position(in: try slot(sibling))
        return try addChild(element, to: position.parent, at: position.index)
    }

    /// Inserts a node just after a sibling and its subtree. O(path).
    @discardableResult
    public mutating func insert(_ element: Element, after sibling: ID) throws -> TreeChange<Element> {
        let position = position(in: try slot(sibling))
        return try addChild(element, to: position.parent, at: position.index + 1)
    }

    /// Inserts whole subtrees, given in depth-first order. O(entries + path).
    @inlinable @discardableResult
    public mutating func insert(contentsOf entries: [TreeEntry<Element>], at position: TreePosition<ID>) throws
        -> TreeChange<Element>
    {
        let parent = try parentSlot(position.parent)
        let roots = try graft(entries, to: parent, before: try child(of: parent, displacedAt: position.index))
        for root in roots { recorder?.didAttach(root, in: skeleton) }
        return record(.inserted(count: roots.count, at: position))
    }

    /// Removes a node with its subtree. O(subtree + path).
    @discardableResult
    public mutating func remove(_ id: ID) throws -> TreeChange<Element> {
        let position = position(in: try slot(id))
        return try removeChildren(1, at: position)
    }

    /// Removes the child at `index` of `parent` (nil for the top level), with its subtree. O(subtree + path).
    @discardableResult
    public mutating func removeChild(at index: Int, of parent: ID?) throws -> TreeChange<Element> {
        try removeChildren(1, at: TreePosition(parent: parent, index: index))
    }

    /// Replaces the element that has the same id. O(1), or O(path) in a batch.
    @discardableResult
    public mutating func update(_ element: Element) throws -> TreeChange<Element> {
        let slot = try slot(element.id)
        let old = elements[Int(slot)] ?? element
        elements[Int(slot)] = element
        recorder?.didUpdate(slot, in: skeleton)
        return record(.updated(old: old))
    }

    /// Moves a subtree so that it ends up at `position`. O(path).
    @discardableResult
    public mutating func move(_ id: ID, to position: TreePosition<ID>) throws -> TreeChange<Element> {
        let (slot, parent) = (try slot(id), try parentSlot(position.parent))
        guard skeleton.prepareMove(of: slot, under: parent) else { throw TreeError.cycle("\(id)") }
        guard (0...otherChildren(of: parent, than: slot)).contains(position.index) else {
            throw TreeError.invalidIndex(position.index)
        }
        let origin = self.position(in: slot)
        guard origin != position else { return .moved(id, from: origin, to: position) }
        let oldParent = skeleton[slot].parent
        let lifted = recorder?.willDetach(slot, in: skeleton)
        skeleton.detach(slot)
        skeleton.attach(slot, to: parent, before: skeleton.child(of: parent, at: position.index))
        recorder?.didMove(slot, rows: lifted, from: oldParent, in: skeleton)
        return record(.moved(id, from: origin, to: position))
    }

    /// Moves a subtree to the end of `parent`'s children (nil for the top level). O(path).
    @discardableResult
    public mutating func move(_ id: ID, under parent: ID?) throws -> TreeChange<Element> {
        let index = otherChildren(of: try parentSlot(parent), than: try slot(id))
        return try move(id, to: TreePosition(parent: parent, index: index))
    }

    /// Moves a subtree to just before another node. O(path).
    @discardableResult
    public mutating func move(_ id: ID, before sibling: ID) throws -> TreeChange<Element> {
        try move(id, to: position(beside: try slot(sibling), after: false, moving: try slot(id)))
    }

    /// Moves a subtree to just after another node. O(path).
    @discardableResult
    public mutating func move(_ id: ID, after sibling: ID) throws -> TreeChange<Element> {
        try move(id, to: position(beside: try slot(sibling), after: true, moving: try slot(id)))
    }

    /// Takes back a change, which must be the latest one not yet reverted. Reverting the result makes it again.
    @discardableResult
    public mutating func revert(_ change: TreeChange<Element>) throws -> TreeChange<Element> {
        switch change {
        case .inserted(let count, let position): try removeChildren(count, at: position)
        case .removed(let entries, let position): try insert(contentsOf: entries, at: position)
        case .moved(let id, let origin, _): try move(id, to: origin)
        case .updated(let old): try update(old)
        case .reordered(let parent, let oldOrder): try reorderChildren(of: parent, as: oldOrder)
        case .toggled(let ids): toggle(slots: try ids.map(slot))
        }
    }

    private mutating func removeChildren(_ count: Int, at position: TreePosition<ID>) throws -> TreeChange<Element> {
        let parent = try parentSlot(position.parent)
        guard position.index >= 0, count >= 0, count <= skeleton.childCount(of: parent) - position.index else {
            throw TreeError.invalidIndex(position.index)
        }
        var removed: [TreeEntry<Element>] = []
        for _ in 0..<count {
            let root = skeleton.child(of: parent, at: position.index)
            var unlinked: [Slot] = []
            visitSubtree(root) { slot, entry in
                unlinked.append(slot)
                removed.append(entry)
            }
            _ = recorder?.willDetach(root, in: skeleton)
            skeleton.detach(root)
            recorder?.didUpdate(parent, in: skeleton)
            discard(unlinked)
        }
        return record(.removed(removed, from: position))
    }

    @inlinable mutating func record(_ change: TreeChange<Element>) -> TreeChange<Element> {
        recorder?.changes.append(change)
        return change
    }

    /// The child that an insertion at `index` pushes along.
    @usableFromInline func child(of parent: Slot, displacedAt index: Int) throws -> Slot {
        guard (0...skeleton.childCount(of: parent)).contains(index) else { throw TreeError.invalidIndex(index) }
        return skeleton.child(of: parent, at: index)
    }

    func otherChildren(of parent: Slot, than slot: Slot?) -> Int {
        skeleton.childCount(of: parent) - (slot.map { skeleton[$0].parent } == parent ? 1 : 0)
    }

    func position(beside sibling: Slot, after: Bool, moving slot: Slot?) -> TreePosition<ID> {
        var position = position(in: sibling)
        if slot == sibling { return position }
        if let slot, skeleton[slot].parent == skeleton[sibling].parent, skeleton.siblingIndex(of: slot) < position.index
        {
            position.index -= 1
        }
        if after { position.index += 1 }
        return position
    }
}
