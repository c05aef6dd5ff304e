import Input
import Rendering

/// A report or the help, in a view that scrolls.
struct PagerMode: Overlay {
    var view: any RowView
    private let title: String
    /// Draws the lines. It is asked again when the window's width changes.
    private let draw: (Screen) -> [String]
    private var drawn: (width: Int, lines: [String])?
    /// The index of the first line in view.
    private var top: Int = 0

    init(titled title: String, over view: any RowView, _ draw: @escaping (Screen) -> [String]) {
        self.title = title
        self.view = view
        self.draw = draw
    }

    /// Scrolls or leaves. As in other pagers, the space bar turns the page, and Enter leaves.
    mutating func press(_ key: Key, on state: ScreenState) -> (any Mode)? {
        if let motion = key.means(ItemAction.tick) ? .pageDown : key.action as? Motion {
            scroll(by: motion.distance(page: state.map.lines.count))
        }
        return key.means(ScreenAction.quit, ScreenAction.help, ViewAction.cancel, TreeAction.newBelow) ? view : nil
    }

    func paste(_ text: String, on state: ScreenState) -> (any Mode)? { nil }

    mutating func point(_ mouse: MouseEvent, on state: ScreenState) -> (any Mode)? {
        scroll(by: mouse.rowsScrolled)
        return nil
    }

    mutating func frame(on canvas: Canvas, of state: ScreenState) -> Frame {
        let footer = Footer(canvas: canvas, state: state).hints(
            [Hint(Motion.down, "scroll"), Hint(Motion.pageDown, "page")], last: Hint(ScreenAction.quit, "back"))
        let height = canvas.area(below: canvas.header(StyledText()), above: footer).height
        let screen = canvas.screen.narrowed(to: canvas.width - 1)
        if drawn?.width != screen.width { drawn = (screen.width, draw(screen)) }
        let lines = drawn?.lines ?? []
        top = max(min(top, lines.count - height), 0)
        let shown = lines[top...].prefix(height)
        let progress = lines.count <= height ? "" : "\(top + 1)–\(top + shown.count) of \(lines.count)"
        return canvas.frame(
            header: canvas.header(StyledText(title, .heading), aside: StyledText(progress, .detail)),
            painted: canvas.width > 12 ? shown.map { " " + $0 } : [], footer: footer, map: HitMap(lines: 0..<height))
    }

    private mutating func scroll(by count: Int) { top = max(min(top + count, drawn?.lines.count ?? 0), 0) }
}
