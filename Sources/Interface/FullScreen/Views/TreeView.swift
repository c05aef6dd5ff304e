import Intents
import Outline

/// A view in which rows are seen in their places, so that they can be added, moved and folded: the outline or the columns.
protocol TreeView: RowView {
    /// Where a new item goes on the line after the cursor's.
    func destinationBelow(on board: ScreenState) -> Destination
    /// Cuts the selection, and puts the cursor on what is left.
    mutating func cut(on board: ScreenState)
}

extension TreeView {
    func treeView(on board: ScreenState) -> any TreeView { self }

    func selected(on board: ScreenState) -> Path? {
        board.state.cursor.flatMap { $0.id == board.state.root ? nil : $0 }
    }

    mutating func perform(_ action: TreeAction, index: Int, on board: ScreenState) -> (any Mode)? {
        let repeatable: [TreeAction] = [.indent, .outdent, .moveUp, .moveDown, .cut, .pasteBelow, .pasteAbove, .mirror]
        if repeatable.contains(action) { board.lastEdit = .key(action) }
        switch action {
        case .newBelow: return TypingMode(newItemAt: destinationBelow(on: board), over: self, on: board)
        case .newAbove: return TypingMode(newItemAt: destinationAbove(on: board), over: self, on: board)
        case .indent: nudge(.indent, on: board)
        case .outdent: nudge(.outdent, on: board)
        case .moveUp: nudge(.up, on: board)
        case .moveDown: nudge(.down, on: board)
        case .kind:
            guard case .changedKind(_, let kind) = edit(as: "set", on: board, { CycleKind($0) })?.event else { break }
            board.lastEdit = .edit("set") { CycleKind($0, to: kind) }
        case .cut: cut(on: board)
        case .pasteBelow: paste(at: destinationBelow(on: board), on: board)
        case .pasteAbove: paste(at: destinationAbove(on: board), on: board)
        case .mirror: pasteMirrors(on: board)
        case .fold: edit(as: "toggle", on: board) { Fold(.items($0, .toggle)) }
        case .levels: board.perform(Fold(.levels(index + 1, below: nil)), as: "expand", in: self)
        case .zoomOut: if board.state.zoom != nil { board.perform(Zoom.out, as: "cd", in: self) }
        case .hideFinished: board.state.omissions.finished.toggle()
        }
        return nil
    }

    /// One pasted line starts a new item, and several become a subtree.
    mutating func paste(_ text: String, on board: ScreenState) -> (any Mode)? {
        guard !text.isBlank else { return nil }
        var typing = TypingMode(newItemAt: destinationBelow(on: board), over: self, on: board)
        guard TypingMode.isWholeItems(text) else { return typing.paste(text, on: board) ?? typing }
        typing.add(paste: text, on: board)
        return typing.view
    }

    func nudge(_ direction: Nudge.Direction, on board: ScreenState) {
        edit(as: direction.rawValue, on: board) { Nudge($0, direction, staysInZoom: true) }
    }

    /// The hints for when there is no row.
    var hintsWithNoRow: [Hint] { [Hint(TreeAction.newBelow), Hint(ScreenAction.command), Hint(ScreenAction.quit)] }

    private func destinationAbove(on board: ScreenState) -> Destination {
        selected(on: board).map(Destination.before) ?? .inside(board.state.zoom)
    }

    private mutating func paste(at destination: Destination, on board: ScreenState) {
        guard let clipping = board.clipping else { return board.say(["nothing has been cut or copied yet"]) }
        endRun()
        board.perform(Paste(clipping, at: destination), as: "paste", in: self)
    }

    private mutating func pasteMirrors(on board: ScreenState) {
        guard let tasks = board.clipping?.roots else {
            return board.say(["copy a task first, and then paste its mirror here"])
        }
        endRun()
        board.perform(AddMirrors(of: Selection(tasks), at: destinationBelow(on: board)), as: "mirror", in: self)
    }
}
