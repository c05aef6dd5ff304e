import Input
import Intents
import Outline

/// What the mouse is in the middle of: a press on a row, or the drag that it became.
struct Pointer {
    private var press: (uid: String, column: Int, line: Int)?
    private(set) var drag: Drag?
    private var startLevel: Int = 0
    private var lastLine: Int = 0
    /// While a drag is at the top or the foot of the view, the way that it scrolls.
    private(set) var edgeStep: Int = 0

    mutating func cancel() { self = Pointer() }

    mutating func handle(_ event: MouseEvent, map: HitMap, on board: Board) {
        switch event.kind {
        case .press: click(event, map: map, on: board)
        case .drag: move(to: event, map: map, on: board)
        case .release:
            if drag != nil && (event.line != lastLine) { move(to: event, map: map, on: board) }
            if let drop = try? drag?.drop() { board.act("drag") { _ in drop } }
            cancel()
        case .wheelUp: drag?.move(.gaps(-3))
        case .wheelDown: drag?.move(.gaps(3))
        }
    }

    mutating func scrollAtEdge() { drag?.move(.gaps(edgeStep)) }

    private mutating func click(_ event: MouseEvent, map: HitMap, on board: Board) {
        cancel()
        guard let spot = map.spot(atColumn: event.column, line: event.line), let item = board.outline[spot.id] else {
            return
        }
        board.runStart = nil
        board.select(item.id, via: spot.via)
        if spot.foldMark.contains(event.column) { return Moving(on: board).fold([item], .toggle) }
        if spot.checkbox.contains(event.column) { return Moving(on: board).tick([item]) }
        if !board.showsColumns && !board.state.showsDay { press = (item.uid, event.column, event.line) }
        lastLine = event.line
    }

    private mutating func move(to event: MouseEvent, map: HitMap, on board: Board) {
        guard let press, let id = board.outline.id(ofUID: press.uid) else { return }
        // A hand that trembles during a click starts nothing.
        guard drag != nil || event.line != press.line || abs(event.column - press.column) >= 2 else { return }
        if drag == nil {
            drag = try? Drag(id, in: board.state)
            startLevel = drag?.level ?? 0
        }
        // The rows shift as the line passes them, so it only ever follows the way that the pointer went.
        if let gap = drag?.gap, let target = map.row(nearLine: event.line).flatMap({ drag?.index(of: $0) }) {
            if event.line < lastLine || event.line <= map.lines.lowerBound, target < gap {
                drag?.move(.gaps(target - gap))
            }
            if event.line > lastLine && target >= gap { drag?.move(.gaps(target + 1 - gap)) }
        }
        drag?.move(.level(startLevel + (event.column - press.column) / 2))
        lastLine = event.line
        edgeStep = event.line <= map.lines.lowerBound ? -1 : event.line >= map.lines.upperBound - 1 ? 1 : 0
    }
}

/// Where the rows of the last frame are on the screen.
struct HitMap {
    struct Spot {
        let id: Int
        let line: Int
        var via: Int?
        var columns: Range<Int> = 0..<Int.max
        var foldMark: Range<Int> = 0..<0
        var checkbox: Range<Int> = 0..<0
    }

    /// Those that rows can be on.
    var lines: Range<Int> = 0..<0
    var spots: [Spot] = []

    var rowCount: Int { Set(spots.map { [$0.id, $0.via] }).count }

    func spot(atColumn column: Int, line: Int) -> Spot? {
        spots.first { $0.line == line && $0.columns.contains(column) }
    }

    /// Above the first row it is the first, and below the last the last.
    func row(nearLine line: Int) -> Int? { (spots.last { $0.line <= line } ?? spots.first)?.id }
}
