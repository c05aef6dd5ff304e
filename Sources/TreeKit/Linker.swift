/// Changes a skeleton's links, and keeps up its treaps, which are balanced by a hash of the slot.
///
/// It works on the nodes' memory, since an array would check that it is not shared at each of an edit's many writes.
struct Linker {
    let nodes: UnsafeMutableBufferPointer<Skeleton.Node>
    let defersSums: Bool

    private subscript(slot: Slot) -> Skeleton.Node {
        @inline(__always) _read { yield nodes[Int(slot)] }
        @inline(__always) nonmutating _modify { yield &nodes[Int(slot)] }
    }

    func attach(_ slot: Slot, to parent: Slot, before next: Slot) {
        let previous = next == Skeleton.nothing ? self[parent].last : self[next].previous
        self[slot].parent = parent
        join(previous, slot, under: parent)
        join(slot, next, under: parent)
        addToTreap(slot)
    }

    func detach(_ slot: Slot) {
        removeFromTreap(slot)
        join(self[slot].previous, self[slot].next, under: self[slot].parent)
    }

    private func join(_ earlier: Slot, _ later: Slot, under parent: Slot) {
        if earlier == Skeleton.nothing { self[parent].first = later } else { self[earlier].next = later }
        if later == Skeleton.nothing { self[parent].last = earlier } else { self[later].previous = earlier }
    }

    private static func priority(_ slot: Slot) -> UInt32 {
        var bits = UInt32(truncatingIfNeeded: slot) &* 0x9E37_79B1
        bits = (bits ^ (bits >> 15)) &* 0x85EB_CA77
        return (bits ^ (bits >> 13)) &* 0xC2B2_AE3D
    }

    /// Adds a node that is already in the sibling list.
    private func addToTreap(_ slot: Slot) {
        let parent = self[slot].parent
        let previous = self[slot].previous
        let next = self[slot].next
        self[slot].left = Skeleton.nothing
        self[slot].right = Skeleton.nothing
        if previous != Skeleton.nothing && self[previous].right == Skeleton.nothing {
            self[previous].right = slot
            self[slot].up = previous
        } else if next != Skeleton.nothing {
            self[next].left = slot
            self[slot].up = next
        } else {
            self[parent].down = slot
            self[slot].up = parent
        }
        while self[slot].up != parent && Self.priority(slot) > Self.priority(self[slot].up) { raise(slot) }
        refreshSums(from: slot, under: parent)
    }

    private func removeFromTreap(_ slot: Slot) {
        while self[slot].left != Skeleton.nothing && self[slot].right != Skeleton.nothing {
            let left = self[slot].left
            let right = self[slot].right
            raise(Self.priority(left) > Self.priority(right) ? left : right)
        }
        let above = self[slot].up
        replace(slot, with: max(self[slot].left, self[slot].right), below: above)
        refreshSums(from: above, under: self[slot].parent)
    }

    private func raise(_ slot: Slot) {
        let lowered = self[slot].up
        replace(lowered, with: slot, below: self[lowered].up)
        if self[lowered].left == slot {
            replace(slot, with: self[slot].right, below: lowered)
            self[slot].right = lowered
        } else {
            replace(slot, with: self[slot].left, below: lowered)
            self[slot].left = lowered
        }
        self[lowered].up = slot
        sum(lowered)
    }

    private func replace(_ old: Slot, with new: Slot, below above: Slot) {
        if self[above].left == old {
            self[above].left = new
        } else if self[above].right == old {
            self[above].right = new
        } else {
            self[above].down = new
        }
        if new != Skeleton.nothing { self[new].up = above }
    }

    @inline(__always) private func sum(_ slot: Slot) {
        let left = self[slot].left
        let right = self[slot].right
        self[slot].siblings = self[left].siblings &+ 1 &+ self[right].siblings
        self[slot].size = self[left].size &+ 1 &+ self[self[slot].down].size &+ self[right].size
        self[slot].rows =
            self[left].rows &+ self[slot].rowSpan(childRows: self[self[slot].down].rows) &+ self[right].rows
        self[slot].isStale = defersSums
    }

    /// Brings the sums up to date after the treap around `start` has changed.
    private func refreshSums(from start: Slot, under parent: Slot) {
        // Child indexes must be right even while deferring, so this one treap is always summed.
        var slot = start
        while slot != parent {
            sum(slot)
            slot = self[slot].up
        }
        guard !defersSums else { return markStale(from: parent) }
        let before = (rows: self[parent].rows, size: self[parent].size)
        sum(parent)
        var rows = self[parent].rows - before.rows
        let size = self[parent].size - before.size
        // Further up, every sum changes by the same amount. This loop is most of the cost of an edit.
        while case let above = self[slot].up, above != Skeleton.nothing {
            if (self[above].isCollapsed || self[above].isHidden) && self[above].down == slot { rows = 0 }
            self[above].rows &+= rows
            self[above].size &+= size
            slot = above
        }
    }

    func markStale(from start: Slot) {
        var slot = start
        while slot != Skeleton.nothing && !self[slot].isStale {
            self[slot].isStale = true
            slot = self[slot].up
        }
    }

    /// Sums every stale node, lowest first, and then the top.
    func settle() {
        var slot = Skeleton.top
        while slot != Skeleton.nothing {
            let node = self[slot]
            if self[node.left].isStale {
                slot = node.left
            } else if self[node.down].isStale {
                slot = node.down
            } else if self[node.right].isStale {
                slot = node.right
            } else {
                sum(slot)
                slot = node.up
            }
        }
    }
}
