// Each node's children form a treap, ordered by position. `Linker` keeps it up, and these read it.
extension Skeleton {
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
