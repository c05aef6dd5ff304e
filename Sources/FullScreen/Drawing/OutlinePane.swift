import Intents
import Outline
import Rendering

/// The scrolling part of the screen. It scrolls only as far as keeps the focus in sight.
struct OutlinePane {
    struct Picture {
        var lines: [StyledText] = []
        var cursor: (column: Int, line: Int)?
        var map: HitMap = HitMap()
    }

    private let style: RowPainter.Style
    /// The first row in view. Its id keeps the view still when rows come or go above it. At first, it is as
    /// near to the focus as it can be.
    private var top: (index: Int, row: (id: Int, via: Int?)?) = (Int(Int32.max), nil)
    private var shown: Range<Int> = 0..<0

    init(style: RowPainter.Style) { self.style = style }

    /// The selection comes along only if it would leave the view, or the view can go no further.
    mutating func scroll(by count: Int, on board: Board) {
        let listing = Listing.rows(of: board)
        let isAtEnd = count < 0 ? shown.lowerBound == 0 : shown.upperBound >= listing.count
        let step = isAtEnd ? 0 : max(count, -top.index)
        top = (top.index + step, nil)
        shown = shown.lowerBound + step..<shown.upperBound + step
        let focus =
            isAtEnd ? listing.focus + count : max(min(listing.focus, shown.upperBound - 2), shown.lowerBound + 1)
        board.select(row: focus + board.projection.firstBelow)
    }

    /// `top` is the line of the screen at which it starts.
    mutating func draw(_ listing: Listing, of board: Board, on canvas: Canvas, height: Int, top firstLine: Int)
        -> Picture
    {
        guard listing.count > 0 && height > 0 else { return Picture() }
        let focus = max(min(listing.focus, listing.count - 1), 0)
        let margin = height >= 8 ? 1 : 0
        let known = top.row.flatMap(board.projection.index(of:via:)).map { $0 - board.projection.firstBelow }
        // With a row that is not in the outline, indexes below it are off by one, so the id is not used.
        var first =
            listing.count == board.projection.count - board.projection.firstBelow ? known ?? top.index : top.index
        first = max(min(first, focus - margin), focus + margin - height + 1, 0)
        first = min(first, focus)
        let window = max(min(first, listing.count - height), 0)..<min(first + height, listing.count)
        let rows = board.state.tallied(listing.rows(window))
        let painter = RowPainter(for: rows, topDepth: listing.topDepth, in: board.state, on: canvas, style: style)
        let captions = board.state.dayView()?.captions
        let blocks = zip(window, rows).map { painter.block(for: $1, listing.look($0), caption: captions?[$1.id]) }
        guard blocks.count == window.count else { return Picture() }
        let lineCount = { (range: Range<Int>) in
            range.clamped(to: window).reduce(0) { $0 + blocks[$1 - window.lowerBound].lines.count }
        }
        while first > window.lowerBound && lineCount(first - 1..<window.upperBound) <= height { first -= 1 }
        while first < focus && lineCount(first..<focus + margin + 1) > height { first += 1 }
        top = (first, (rows[first - window.lowerBound].id, rows[first - window.lowerBound].via))
        var picture = picture(
            of: zip(rows, blocks).dropFirst(first - window.lowerBound), height: height, firstLine: firstLine)
        picture.map.lines = firstLine..<firstLine + height
        shown = first..<first + picture.map.rowCount
        return picture
    }

    private func picture(of blocks: some Sequence<(Row, RowPainter.Block)>, height: Int, firstLine: Int) -> Picture {
        var picture = Picture()
        for (row, block) in blocks where picture.lines.count < height {
            // Text that is taller than the window shows the part with the caret.
            let skipped = max((block.cursor?.line ?? 0) - (height - picture.lines.count - 1), 0)
            if let cursor = block.cursor {
                picture.cursor = (cursor.column, firstLine + picture.lines.count + cursor.line - skipped)
            }
            for (index, line) in block.lines.enumerated().dropFirst(skipped).prefix(height - picture.lines.count) {
                var spot = HitMap.Spot(id: row.id, line: firstLine + picture.lines.count, via: row.via)
                spot.foldMark = index == block.titleLine ? block.foldMark : 0..<0
                spot.checkbox = index == block.titleLine ? block.checkbox : 0..<0
                picture.map.spots.append(spot)
                picture.lines.append(line)
            }
        }
        return picture
    }
}
