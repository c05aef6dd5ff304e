import Intents
import Outline

/// The rows that a pane scrolls through: those of the view, perhaps with one being typed or dragged.
struct Listing {
    let count: Int
    /// The row that must be in sight.
    let focus: Int
    let topDepth: Int
    let rows: (Range<Int>) -> [Row]
    let look: (Int) -> RowPainter.Look

    static func rows(of board: Board) -> Listing {
        let projection = board.projection
        let first = projection.firstBelow
        let run = board.selectedRange ?? 0..<0
        let own = board.selectedIndex ?? first
        return Listing(
            count: projection.count - first, focus: own - first, topDepth: projection.top.map { $0.depth + 1 } ?? 0,
            rows: { projection[$0.lowerBound + first..<$0.upperBound + first] },
            look: { run.contains($0 + first) ? .selected(hasCaret: $0 + first == own) : .plain })
    }

    static func rows(of board: Board, typing: Typing) -> Listing {
        let plain = rows(of: board)
        let projection = board.projection
        // While a `due:` is half typed, the row keeps its look.
        let preview = try? typing.preview(in: board.state)
        let look = typing.isNote ? RowPainter.Look.typingNote(typing.field) : .typingTitle(typing.field)
        switch typing.target {
        case .new(let slot):
            let (index, depth) = slot.position(on: board)
            let row = Row(Entry(preview ?? Item(title: "")), parent: nil, depth: depth, isCollapsed: false)
            return plain.putting(row, at: index - projection.firstBelow, replacing: 0, look)
        case .title(let item), .note(let item):
            let id = board.outline.id(ofUID: item.uid)
            guard let index = id.flatMap(projection.index(of:)), index >= projection.firstBelow,
                let own = projection[index..<index + 1].first
            else {
                // It was deleted or hidden elsewhere, and what is being typed stays in sight all the same.
                let row = Row(Entry(Item(title: item.title)), parent: nil, depth: plain.topDepth, isCollapsed: false)
                return plain.putting(row, at: max(plain.focus, 0), replacing: 0, look)
            }
            let row = Row(
                preview.map(Entry.init) ?? own.entry, parent: own.parent, depth: own.depth, isCollapsed: own.isCollapsed
            )
            return plain.putting(
                row.hidingChildren(own.hidesChildren), at: index - projection.firstBelow, replacing: 1, look)
        }
    }

    /// The lifted rows are drawn as one line.
    static func rows(of drag: Drag) -> Listing {
        let extra = drag.liftedRange.count - 1
        return Listing(
            count: drag.rowCount - extra, focus: drag.gap, topDepth: drag.depths.lowerBound,
            rows: { range in
                let after = range.clamped(to: drag.gap + 1..<Int.max)
                return drag[range.clamped(to: 0..<drag.gap + 1)]
                    + drag[after.lowerBound + extra..<after.upperBound + extra]
            }, look: { $0 == drag.gap ? .landing : .plain })
    }

    private func putting(_ row: Row, at index: Int, replacing replaced: Int, _ look: RowPainter.Look) -> Listing {
        let shift = 1 - replaced
        return Listing(
            count: count + shift, focus: index, topDepth: topDepth,
            rows: { range in
                let before = range.clamped(to: 0..<index)
                let after = range.clamped(to: index + 1..<Int.max)
                return rows(before) + (range.contains(index) ? [row] : [])
                    + rows(after.lowerBound - shift..<after.upperBound - shift)
            }, look: { $0 == index ? look : .plain })
    }
}
