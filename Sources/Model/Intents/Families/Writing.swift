import Outline

/// Adds one item.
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
        let path = try state.outline.settle(new: [id], at: destination, today: state.today)
        return Outcome(
            .added(try state.outline.item(id), parent: state.outline.parentItem(of: id)), focus: path, lead: .reveal)
    }
}

/// Gives an item a new title, with the fields that were typed in it.
package struct Retitle: Intent {
    private let path: Path
    private let text: TypedText

    /// Retitles a row. That is refused if the title is no longer as it was when `path` was made.
    package init(_ path: Path, as text: TypedText) {
        self.path = path
        self.text = text
    }

    package func apply(to state: inout EditorState) throws -> Outcome {
        let id = try state.outline.id(at: path, unchangedIn: \.title)
        let original = state.outline.original(of: id)
        try state.outline.update(original, text.revise)
        if text.changes.isEmpty { try state.outline.settleDispute(over: "title", of: id) }
        var outcome = Outcome(.retitled(id, days: text.changes.isEmpty ? nil : state.outline[original]), focus: path)
        if let isPrivate = text.privacy, !isPrivate { outcome.released = [original] }
        return outcome
    }
}

/// Replaces an item's note, or adds a line to it.
package struct WriteNote: Intent {
    /// How the text relates to the note that is there.
    package enum Manner {
        /// The writer did not see the old note, and is told if there was one.
        case replace
        /// The writer saw the note as it was when the path was made, so it is refused if that has changed.
        case revise
        case append
    }

    /// What became of the note.
    package enum Effect {
        case unchanged, saved, removed
        /// A note that the writer had not seen is gone.
        case replaced
    }

    private let path: Path
    private let text: String
    private let manner: Manner

    package init(_ path: Path, text: String, _ manner: Manner) {
        self.path = path
        self.text = text
        self.manner = manner
    }

    package func apply(to state: inout EditorState) throws -> Outcome {
        let id =
            try manner == .revise ? state.outline.id(at: path, unchangedIn: \.note) : state.outline.refreshed(path).id
        let overwrites = try manner == .replace && !state.outline.item(id).note.isEmpty
        // A mark that the writer found in the note is only text.
        let isOld = manner == .revise && TypedText.liftingPrivacy(from: path.entry.item.note).isPrivate
        let (text, isPrivate) = isOld ? (text, false) : TypedText.liftingPrivacy(from: text)
        let hasChanged = try state.outline.update(state.outline.original(of: id)) {
            if isPrivate { $0.isPrivate = true }
            if manner == .append || (isPrivate && text.isEmpty) {
                if !text.isEmpty { $0.appendToNote(text) }
            } else {
                $0.note = text
            }
        }
        if manner == .replace || (manner == .revise && hasChanged) {
            try state.outline.settleDispute(over: "note", of: id)
        }
        let effect: Effect =
            !hasChanged || (isPrivate && text.isEmpty)
            ? .unchanged : overwrites ? .replaced : text.isEmpty ? .removed : .saved
        return Outcome(.wroteNote(id, effect), focus: path)
    }
}

/// Sets fields, as `set` does.
package struct SetFields: Intent {
    private let selection: Selection
    private let changes: [FieldChange]
    private let owners: [String]?

    /// Changes the fields of a selection. Any `owners` take the place of those that the items have.
    package init(_ changes: [FieldChange], owners: [String]? = nil, of selection: Selection) {
        self.selection = selection
        self.changes = changes
        self.owners = owners
    }

    package func apply(to state: inout EditorState) throws -> Outcome {
        let today = state.today
        let owners = owners?.map { [me = state.me] in $0.lowercased() == "me" ? me : $0 }
        let ids = try selection.idsToChange(in: state.outline)
        let unmarks = changes.compactMap(\.privacy).last.map { isPrivate in !isPrivate } ?? false
        let changed = try ids.filter { id in
            // A task that was only handed out in private can go on in public. What was said there cannot.
            let meeting = unmarks ? state.outline[id]?.saidIn.flatMap(state.outline.id) : nil
            let leavesPrivateMeeting = meeting.map(state.outline.isPrivate) ?? false
            return try state.outline.update(id) {
                try $0.take(changes, today: today)
                if let owners { try $0.setOwners(owners) }
                if leavesPrivateMeeting && $0.kind.countsAsWork { $0.saidIn = nil }
            }
        }
        for item in changed.compactMap({ state.outline[$0] })
        where !item.kind.countsAsWork && state.outline.numberOfMirrors(of: item) > 0 {
            throw SprigError("\(item.label) has a mirror, and only a task can; delete that first")
        }
        let setsDay = changes.flatMap(\.fields).contains { ["start", "due", "every"].contains($0.key) }
        let days = setsDay ? changed.last.flatMap { state.outline[$0] } : nil
        var outcome = Outcome(
            .changed(selection.subject(changed, in: state.outline), days: days, unmarked: unmarks ? ids : []),
            focus: selection.path(for: changed.last ?? ids.last, in: state.outline))
        if unmarks { outcome.released = Set(ids) }
        return outcome
    }
}

