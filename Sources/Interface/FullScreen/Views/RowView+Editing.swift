import Formats
import Intents
import Outline
import Rendering

// What can be done to the selected rows in any view.
extension RowView {
    mutating func perform(_ action: ItemAction, on board: ScreenState) -> (any Mode)? {
        guard let path = selected(on: board) else { return nil }
        switch action {
        case .edit, .append: return TypingMode(.title(path), over: self)
        case .insert: return TypingMode(title: path, caretAfter: "", over: self)
        case .note: return TypingMode(.note(path), over: self)
        case .due: return FieldPrompt(for: .day, over: self)
        case .owner: return FieldPrompt(for: .owner, over: self)
        case .refile: return PlacePrompt(to: .refile, over: self, on: board)
        case .tick: toggle(.done, as: "done", on: board)
        case .drop: toggle(.dropped, as: "drop", on: board)
        case .priority: stepPriority(from: path.entry.item.priority, on: board)
        case .postpone: postpone(by: .day, on: board)
        case .postponeWeek: postpone(by: .week, on: board)
        case .again: return repeatLastEdit(on: board)
        case .copy: clip(isCut: false, on: board)
        case .clipboard: sendToClipboard(on: board)
        }
        return nil
    }

    /// Applies an intent to the selection, if there is one. The cursor stays on its item, wherever that goes.
    @discardableResult
    func edit(as verb: String, on board: ScreenState, _ intent: (Selection) -> any Intent) -> Outcome? {
        let paths = selection(on: board)
        guard let cursor = selected(on: board), !paths.isEmpty,
            let outcome = board.perform(intent(Selection(paths)), as: verb, in: self)
        else { return nil }
        guard let now = cursor.refreshed(in: board.outline) else { return outcome }
        if case .moved = outcome.event {
            board.state.cursor = outcome.focus?.neighbour(now.id, in: board.outline)
        } else {
            board.state.cursor = now
        }
        return outcome
    }

    /// Cuts or copies the selection.
    @discardableResult
    mutating func clip(isCut: Bool, on board: ScreenState) -> Outcome? {
        let paths = selection(on: board)
        guard !paths.isEmpty, let outcome = board.perform(Clip(Selection(paths), isCut: isCut), as: "cut", in: self)
        else {
            return nil
        }
        board.clipping = outcome.clipping
        endRun()
        return outcome
    }

    /// Makes an edit that `.` can make again.
    @discardableResult
    func set(as verb: String = "set", on board: ScreenState, _ intent: @escaping (Selection) -> any Intent) -> Outcome?
    {
        let outcome = edit(as: verb, on: board, intent)
        if outcome != nil { board.lastEdit = .edit(verb, intent) }
        return outcome
    }

    /// Moves the selection to the end of an item, or with nil of the top level. The cursor stays behind, for the next one.
    mutating func refile(into place: Path?, on board: ScreenState) {
        let paths = selection(on: board)
        let next = rowAfterSelection(on: board)
        let outcome = board.show(in: self) {
            try board.backend.perform(Move(Selection(paths), to: .inside(place)), as: "move")
        }
        guard let outcome else { return }
        board.say([OutcomeWording(outcome, in: board.state).headline].compactMap { $0 }, first: true)
        board.lastEdit = .refile(place)
        endRun()
        if !outcome.edits.isEmpty, let next { board.state.cursor = next }
    }

    private mutating func repeatLastEdit(on board: ScreenState) -> (any Mode)? {
        switch board.lastEdit {
        case nil: board.say(["there is no edit to repeat yet"])
        case .edit(let verb, let intent): edit(as: verb, on: board, intent)
        case .key(let action): return perform(action, index: 0, on: board)
        case .refile(let place): refile(into: place, on: board)
        case .command(let line): board.effect = .command(line)
        }
        return nil
    }

    private mutating func toggle(_ status: Item.Status, as verb: String, on board: ScreenState) {
        if set(as: verb, on: board, { ToggleStatus(status, of: $0) })?.edits.isEmpty == false { endRun() }
    }

    private func stepPriority(from level: Int?, on board: ScreenState) {
        let next = level == 3 ? "none" : String((level ?? 0) + 1)
        guard let change = try? FieldChange("pri:\(next)", today: board.state.today) else { return }
        set(on: board) { SetFields([change], of: $0) }
    }

    private func postpone(by unit: Period.Unit, on board: ScreenState) {
        set(as: "postpone", on: board) { Postpone($0, .fromTodayAtLeast(Period(1, unit))) }
    }

    private mutating func sendToClipboard(on board: ScreenState) {
        guard case .wroteForClipboard(let text, _, _) = edit(as: "copy", on: board, WriteForClipboard.init)?.event
        else { return }
        board.effect = .clipboard(text)
        endRun()
    }
}
