import Outline

package struct RecordAttendance: Intent {
    package enum Change: Sendable {
        case present, absent
        /// Takes them off both lists.
        case unexpected
    }

    private let meeting: Int
    private let names: [String]
    private let change: Change

    /// With no names, it only says who was there.
    package init(_ names: [String], as change: Change, at meeting: Int) {
        self.meeting = meeting
        self.names = names
        self.change = change
    }

    package func writes(in state: EditorState) -> Bool { !names.isEmpty }

    package func apply(to state: inout EditorState) throws -> Outcome {
        if !names.isEmpty {
            try state.outline.update(meeting) { item in
                var attendance = Attendance(toRecordIn: item)
                if change == .unexpected {
                    attendance.remove(names)
                } else {
                    attendance.add(names, arePresent: change == .present)
                }
                item.present = attendance.present
                item.absent = attendance.absent
            }
        }
        let item = try state.outline.item(meeting)
        let attendance = Attendance(of: item)
        let lists = [("present", attendance.present), ("absent", attendance.absent)].filter { !$1.isEmpty }
        let lines = lists.map { "  \($0): \($1.joined(separator: ", "))" }
        let heading =
            item.occasion(today: state.today) + (lines.isEmpty ? " has nobody listed; try `present ana ben`" : "")
        return Outcome(([heading] + lines).joined(separator: "\n"), content: .attendance(meeting))
    }
}

/// Hands one person's open tasks to another.
package struct Reassign: Intent {
    private let old: String
    private let new: String
    private let selection: Selection?

    /// With no selection, all those in the zoom.
    package init(from old: String, to new: String, among selection: Selection?) {
        self.old = old
        self.new = new
        self.selection = selection
    }

    package func apply(to state: inout EditorState) throws -> Outcome {
        let inZoom = try state.zoom.map { try state.outline.branchThroughMirrors($0).map(\.element.id) }
        let scope = (selection?.ids ?? inZoom).map { Set(state.outline.originals(of: $0)) }
        let handed = try state.outline.reassign(from: old, to: new) { scope?.contains($0) ?? true }
        let position = selection != nil ? " among the matches" : state.zoom == nil ? "" : " in the zoom"
        guard !handed.isEmpty else { return Outcome("@\(old) has no open tasks\(position)") }
        var outcome = Outcome("handed \(counted(handed.count, "open task"))\(position) from @\(old) to @\(new)")
        outcome.hint = "`owners \(new)` lists them."
        return outcome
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
        let changed = try state.outline.rename(old, to: String(new.name))
        guard !changed.isEmpty else { return Outcome("nothing uses \(old.sign)\(old.name)") }
        return Outcome("renamed \(old.sign)\(old.name) to \(new.sign)\(new.name) in \(counted(changed.count, "item"))")
    }
}
