import Formats
import Intents
import Outline
import Rendering

// These are the edits that any view can make to its selected rows.
extension RowView {
    mutating func perform(_ action: ItemAction, on state: ScreenState) -> (any Mode)? {
        guard let path = selected(on: state) else { return nil }
        switch action {
        case .edit, .append: return TypingMode(.title(path), over: self)
        case .insert: return TypingMode(title: path, caretAfter: "", over: self)
        case .note: return TypingMode(.note(path), over: self)
        case .due: return FieldPrompt(for: .day, over: self)
        case .owner: return FieldPrompt(for: .owner, over: self)
        case .refile: return PlacePrompt(to: .refile, over: self, on: state)
        case .tick: toggle(.done, as: "done", on: state)
        case .drop: toggle(.dropped, as: "drop", on: state)
        case .priority: stepPriority(from: path.entry.item.priority, on: state)
        case .postpone: postpone(by: .day, on: state)
        case .postponeWeek: postpone(by: .week, on: state)
        case .again: return repeatLastEdit(on: state)
        case .copy: clip(isCut: false, on: state)
        case .clipboard: sendToClipboard(on: state)
        case .privacy: togglePrivacy(of: path, on: state)
        }
        return nil
    }

    /// Applies an intent to the selection, if there is one. The cursor stays on its item, wherever that goes.
    @discardableResult
    func edit(as verb: String, on state: ScreenState, _ intent: (Selection) -> any Intent) -> Outcome? {
        let paths = selection(on: state)
        guard let cursor = selected(on: state), !paths.isEmpty,
            let outcome = state.perform(intent(Selection(paths)), as: verb, in: self)
        else { return nil }
        guard let now = cursor.refreshed(in: state.outline) else { return outcome }
        if case .moved = outcome.event {
            state.editor.cursor = outcome.focus?.neighbour(now.id, in: state.outline)
        } else {
            state.editor.cursor = now
        }
        return outcome
    }

    /// Cuts or copies the selection.
    @discardableResult
    mutating func clip(isCut: Bool, on state: ScreenState) -> Outcome? {
        let paths = selection(on: state)
        guard !paths.isEmpty, let outcome = state.perform(Clip(Selection(paths), isCut: isCut), as: "cut", in: self)
        else { return nil }
        state.clipping = outcome.clipping
        endRun()
        return outcome
    }

    /// Makes an edit that `.` can make again.
    @discardableResult
    func set(as verb: String = "set", on state: ScreenState, _ intent: @escaping (Selection) -> any Intent) -> Outcome?
    {
        let outcome = edit(as: verb, on: state, intent)
        if outcome != nil { state.lastEdit = .edit(verb, intent) }
        return outcome
    }

    /// Moves the selection to the end of an item, or with nil of the top level. With an outline, the place is there. The
    /// cursor stays behind.
    mutating func refile(into place: Path?, in other: (any OpenOutline)?, on state: ScreenState) {
        let selection = Selection(selection(on: state))
        let next = rowAfterSelection(on: state)
        let outcome = state.show(in: self) {
            try other.map { try state.backend.move(selection, to: .inside(place), in: $0) }
                ?? state.backend.perform(Move(selection, to: .inside(place)), as: "move")
        }
        guard let outcome else { return }
        if other == nil {
            state.say([OutcomeWording(outcome, in: state.editor).headline].compactMap { $0 }, first: true)
        }
        state.lastEdit = .refile(place, in: other)
        endRun()
        if !outcome.edits.isEmpty, let next { state.editor.cursor = next }
    }

    /// Marks the selection, or takes the marks away if the row with the cursor has one.
    func togglePrivacy(of path: Path, on state: ScreenState) {
        let change = FieldChange(isPrivate: !(state.outline[path.id]?.isPrivate ?? false))
        set(on: state) { SetFields([change], of: $0) }
    }

    private mutating func repeatLastEdit(on state: ScreenState) -> (any Mode)? {
        switch state.lastEdit {
        case nil: state.say(["there is no edit to repeat yet"])
        case .edit(let verb, let intent): edit(as: verb, on: state, intent)
        case .key(let action): return perform(action, index: 0, on: state)
        case .refile(let place, let other): refile(into: place, in: other, on: state)
        case .command(let line): state.effect = .command(line)
        }
        return nil
    }

    private mutating func toggle(_ status: Item.Status, as verb: String, on state: ScreenState) {
        if let outcome = set(as: verb, on: state, { ToggleStatus(status, of: $0) }), !outcome.edits.isEmpty { endRun() }
    }

    private func stepPriority(from level: Int?, on state: ScreenState) {
        let next = level == 3 ? "none" : String((level ?? 0) + 1)
        guard let change = try? FieldChange("pri:\(next)", today: state.editor.today) else { return }
        set(on: state) { SetFields([change], of: $0) }
    }

    private func postpone(by unit: Period.Unit, on state: ScreenState) {
        set(as: "postpone", on: state) { Postpone($0, .fromTodayAtLeast(Period(1, unit))) }
    }

    private mutating func sendToClipboard(on state: ScreenState) {
        guard case .wroteForClipboard(let text, _, _) = edit(as: "copy", on: state, WriteForClipboard.init)?.event
        else { return }
        state.effect = .clipboard(text)
        endRun()
    }
}
