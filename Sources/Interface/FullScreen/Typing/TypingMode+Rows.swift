import Intents
import Outline

// These answer the keys that change the outline's rows while typing goes on.
extension TypingMode {
    /// Moves the row that is being typed in, or the place where a new one will go.
    mutating func moveRow(_ action: RowMoveAction, on state: ScreenState) {
        guard view is any TreeView else { return }
        let direction: Nudge.Direction =
            switch action {
            case .rowUp: .up
            case .rowDown: .down
            case .rowIn: .indent
            case .rowOut: .outdent
            }
        func moved(_ path: Path) -> Path {
            let nudge = Nudge(Selection([path]), direction, staysInZoom: true)
            return state.perform(nudge, as: direction.rawValue, in: view)?.focus?.beside(path.entry) ?? path
        }
        switch target {
        case .title(let path): target = .title(moved(path))
        case .note(let path): target = .note(moved(path))
        case .new(let point):
            guard let there = destination(of: point, on: state)?.nudged(direction, on: state) else { return }
            target = .new(point.moved(to: there, fromIndent: indent(at: point, on: state), in: state.editor))
        }
    }

    /// Splits a title at the caret, and goes on in the second half. At either end, a new item starts on that side.
    mutating func split(_ path: Path, on state: ScreenState) {
        let (before, after) = (field.textBeforeCaret, field.textAfterCaret)
        guard !before.isBlank && !after.isBlank else {
            guard finish(on: state) else { return }
            self = TypingMode(
                newItemAt: after.isBlank ? .after(path) : .before(path), over: view.treeView(on: state), on: state)
            return
        }
        let today = state.editor.today
        let outcome = change(as: "split", on: state) {
            try Split(path, into: TypedText(before, today: today), and: TypedText(after, today: today))
        }
        if let second = outcome?.focus {
            self = TypingMode(title: second, caretAfter: "", over: view.treeView(on: state))
        }
    }

    /// Adds what is before the caret as an item, and keeps the rest on the next line.
    mutating func splitNewLine(on state: ScreenState) {
        // The mark is for the whole line, wherever that is cut.
        let isPrivate = marksPrivate || TypedText.liftingPrivacy(from: field.text).isPrivate
        var first = self
        first.marksPrivate = isPrivate
        first.field = TextField(field.textBeforeCaret)
        guard first.finish(on: state) else { return }
        if state.typingBeingSaved != nil { state.typingBeingSaved = self }
        first.field = TextField("", then: String(field.textAfterCaret.trimmedStart))
        first.marksPrivate = isPrivate
        self = first
    }

    /// Answers Backspace where there is nothing before the caret: the text joins the title above.
    mutating func eraseAtStart(on state: ScreenState) -> (any Mode)? {
        switch target {
        case .note: return nil
        case .new where field.text.isEmpty: return moveOn(down: false, on: state)
        case .new(let point):
            guard view is OutlineMode, let gap = destination(of: point, on: state)?.gap(on: state).index,
                gap > state.projection.firstBelow, let above = state.projection.row(at: gap - 1)?.path
            else { return nil }
            state.editor.cursor = above
            var typing = TypingMode(.title(above), over: view)
            typing.field = TextField(typing.field.text + " ", then: field.text + (marksPrivate ? " private:yes" : ""))
            return typing
        case .title(let path):
            // Only in the outline is the row above the one that it would join.
            guard view is OutlineMode else { return nil }
            let (text, today) = (field.text, state.editor.today)
            let outcome = change(as: "join", on: state) { Join(path, retitled: try TypedText(text, today: today)) }
            guard case .joined(_, let above, _) = outcome?.event, let joined = outcome?.focus else { return nil }
            return TypingMode(title: joined, caretAfter: above.title + " ", over: view)
        }
    }

    /// Applies an intent that takes the typed text along, and has the program save it.
    private func change(as verb: String, on state: ScreenState, _ intent: () throws -> any Intent) -> Outcome? {
        let outcome = state.perform(try intent(), as: verb, in: view)
        if outcome != nil { state.requestSave(of: self) }
        return outcome
    }
}
