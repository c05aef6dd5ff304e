import Outline

/// Says who was at a meeting, or who was not.
package struct RecordAttendance: Intent {
    /// Which list the names go on.
    package enum Mark: Sendable {
        case present, absent
        /// This takes them off every list.
        case unexpected
    }

    private let meeting: Path
    private let names: [TypedNames.Entry]
    private let mark: Mark
    private let includesTheRest: Bool

    /// Marks some people, and with `andTheRest` also everyone expected who is not marked yet. With nobody to mark, it
    /// only says who was there.
    package init(_ names: [TypedNames.Entry], andTheRest: Bool = false, as mark: Mark, at meeting: Path) {
        includesTheRest = andTheRest
        self.meeting = meeting
        self.names = names
        self.mark = mark
    }

    package func writes(in state: EditorState) -> Bool { !names.isEmpty || includesTheRest }

    package func apply(to state: inout EditorState) throws -> Outcome {
        let id = try state.outline.refreshed(meeting).id
        if writes(in: state) {
            try state.outline.mark(
                names, arePresent: mark == .unexpected ? nil : mark == .present, andTheRest: includesTheRest, at: id,
                state.invitations, known: state.people)
        }
        return Outcome(.attendance(try state.outline.item(id)))
    }
}

/// Hands one person's open tasks to another.
package struct Reassign: Intent {
    /// Which tasks were looked at.
    package enum Scope {
        case outline, zoom, matches
    }

    private let old: String
    private let new: String
    private let selection: Selection?

    /// Hands over the tasks in a selection, or with nil all those in the zoom.
    package init(from old: String, to new: String, among selection: Selection?) {
        self.old = old
        self.new = new
        self.selection = selection
    }

    package func apply(to state: inout EditorState) throws -> Outcome {
        let inZoom = try state.root.map { try state.outline.branchThroughMirrors($0).map(\.element.id) }
        let ids = (try selection?.ids(in: state.outline) ?? inZoom).map { Set(state.outline.originals(of: $0)) }
        let handed = try state.outline.reassign(from: old, to: new) { ids?.contains($0) ?? true }
        let scope: Scope = selection != nil ? .matches : state.zoom == nil ? .outline : .zoom
        return Outcome(.reassigned(count: handed.count, from: old, to: new, among: scope))
    }
}

/// Changes a name or a tag everywhere.
package struct Rename: Intent {
    private let old: Mention
    private let new: Mention

    package init(_ old: Mention, to new: Mention) {
        self.old = old
        self.new = new
    }

    package func apply(to state: inout EditorState) throws -> Outcome {
        let changed = try state.outline.rename(old, to: String(new.name), today: state.today)
        return Outcome(.renamed(old, to: new, count: changed.count))
    }
}
