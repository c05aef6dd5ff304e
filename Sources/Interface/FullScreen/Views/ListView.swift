import Input
import Intents
import Outline

/// The state of a view that lists its rows one below another.
struct ListState {
    /// The row at which a run of selected rows began.
    var runStart: Path?
    /// Where the cursor last was, for when its item goes.
    var lastIndex: Int = 0
    var pane: OutlinePane
}

/// A view that lists its rows one below another, and scrolls: the outline or the day.
protocol ListView: RowView {
    var list: ListState { get set }

    /// The rows in view. Do not keep them across an edit.
    func rows(on board: ScreenState) -> Projection
    /// Called before the cursor goes to a row.
    mutating func prepareToSelect(row index: Int, on board: ScreenState)
}

extension ListView {
    func prepareToSelect(row index: Int, on board: ScreenState) {}

    func selectedIndex(on board: ScreenState) -> Int? { selected(on: board).flatMap(rows(on: board).index(of:)) }

    /// The indexes of the selected row, or of the run of them.
    func selectedRange(on board: ScreenState) -> Range<Int>? {
        guard let own = selectedIndex(on: board) else { return nil }
        let rows = rows(on: board)
        let other = list.runStart?.refreshed(in: board.outline).flatMap(rows.index(of:)) ?? own
        return max(min(own, other), rows.firstBelow)..<max(own, other) + 1
    }

    func selection(on board: ScreenState) -> [Path] {
        guard list.runStart != nil, let range = selectedRange(on: board) else {
            return selected(on: board).map { [$0] } ?? []
        }
        // What a selected mirror shows goes with it, and is not selected in its own right.
        let zoom = board.state.zoom
        var seen: Set<Int> = []
        return rows(on: board)[range].map(\.path).filter {
            $0.id > 0 && $0.mirror(inViewOf: zoom).map(seen.contains) != true && seen.insert($0.id).inserted
        }
    }

    func rowAfterSelection(on board: ScreenState) -> Path? {
        guard let range = selectedRange(on: board) else { return nil }
        let rows = rows(on: board)
        let top = rows[range].min { $0.depth < $1.depth }
        let last = rows[range].last { $0.depth == top?.depth }
        let after = last.flatMap { rows.row(at: Destination.after($0.path).gap(on: board).index) }
        return after?.path ?? (range.lowerBound > rows.firstBelow ? rows.row(at: range.lowerBound - 1)?.path : nil)
    }

    mutating func endRun() { list.runStart = nil }

    mutating func toggleRun(on board: ScreenState) { list.runStart = list.runStart == nil ? selected(on: board) : nil }

    /// Puts the cursor on the nearest row that exists.
    mutating func select(row index: Int, on board: ScreenState) {
        prepareToSelect(row: index, on: board)
        let rows = rows(on: board)
        list.lastIndex = max(min(index, rows.count - 1), rows.firstBelow)
        board.state.cursor = rows.row(at: list.lastIndex)?.path
    }

    mutating func move(_ motion: Motion, on board: ScreenState) {
        guard selected(on: board) != nil else { return }
        select(row: (selectedIndex(on: board) ?? 0) + motion.distance(page: board.map.rowCount), on: board)
    }

    /// Scrolls by so many rows. The cursor comes along only if it would leave the view, or the view can go no further.
    mutating func scroll(by count: Int, on board: ScreenState) {
        let listing = Listing(self, on: board)
        select(row: list.pane.scroll(by: count, through: listing) + rows(on: board).firstBelow, on: board)
    }

    /// Selects the row that is clicked, and toggles its fold or its checkbox if the click is on that. Returns the row
    /// if the click was anywhere else on it.
    mutating func click(_ mouse: MouseEvent, on board: ScreenState) -> Path? {
        board.status = nil
        guard let region = board.map.region(at: mouse), let path = region.path.refreshed(in: board.outline) else {
            return nil
        }
        endRun()
        board.state.cursor = path
        if region.foldMark.contains(mouse.column) {
            edit(as: "toggle", on: board) { Fold(.items($0, .toggle)) }
        } else if region.checkbox.contains(mouse.column) {
            _ = perform(ItemAction.tick, on: board)
        } else {
            return path
        }
        return nil
    }
}
