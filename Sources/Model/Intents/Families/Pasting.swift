import Outline
import TreeKit

/// Subtrees that were cut or copied.
package struct Clipping {
    fileprivate let subtrees: [[TreeEntry<Entry>]]
    /// The id of the item that each was in.
    fileprivate let parents: [Int?]
    /// The ids of the items in them that were private.
    fileprivate let privateIDs: Set<Int>
    fileprivate let isCut: Bool
    /// What deleting them took. Taking that back also restores the mirrors and needs that led to them.
    fileprivate var edits: [Edit] = []

    package var roots: [Path] { subtrees.map { Path($0[0].element) } }
    /// The clipping as a copy for another outline, where it has no ids to come back to.
    package var asCopy: Clipping {
        Clipping(subtrees: subtrees, parents: parents, privateIDs: privateIDs, isCut: false)
    }
    package var itemCount: Int { subtrees.reduce(0) { $0 + $1.count } }
}

/// Copies subtrees for pasting, and for a cut deletes them too.
package struct Clip: Intent {
    private let selection: Selection
    private let isCut: Bool

    package init(_ selection: Selection, isCut: Bool) {
        self.selection = selection
        self.isCut = isCut
    }

    package func writes(in state: EditorState) -> Bool { isCut }

    package func apply(to state: inout EditorState) throws -> Outcome {
        let subtrees = try selection.outermostIDs(in: state.outline).map(state.outline.tree.subtree)
        let parents = subtrees.map { state.outline.parent(of: $0[0].element.id) }
        let secrecy = Secrecy()
        let privateIDs = Set(subtrees.joined().map(\.element.id).filter { secrecy.hides($0, in: state.outline) })
        let clipping = Clipping(subtrees: subtrees, parents: parents, privateIDs: privateIDs, isCut: isCut)
        let deletion = isCut ? try Delete(selection).delete(in: &state) : nil
        return Outcome(.clipped(clipping, deletion))
    }
}

extension Outcome {
    /// What was cut or copied, ready for `Paste`.
    package var clipping: Clipping? {
        guard case .clipped(var clipping, _) = event else { return nil }
        clipping.edits = edits
        return clipping
    }
}

/// Puts a clipping in the outline. What was cut comes back with its ids and links, unless it is in the outline again
/// already. All else is a copy. Either way, what was private stays so.
package struct Paste: Intent {
    private let clipping: Clipping
    private let destination: Destination

    package init(_ clipping: Clipping, at destination: Destination) {
        self.clipping = clipping
        self.destination = destination
    }

    package func apply(to state: inout EditorState) throws -> Outcome {
        let first = try moveBack(in: &state.outline) ?? insert(in: &state).first
        let focus = try first.map { try destination.path(to: $0, in: state.outline) }
        var outcome = Outcome(.pasted(count: clipping.itemCount), focus: focus, lead: .reveal)
        // A task may have come back beside its record, which no single edit shows.
        if clipping.isCut && state.outline.hasSeries { outcome.notices = try state.outline.mendAll() }
        return outcome
    }

    /// Undoes a cut that changed other items too, and moves what was cut. Returns the first, or nil if it cannot be.
    private func moveBack(in outline: inout Outline) throws -> Int? {
        guard clipping.edits.contains(where: { if case .remove = $0 { false } else { true } }) else { return nil }
        var restored = outline
        for edit in clipping.edits.inverse where (try? restored.apply(edit)) == nil {
            // An item that has been edited since keeps the edit, and does without its link.
            guard case .update = edit else { return nil }
        }
        let roots = clipping.roots.map(\.id)
        guard (try? restored.move(roots, to: destination)) != nil else { return nil }
        try restored.keepPrivate(clipping.privateIDs.sorted())
        outline = restored
        return roots.first
    }

    private func insert(in state: inout EditorState) throws -> [Int] {
        var position = try destination.position(in: state.outline)
        var roots: [Int] = []
        for (subtree, oldParent) in zip(clipping.subtrees, clipping.parents) {
            var root = subtree[0].element.id
            if clipping.isCut, try state.outline.putBack(subtree, at: position) {
                try state.outline.recordOrigin(ofMoved: destination.path(to: root, in: state.outline), from: oldParent)
            } else {
                let branch = subtree.map { TreeEntry($0.element.item, depth: $0.depth, isCollapsed: $0.isCollapsed) }
                root = try state.outline.addCopy(of: branch, at: position, today: state.today)
                try state.outline.settle(new: [root], at: destination, today: state.today)
            }
            roots.append(root)
            let pasted = try zip(subtree, state.outline.tree.subtree(root))
            try state.outline.keepPrivate(
                pasted.filter { clipping.privateIDs.contains($0.0.element.id) }.map(\.1.element.id))
            position.index += 1
        }
        return roots
    }
}
