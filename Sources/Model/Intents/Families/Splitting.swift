import Outline

/// Makes two items of one. The first keeps the note, the fields and the children, and the second is its next sibling.
package struct Split: Intent {
    private let path: Path
    private let first: TypedText
    private let second: TypedText

    /// Splits a row's title. That is refused if the title is no longer as it was when `path` was made.
    package init(_ path: Path, into first: TypedText, and second: TypedText) {
        self.path = path
        self.first = first
        self.second = second
    }

    package func apply(to state: inout EditorState) throws -> Outcome {
        guard !first.title.isEmpty && !second.title.isEmpty else {
            throw SprigError("splitting there would leave one half with no title")
        }
        _ = try Retitle(path, as: first).apply(to: &state)
        let id = try state.outline.refreshed(path).id
        // The mark was typed on the whole line, wherever the line is then cut.
        if second.privacy ?? false { try state.outline.update(state.outline.original(of: id)) { $0.isPrivate = true } }
        let destination = Destination.after(path)
        let new = try state.outline.splitOff(
            second, from: state.outline.original(of: id), at: destination.position(in: state.outline))
        return Outcome(
            .split(try state.outline.item(id), try state.outline.item(new)),
            focus: try destination.path(to: new, in: state.outline))
    }
}

/// Appends an item to the row above it.
package struct Join: Intent {
    private let path: Path
    private let text: TypedText?

    /// Joins a row. `text` is what has been typed in place of its title, which may be nothing.
    package init(_ path: Path, retitled text: TypedText? = nil) {
        self.path = path
        self.text = text
    }

    package func apply(to state: inout EditorState) throws -> Outcome {
        let path = try state.outline.refreshed(path)
        guard let above = try Visibility(in: &state).row(above: path, in: state.outline), !state.isZoom(above) else {
            throw SprigError("\(path.entry.item.label) has no row above it to join")
        }
        if let text {
            _ = try Retitle(self.path, as: text).apply(to: &state)
            if text.title.isEmpty { try state.outline.update(path.id) { $0.title = "" } }
        }
        let clashes = try state.outline.join(path.id, to: above.id)
        return Outcome(.joined(path.id, to: above.entry.item, clashes: clashes), focus: above)
    }
}
