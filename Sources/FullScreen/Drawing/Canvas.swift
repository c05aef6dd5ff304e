import Intents
import Outline
import Rendering

/// One picture of the whole screen.
package struct Frame {
    /// Painted, and exactly as many as the window has.
    package let lines: [String]
    package var cursor: (column: Int, line: Int)?
}

/// A window of any size to lay lines out in.
struct Canvas {
    let screen: Screen
    /// Without the last column, since writing there and erasing after it do not mix.
    let width: Int
    let height: Int

    init(_ screen: Screen, size: (columns: Int, rows: Int)) {
        self.screen = screen
        width = max(min(size.columns, screen.width) - 1, 1)
        height = max(size.rows, 1)
    }

    /// The body is cut or padded to fit between the other two.
    func frame(
        header: [StyledText] = [], body: [StyledText], footer: [StyledText] = [],
        cursor: (column: Int, line: Int)? = nil
    ) -> Frame {
        frame(header: header, painted: body.map(paint), footer: footer, cursor: cursor)
    }

    func frame(
        header: [StyledText], painted body: [String], footer: [StyledText], cursor: (column: Int, line: Int)? = nil
    ) -> Frame {
        let room = max(height - header.count - footer.count, 0)
        let lines = header.map(paint) + (body + repeatElement("", count: room)).prefix(room) + footer.map(paint)
        return Frame(
            lines: Array(lines.suffix(height)),
            cursor: cursor.map { (min($0.column, width), max(min($0.line, height - 1), 0)) })
    }

    /// `left`, cut if need be, with `right` at the far end if there is room for both.
    func spread(_ left: StyledText, _ right: StyledText) -> StyledText {
        let room = width - screen.cells(of: right)
        return room < width / 2 || room == width ? left : screen.pad(left, to: room - 1) + .spaces(1) + right
    }

    /// A title over a rule, or less in a low window.
    func header(_ title: StyledText, aside: StyledText) -> [StyledText] {
        let lines = [spread(.spaces(1) + title, aside), StyledText(String(repeating: "─", count: width), .guide)]
        return Array(lines.prefix(height >= 10 ? 2 : height >= 4 ? 1 : 0))
    }

    /// The way down to the zoom, with what is known of the zoom itself.
    func header(of state: EditorState, showsPath: Bool = true, flags: [String] = [], tally: Tally = Tally())
        -> [StyledText]
    {
        let item = state.zoom.flatMap { state.outline[$0] }
        let facts = [item?.date?.short(near: state.today), tally.tasks > 0 ? "\(tally.done)/\(tally.tasks)" : nil]
        var parts = flags + facts.compactMap { $0 }
        while parts.count > 1 && parts.joined(separator: "  ").count > width / 2 { parts.removeLast() }
        let aside = StyledText(parts.joined(separator: "  "), .detail)
        let title = StyledText(item?.title.excerpt(200) ?? "sprig", .heading)
        var path = showsPath ? state.outline.path(to: state.zoom).dropLast() : []
        let trail = { StyledText((path.startIndex > 0 ? "… › " : "") + path.map { $0 + " › " }.joined(), .detail) }
        while !path.isEmpty && screen.cells(of: trail() + title + aside) + 3 > width { path.removeFirst() }
        var lines = header(trail() + title, aside: aside)
        if let item, item.kind.isMeeting, lines.count > 1, case let people = Attendance(of: item),
            people != Attendance(of: .blank)
        {
            let absent = people.absent.isEmpty ? "" : "  absent: " + people.absent.joined(separator: ", ")
            lines.insert(StyledText(" " + people.present.joined(separator: ", ") + absent, .detail), at: 1)
        }
        return lines
    }

    private func paint(_ line: StyledText) -> String { screen.theme.paint(screen.clip(line, to: width)) }
}
