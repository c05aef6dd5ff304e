import Input
import Outline
import Rendering

/// The part of the window between the header and the footer.
struct Area {
    let canvas: Canvas
    /// The line of the screen at which it starts.
    let top: Int
    let height: Int

    var lines: Range<Int> { top..<top + height }
}

/// The lines that are drawn in an area, or at the foot of the screen.
struct Picture {
    var lines: [StyledText] = []
    /// The place of the terminal's cursor, if text is being typed here. A foot counts lines from its own first.
    var cursor: (column: Int, line: Int)?
    var map = HitMap()
}

extension Picture {
    /// Says why there are no rows, and what to press.
    init(saying news: String, offering hints: [Hint], in area: Area, keys: KeyTable) {
        let offers = hints.compactMap { keys.text(of: Hint($0.action, " " + ($0.label ?? ""))) }
        let heading = area.height > offers.count + 2 ? [StyledText(), StyledText(news), StyledText()] : []
        self.init(lines: (heading + offers).map { .spaces(2) + $0 })
    }
}

/// The places of a frame's rows on the screen, by which a click finds its row.
struct HitMap {
    /// The part of one line that belongs to a row.
    struct Region {
        let path: Path
        let line: Int
        var columns: Range<Int> = 0..<Int.max
        var foldMark: Range<Int> = 0..<0
        var checkbox: Range<Int> = 0..<0
    }

    /// The lines that rows can be on.
    var lines: Range<Int> = 0..<0
    var regions: [Region] = []
    /// The width that the text which is being typed is wrapped to.
    var fieldWidth: Int?
    /// The place of that text's caret on the screen.
    var cursor: (column: Int, line: Int)?

    var rowCount: Int { Set(regions.map(\.path)).count }

    func region(at mouse: MouseEvent) -> Region? {
        regions.first { $0.line == mouse.line && $0.columns.contains(mouse.column) }
    }

    /// The row on a line. Above the first row it is the first, and below the last it is the last.
    func row(nearLine line: Int) -> Path? { (regions.last { $0.line <= line } ?? regions.first)?.path }
}
