import Intents
import Outline

/// The rows that a pane scrolls through: those of a view, perhaps with one that is being typed or dragged.
struct Listing {
    private(set) var count: Int
    /// The index of the row that must be in sight.
    private(set) var focus: Int
    /// The depth that is drawn with no indent.
    let topDepth: Int
    private(set) var rows: (Range<Int>) -> [Row]
    private(set) var look: (Int) -> RowPainter.Look
    /// The index of a row, where that is known.
    private(set) var index: (Path) -> Int?
    /// The caption of each row of the day, by its index. Those rows have their tallies already.
    var caption: ((Int) -> DayRows.Caption?)?

    init(_ view: some ListView, typing: TypingMode? = nil, on state: ScreenState) {
        let projection = view.rows(on: state)
        let first = projection.firstBelow
        let run = view.selectedRange(on: state) ?? 0..<0
        let own = view.selectedIndex(on: state) ?? first
        count = projection.count - first
        focus = own - first
        topDepth = projection.top.map { $0.depth + 1 } ?? 0
        rows = { projection[$0.lowerBound + first..<$0.upperBound + first] }
        look = { run.contains($0 + first) ? .selected(hasCaret: $0 + first == own) : .plain }
        index = { $0.refreshed(in: state.outline).flatMap(projection.index(of:)).map { $0 - first } }
        if let typing { show(typing, firstBelow: first, on: state) }
    }

    /// Lists the rows of a drag, in which the lifted rows are drawn as one line.
    init(_ drag: Drag) {
        let extra = drag.liftedRange.count - 1
        count = drag.rowCount - extra
        focus = drag.gap
        topDepth = drag.depths.lowerBound
        rows = { range in
            let after = range.clamped(to: drag.gap + 1..<Int.max)
            return drag[range.clamped(to: 0..<drag.gap + 1)] + drag[after.lowerBound + extra..<after.upperBound + extra]
        }
        look = { $0 == drag.gap ? .landing(others: drag.others.count) : .plain }
        index = { _ in nil }
    }

    private mutating func show(_ typing: TypingMode, firstBelow: Int, on state: ScreenState) {
        // While a `due:` is half typed, the row keeps its look.
        let preview = try? typing.preview(in: state.editor)
        let isPrivate = typing.isPrivate(on: state)
        switch typing.target {
        case .new(let point):
            let gap =
                typing.destination(of: point, on: state)?.gap(on: state) ?? (index: count + firstBelow, depth: topDepth)
            let row = Row(Entry(preview ?? Item(title: "")), parent: nil, depth: gap.depth, isCollapsed: false)
            put(row, at: gap.index - firstBelow, replacing: 0, .typingTitle(typing.field, isPrivate: isPrivate))
        case .title(let path): show(preview, at: path, .typingTitle(typing.field, isPrivate: isPrivate))
        case .note(let path): show(preview, at: path, .typingNote(typing.field, isPrivate: isPrivate))
        }
    }

    private mutating func show(_ preview: Item?, at path: Path, _ look: RowPainter.Look) {
        guard let index = index(path), index >= 0, var row = rows(index..<index + 1).first else {
            // It was deleted or hidden elsewhere, and what is being typed stays in sight all the same.
            let row = Row(Entry(Item(title: path.entry.item.title)), parent: nil, depth: topDepth, isCollapsed: false)
            return put(row, at: max(focus, 0), replacing: 0, look)
        }
        row.path = row.path.beside(preview.map(Entry.init) ?? row.entry)
        row.isMatch = nil
        put(row, at: index, replacing: 1, look)
    }

    private mutating func put(_ row: Row, at index: Int, replacing replaced: Int, _ look: RowPainter.Look) {
        let shift = 1 - replaced
        count += shift
        focus = index
        rows = { [rows] range in
            let before = range.clamped(to: 0..<index)
            let after = range.clamped(to: index + 1..<Int.max)
            return rows(before) + (range.contains(index) ? [row] : [])
                + rows(after.lowerBound - shift..<after.upperBound - shift)
        }
        self.look = { $0 == index ? look : .plain }
        // Below a row that is not in the outline, the view's indexes are off by one.
        if shift != 0 { self.index = { _ in nil } }
    }
}
