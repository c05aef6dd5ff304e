import Intents
import Outline
import Rendering

extension Canvas {
    /// The most titles between the zoom and the cursor that the header looks at.
    private static let pathLimit: Int = 6

    /// Draws the way down to the zoom and on to the cursor, with the zoom's own day, people and note.
    func header(
        of editor: EditorState, showsPath: Bool = true, cursor: Path? = nil, flags: [String] = [],
        tally: Tally = Tally(), countdown: Timetable.Countdown? = nil
    )
        -> [StyledText]
    {
        let item = editor.root.flatMap { editor.outline[$0] }
        let day = editor.zoom.flatMap(editor.outline.meeting(showing:))?.entry.item.date
        let facts = [day?.short(near: editor.today), tally.tasks > 0 ? "\(tally.done)/\(tally.tasks)" : nil]
        let clock =
            countdown.map { StyledText(Self.words(for: $0), $0.minutesLeft < 0 ? .overdue : .due) } ?? StyledText()
        var parts = flags + facts.compactMap { $0 }
        let taken = countdown == nil ? 0 : screen.cells(of: clock) + 2
        while parts.count > (countdown == nil ? 1 : min(flags.count, 1))
            && taken + parts.joined(separator: "  ").count > width / 2
        { parts.removeLast() }
        let aside =
            clock + .spaces(countdown == nil || parts.isEmpty ? 0 : 2)
            + StyledText(parts.joined(separator: "  "), .detail)
        let room = width - screen.cells(of: aside) - 3
        let name = StyledText(editor.name.map { "[\($0)] " } ?? "", .key)
        var title = StyledText(item?.title.excerpt(200) ?? "sprig", .heading)
        if showsPath { title = name + pathAbove(in: editor, room: room - screen.cells(of: name + title)) + title }
        if let cursor { title = title + pathBelow(to: cursor, in: editor, room: room - screen.cells(of: title)) }
        var lines = header(title, aside: aside)
        if let item, lines.count > 1 { lines.insert(contentsOf: about(item, in: editor, offersMore: showsPath), at: 1) }
        return lines
    }

    private static func words(for countdown: Timetable.Countdown) -> String {
        "until \(countdown.end), \(Length.words(for: abs(countdown.minutesLeft))) \(countdown.minutesLeft < 0 ? "over" : "left")"
    }

    private func pathAbove(in editor: EditorState, room: Int) -> StyledText {
        let titles = Array(editor.outline.titles(downTo: editor.root).dropLast())
        guard !titles.isEmpty else { return StyledText() }
        return (room >= 12 ? trail(titles, room: room - 3) : StyledText("…", .detail)) + StyledText(" › ", .detail)
    }

    private func pathBelow(to cursor: Path, in editor: EditorState, room: Int) -> StyledText {
        let (root, zoom) = (editor.root, editor.zoom?.id)
        let above = Array(
            cursor.lineage(in: editor.outline).dropFirst().prefix(Self.pathLimit + 1).prefix {
                $0.id != root && $0.id != zoom
            })
        let titles = above.prefix(Self.pathLimit).reversed().map(\.entry.item).map { item in
            item.title.excerpt(40) + (item.date?.short(near: editor.today).dropFirst(3) ?? "")
        }
        guard !titles.isEmpty && room >= 10 else { return StyledText() }
        return StyledText(" › ", .detail) + trail(titles, isCut: above.count > Self.pathLimit, room: room - 3)
    }

    /// Draws a meeting's people, and the note in at most a third of the window.
    private func about(_ item: Item, in editor: EditorState, offersMore: Bool) -> [StyledText] {
        var lines: [StyledText] = []
        var note = item.note
        if item.kind.isMeeting {
            let people = editor.attendance(of: item)
            let lists = [("", people.present), ("absent: ", people.absent), ("expected: ", people.unmarked)]
            let text = lists.filter { !$1.isEmpty }.map { $0 + $1.joined(separator: ", ") }.joined(separator: "  ")
            if !text.isEmpty { lines.append(StyledText(text, .detail)) }
            note = people.preamble(of: item)
        }
        let more = offersMore ? "… :info \(item.id) has the rest" : "…"
        lines += ItemText(for: editor, on: screen).lines(
            ofNote: note, limit: height / 3, room: width - 1, on: screen, more: more)
        return lines.map { .spaces(1) + $0 }
    }
}
