import Input
import Intents
import Outline

/// The state of a view that lists its rows one below another.
struct ListState {
    /// The row at which a run of selected rows began.
    var runStart: Path?
    /// The index that the cursor last had, which it keeps if its item goes.
    var lastIndex: Int = 0
    var pane: OutlinePane
}

/// A view that lists its rows one below another, and scrolls: the outline or the day.
protocol ListView: RowView {
    var list: ListState { get set }

    /// The rows in view. Do not keep them across an edit.
    func rows(on state: ScreenState) -> Projection
    /// Gets ready for the cursor to go to a row.
    mutating func prepareToSelect(row index: Int, on state: ScreenState)
}

extension ListView {
    func prepareToSelect(row index: Int, on state: ScreenState) {}

    func selectedIndex(on state: ScreenState) -> Int? { selected(on: state).flatMap(rows(on: state).index(of:)) }

    /// The indexes of the selected row, or of the run of them.
    func selectedRange(on state: ScreenState) -> Range<Int>? {
        guard let own = selectedIndex(on: state) else { return nil }
        let rows = rows(on: state)
        let other = list.runStart?.refreshed(in: state.outline).flatMap(rows.index(of:)) ?? own
        return max(min(own, other), rows.firstBelow)..<max(own, other) + 1
    }

    func selection(on state: ScreenState) -> [Path] {
        guard list.runStart != nil, let range = selectedRange(on: state) else {
            return selected(on: state).map { [$0] } ?? []
        }
        // What a selected mirror shows goes with it, and is not selected in its own right.
        let zoom = state.editor.zoom
        var seen: Set<Int> = []
        return rows(on: state)[range].map(\.path).filter { path in
            if let mirror = path.mirror(inViewOf: zoom), seen.contains(mirror) { return false }
            return path.id > 0 && seen.insert(path.id).inserted
        }
    }

    func rowAfterSelection(on state: ScreenState) -> Path? {
        guard let range = selectedRange(on: state) else { return nil }
        let rows = rows(on: state)
        let top = rows[range].min { $0.depth < $1.depth }
        let last = rows[range].last { $0.depth == top?.depth }
        let after = last.flatMap { rows.row(at: Destination.after($0.path).gap(on: state).index) }
        return after?.path ?? (range.lowerBound > rows.firstBelow ? rows.row(at: range.lowerBound - 1)?.path : nil)
    }

    mutating func endRun() { list.runStart = nil }

    mutating func toggleRun(on state: ScreenState) { list.runStart = list.runStart == nil ? selected(on: state) : nil }

    /// Puts the cursor on the nearest row that exists.
    mutating func select(row index: Int, on state: ScreenState) {
        prepareToSelect(row: index, on: state)
        let rows = rows(on: state)
        list.lastIndex = max(min(index, rows.count - 1), rows.firstBelow)
        state.editor.cursor = rows.row(at: list.lastIndex)?.path
    }

    mutating func move(_ motion: Motion, on state: ScreenState) {
        guard selected(on: state) != nil else { return }
        select(row: (selectedIndex(on: state) ?? 0) + motion.distance(page: state.map.rowCount), on: state)
    }

    /// Scrolls by so many rows. The cursor comes along only if it would leave the view, or the view can go no further.
    mutating func scroll(by count: Int, on state: ScreenState) {
        let listing = Listing(self, on: state)
        select(row: list.pane.scroll(by: count, through: listing) + rows(on: state).firstBelow, on: state)
    }

    /// Selects the row that is clicked, and toggles its fold or its checkbox if the click is on that. Returns the row
    /// if the click was anywhere else on it.
    mutating func click(_ mouse: MouseEvent, on state: ScreenState) -> Path? {
        state.status = nil
        guard let region = state.map.region(at: mouse), let path = state.row(at: mouse) else { return nil }
        endRun()
        state.editor.cursor = path
        if region.foldMark.contains(mouse.column) {
            edit(as: "toggle", on: state) { Fold(.items($0, .toggle)) }
        } else if region.checkbox.contains(mouse.column) {
            _ = perform(ItemAction.tick, on: state)
        } else {
            return path
        }
        return nil
    }
}
