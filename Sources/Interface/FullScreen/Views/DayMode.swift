import Input
import Intents
import Outline
import Rendering

/// The user's day in all their outlines, as a flat list. It visits the outline that the cursor's row is in, so that
/// every edit works there. A key that needs rows to be in their places leaves it for the outline.
struct DayMode: ListView {
    var list = ListState(pane: OutlinePane(style: .day))
    /// The view to go back to, and the row that was selected there.
    private var outline: OutlineMode
    private let cursorBefore: Path?
    private let day = DayRows()
    /// The outline that the cursor's row is in.
    private var source: (any OpenOutline)?

    init(over outline: OutlineMode, on state: ScreenState) {
        self.outline = outline
        self.outline.endRun()
        cursorBefore = outline.selected(on: state)
        let (outlines, warnings) = state.backend.readAll()
        day.update(with: outlines)
        state.say(warnings)
        select(row: 0, on: state)
    }

    func rows(on state: ScreenState) -> Projection { day.rows(for: source) }

    /// Reads the outlines again. Returns whether any has changed.
    func refresh(on state: ScreenState) -> Bool { day.update(with: state.backend.readAll().outlines) }

    /// Visits the outline that a row is in. A run of rows stays in one outline, as an edit does.
    mutating func prepareToSelect(row index: Int, on state: ScreenState) {
        day.update()
        let next = day.outline(near: index)
        if next !== source && list.runStart != nil {
            endRun()
            state.say(["a selection cannot go on into another outline"])
        }
        source = next
        state.backend.visit(next)
    }

    func selected(on state: ScreenState) -> Path? { state.editor.cursor }

    /// There is no such row, since a task stays in the day wherever it goes.
    func rowAfterSelection(on state: ScreenState) -> Path? { nil }

    mutating func settle(on state: ScreenState) {
        state.backend.visit(source)
        select(row: selectedIndex(on: state) ?? list.lastIndex, on: state)
    }

    mutating func perform(_ action: ViewAction, on state: ScreenState) -> (any Mode)? {
        switch action {
        case .select: toggleRun(on: state)
        case .cancel where list.runStart != nil: endRun()
        case .cancel, .today:
            state.backend.visit(nil)
            state.editor.cursor = cursorBefore
            return outline
        case .left, .right: return leave(on: state)
        case .zoomIn, .filter, .jump, .columns:
            var outline = leave(on: state)
            return outline.perform(action, on: state) ?? outline
        }
        return nil
    }

    func perform(_ action: TreeAction, index: Int, on state: ScreenState) -> (any Mode)? { leave(on: state) }

    func paste(_ text: String, on state: ScreenState) -> (any Mode)? {
        var outline = leave(on: state)
        return outline.paste(text, on: state) ?? outline
    }

    mutating func point(_ mouse: MouseEvent, on state: ScreenState) -> (any Mode)? {
        if mouse.rowsScrolled != 0 { scroll(by: mouse.rowsScrolled, on: state) }
        guard mouse.kind == .press else { return nil }
        state.status = nil
        guard let region = state.map.region(at: mouse), let index = rows(on: state).index(of: region.path) else {
            return nil
        }
        endRun()
        select(row: index, on: state)
        if region.checkbox.contains(mouse.column) { _ = perform(ItemAction.tick, on: state) }
        return nil
    }

    func showZoom(on state: ScreenState) -> (any Mode)? {
        state.backend.visit(nil)
        return outline
    }

    func treeView(on state: ScreenState) -> any TreeView { leave(on: state) }

    /// A row that is ticked off leaves the day, so the reply has to say what happened.
    func announces(_ outcome: Outcome) -> Bool { if case .setStatus = outcome.event { true } else { false } }

    /// The day has rows from anywhere, so nothing is outside the zoom.
    func details(of wording: OutcomeWording) -> [String] { wording.details }

    func header(on canvas: Canvas, of state: ScreenState) -> [StyledText] {
        let blocked = day.blockedCount
        return canvas.header(
            StyledText(state.editor.today.long, .heading),
            aside: StyledText(blocked == 0 ? "" : "\(blocked) more blocked", .detail))
    }

    mutating func picture(in area: Area, typing: TypingMode?, of state: ScreenState) -> Picture {
        var listing = Listing(self, typing: typing, on: state)
        listing.caption = day.caption(at:)
        guard listing.count == 0 else { return list.pane.draw(listing, in: area, of: state) }
        let offers = [
            Hint(ViewAction.today, "back to the outline"),
            Hint(ScreenAction.command, "today @ana shows someone else's day"),
        ]
        return Picture(saying: "Nothing is ready and due today.", offering: offers, in: area, keys: state.keys)
    }

    func hints(on state: ScreenState) -> [Hint] {
        [
            Hint(ItemAction.tick), Hint(ItemAction.postpone), Hint(ItemAction.postponeWeek),
            Hint(ItemAction.due), Hint(ViewAction.right, "go there"),
            Hint(ItemAction.edit), Hint(ViewAction.today, "back"),
        ]
    }

    /// Returns the outline with the selected row in view. If that is in another outline, that one comes into use.
    private func leave(on state: ScreenState) -> OutlineMode {
        var outline = outline
        if let name = state.editor.qualifier {
            state.backend.useVisited()
            state.startAfresh()
            state.say(["now in \(name); `:use` goes back"])
            outline = OutlineMode()
        }
        outline.reveal(selected(on: state), on: state)
        return outline
    }
}
