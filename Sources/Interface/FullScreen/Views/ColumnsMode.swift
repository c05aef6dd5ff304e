import Input
import Intents
import Outline
import Rendering

/// The cursor's row among its siblings, between its parent's level and its children. Folds make no difference here.
struct ColumnsMode: TreeView {
    /// The view to go back to. It also stands in while there is no row to be around.
    private var outline: OutlineMode

    init(over outline: OutlineMode, on board: ScreenState) {
        self.outline = outline
        self.outline.endRun()
        board.state.endSearch()
    }

    func selection(on board: ScreenState) -> [Path] { selected(on: board).map { [$0] } ?? [] }

    func rowAfterSelection(on board: ScreenState) -> Path? {
        guard let path = selected(on: board) else { return nil }
        return [true, false].lazy.flatMap { Visibility().siblings(of: path, in: board.outline, forward: $0, limit: 1) }
            .first
    }

    func endRun() {}

    mutating func settle(on board: ScreenState) {
        if selected(on: board)?.entry.item.isArchived != false { outline.settle(on: board) }
    }

    func move(_ motion: Motion, on board: ScreenState) {
        guard let path = selected(on: board) else { return }
        let distance = motion.distance(page: board.map.lines.count)
        board.state.cursor =
            Visibility().siblings(of: path, in: board.outline, forward: distance > 0, limit: abs(distance)).last ?? path
    }

    mutating func perform(_ action: ViewAction, on board: ScreenState) -> (any Mode)? {
        let path = selected(on: board)
        switch action {
        case .left:
            if let parent = path?.parent(in: board.outline), !board.state.isZoom(parent) { board.state.cursor = parent }
        case .right: if let path { board.state.cursor = Visibility().child(of: path, in: board.outline) ?? path }
        case .select: break
        case .cancel where board.state.filter != nil: outline.endSearch(on: board)
        case .cancel, .columns:
            reveal(path, on: board)
            return outline
        case .zoomIn: outline.zoomIn(on: board)
        case .jump: return PlacePrompt(to: .jump, over: self, on: board)
        case .today, .filter: return outline.perform(action, on: board)
        }
        return nil
    }

    func point(_ mouse: MouseEvent, on board: ScreenState) -> (any Mode)? {
        if mouse.rowsScrolled != 0 { move(mouse.rowsScrolled > 0 ? .down : .up, on: board) }
        guard mouse.kind == .press else { return nil }
        board.status = nil
        if let path = board.map.region(at: mouse)?.path.refreshed(in: board.outline) { board.state.cursor = path }
        return nil
    }

    func destinationBelow(on board: ScreenState) -> Destination {
        selected(on: board).map(Destination.after) ?? .inside(board.state.zoom)
    }

    mutating func cut(on board: ScreenState) {
        guard case .clipped(_, let deletion) = clip(isCut: true, on: board)?.event else { return }
        board.state.cursor = deletion?.neighbour
    }

    func header(on canvas: Canvas, of board: ScreenState) -> [StyledText] {
        guard let path = selected(on: board) else { return outline.header(on: canvas, of: board) }
        let day = board.outline.meeting(showing: path)?.entry.item.date
        let aside = StyledText(day?.short(near: board.state.today) ?? "", .detail)
        let titles = board.outline.titles(downTo: board.outline.parent(of: path.id))
        let trail = canvas.trail(
            titles.isEmpty ? ["sprig"] : titles, room: canvas.width - canvas.screen.cells(of: aside) - 3)
        return canvas.header(trail.restyled(.heading), aside: aside)
    }

    mutating func picture(in area: Area, typing: TypingMode?, of board: ScreenState) -> Picture {
        guard let path = selected(on: board) else { return outline.picture(in: area, typing: nil, of: board) }
        return ColumnsPane(area: area, state: board.state).draw(around: path)
    }

    func hints(on board: ScreenState) -> [Hint] {
        guard selected(on: board) != nil else { return hintsWithNoRow }
        return [
            Hint(ViewAction.right), Hint(ViewAction.left), Hint(ViewAction.columns, "outline"),
            Hint(TreeAction.newBelow),
            Hint(ItemAction.tick), Hint(ScreenAction.quit),
        ]
    }
}
