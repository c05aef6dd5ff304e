import Input
import Intents
import Outline
import Rendering

/// A mode that shows rows and has a cursor among them: the outline, the columns or the day.
protocol RowView: Mode {
    /// The row with the cursor, if it is one of this view's.
    func selected(on board: Board) -> Path?
    /// The rows that an edit is for.
    func selection(on board: Board) -> [Path]
    /// Ends a run of selected rows.
    mutating func endRun()

    mutating func move(_ motion: Motion, on board: Board)
    mutating func perform(_ action: ViewAction, on board: Board) -> (any Mode)?
    /// Answers a key that needs rows to be in their places. `index` says which of the action's keys was pressed.
    mutating func perform(_ action: TreeAction, index: Int, on board: Board) -> (any Mode)?
    /// The view in which an item can be added at the cursor: this one, or else the outline.
    func treeView(on board: Board) -> any TreeView

    /// Whether an outcome's headline should be said, since the rows would not show it.
    func announces(_ outcome: Outcome) -> Bool
    /// The lines after the headline that are worth saying here.
    func details(of wording: OutcomeWording) -> [String]

    func header(on canvas: Canvas, of board: Board) -> [StyledText]
    /// Draws the rows, with the line that is being typed among them if they have a place for it.
    mutating func picture(in area: Area, typing: TypingMode?, of board: Board) -> Picture
    /// The keys that fit the moment, the most useful first.
    func hints(on board: Board) -> [Hint]
}

extension RowView {
    var view: any RowView { self }

    func announces(_ outcome: Outcome) -> Bool { false }

    func details(of wording: OutcomeWording) -> [String] { wording.details + wording.outsideZoom }

    mutating func press(_ key: Key, on board: Board) -> (any Mode)? {
        if let motion = key.action as? Motion { move(motion, on: board) }
        if let action = key.action as? ItemAction { return perform(action, on: board) }
        if let action = key.action as? TreeAction { return perform(action, index: key.index, on: board) }
        if let action = key.action as? ViewAction { return perform(action, on: board) }
        if let action = key.action as? ScreenAction { return perform(action, on: board) }
        return nil
    }

    mutating func frame(on canvas: Canvas, of board: Board) -> Frame {
        let footer = Footer(on: canvas, of: board).news(orHints: hints(on: board), last: Hint(ScreenAction.help))
        return canvas.frame(header: header(on: canvas, of: board), footer: footer) {
            picture(in: $0, typing: nil, of: board)
        }
    }

    mutating func perform(_ action: ItemAction, on board: Board) -> (any Mode)? {
        switch action {
        case .edit: return selected(on: board).map { TypingMode(.title($0), over: self) }
        case .note: return selected(on: board).map { TypingMode(.note($0), over: self) }
        case .tick: if edit(as: "done", on: board, ToggleDone.init)?.edits.isEmpty == false { endRun() }
        case .postpone: postpone(by: .day, on: board)
        case .postponeWeek: postpone(by: .week, on: board)
        case .copy: clip(isCut: false, on: board)
        }
        return nil
    }

    private mutating func perform(_ action: ScreenAction, on board: Board) -> (any Mode)? {
        switch action {
        case .command: return CommandPrompt(over: self)
        case .help: return PagerMode(titled: "Keys", over: self, board.keys.helpPage.lines)
        case .mouse: board.effect = .toggleMouse
        case .quit: board.effect = .quit
        case .undo, .redo:
            endRun()
            board.show(in: self) { try board.backend.replay(undoing: action == .undo) }
        }
        return nil
    }

    /// Applies an intent to the selection, if there is one. The cursor stays on its item, wherever that goes.
    @discardableResult
    func edit(as verb: String, on board: Board, _ intent: (Selection) -> any Intent) -> Outcome? {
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
    mutating func clip(isCut: Bool, on board: Board) -> Outcome? {
        let paths = selection(on: board)
        guard !paths.isEmpty, let outcome = board.perform(Clip(Selection(paths), isCut: isCut), as: "cut", in: self)
        else {
            return nil
        }
        board.clipping = outcome.clipping
        endRun()
        return outcome
    }

    /// Brings a row into view in the outline, out of any fold and if need be outside the zoom.
    func reveal(_ path: Path?, on board: Board) {
        if let path { board.perform(Reveal(path), as: "go", in: self) }
    }

    private func postpone(by unit: Period.Unit, on board: Board) {
        edit(as: "postpone", on: board) { Postpone($0, .fromTodayAtLeast(Period(1, unit))) }
    }
}
