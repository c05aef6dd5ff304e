import Input
import Intents
import Outline

/// The outline as indented rows, which is where the full screen starts.
struct OutlineMode: TreeView, ListView {
    var list: ListState
    /// A press of the mouse on a row, which may yet become a drag.
    private var grip: MouseEvent?

    init(style: RowPainter.Style = .editor) { list = ListState(pane: OutlinePane(style: style)) }

    func rows(on board: ScreenState) -> Projection { board.projection }

    /// The cursor stays on its own row, else goes to the row that it is folded into, else to the one now in its place.
    /// With no rows at all, it is on the zoom.
    mutating func settle(on board: ScreenState) {
        defer {
            board.state.cursor = board.state.cursor ?? board.state.root.flatMap { try? board.outline.path(to: $0) }
        }
        guard let path = selected(on: board) else {
            return select(row: board.state.cursor == nil ? list.lastIndex : 0, on: board)
        }
        let rows = board.projection
        if let index = rows.index(of: path) { return select(row: index, on: board) }
        let above = path.lineage(in: board.outline).lazy.compactMap(rows.index(of:)).first { _ in true }
        select(row: above.flatMap { rows.row(at: $0)?.hidesChildren == true ? $0 : nil } ?? list.lastIndex, on: board)
    }

    mutating func perform(_ action: ViewAction, on board: ScreenState) -> (any Mode)? {
        switch action {
        case .left: goOut(on: board)
        case .right: goIn(on: board)
        case .select: toggleRun(on: board)
        case .cancel: if list.runStart == nil && board.state.filter != nil { endSearch(on: board) } else { endRun() }
        case .zoomIn: zoomIn(on: board)
        case .today: return DayMode(over: self, on: board)
        case .columns: return ColumnsMode(over: self, on: board)
        case .filter: return FilterPrompt(over: self, on: board)
        case .jump: return PlacePrompt(to: .jump, over: self, on: board)
        }
        return nil
    }

    mutating func point(_ mouse: MouseEvent, on board: ScreenState) -> (any Mode)? {
        switch mouse.kind {
        case .press: grip = isInRun(mouse, on: board) || click(mouse, on: board) != nil ? mouse : nil
        case .release:
            // A press inside a run was a click after all.
            if let press = grip.take(), list.runStart != nil { _ = click(press, on: board) }
        case .wheelUp, .wheelDown: scroll(by: mouse.rowsScrolled, on: board)
        case .drag:
            // A hand that trembles during a click starts nothing.
            guard let start = grip, mouse.line != start.line || abs(mouse.column - start.column) >= 2 else {
                break
            }
            grip = nil
            guard var dragging = DragMode(Selection(selection(on: board)), grippedAt: start, over: self, on: board)
            else { break }
            return dragging.point(mouse, on: board) ?? dragging
        }
        return nil
    }

    /// It is on the very next line: inside a row whose children show, or an open heading, and otherwise after it.
    func destinationBelow(on board: ScreenState) -> Destination {
        guard let path = selected(on: board) else { return .inside(board.state.zoom) }
        let rows = board.projection
        guard let index = rows.index(of: path) else { return .after(path) }
        let opens =
            rows.isOpen(at: index) || (path.entry.item.kind.isHeading && rows.row(at: index)?.hidesChildren == false)
        return opens ? .inside(path, index: 0) : .after(path)
    }

    mutating func cut(on board: ScreenState) {
        let firstRow = selectedRange(on: board)?.lowerBound ?? 0
        if clip(isCut: true, on: board) != nil { select(row: firstRow, on: board) }
    }

    mutating func zoomIn(on board: ScreenState) {
        endRun()
        guard let path = selected(on: board), board.perform(Zoom.into(path), as: "cd", in: self) != nil else { return }
        select(row: 0, on: board)
    }

    /// Ends the search, and unfolds the way to the row that was selected in it.
    func endSearch(on board: ScreenState) {
        board.state.endSearch()
        reveal(selected(on: board), on: board)
    }

    /// Whether the mouse is on a run of rows, which may be about to be dragged as a whole.
    private func isInRun(_ mouse: MouseEvent, on board: ScreenState) -> Bool {
        guard list.runStart != nil, let path = board.map.region(at: mouse)?.path,
            let index = board.projection.index(of: path)
        else { return false }
        return selectedRange(on: board)?.contains(index) == true
    }

    private func isOpen(on board: ScreenState) -> Bool {
        selectedIndex(on: board).map(board.projection.isOpen(at:)) == true
    }

    private func goOut(on board: ScreenState) {
        guard let path = selected(on: board) else { return }
        if isOpen(on: board) {
            board.perform(Fold(.items(Selection([path]), .collapse)), as: "toggle", in: self)
        } else if case let parent = path.parent(in: board.outline), !board.state.isZoom(parent) {
            board.state.cursor = parent
        }
    }

    private mutating func goIn(on board: ScreenState) {
        guard let path = selected(on: board) else { return }
        if isOpen(on: board) {
            move(.down, on: board)
        } else if board.outline.hasChildrenToShow(path.id) {
            board.perform(Fold(.items(Selection([path]), .expand)), as: "toggle", in: self)
        }
    }
}
