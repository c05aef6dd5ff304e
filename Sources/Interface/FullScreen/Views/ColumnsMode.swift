import Input
import Intents
import Outline
import Rendering

/// The cursor's row among its siblings, between its parent's level and its children. Folds make no difference here.
struct ColumnsMode: TreeView {
    /// The view to go back to. It also stands in while there is no row to be around.
    private var outline: OutlineMode

    init(over outline: OutlineMode, on state: ScreenState) {
        self.outline = outline
        self.outline.endRun()
        state.editor.endSearch()
    }

    func selection(on state: ScreenState) -> [Path] { selected(on: state).map { [$0] } ?? [] }

    func rowAfterSelection(on state: ScreenState) -> Path? {
        guard let path = selected(on: state) else { return nil }
        return [true, false].lazy.flatMap { Visibility().siblings(of: path, in: state.outline, forward: $0, limit: 1) }
            .first
    }

    func endRun() {}

    mutating func settle(on state: ScreenState) {
        if let path = selected(on: state), !path.entry.item.isArchived { return }
        outline.settle(on: state)
    }

    func move(_ motion: Motion, on state: ScreenState) {
        guard let path = selected(on: state) else { return }
        let distance = motion.distance(page: state.map.lines.count)
        state.editor.cursor =
            Visibility().siblings(of: path, in: state.outline, forward: distance > 0, limit: abs(distance)).last ?? path
    }

    mutating func perform(_ action: ViewAction, on state: ScreenState) -> (any Mode)? {
        let path = selected(on: state)
        switch action {
        case .left:
            if let parent = path?.parent(in: state.outline), !state.editor.isZoom(parent) {
                state.editor.cursor = parent
            }
        case .right: if let path { state.editor.cursor = Visibility().child(of: path, in: state.outline) ?? path }
        case .select: break
        case .cancel where state.editor.filter != nil: outline.endSearch(on: state)
        case .cancel, .columns:
            reveal(path, on: state)
            return outline
        case .zoomIn: outline.zoomIn(on: state)
        case .jump: return PlacePrompt(to: .jump, over: self, on: state)
        case .today, .filter: return outline.perform(action, on: state)
        }
        return nil
    }

    func point(_ mouse: MouseEvent, on state: ScreenState) -> (any Mode)? {
        if mouse.rowsScrolled != 0 { move(mouse.rowsScrolled > 0 ? .down : .up, on: state) }
        guard mouse.kind == .press else { return nil }
        state.status = nil
        if let path = state.row(at: mouse) { state.editor.cursor = path }
        return nil
    }

    func destinationBelow(on state: ScreenState) -> Destination {
        selected(on: state).map(Destination.after) ?? .inside(state.editor.zoom)
    }

    mutating func cut(on state: ScreenState) {
        guard case .clipped(_, let deletion) = clip(isCut: true, on: state)?.event else { return }
        state.editor.cursor = deletion?.neighbour
    }

    func header(on canvas: Canvas, of state: ScreenState) -> [StyledText] {
        guard let path = selected(on: state) else { return outline.header(on: canvas, of: state) }
        let day = state.outline.meeting(showing: path)?.entry.item.date
        let aside = StyledText(day?.short(near: state.editor.today) ?? "", .detail)
        let titles = state.outline.titles(downTo: state.outline.parent(of: path.id))
        let trail = canvas.trail(
            titles.isEmpty ? ["sprig"] : titles, room: canvas.width - canvas.screen.cells(of: aside) - 3)
        return canvas.header(trail.restyled(.heading), aside: aside)
    }

    mutating func picture(in area: Area, typing: TypingMode?, of state: ScreenState) -> Picture {
        guard let path = selected(on: state) else { return outline.picture(in: area, typing: nil, of: state) }
        return ColumnsPane(area: area, editor: state.editor).draw(around: path)
    }

    func hints(on state: ScreenState) -> [Hint] {
        guard selected(on: state) != nil else { return hintsWithNoRow }
        return [
            Hint(ViewAction.right), Hint(ViewAction.left), Hint(ViewAction.columns, "outline"),
            Hint(TreeAction.newBelow),
            Hint(ItemAction.tick), Hint(ScreenAction.quit),
        ]
    }
}
