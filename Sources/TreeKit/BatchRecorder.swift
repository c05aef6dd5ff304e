/// Follows the edits of a batch: as changes, to take them back, and as rows, to report them.
@usableFromInline struct BatchRecorder<Element: Identifiable> {
    @usableFromInline var changes: [TreeChange<Element>] = []
    private(set) var ledger: RowLedger

    init(rowCount: Int) {
        ledger = RowLedger(rowCount: rowCount)
    }

    @usableFromInline mutating func didAttach(_ slot: Slot, in skeleton: Skeleton) {
        if let row = skeleton.rowIndex(of: slot) { ledger.insert(skeleton.rowSpan(of: slot), at: row) }
        didUpdate(skeleton[slot].parent, in: skeleton)
    }

    mutating func didUpdate(_ slot: Slot, in skeleton: Skeleton) {
        if slot != Skeleton.top, let row = skeleton.rowIndex(of: slot) { ledger.update(at: row) }
    }

    /// Cuts a subtree's rows from the ledger, and returns them if it was visible.
    mutating func willDetach(_ slot: Slot, in skeleton: Skeleton) -> [RowLedger.Run]? {
        skeleton.rowIndex(of: slot).map { ledger.cut(skeleton.rowSpan(of: slot), at: $0) }
    }

    mutating func didMove(_ slot: Slot, rows: [RowLedger.Run]?, from oldParent: Slot, in skeleton: Skeleton) {
        let parent = skeleton[slot].parent
        if let row = skeleton.rowIndex(of: slot) {
            let runs = rows ?? [RowLedger.Run(count: skeleton.rowSpan(of: slot))]
            ledger.paste(runs, at: row, moved: true, updated: parent != oldParent)
        }
        guard parent != oldParent else { return }
        didUpdate(oldParent, in: skeleton)
        didUpdate(parent, in: skeleton)
    }

    mutating func willReorder(_ old: [Slot], as new: [Slot], in skeleton: Skeleton) {
        guard let first = old.first, let start = skeleton.rowIndex(of: first) else { return }
        var lifted: [Slot: [RowLedger.Run]] = [:]
        for slot in old { lifted[slot] = ledger.cut(skeleton.rowSpan(of: slot), at: start) }
        var row = start
        for (slot, previousHolder) in zip(new, old) {
            ledger.paste(lifted[slot] ?? [], at: row, moved: slot != previousHolder)
            row += skeleton.rowSpan(of: slot)
        }
    }

    @usableFromInline mutating func willToggle(_ slots: [Slot], in skeleton: Skeleton) {
        if slots.count > 1 { return willToggleMany(Set(slots), in: skeleton) }
        guard let slot = slots.first, let row = skeleton.rowIndex(of: slot) else { return }
        ledger.update(at: row)
        if skeleton[slot].isCollapsed {
            ledger.insert(skeleton.childRows(of: slot), at: row + 1)
        } else {
            ledger.cut(skeleton.childRows(of: slot), at: row + 1)
        }
    }

    /// Records many toggles in one pass over the nodes that are visible before or after, since they may be nested.
    private mutating func willToggleMany(_ toggled: Set<Slot>, in skeleton: Skeleton) {
        var deepestBefore = Int.max
        var deepestAfter = Int.max
        var row = 0
        var walk = Walk(below: Skeleton.top, in: skeleton)
        while !walk.hasEnded {
            let wasShown = walk.depth <= deepestBefore
            let isShown = walk.depth <= deepestAfter
            let wasCollapsed = skeleton[walk.slot].isCollapsed
            let flips = toggled.contains(walk.slot)
            if wasShown { deepestBefore = wasCollapsed ? walk.depth : .max }
            if isShown { deepestAfter = wasCollapsed != flips ? walk.depth : .max }
            if !isShown {
                ledger.cut(1, at: row)
            } else {
                if !wasShown { ledger.insert(1, at: row) } else if flips { ledger.update(at: row) }
                row += 1
            }
            walk.advance(in: skeleton, descending: walk.depth < max(deepestBefore, deepestAfter))
        }
    }
}

extension BatchRecorder: Sendable where Element: Sendable, Element.ID: Sendable {}
