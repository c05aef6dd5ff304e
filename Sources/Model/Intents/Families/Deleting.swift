import Outline

/// What deleting took away.
package struct Deletion {
    /// How many items went, with all below them, and how many of those below were open tasks.
    package fileprivate(set) var count: Int = 0
    package fileprivate(set) var openTasks: Int = 0
    /// How many of the items a search, or hiding what is finished, kept out of sight.
    package fileprivate(set) var hidden: Int = 0
    /// The top items of the subtrees that went.
    package fileprivate(set) var roots: [Item] = []
    /// The top item, if just one subtree went.
    package fileprivate(set) var only: Item?
    /// The ids of the originals that were not deleted, but took the places of their mirrors.
    package fileprivate(set) var rescued: [Int] = []
    /// How many carried tasks went back to the meeting before, instead of going with theirs.
    package fileprivate(set) var returnedCount: Int = 0
    /// The nearest row that is left.
    package fileprivate(set) var neighbour: Path?
}

/// Deletes items, with all below them.
package struct Delete: Intent {
    private let selection: Selection
    private var sparedCount: Int = 0

    package init(_ selection: Selection) { self.selection = selection }

    /// Deletes what a search found, except for any item that has one of the `excluded` ids below it.
    package init(_ found: Selection, sparing excluded: [Int], in outline: Outline) {
        let holders = Set(outline.withAncestors(excluded.compactMap(outline.parent)))
        selection = Selection(found.paths.filter { !holders.contains($0.id) }, isFound: true)
        sparedCount = found.paths.count - selection.paths.count
    }

    package func apply(to state: inout EditorState) throws -> Outcome {
        let deletion = try delete(in: &state, returnsCarried: true)
        var outcome = Outcome(.deleted(deletion))
        outcome.sparedCount = sparedCount
        if let neighbour = deletion.neighbour { outcome.scene = .around(neighbour.id, rowsBelow: 0) }
        return outcome
    }

    /// The open tasks that would go although nobody named them: those below the items, and those that a search found.
    package func unnamedOpenTasks(in outline: Outline) throws -> [Item] {
        let named = selection.isFound ? [] : Set(try selection.ids(in: outline))
        let going = try selection.outermostIDs(in: outline).flatMap { id in
            try [outline.item(id)] + outline.descendants(of: id, where: \.isOpenTask)
        }
        let carried = try outline.carriedTasks(in: selection.outermostIDs(in: outline)).map(\.task)
        let spared = named.union(carried + carried.flatMap { outline.descendants(of: $0).map(\.id) })
        return going.filter { $0.isOpenTask && !$0.isMirror && !spared.contains($0.id) }
    }

    /// Deletes the items. With `returnsCarried`, the tasks that were carried to a meeting among them go back first.
    func delete(in state: inout EditorState, returnsCarried: Bool = false) throws -> Deletion {
        var deletion = Deletion()
        let named = try selection.outermostIDs(in: state.outline)
        let paths = try selection.paths.map(state.outline.refreshed)
        guard let last = paths.first(where: { $0.id == named.last }) else { return deletion }
        let visibility = try Visibility(in: &state)
        let neighbours = [true, false].flatMap {
            visibility.siblings(of: last, in: state.outline, forward: $0, limit: 1, skipping: Set(named))
        }
        deletion.neighbour = neighbours.first ?? last.parent(in: state.outline)
        let zoomLineage = state.zoom.map { Array($0.lineage(in: state.outline)) } ?? []
        deletion.returnedCount = returnsCarried ? try state.outline.returnCarriedTasks(from: named).count : 0
        deletion.rescued = try state.outline.rescueOriginals(from: named)
        let kept = Set(deletion.rescued)
        let ids = named.filter { !kept.contains($0) }
        deletion.openTasks = state.outline.numberOfOpenTasks(below: ids)
        deletion.roots = ids.compactMap { state.outline[$0] }
        deletion.hidden = paths.filter { [ids = Set(ids)] in ids.contains($0.id) }.reduce(0) {
            $0 + visibility.numberOfOmitted(below: $1, in: state.outline)
        }
        if ids == [last.id] { deletion.only = last.entry.item }
        try state.outline.keepInvitations(from: ids)
        for id in ids { deletion.count += try state.outline.delete(id) }
        state.zoom = state.zoom ?? zoomLineage.first { $0.refreshed(in: state.outline) != nil }
        state.cursor = nil
        return deletion
    }
}
