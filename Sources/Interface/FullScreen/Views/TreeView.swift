import Intents
import Outline

/// A view that shows rows in their places, where they can be added, moved and folded: the outline or the columns.
protocol TreeView: RowView {
    /// The place for a new item on the line after the cursor's.
    func destinationBelow(on state: ScreenState) -> Destination
    /// Cuts the selection, and puts the cursor on what is left.
    mutating func cut(on state: ScreenState)
}

extension TreeView {
    func treeView(on state: ScreenState) -> any TreeView { self }

    func selected(on state: ScreenState) -> Path? {
        state.editor.cursor.flatMap { $0.id == state.editor.root ? nil : $0 }
    }

    mutating func perform(_ action: TreeAction, index: Int, on state: ScreenState) -> (any Mode)? {
        let repeatable: [TreeAction] = [.indent, .outdent, .moveUp, .moveDown, .cut, .pasteBelow, .pasteAbove, .mirror]
        if repeatable.contains(action) { state.lastEdit = .key(action) }
        switch action {
        case .newBelow: return TypingMode(newItemAt: destinationBelow(on: state), over: self, on: state)
        case .newAbove: return TypingMode(newItemAt: destinationAbove(on: state), over: self, on: state)
        case .indent: nudge(.indent, on: state)
        case .outdent: nudge(.outdent, on: state)
        case .moveUp: nudge(.up, on: state)
        case .moveDown: nudge(.down, on: state)
        case .kind:
            guard case .changedKind(_, let kind) = edit(as: "set", on: state, { CycleKind($0) })?.event else { break }
            state.lastEdit = .edit("set") { CycleKind($0, to: kind) }
        case .cut: cut(on: state)
        case .pasteBelow: paste(at: destinationBelow(on: state), on: state)
        case .pasteAbove: paste(at: destinationAbove(on: state), on: state)
        case .mirror: pasteMirrors(on: state)
        case .fold: edit(as: "toggle", on: state) { Fold(.items($0, .toggle)) }
        case .levels: state.perform(Fold(.levels(index + 1, below: nil)), as: "expand", in: self)
        case .zoomOut: if state.editor.zoom != nil { state.perform(Zoom.out, as: "cd", in: self) }
        case .hideFinished: state.editor.omissions.finished.toggle()
        }
        return nil
    }

    /// Takes a paste. One line starts a new item, and several become a subtree.
    mutating func paste(_ text: String, on state: ScreenState) -> (any Mode)? {
        guard !text.isBlank else { return nil }
        var typing = TypingMode(newItemAt: destinationBelow(on: state), over: self, on: state)
        guard TypingMode.isWholeItems(text) else { return typing.paste(text, on: state) ?? typing }
        typing.add(paste: text, on: state)
        return typing.view
    }

    func nudge(_ direction: Nudge.Direction, on state: ScreenState) {
        edit(as: direction.rawValue, on: state) { Nudge($0, direction, staysInZoom: true) }
    }

    /// The hints for when there is no row.
    var hintsWithNoRow: [Hint] { [Hint(TreeAction.newBelow), Hint(ScreenAction.command), Hint(ScreenAction.quit)] }

    private func destinationAbove(on state: ScreenState) -> Destination {
        selected(on: state).map(Destination.before) ?? .inside(state.editor.zoom)
    }

    private mutating func paste(at destination: Destination, on state: ScreenState) {
        guard let clipping = state.clipping else { return state.say(["nothing has been cut or copied yet"]) }
        endRun()
        state.perform(Paste(clipping, at: destination), as: "paste", in: self)
    }

    private mutating func pasteMirrors(on state: ScreenState) {
        guard let tasks = state.clipping?.roots else {
            return state.say(["copy a task first, and then paste its mirror here"])
        }
        endRun()
        state.perform(AddMirrors(of: Selection(tasks), at: destinationBelow(on: state)), as: "mirror", in: self)
    }
}
