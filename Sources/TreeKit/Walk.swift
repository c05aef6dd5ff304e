/// A depth-first cursor over the descendants of one node. It follows the links, so it needs no stack.
@usableFromInline struct Walk: Sendable {
    @usableFromInline let root: Slot
    @usableFromInline var slot: Slot
    @usableFromInline var depth: Int

    @inlinable init(below root: Slot, at slot: Slot, depth: Int) {
        self.root = root
        self.slot = slot
        self.depth = depth
    }

    @inlinable init(below root: Slot, in skeleton: Skeleton, depth: Int = 0) {
        self.init(below: root, at: skeleton[root].first, depth: depth)
    }

    @inlinable var hasEnded: Bool { slot == Skeleton.nothing }

    @inlinable @inline(__always) mutating func advance(in skeleton: borrowing Skeleton, descending: Bool = true) {
        if descending && skeleton[slot].first != Skeleton.nothing {
            slot = skeleton[slot].first
            depth += 1
            return
        }
        while slot != root && skeleton[slot].next == Skeleton.nothing {
            slot = skeleton[slot].parent
            depth -= 1
        }
        slot = slot == root ? Skeleton.nothing : skeleton[slot].next
    }
}
