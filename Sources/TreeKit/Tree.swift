/// An ordered forest of identifiable elements, with fold state and visible rows.
///
/// A tree is a value. Nodes, rows and sequences taken from it are snapshots: one that is still alive during an edit
/// stays valid, and makes that edit copy the tree. Keep ids, not nodes, across edits.
///
/// In the complexity notes, *path* means O(depth × log(siblings)).
public struct Tree<Element: Identifiable> {
    public typealias ID = Element.ID

    @usableFromInline var skeleton: Skeleton = Skeleton()
    @usableFromInline var elements: [Element?] = [nil, nil]
    @usableFromInline var slots: SlotIndex<ID> = SlotIndex()
    /// What records the edits while a batch runs.
    @usableFromInline var recorder: BatchRecorder<Element>?

    /// An empty tree.
    public init() {}

    /// Builds a tree from entries in depth-first order, in linear time however deep or wide it is.
    @inlinable public init(entries: [TreeEntry<Element>]) throws {
        reserveCapacity(entries.count)
        try graft(entries, to: Skeleton.top, before: Skeleton.nothing)
    }

    /// Builds a tree from elements that name their parents, in linear time.
    ///
    /// A child may come before its parent. Siblings keep their order.
    @inlinable public init(linking links: [(element: Element, parent: ID?, isCollapsed: Bool)]) throws {
        // With none to spare, the first insertion would copy every node.
        reserveCapacity(links.count + links.count / 64)
        let added = try links.map { try store($0.element, isCollapsed: $0.isCollapsed) }
        skeleton.defersSums = true
        for (slot, link) in zip(added, links) {
            skeleton.attach(slot, to: try parentSlot(link.parent), before: Skeleton.nothing)
        }
        skeleton.defersSums = false
        try checkForCycle()
    }

    /// The number of nodes, visible or not.
    @inlinable public var count: Int { slots.count }

    /// Whether the tree has no nodes.
    @inlinable public var isEmpty: Bool { count == 0 }

    /// Whether a node has this id. O(1).
    @inlinable public func contains(_ id: ID) -> Bool { slots[id] != nil }

    /// The element with this id. O(1).
    @inlinable public subscript(id: ID) -> Element? { slots[id].flatMap { elements[Int($0)] } }

    /// The node with this id. O(1).
    @inlinable public func node(_ id: ID) -> TreeNode<Element>? { slots[id].flatMap { node(in: $0) } }

    /// Makes room for `count` nodes in all.
    @inlinable public mutating func reserveCapacity(_ count: Int) {
        skeleton.nodes.reserveCapacity(count + 2)
        elements.reserveCapacity(count + 2)
        slots.reserveCapacity(count)
    }

    /// Whether edits skip the O(depth) upkeep of row and descendant counts, which then must not be read.
    package var defersCounts: Bool {
        get { skeleton.defersSums }
        set { skeleton.defersSums = newValue }
    }

    @inlinable func node(in slot: Slot, depth: Int? = nil) -> TreeNode<Element>? {
        slot > Skeleton.top ? TreeNode(skeleton.nodes, elements, slot: slot, depth: depth) : nil
    }

    @inlinable func id(in slot: Slot) -> ID? { elements[Int(slot)]?.id }

    @inlinable func slot(_ id: ID) throws -> Slot {
        guard let slot = slots[id] else { throw TreeError.unknownID("\(id)") }
        return slot
    }

    @inlinable func parentSlot(_ id: ID?) throws -> Slot {
        guard let id else { return Skeleton.top }
        return try slot(id)
    }

    /// Gives an element a slot, not yet linked.
    @inlinable mutating func store(_ element: Element, isCollapsed: Bool) throws -> Slot {
        let slot = skeleton.allocate(isCollapsed: isCollapsed)
        if Int(slot) == elements.count { elements.append(nil) }
        guard slots.insert(slot, for: element.id) else {
            discard([slot])
            throw TreeError.repeatedID("\(element.id)")
        }
        elements[Int(slot)] = element
        return slot
    }

    @usableFromInline mutating func discard(_ unlinked: [Slot]) {
        for slot in unlinked {
            if let id = id(in: slot) { slots.remove(id) }
            elements[Int(slot)] = nil
        }
        skeleton.release(unlinked)
    }

    /// Adds the entries, all or none, and returns the slots of those at depth 0.
    @inlinable @discardableResult
    mutating func graft(_ entries: [TreeEntry<Element>], to parent: Slot, before next: Slot) throws -> [Slot] {
        var added: [Slot] = []
        added.reserveCapacity(entries.count)
        do {
            var deepest = 0
            for entry in entries {
                guard entry.depth >= 0 && entry.depth <= deepest else { throw TreeError.invalidDepth(entry.depth) }
                deepest = entry.depth + 1
                added.append(try store(entry.element, isCollapsed: entry.isCollapsed))
            }
        } catch {
            discard(added)
            throw error
        }
        let wasDeferring = skeleton.defersSums
        skeleton.defersSums = true
        var roots: [Slot] = []
        var path: [Slot] = []
        for (slot, entry) in zip(added, entries) {
            path.removeLast(path.count - entry.depth)
            if path.isEmpty { roots.append(slot) }
            skeleton.attach(slot, to: path.last ?? parent, before: path.isEmpty ? next : Skeleton.nothing)
            path.append(slot)
        }
        skeleton.defersSums = wasDeferring
        return roots
    }

    /// Throws if the links form a cycle. Settling reaches only the nodes below the top, so one that is still stale
    /// hangs from a cycle.
    @usableFromInline func checkForCycle() throws {
        guard skeleton.descendantCount(of: Skeleton.top) != count,
            let stray = skeleton.nodes.firstIndex(where: \.isStale)
        else { return }
        var slot = Slot(stray)
        for _ in 0..<count { slot = skeleton[slot].parent }
        throw TreeError.cycle(id(in: slot).map { "\($0)" } ?? "")
    }
}

extension Tree: Sendable where Element: Sendable, Element.ID: Sendable {}

extension Tree: Equatable where Element: Equatable {
    /// Trees are equal when their elements, shape and folds are. O(n).
    public static func == (left: Tree, right: Tree) -> Bool {
        left.count == right.count && left.entries == right.entries
    }
}
