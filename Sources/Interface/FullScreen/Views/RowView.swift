import Input
import Intents
import Outline
import Rendering

/// A mode that shows rows and has a cursor among them: the outline, the columns or the day.
protocol RowView: Mode {
    /// The row with the cursor, if it is one of this view's.
    func selected(on board: ScreenState) -> Path?
    /// The rows that an edit is for.
    func selection(on board: ScreenState) -> [Path]
    /// The nearest row that stays if the selection goes elsewhere.
    func rowAfterSelection(on board: ScreenState) -> Path?
    /// Ends a run of selected rows.
    mutating func endRun()

    mutating func move(_ motion: Motion, on board: ScreenState)
    mutating func perform(_ action: ViewAction, on board: ScreenState) -> (any Mode)?
    /// Answers a key that needs rows to be in their places. `index` says which of the action's keys was pressed.
    mutating func perform(_ action: TreeAction, index: Int, on board: ScreenState) -> (any Mode)?
    /// The view in which an item can be added at the cursor: this one, or else the outline.
    func treeView(on board: ScreenState) -> any TreeView

    /// Whether an outcome's headline should be said, since the rows would not show it.
    func announces(_ outcome: Outcome) -> Bool
    /// The lines after the headline that are worth saying here.
    func details(of wording: OutcomeWording) -> [String]

    func header(on canvas: Canvas, of board: ScreenState) -> [StyledText]
    /// Draws the rows, with the line that is being typed among them if they have a place for it.
    mutating func picture(in area: Area, typing: TypingMode?, of board: ScreenState) -> Picture
    /// The keys that fit the moment, the most useful first.
    func hints(on board: ScreenState) -> [Hint]
}

extension RowView {
    var view: any RowView { self }

    func announces(_ outcome: Outcome) -> Bool { false }

    func details(of wording: OutcomeWording) -> [String] { wording.details + wording.outsideZoom }

    mutating func press(_ key: Key, on board: ScreenState) -> (any Mode)? {
        if let motion = key.action as? Motion { move(motion, on: board) }
        if let action = key.action as? ItemAction { return perform(action, on: board) }
        if let action = key.action as? TreeAction { return perform(action, index: key.index, on: board) }
        if let action = key.action as? ViewAction { return perform(action, on: board) }
        if let action = key.action as? ScreenAction { return perform(action, on: board) }
        return nil
    }

    mutating func frame(on canvas: Canvas, of board: ScreenState) -> Frame {
        let footer = Footer(on: canvas, of: board).news(orHints: hints(on: board), last: Hint(ScreenAction.help))
        return canvas.frame(header: header(on: canvas, of: board), footer: footer) {
            picture(in: $0, typing: nil, of: board)
        }
    }

    private mutating func perform(_ action: ScreenAction, on board: ScreenState) -> (any Mode)? {
        switch action {
        case .command: return CommandPrompt(over: self)
        case .help: return PagerMode(titled: "Keys", over: self, board.keys.helpPage.lines)
        case .mouse: board.effect = .toggleMouse
        case .quit: board.effect = .quit
        case .undo, .redo:
            endRun()
            board.show(in: self) { try board.backend.replay(undoing: action == .undo) }
            board.backend.visit(nil)
        }
        return nil
    }

    /// Brings a row into view in the outline, out of any fold and if need be outside the zoom.
    func reveal(_ path: Path?, on board: ScreenState) {
        if let path { board.perform(Reveal(path), as: "go", in: self) }
    }
}
