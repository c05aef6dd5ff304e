import Input
import Intents
import Outline

/// The outline as indented rows, which is where the full screen starts.
struct OutlineMode: TreeView, ListView {
    var list: ListState
    /// A press of the mouse on a row, which may yet become a drag.
    private var heldPress: MouseEvent?

    init(style: RowPainter.Style = .outline) { list = ListState(pane: OutlinePane(style: style)) }

    func rows(on state: ScreenState) -> Projection { state.projection }

    /// Keeps the cursor on a row: its own, else the row that it is folded into, else the one now in its place. With no
    /// rows at all, it is on the zoom.
    mutating func settle(on state: ScreenState) {
        defer {
            state.editor.cursor = state.editor.cursor ?? state.editor.root.flatMap { try? state.outline.path(to: $0) }
        }
        guard let path = selected(on: state) else {
            return select(row: state.editor.cursor == nil ? list.lastIndex : 0, on: state)
        }
        let rows = state.projection
        if let index = rows.index(of: path) { return select(row: index, on: state) }
        let above = path.lineage(in: state.outline).lazy.compactMap(rows.index(of:)).first { _ in true }
        select(row: above.flatMap { rows.hidesChildren(at: $0) ? $0 : nil } ?? list.lastIndex, on: state)
    }

    mutating func perform(_ action: ViewAction, on state: ScreenState) -> (any Mode)? {
        switch action {
        case .left: goOut(on: state)
        case .right: goIn(on: state)
        case .select: toggleRun(on: state)
        case .cancel: if list.runStart == nil && state.editor.filter != nil { endSearch(on: state) } else { endRun() }
        case .zoomIn: zoomIn(on: state)
        case .today: return DayMode(over: self, on: state)
        case .columns: return ColumnsMode(over: self, on: state)
        case .filter: return FilterPrompt(over: self, on: state)
        case .jump: return PlacePrompt(to: .jump, over: self, on: state)
        }
        return nil
    }

    mutating func point(_ mouse: MouseEvent, on state: ScreenState) -> (any Mode)? {
        switch mouse.kind {
        case .press: heldPress = isInRun(mouse, on: state) || click(mouse, on: state) != nil ? mouse : nil
        case .release:
            // A press inside a run was a click after all.
            if let press = heldPress.take(), list.runStart != nil { _ = click(press, on: state) }
        case .wheelUp, .wheelDown: scroll(by: mouse.rowsScrolled, on: state)
        case .drag:
            // A hand that trembles during a click starts nothing.
            guard let start = heldPress, mouse.line != start.line || abs(mouse.column - start.column) >= 2 else {
                break
            }
            heldPress = nil
            guard var dragging = DragMode(Selection(selection(on: state)), pressedAt: start, over: self, on: state)
            else { break }
            return dragging.point(mouse, on: state) ?? dragging
        }
        return nil
    }

    /// The place on the very next line: inside an open heading or a row whose children show, and otherwise after it.
    func destinationBelow(on state: ScreenState) -> Destination {
        guard let path = selected(on: state) else { return .inside(state.editor.zoom) }
        let rows = state.projection
        guard let index = rows.index(of: path) else { return .after(path) }
        let opens = rows.isOpen(at: index) || (path.entry.item.kind.isHeading && !rows.hidesChildren(at: index))
        return opens ? .inside(path, index: 0) : .after(path)
    }

    mutating func cut(on state: ScreenState) {
        let firstRow = selectedRange(on: state)?.lowerBound ?? 0
        if clip(isCut: true, on: state) != nil { select(row: firstRow, on: state) }
    }

    mutating func zoomIn(on state: ScreenState) {
        endRun()
        guard let path = selected(on: state), state.perform(Zoom.into(path), as: "cd", in: self) != nil else { return }
        select(row: 0, on: state)
    }

    /// Ends the search, and unfolds the way to the row that was selected in it.
    func endSearch(on state: ScreenState) {
        state.editor.endSearch()
        reveal(selected(on: state), on: state)
    }

    /// Whether the mouse is on a run of rows, which may be about to be dragged as a whole.
    private func isInRun(_ mouse: MouseEvent, on state: ScreenState) -> Bool {
        guard list.runStart != nil, let path = state.map.region(at: mouse)?.path,
            let index = state.projection.index(of: path), let run = selectedRange(on: state)
        else { return false }
        return run.contains(index)
    }

    private func goOut(on state: ScreenState) {
        guard let path = selected(on: state) else { return }
        if let index = selectedIndex(on: state), state.projection.isOpen(at: index) {
            state.perform(Fold(.items(Selection([path]), .collapse)), as: "toggle", in: self)
        } else if case let parent = path.parent(in: state.outline), !state.editor.isZoom(parent) {
            state.editor.cursor = parent
        }
    }

    private mutating func goIn(on state: ScreenState) {
        guard let path = selected(on: state) else { return }
        if let index = selectedIndex(on: state), state.projection.isOpen(at: index) {
            move(.down, on: state)
        } else if state.outline.hasChildrenToShow(path.id) {
            state.perform(Fold(.items(Selection([path]), .expand)), as: "toggle", in: self)
        }
    }
}

extension Projection {
    fileprivate func hidesChildren(at index: Int) -> Bool { row(at: index)?.hidesChildren ?? false }
}