/// Gives items a day: a meeting its own, and anything else a due day, which makes a task of a remark.
package struct SetDay: Intent {
    private let selection: Selection
    private let text: String

    /// Sets the day from `text`, which is whatever may follow `due:`.
    package init(_ text: String, of selection: Selection) {
        self.selection = selection
        self.text = text
    }

    package func apply(to state: inout EditorState) throws -> Outcome {
        let ids = try selection.idsToChange(in: state.outline)
        let today = state.today
        let changed = try ids.filter { id in
            try state.outline.update(id) { item in
                try item.take(
                    [FieldChange("\(item.kind.isMeeting ? "date" : "due"):\(text)", today: today)], today: today)
                if item.kind.isTalk && item.due != nil { item.kind = .task }
            }
        }
        let days = changed.last.flatMap { state.outline[$0] }
        return Outcome(
            .changed(selection.subject(changed, in: state.outline), days: days, unmarked: []),
            focus: selection.path(for: ids.last, in: state.outline))
    }
}

/// Gives items the kind that comes after the first one's. A meeting or a record keeps its own.
package struct CycleKind: Intent {
    /// The kinds in the order that they come round. A task follows a remark, which most often turns out to be one.
    private static let kinds: [Item.Kind] = [.remark, .task, .decision, .topic]

    private let selection: Selection
    private let wanted: Item.Kind?

    /// Gives a selection the next kind, or else the one that is named.
    package init(_ selection: Selection, to kind: Item.Kind? = nil) {
        self.selection = selection
        wanted = kind
    }

    package func apply(to state: inout EditorState) throws -> Outcome {
        let paths = try selection.paths.map(state.outline.refreshed).filter {
            !$0.entry.item.kind.isMeeting && !$0.entry.item.isRecord
        }
        guard let index = paths.first.flatMap({ Self.kinds.firstIndex(of: $0.entry.item.kind) }) else {
            return Outcome(.kindKept)
        }
        let kind = wanted ?? Self.kinds[(index + 1) % Self.kinds.count]
        let change = try FieldChange("kind:\(kind.rawValue)", today: state.today)
        let focus = try SetFields([change], of: Selection(paths)).apply(to: &state).focus
        return Outcome(.changedKind(count: paths.count, to: kind), focus: focus)
    }
}

/// Does nothing after all, and has the reply say why.
package struct Refrain: Looking {
    private let event: Event
    private let focus: Path?

    package init(_ event: Event, focus: Path? = nil) {
        self.event = event
        self.focus = focus
    }

    package func apply(to state: inout EditorState) -> Outcome { Outcome(event, focus: focus) }
}

extension Outline {
    /// The id that an item has now, if its text is still what someone started editing from.
    fileprivate func id(at path: Path, unchangedIn text: KeyPath<Item, String>) throws -> Int {
        let old = path.entry.item
        guard let now = path.refreshed(in: self)?.entry.item, now[keyPath: text] == old[keyPath: text] else {
            throw SprigError(
                "\(old.label) was changed or deleted elsewhere while you were editing it, so nothing was saved")
        }
        return now.id
    }
}
