import Input
import Intents
import Outline
import Rendering

/// The user's day, as a flat list. A key that needs rows to be in their places leaves it for the outline.
struct DayMode: ListView {
    var list = ListState(pane: OutlinePane(style: .day))
    /// The view to go back to, and the row that was selected there.
    private var outline: OutlineMode
    private let cursorBefore: Path?

    init(over outline: OutlineMode, on board: Board) {
        self.outline = outline
        self.outline.endRun()
        cursorBefore = outline.selected(on: board)
        select(row: 0, on: board)
    }

    func rows(on board: Board) -> Projection { board.state.dayList().projection }

    func selected(on board: Board) -> Path? { board.state.cursor }

    /// A task is in the day wherever it goes.
    func rowAfterSelection(on board: Board) -> Path? { nil }

    mutating func settle(on board: Board) { select(row: selectedIndex(on: board) ?? list.lastIndex, on: board) }

    mutating func perform(_ action: ViewAction, on board: Board) -> (any Mode)? {
        switch action {
        case .select: toggleRun(on: board)
        case .cancel where list.runStart != nil: endRun()
        case .cancel, .today:
            board.state.cursor = cursorBefore
            return outline
        case .left, .right: return leave(on: board)
        case .zoomIn, .filter, .jump, .columns:
            var outline = leave(on: board)
            return outline.perform(action, on: board) ?? outline
        }
        return nil
    }

    func perform(_ action: TreeAction, index: Int, on board: Board) -> (any Mode)? { leave(on: board) }

    func paste(_ text: String, on board: Board) -> (any Mode)? {
        var outline = leave(on: board)
        return outline.paste(text, on: board) ?? outline
    }

    mutating func point(_ mouse: MouseEvent, on board: Board) -> (any Mode)? {
        if mouse.rowsScrolled != 0 { scroll(by: mouse.rowsScrolled, on: board) }
        if mouse.kind == .press { _ = click(mouse, on: board) }
        return nil
    }

    func showZoom(on board: Board) -> (any Mode)? { outline }

    func treeView(on board: Board) -> any TreeView { leave(on: board) }

    /// A row that is ticked off leaves the day, so the reply has to say what happened.
    func announces(_ outcome: Outcome) -> Bool { if case .setStatus = outcome.event { true } else { false } }

    /// The day has rows from anywhere, so nothing is outside the zoom.
    func details(of wording: OutcomeWording) -> [String] { wording.details }

    func header(on canvas: Canvas, of board: Board) -> [StyledText] {
        let blocked = board.state.dayList().blocked.count
        return canvas.header(
            StyledText(board.state.today.long, .heading),
            aside: StyledText(blocked == 0 ? "" : "\(blocked) more blocked", .detail))
    }

    mutating func picture(in area: Area, typing: TypingMode?, of board: Board) -> Picture {
        var listing = Listing(self, typing: typing, on: board)
        listing.captions = board.state.dayList().captions
        guard listing.count == 0 else { return list.pane.draw(listing, in: area, of: board) }
        let offers = [
            Hint(ViewAction.today, "back to the outline"),
            Hint(ScreenAction.command, "today @ana shows someone else's day"),
        ]
        return Picture(saying: "Nothing is ready and due today.", offering: offers, in: area, keys: board.keys)
    }

    func hints(on board: Board) -> [Hint] {
        [
            Hint(ItemAction.tick), Hint(ItemAction.postpone), Hint(ItemAction.postponeWeek),
            Hint(ItemAction.due), Hint(ViewAction.right, "go there"),
            Hint(ItemAction.edit), Hint(ViewAction.today, "back"),
        ]
    }

    /// The outline, with the selected row in view there.
    private func leave(on board: Board) -> OutlineMode {
        outline.reveal(selected(on: board), on: board)
        return outline
    }
}
