import Outline

package struct Add: Intent {
    private let item: Item
    private let destination: Destination

    package init(_ item: Item, at destination: Destination) {
        self.item = item
        self.destination = destination
    }

    package func apply(to state: inout EditorState) throws -> Outcome {
        var item = item
        item.created = state.today
        let id = try state.outline.add(item, at: destination.position(in: state.outline))
        let message = "added \(id)\(state.outline.whereabouts(of: id))\(item.daysRemark(today: state.today))"
        return Outcome(message, focus: id, lead: .reveal)
    }
}

/// Adds many items that someone has just typed or pasted.
package struct AddTyped: Intent {
    private let branch: Branch
    private let destination: Destination
    private let note: [String]

    /// `note` has lines for the item that they go in.
    package init(_ branch: Branch, at destination: Destination, note: [String] = []) {
        self.note = note
        self.branch = branch
        self.destination = destination
    }

    package func writes(in state: EditorState) -> Bool { !branch.isEmpty || !note.isEmpty }

    package func apply(to state: inout EditorState) throws -> Outcome {
        if !note.isEmpty, let parent = try destination.position(in: state.outline).parent {
            let outcome = try WriteNote(parent, text: note.joined(separator: "\n"), .append).apply(to: &state)
            if branch.isEmpty { return outcome }
        }
        guard !branch.isEmpty else { return Outcome("nothing was added") }
        var branch = branch
        for index in branch.indices {
            branch[index].element.created = state.today
            if branch[index].element.isClosed { branch[index].element.closed = state.today }
        }
        let roots = try state.outline.add(branch, at: destination.position(in: state.outline))
        let message = "added \(counted(branch.count, "item"))\(state.outline.whereabouts(of: roots[0]))"
        var outcome = Outcome(message, focus: roots[0], lead: .reveal)
        outcome.scene = .subtrees(roots)
        return outcome
    }
}

package struct Retitle: Intent {
    private let id: Int
    private let text: TypedText

    package init(_ id: Int, as text: TypedText) {
        self.id = id
        self.text = text
    }

    package func apply(to state: inout EditorState) throws -> Outcome {
        try state.outline.update(state.outline.original(of: id), text.revise)
        let remark =
            text.changes.isEmpty
            ? "" : try state.outline.item(state.outline.original(of: id)).daysRemark(today: state.today)
        return Outcome("edited \(id)\(remark)", focus: id)
    }
}

package struct WriteNote: Intent {
    package enum Manner {
        /// The writer did not see the old note, and is told if there was one.
        case replace
        /// The writer saw the old note.
        case revise
        case append
    }

    private let id: Int
    private let text: String
    private let manner: Manner

    package init(_ id: Int, text: String, _ manner: Manner) {
        self.id = id
        self.text = text
        self.manner = manner
    }

    package func apply(to state: inout EditorState) throws -> Outcome {
        let overwrites = try manner == .replace && !state.outline.item(id).note.isEmpty
        let hasChanged = try state.outline.update(state.outline.original(of: id)) {
            if manner != .append { $0.note = text } else if !text.isEmpty { $0.appendToNote(text) }
        }
        guard hasChanged else { return Outcome("the note of \(id) is unchanged", focus: id) }
        guard !overwrites else {
            return Outcome("replaced the note of \(id); `note --append` adds to one instead", focus: id)
        }
        return Outcome("\(text.isEmpty ? "removed" : "saved") the note of \(id)", focus: id)
    }
}

package struct SetFields: Intent {
    private let selection: Selection
    private let changes: [FieldChange]

    package init(_ changes: [FieldChange], of selection: Selection) {
        self.selection = selection
        self.changes = changes
    }

    package func apply(to state: inout EditorState) throws -> Outcome {
        let today = state.today
        let ids = selection.idsToChange(in: state.outline)
        let changed = try ids.filter { id in try state.outline.update(id) { try $0.take(changes, today: today) } }
        for item in changed.compactMap({ state.outline[$0] })
        where !item.kind.countsAsWork && state.outline.numberOfMirrors(of: item) > 0 {
            throw SprigError("\(item.label) has a mirror, and only a task can; delete that first")
        }
        let setsDay = changes.flatMap(\.fields).contains { ["start", "due"].contains($0.key) }
        let remark = setsDay ? changed.last.flatMap { state.outline[$0]?.daysRemark(today: today) } ?? "" : ""
        return Outcome(
            "changed \(selection.summary(of: changed, in: state.outline))\(remark)",
            focus: selection.named(for: changed.last ?? ids.last, in: state.outline))
    }
}

/// Nothing is done after all, and the reply says so.
package struct Refrain: Looking {
    private let message: String
    private let focus: Int?

    package init(_ message: String, focus: Int? = nil) {
        self.message = message
        self.focus = focus
    }

    package func apply(to state: inout EditorState) -> Outcome { Outcome(message, focus: focus) }
}
