/// A node's place in the arena.
@usableFromInline typealias Slot = Int32

/// The shape of a tree without its elements: an arena of nodes linked by slot.
///
/// Siblings are linked twice. The list makes walking cheap; the treap (see `Skeleton+Treap.swift`) finds a child or a
/// row by index in logarithmic time, however wide the parent.
@usableFromInline struct Skeleton: Sendable {
    @usableFromInline struct Node: Sendable {
        @usableFromInline var parent: Slot = 0
        @usableFromInline var previous: Slot = 0
        @usableFromInline var next: Slot = 0
        @usableFromInline var first: Slot = 0
        @usableFromInline var last: Slot = 0
        var left: Slot = 0
        var right: Slot = 0
        /// The node above in the treap; for the treap's root, the parent.
        var up: Slot = 0
        /// The root of the children's treap.
        var down: Slot = 0
        /// Sums over this node and the siblings below it in the treap.
        var siblings: Int32 = 0
        var rows: Int32 = 0
        var size: Int32 = 0
        @usableFromInline var isCollapsed: Bool = false
        /// Whether it and everything below it are left out of the rows.
        @usableFromInline var isHidden: Bool = false
        /// Whether `rows` and `size` are out of date, here and on every node above.
        var isStale: Bool = false

        func rowSpan(childRows: Int32) -> Int32 { isHidden ? 0 : isCollapsed ? 1 : 1 &+ childRows }
    }

    /// The slot that stands for a missing link. Its sums are zero, so adding needs no special case.
    @inlinable static var nothing: Slot { 0 }
    /// The unseen parent of the top-level nodes.
    @inlinable static var top: Slot { 1 }

    @usableFromInline var nodes: [Node] = [Node(), Node()]
    private var vacant: [Slot] = []
    /// The nodes that moves have been aimed at while sums are deferred, and all their ancestors. Each lists those of
    /// its children that were anchored through it.
    private var anchors: [Slot: [Slot]] = [:]

    /// Whether edits only mark the sums stale, so that many edits cost one pass instead of O(depth) each.
    @usableFromInline var defersSums: Bool = false {
        didSet {
            guard !defersSums else { return }
            if !anchors.isEmpty { anchors = [:] }
            // Relinking copies the nodes if a snapshot shares them, and this is set before every read of the rows.
            if self[Self.top].isStale { relink { $0.settle() } }
        }
    }

    @usableFromInline init() {}

    @inlinable subscript(slot: Slot) -> Node {
        @inline(__always) _read { yield nodes[Int(slot)] }
        @inline(__always) _modify { yield &nodes[Int(slot)] }
    }

    @usableFromInline mutating func allocate(isCollapsed: Bool) -> Slot {
        let node = Node(isCollapsed: isCollapsed)
        guard let slot = vacant.popLast() else {
            nodes.append(node)
            return Slot(nodes.count - 1)
        }
        self[slot] = node
        return slot
    }

    mutating func release(_ slots: [Slot]) {
        vacant += slots.reversed()
        if !anchors.isEmpty { for slot in slots { anchors[slot] = nil } }
    }

    /// Links a detached node under `parent`, before `next`, or last when `next` is `nothing`.
    @usableFromInline mutating func attach(_ slot: Slot, to parent: Slot, before next: Slot) {
        relink { $0.attach(slot, to: parent, before: next) }
    }

    mutating func detach(_ slot: Slot) { relink { $0.detach(slot) } }

    mutating func markStale(from slot: Slot) { relink { $0.markStale(from: slot) } }

    private mutating func relink(_ change: (Linker) -> Void) {
        let defersSums = defersSums
        nodes.withUnsafeMutableBufferPointer { change(Linker(nodes: $0, defersSums: defersSums)) }
    }

    @usableFromInline func childCount(of slot: Slot) -> Int { Int(self[self[slot].down].siblings) }
    @usableFromInline func descendantCount(of slot: Slot) -> Int { Int(self[self[slot].down].size) }
    /// The rows that the children take when `slot` is expanded.
    @usableFromInline func childRows(of slot: Slot) -> Int { Int(self[self[slot].down].rows) }
    /// The node's own row and the visible ones below it.
    @inline(__always) func rowSpan(of slot: Slot) -> Int {
        Int(self[slot].rowSpan(childRows: self[self[slot].down].rows))
    }

    func children(of parent: Slot) -> [Slot] {
        Array(sequence(first: self[parent].first) { self[$0].next }.prefix { $0 != Self.nothing })
    }

    @usableFromInline func depth(of slot: Slot) -> Int {
        var depth = 0
        var ancestor = self[slot].parent
        while ancestor != Self.top {
            depth += 1
            ancestor = self[ancestor].parent
        }
        return depth
    }

    @usableFromInline func depthOfChildren(of slot: Slot) -> Int { slot == Self.top ? 0 : depth(of: slot) + 1 }

    func subtree(_ root: Slot, contains slot: Slot) -> Bool {
        if self[root].first == Self.nothing { return slot == root }
        var ancestor = slot
        while ancestor != root && ancestor != Self.nothing { ancestor = self[ancestor].parent }
        return ancestor == root
    }

    /// Whether `slot` can move under `parent` without making a cycle; call it before every move.
    ///
    /// While sums are deferred, the walk up stops where an earlier one has been, so a run of deep moves is linear.
    mutating func prepareMove(of slot: Slot, under parent: Slot) -> Bool {
        guard defersSums else { return !subtree(slot, contains: parent) }
        var released = [slot]
        while let node = released.popLast() {
            released += anchors.removeValue(forKey: node)?.filter { self[$0].parent == node } ?? []
        }
        if self[slot].first == Self.nothing || self[slot].parent == parent { return slot != parent }
        var path: [Slot] = []
        var ancestor = parent
        while ancestor != Self.top && anchors[ancestor] == nil {
            if ancestor == slot { return false }
            path.append(ancestor)
            ancestor = self[ancestor].parent
        }
        for node in path.reversed() {
            anchors[node] = []
            anchors[self[node].parent]?.append(node)
        }
        return true
    }
}
