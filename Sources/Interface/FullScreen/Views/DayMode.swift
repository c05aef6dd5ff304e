import Input
import Intents
import Outline
import Rendering

/// The user's day in all their outlines, as a flat list. It visits the outline that the cursor's row is in, so that every
/// edit works there. A key that needs rows to be in their places leaves it for the outline.
struct DayMode: ListView {
    var list = ListState(pane: OutlinePane(style: .day))
    /// The view to go back to, and the row that was selected there.
    private var outline: OutlineMode
    private let cursorBefore: Path?
    private let day = DayRows()
    /// The outline that the cursor's row is in.
    private var source: (any Source)?

    init(over outline: OutlineMode, on board: ScreenState) {
        self.outline = outline
        self.outline.endRun()
        cursorBefore = outline.selected(on: board)
        let (outlines, warnings) = board.backend.readAll()
        day.update(with: outlines)
        board.say(warnings)
        select(row: 0, on: board)
    }

    func rows(on board: ScreenState) -> Projection { day.rows(for: source) }

    /// Reads the outlines again. Returns whether any has changed.
    func refresh(on board: ScreenState) -> Bool { day.update(with: board.backend.readAll().outlines) }

    /// A run of rows stays in one outline, as an edit does.
    mutating func prepareToSelect(row index: Int, on board: ScreenState) {
        day.update()
        let next = day.outline(near: index)
        if next !== source && list.runStart != nil {
            endRun()
            board.say(["a selection cannot go on into another outline"])
        }
        source = next
        board.backend.visit(next)
    }

    func selected(on board: ScreenState) -> Path? { board.state.cursor }

    /// A task is in the day wherever it goes.
    func rowAfterSelection(on board: ScreenState) -> Path? { nil }

    mutating func settle(on board: ScreenState) {
        board.backend.visit(source)
        select(row: selectedIndex(on: board) ?? list.lastIndex, on: board)
    }

    mutating func perform(_ action: ViewAction, on board: ScreenState) -> (any Mode)? {
        switch action {
        case .select: toggleRun(on: board)
        case .cancel where list.runStart != nil: endRun()
        case .cancel, .today:
            board.backend.visit(nil)
            board.state.cursor = cursorBefore
            return outline
        case .left, .right: return leave(on: board)
        case .zoomIn, .filter, .jump, .columns:
            var outline = leave(on: board)
            return outline.perform(action, on: board) ?? outline
        }
        return nil
    }

    func perform(_ action: TreeAction, index: Int, on board: ScreenState) -> (any Mode)? { leave(on: board) }

    func paste(_ text: String, on board: ScreenState) -> (any Mode)? {
        var outline = leave(on: board)
        return outline.paste(text, on: board) ?? outline
    }

    mutating func point(_ mouse: MouseEvent, on board: ScreenState) -> (any Mode)? {
        if mouse.rowsScrolled != 0 { scroll(by: mouse.rowsScrolled, on: board) }
        if mouse.kind == .press { board.status = nil }
        guard mouse.kind == .press,
            let index = board.map.region(at: mouse).flatMap({ rows(on: board).index(of: $0.path) })
        else { return nil }
        endRun()
        select(row: index, on: board)
        if board.map.region(at: mouse)?.checkbox.contains(mouse.column) == true {
            _ = perform(ItemAction.tick, on: board)
        }
        return nil
    }

    func showZoom(on board: ScreenState) -> (any Mode)? {
        board.backend.visit(nil)
        return outline
    }

    func treeView(on board: ScreenState) -> any TreeView { leave(on: board) }

    /// A row that is ticked off leaves the day, so the reply has to say what happened.
    func announces(_ outcome: Outcome) -> Bool { if case .setStatus = outcome.event { true } else { false } }

    /// The day has rows from anywhere, so nothing is outside the zoom.
    func details(of wording: OutcomeWording) -> [String] { wording.details }

    func header(on canvas: Canvas, of board: ScreenState) -> [StyledText] {
        let blocked = day.blockedCount
        return canvas.header(
            StyledText(board.state.today.long, .heading),
            aside: StyledText(blocked == 0 ? "" : "\(blocked) more blocked", .detail))
    }

    mutating func picture(in area: Area, typing: TypingMode?, of board: ScreenState) -> Picture {
        var listing = Listing(self, typing: typing, on: board)
        listing.caption = day.caption(at:)
        guard listing.count == 0 else { return list.pane.draw(listing, in: area, of: board) }
        let offers = [
            Hint(ViewAction.today, "back to the outline"),
            Hint(ScreenAction.command, "today @ana shows someone else's day"),
        ]
        return Picture(saying: "Nothing is ready and due today.", offering: offers, in: area, keys: board.keys)
    }

    func hints(on board: ScreenState) -> [Hint] {
        [
            Hint(ItemAction.tick), Hint(ItemAction.postpone), Hint(ItemAction.postponeWeek),
            Hint(ItemAction.due), Hint(ViewAction.right, "go there"),
            Hint(ItemAction.edit), Hint(ViewAction.today, "back"),
        ]
    }

    /// The outline, with the selected row in view there. If that is in another outline, that one comes into use.
    private func leave(on board: ScreenState) -> OutlineMode {
        var outline = outline
        if let name = board.state.qualifier {
            board.backend.stay()
            board.startAfresh()
            board.say(["now in \(name); `:use` goes back"])
            outline = OutlineMode()
        }
        outline.reveal(selected(on: board), on: board)
        return outline
    }
}
