import Rendering

/// One picture of the whole screen.
package struct Frame {
    /// The painted lines, exactly as many as the window has.
    package let lines: [String]
    package let cursor: (column: Int, line: Int)?
    let map: HitMap
}

/// A window of any size to lay lines out in.
struct Canvas {
    /// The column at which days and counts end in a wide window, near their titles. A longer title pushes its own on.
    static let figuresEdge: Int = 91

    let screen: Screen
    /// The cells that a line may fill. The last column is left out, since writing there and erasing after it do not
    /// mix.
    let width: Int
    let height: Int

    init(_ screen: Screen, size: (columns: Int, rows: Int)) {
        self.screen = screen
        width = max(min(size.columns, screen.width) - 1, 1)
        height = max(size.rows, 1)
    }

    func area(below header: [StyledText], above footer: Picture) -> Area {
        Area(canvas: self, top: header.count, height: max(height - header.count - shown(footer).count, 0))
    }

    /// Makes a frame whose body is drawn to fit between the header and the footer.
    func frame(header: [StyledText] = [], footer: Picture = Picture(), body: (Area) -> Picture) -> Frame {
        var picture = body(area(below: header, above: footer))
        picture.map.fieldWidth = footer.map.fieldWidth ?? picture.map.fieldWidth
        return frame(
            header: header, painted: picture.lines.map(paint), footer: footer, cursor: picture.cursor, map: picture.map)
    }

    /// Makes a frame from a body that is painted already, which is cut or padded to fit.
    func frame(
        header: [StyledText], painted body: [String], footer: Picture, cursor: (column: Int, line: Int)? = nil,
        map: HitMap
    ) -> Frame {
        let room = area(below: header, above: footer).height
        let lines = header.map(paint) + (body + repeatElement("", count: room)).prefix(room) + shown(footer).map(paint)
        let cursor = footer.cursor.map { (column: $0.column, line: height - footer.lines.count + $0.line) } ?? cursor
        return Frame(
            lines: Array(lines.suffix(height)),
            cursor: cursor.map { (min($0.column, width), max(min($0.line, height - 1), 0)) }, map: map)
    }

    /// The lines of a footer that are shown. A window of a line or two has none, unless something is being typed there.
    private func shown(_ footer: Picture) -> [StyledText] {
        height <= 2 && footer.cursor == nil ? [] : footer.lines
    }

    /// Makes one line with `left`, cut if need be, and `right` at the far end if there is room for both.
    func spread(_ left: StyledText, _ right: StyledText) -> StyledText {
        let room = width - screen.cells(of: right)
        return room < width / 2 || room == width ? left : screen.pad(left, to: room - 1) + .spaces(1) + right
    }

    /// Draws a line as the selection's bar, from edge to edge.
    func bar(_ line: StyledText) -> StyledText { screen.pad(line, to: width).asBar }

    /// Joins titles from the top down, leaving out the first to make room. `isCut` says that there are more above.
    func trail(_ titles: [String], isCut: Bool = false, room: Int) -> StyledText {
        var kept = titles[...]
        let text = {
            StyledText(((isCut || kept.startIndex > 0 ? ["…"] : []) + kept).joined(separator: " › "), .detail)
        }
        while kept.count > 1 && screen.cells(of: text()) > room { kept.removeFirst() }
        return screen.clip(text(), to: room)
    }

    /// Draws a title over a rule. A low window has only the title, or nothing.
    func header(_ title: StyledText, aside: StyledText = StyledText()) -> [StyledText] {
        // On a wide window, the aside stays above the rows' own figures.
        let needed = max(screen.cells(of: title + aside) + 3, Self.figuresEdge)
        let lines = [
            Canvas(screen, size: (min(needed, width) + 1, height)).spread(.spaces(1) + title, aside),
            StyledText(String(repeating: "─", count: width), .guide),
        ]
        return Array(lines.prefix(height >= 10 ? 2 : height >= 4 ? 1 : 0))
    }

    private func paint(_ line: StyledText) -> String { screen.theme.paint(screen.clip(line, to: width)) }
}
