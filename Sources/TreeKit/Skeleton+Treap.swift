// Each node's children form a treap, ordered by position and balanced by a hash of the slot.
extension Skeleton {
    private static func priority(_ slot: Slot) -> UInt32 {
        var bits = UInt32(truncatingIfNeeded: slot) &* 0x9E37_79B1
        bits = (bits ^ (bits >> 15)) &* 0x85EB_CA77
        return (bits ^ (bits >> 13)) &* 0xC2B2_AE3D
    }

    /// Adds a node that is already in the sibling list.
    mutating func addToTreap(_ slot: Slot) {
        let (parent, previous, next) = (self[slot].parent, self[slot].previous, self[slot].next)
        self[slot].left = Self.nothing
        self[slot].right = Self.nothing
        if previous != Self.nothing && self[previous].right == Self.nothing {
            self[previous].right = slot
            self[slot].up = previous
        } else if next != Self.nothing {
            self[next].left = slot
            self[slot].up = next
        } else {
            self[parent].down = slot
            self[slot].up = parent
        }
        while self[slot].up != parent && Self.priority(slot) > Self.priority(self[slot].up) { raise(slot) }
        refreshSums(from: slot, under: parent)
    }

    mutating func removeFromTreap(_ slot: Slot) {
        while self[slot].left != Self.nothing && self[slot].right != Self.nothing {
            let (left, right) = (self[slot].left, self[slot].right)
            raise(Self.priority(left) > Self.priority(right) ? left : right)
        }
        let above = self[slot].up
        replace(slot, with: max(self[slot].left, self[slot].right), below: above)
        refreshSums(from: above, under: self[slot].parent)
    }

    private mutating func raise(_ slot: Slot) {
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

    private mutating func replace(_ old: Slot, with new: Slot, below above: Slot) {
        if self[above].left == old {
            self[above].left = new
        } else if self[above].right == old {
            self[above].right = new
        } else {
            self[above].down = new
        }
        if new != Self.nothing { self[new].up = above }
    }

    @inline(__always) private mutating func sum(_ slot: Slot) {
        let left = self[slot].left
        let right = self[slot].right
        self[slot].siblings = self[left].siblings &+ 1 &+ self[right].siblings
        self[slot].size = self[left].size &+ 1 &+ self[self[slot].down].size &+ self[right].size
        self[slot].rows = self[left].rows &+ Int32(truncatingIfNeeded: rowSpan(of: slot)) &+ self[right].rows
        self[slot].isStale = defersSums
    }

    /// Call after the treap around `start` has changed.
    private mutating func refreshSums(from start: Slot, under parent: Slot) {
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
        nodes.withUnsafeMutableBufferPointer { nodes in
            while case let above = Int(nodes[Int(slot)].up), above != Self.nothing {
                if (nodes[above].isCollapsed || nodes[above].isHidden) && nodes[above].down == slot { rows = 0 }
                nodes[above].rows &+= rows
                nodes[above].size &+= size
                slot = Slot(truncatingIfNeeded: above)
            }
        }
    }

    mutating func markStale(from start: Slot) {
        var slot = start
        while slot != Self.nothing && !self[slot].isStale {
            self[slot].isStale = true
            slot = self[slot].up
        }
    }

    /// Sums every stale node, lowest first.
    mutating func settle() {
        var slot = self[Self.top].isStale ? Self.top : Self.nothing
        while slot != Self.nothing {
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

    /// The child at `index`, or `nothing` past the end.
    @usableFromInline func child(of parent: Slot, at index: Int) -> Slot {
        var slot = self[parent].down
        var remaining = index
        while slot != Self.nothing {
            let before = Int(self[self[slot].left].siblings)
            if remaining == before { break }
            if remaining < before {
                slot = self[slot].left
            } else {
                remaining -= before + 1
                slot = self[slot].right
            }
        }
        return slot
    }

    @usableFromInline func siblingIndex(of start: Slot) -> Int {
        var slot = start
        var index = self[self[slot].left].siblings
        while self[slot].up != self[start].parent {
            let above = self[slot].up
            if self[above].right == slot { index += self[above].siblings - self[slot].siblings }
            slot = above
        }
        return Int(index)
    }

    /// The visible row of a node among the descendants of `root`, or nil when it has none there.
    func rowIndex(of start: Slot, below root: Slot = Skeleton.top) -> Int? {
        guard !self[start].isHidden else { return nil }
        var slot = start
        var index = self[self[slot].left].rows
        while self[root].down != slot {
            guard self[slot].up != Self.nothing else { return nil }
            let above = self[self[slot].up]
            if above.right == slot {
                index += above.rows - self[slot].rows
            } else if above.down == slot {
                if above.isCollapsed || above.isHidden { return nil }
                index += self[above.left].rows + 1
            }
            slot = self[slot].up
        }
        return Int(index)
    }

    /// A walk that stands on the visible row at `index` below `root`, or has ended when there is none.
    @usableFromInline func walk(atRow index: Int, below root: Slot = Skeleton.top, depth: Int = 0) -> Walk {
        var walk = Walk(below: root, at: self[root].down, depth: depth)
        var remaining = index
        while !walk.hasEnded {
            let before = Int(self[self[walk.slot].left].rows)
            if remaining == before && !self[walk.slot].isHidden { break }
            if remaining < before {
                walk.slot = self[walk.slot].left
            } else if remaining < before + rowSpan(of: walk.slot) {
                remaining -= before + 1
                walk.slot = self[walk.slot].down
                walk.depth += 1
            } else {
                remaining -= before + rowSpan(of: walk.slot)
                walk.slot = self[walk.slot].right
            }
        }
        return walk
    }
}
