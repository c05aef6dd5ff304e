import Intents
import Outline
import Rendering

/// Puts a frame together: the path on top, the rows, and at the foot whatever fits the moment.
struct FramePainter {
    private let keys: KeyTable
    private var pane: OutlinePane = OutlinePane(style: .editor)
    private(set) var map: HitMap = HitMap()

    init(keys: KeyTable) { self.keys = keys }

    mutating func scroll(by count: Int, on board: Board) {
        guard board.showsColumns else { return pane.scroll(by: count, on: board) }
        Moving(on: board).perform(count > 0 ? .down : .up, index: 0, page: 1)
    }

    mutating func frame(of board: Board, mode: inout ScreenController.Mode, drag: Drag?, on canvas: Canvas) -> Frame {
        let foot = Footer(keys: keys, board: board, canvas: canvas).lines(for: mode, drag: drag)
        if case .reading(var reading) = mode {
            let height = max(
                canvas.height - canvas.header(StyledText(), aside: StyledText()).count - foot.lines.count, 0)
            let (lines, progress) = reading.window(on: canvas.screen.narrowed(to: canvas.width - 1), height: height)
            mode = .reading(reading)
            map = HitMap(lines: 0..<height)
            let header = canvas.header(StyledText(reading.title, .heading), aside: StyledText(progress, .detail))
            return canvas.frame(
                header: header, painted: canvas.width > 12 ? lines.map { " " + $0 } : [], footer: foot.lines)
        }
        let header = header(of: board, on: canvas)
        let height = max(canvas.height - header.count - foot.lines.count, 0)
        let body = body(of: board, mode: mode, drag: drag, on: canvas, height: height, top: header.count)
        map = body.map
        let cursor = foot.cursor.map { ($0.column, canvas.height - foot.lines.count + $0.line) } ?? body.cursor
        return canvas.frame(header: header, body: body.lines, footer: foot.lines, cursor: cursor)
    }

    private func header(of board: Board, on canvas: Canvas) -> [StyledText] {
        if let day = board.state.dayView() {
            let blocked = day.blocked.isEmpty ? "" : "\(day.blocked.count) more blocked"
            return canvas.header(StyledText(board.state.today.long, .heading), aside: StyledText(blocked, .detail))
        }
        let found = board.state.filter.map { "/\($0.query.text.excerpt(20)): \(board.projection.matchCount)" }
        let flags = [found, board.state.omissions.finished ? "finished hidden" : nil].compactMap { $0 }
        let tally = board.projection.top.map { board.state.tallied([$0])[0].tally } ?? Tally()
        guard board.showsColumns, let id = board.selected?.id else {
            return canvas.header(of: board.state, flags: flags, tally: tally)
        }
        let path = board.outline.path(to: board.outline.parent(of: id)).joined(separator: " › ")
        return canvas.header(StyledText(path.isEmpty ? "sprig" : path, .heading), aside: StyledText())
    }

    private mutating func body(
        of board: Board, mode: ScreenController.Mode, drag: Drag?, on canvas: Canvas, height: Int, top: Int
    ) -> OutlinePane.Picture {
        if case .asking(let asking) = mode, asking.purpose == .jump {
            return OutlinePane.Picture(lines: choices(of: asking, in: board.state, on: canvas, height: height))
        }
        if board.showsColumns, let id = board.selected?.id {
            return ColumnsPane(canvas: canvas, state: board.state).draw(around: id, height: height, top: top)
        }
        var listing = drag.map(Listing.rows) ?? .rows(of: board)
        if case .typing(let typing) = mode, !board.showsColumns { listing = .rows(of: board, typing: typing) }
        guard listing.count > 0 else {
            return OutlinePane.Picture(lines: advice(for: board, on: canvas, height: height))
        }
        return pane.draw(listing, of: board, on: canvas, height: height, top: top)
    }

    private func choices(of asking: Asking, in state: EditorState, on canvas: Canvas, height: Int) -> [StyledText] {
        guard !asking.choices.isEmpty else {
            return [
                StyledText(
                    asking.field.text.isBlank ? "  Type part of a title." : "  No title has that in it.", .detail)
            ]
        }
        let text = ItemText(for: state, on: canvas.screen)
        return asking.choices.enumerated().dropFirst(max(asking.chosen - height + 1, 0)).prefix(height).compactMap {
            index, id in
            guard let item = state.outline[id] else { return nil }
            let day = state.outline.meeting(around: id)?.date?.short(near: state.today)
            let place = [state.outline.parent(of: id).flatMap { state.outline[$0]?.title.excerpt(30) }, day].compactMap
            { $0 }
            let title = index == asking.chosen ? text.title(item).restyled(.selected) : text.title(item)
            return StyledText(index == asking.chosen ? "› " : "  ", .current) + text.mark(item) + title
                + StyledText("  " + place.joined(separator: ", "), .detail)
        }
    }

    /// What to press when there are no rows.
    private func advice(for board: Board, on canvas: Canvas, height: Int) -> [StyledText] {
        let state = board.state
        var news = state.zoom == nil ? "Nothing here yet." : "Nothing in here yet."
        var offers: [(Action, String)] = [
            (.newBelow, "write the first item"), (.command, "meeting NAME starts a meeting"), (.help, "see every key"),
        ]
        if state.showsDay {
            news = "Nothing is ready and due today."
            offers = [(.today, "back to the outline"), (.command, "today @ana shows someone else's day")]
        } else if state.filter != nil {
            news = "Nothing matches."
            offers = [(.cancel, "clear the filter")]
        } else if state.omissions.finished && board.outline.firstShownChild(of: state.zoom) != nil {
            news = "Everything here is finished."
            offers = [(.hideFinished, "show it again"), (.newBelow, "write a new item")]
        } else if state.zoom.flatMap(board.outline.meeting(around:)) != nil {
            offers = [
                (.newBelow, "take notes; Title: makes a topic"), (.command, "present ana ben says who is here"),
                (.zoomOut, "zoom out"),
            ]
        } else if state.zoom != nil {
            offers[1] = (.zoomOut, "zoom out")
        }
        let hints = offers.compactMap { keys.hint(for: $0, label: " " + $1) }
        return (height > hints.count + 2 ? [StyledText(), StyledText(news), StyledText()] + hints : hints).map {
            .spaces(2) + $0
        }
    }
}
