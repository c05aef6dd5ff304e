import Intents
import Outline

/// The scrolling part of the screen. It scrolls only as far as keeps the focus in sight.
struct OutlinePane {
    private let style: RowPainter.Style
    /// The first row in view. Its path keeps the view still when rows come or go above it. At first, it is as
    /// near to the focus as it can be.
    private var top: (index: Int, path: Path?) = (Int(Int32.max), nil)
    private var shown: Range<Int> = 0..<0

    init(style: RowPainter.Style) { self.style = style }

    /// Scrolls by so many rows. Returns the index for the focus, which comes along only if it would leave the view, or
    /// the view can go no further.
    mutating func scroll(by count: Int, through listing: Listing) -> Int {
        let isAtEnd = count < 0 ? shown.lowerBound == 0 : shown.upperBound >= listing.count
        let step = isAtEnd ? 0 : max(count, -top.index)
        top = (top.index + step, nil)
        shown = shown.lowerBound + step..<shown.upperBound + step
        return isAtEnd ? listing.focus + count : max(min(listing.focus, shown.upperBound - 2), shown.lowerBound + 1)
    }

    mutating func draw(_ listing: Listing, in area: Area, of state: ScreenState) -> Picture {
        let height = area.height
        guard listing.count > 0 && height > 0 else { return Picture() }
        let focus = max(min(listing.focus, listing.count - 1), 0)
        let margin = height >= 8 ? 1 : 0
        var first = top.path.flatMap(listing.index) ?? top.index
        first = max(min(first, focus - margin), focus + margin - height + 1, 0)
        first = min(first, focus)
        let window = max(min(first, listing.count - height), 0)..<min(first + height, listing.count)
        let rows = listing.caption == nil ? state.editor.tallied(listing.rows(window)) : listing.rows(window)
        var painter = RowPainter(for: rows, topDepth: listing.topDepth, in: state.editor, on: area.canvas, style: style)
        if let caption = listing.caption { painter.fitIDs(of: window.compactMap(caption)) }
        let blocks = zip(window, rows).map {
            painter.block(for: $1, listing.look($0), caption: listing.caption?($0))
        }
        guard blocks.count == window.count else { return Picture() }
        let lineCount = { (range: Range<Int>) in
            range.clamped(to: window).reduce(0) { $0 + blocks[$1 - window.lowerBound].lines.count }
        }
        while first > window.lowerBound && lineCount(first - 1..<window.upperBound) <= height { first -= 1 }
        while first < focus && lineCount(first..<focus + margin + 1) > height { first += 1 }
        top = (first, rows[first - window.lowerBound].path)
        let picture = picture(of: zip(rows, blocks).dropFirst(first - window.lowerBound), in: area)
        shown = first..<first + picture.map.rowCount
        return picture
    }

    private func picture(of blocks: some Sequence<(Row, RowPainter.Block)>, in area: Area) -> Picture {
        var picture = Picture(map: HitMap(lines: area.lines))
        for (row, block) in blocks where picture.lines.count < area.height {
            let room = area.height - picture.lines.count
            // Text that is taller than the window shows the part with the caret.
            let skipped = max((block.cursor?.line ?? 0) - (room - 1), 0)
            if let cursor = block.cursor {
                picture.cursor = (cursor.column, area.top + picture.lines.count + cursor.line - skipped)
                picture.map.fieldWidth = block.fieldWidth
            }
            for (index, line) in block.lines.enumerated().dropFirst(skipped).prefix(room) {
                var region = HitMap.Region(path: row.path, line: area.top + picture.lines.count)
                region.foldMark = index == block.titleLine ? block.foldMark : 0..<0
                region.checkbox = index == block.titleLine ? block.checkbox : 0..<0
                picture.map.regions.append(region)
                picture.lines.append(line)
            }
        }
        return picture
    }
}
