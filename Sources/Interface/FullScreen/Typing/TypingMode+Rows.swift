import Intents
import Outline

// The keys that change the outline's rows while typing goes on.
extension TypingMode {
    /// Moves the row that is being typed in, or the place where a new one will go.
    mutating func carry(_ action: CarryAction, on board: ScreenState) {
        let directions: [CarryAction: Nudge.Direction] = [
            .up: .up, .down: .down, .deeper: .indent, .shallower: .outdent,
        ]
        guard let direction = directions[action], view is any TreeView else { return }
        func moved(_ path: Path) -> Path {
            let nudge = Nudge(Selection([path]), direction, staysInZoom: true)
            return board.perform(nudge, as: direction.rawValue, in: view)?.focus?.beside(path.entry) ?? path
        }
        switch target {
        case .title(let path): target = .title(moved(path))
        case .note(let path): target = .note(moved(path))
        case .new(let point):
            guard let there = destination(of: point, on: board)?.nudged(direction, on: board) else { return }
            target = .new(point.moved(to: there, fromIndent: indent(at: point, on: board), in: board.state))
        }
    }

    /// Splits a title at the caret, and goes on in the second half. At either end, a new item starts on that side.
    mutating func split(_ path: Path, on board: ScreenState) {
        let (before, after) = (field.textBeforeCaret, field.textAfterCaret)
        guard !before.isBlank && !after.isBlank else {
            guard finish(on: board) else { return }
            self = TypingMode(
                newItemAt: after.isBlank ? .after(path) : .before(path), over: view.treeView(on: board), on: board)
            return
        }
        let today = board.state.today
        let outcome = change(as: "split", on: board) {
            try Split(path, into: TypedText(before, today: today), and: TypedText(after, today: today))
        }
        if let second = outcome?.focus {
            self = TypingMode(title: second, caretAfter: "", over: view.treeView(on: board))
        }
    }

    /// Adds what is before the caret as an item, and keeps the rest on the next line.
    mutating func splitNewLine(on board: ScreenState) {
        var first = self
        first.field = TextField(field.textBeforeCaret)
        guard first.finish(on: board) else { return }
        if board.unconfirmed != nil { board.unconfirmed = self }
        first.field = TextField("", then: String(field.textAfterCaret.trimmedStart))
        self = first
    }

    /// Answers Backspace where there is nothing before the caret: the text joins the title above.
    mutating func eraseAtStart(on board: ScreenState) -> (any Mode)? {
        switch target {
        case .note: return nil
        case .new where field.text.isEmpty: return moveOn(down: false, on: board)
        case .new(let point):
            guard view is OutlineMode, let gap = destination(of: point, on: board)?.gap(on: board).index,
                gap > board.projection.firstBelow, let above = board.projection.row(at: gap - 1)?.path
            else { return nil }
            board.state.cursor = above
            var typing = TypingMode(.title(above), over: view)
            typing.field = TextField(typing.field.text + " ", then: field.text)
            return typing
        case .title(let path):
            // Only in the outline is the row above the one that it would join.
            guard view is OutlineMode else { return nil }
            let (text, today) = (field.text, board.state.today)
            let outcome = change(as: "join", on: board) { Join(path, retitled: try TypedText(text, today: today)) }
            guard case .joined(_, let above, _) = outcome?.event, let joined = outcome?.focus else { return nil }
            return TypingMode(title: joined, caretAfter: above.title + " ", over: view)
        }
    }

    /// Applies an intent that takes the typed text along, and has the program save it.
    private func change(as verb: String, on board: ScreenState, _ intent: () throws -> any Intent) -> Outcome? {
        let outcome = board.show(in: view) { try board.backend.perform(intent(), as: verb) }
        if outcome != nil { board.confirmSave(of: self) }
        return outcome
    }
}
