import Outline

/// Draws the sections of `review`, `owners` and `agenda`.
package struct ReportView {
    private let screen: Screen
    private let text: ItemText
    /// Whether a task's path starts at its meeting, or inside it.
    private let namesMeetings: Bool
    /// For tasks that have subtasks.
    private let tallies: [Int: Tally]

    package init(on screen: Screen, text: ItemText, namesMeetings: Bool, tallies: [Int: Tally]) {
        (self.screen, self.text, self.namesMeetings, self.tallies) = (screen, text, namesMeetings, tallies)
    }

    package func lines(_ sections: [ReportSection]) -> [String] {
        let idWidth = String(sections.flatMap(\.actions).map(\.entry.id).max() ?? 0).count
        let blocks = sections.map { section in
            screen.hang(
                text.styled(section.title, base: .heading),
                details: [section.progress.map(StyledText.bar) ?? StyledText("\(section.actions.count)", .detail)])
                + section.actions.flatMap { lines(for: $0, idWidth: idWidth) }
        }
        return Array(blocks.joined(separator: [""]))
    }

    private func lines(for action: Action, idWidth: Int) -> [String] {
        let (item, id) = (action.item, String(action.entry.id))
        let lead = .spaces(1 + idWidth - id.count) + StyledText(id + " ", .id) + text.mark(item)
        var details = text.details(item)
        if let tally = tallies[item.id], tally.tasks > 0 { details.append(.bar(tally)) }
        let meeting = action.meeting.map {
            [$0.item.title.excerpt(), $0.item.date?.short(near: text.today)].compactMap { $0 }
        }
        let path =
            (namesMeetings ? meeting.map { [$0.joined(separator: ", ")] } ?? [] : [])
            + action.pathInMeeting.map { $0.item.title.excerpt(40) }
        let place = screen.hang(
            StyledText(path.joined(separator: " › "), .detail), after: .spaces(screen.cells(of: lead)))
        return screen.hang(text.title(item), after: lead, details: details) + (path.isEmpty ? [] : place)
    }
}

extension Row {
    /// A task in a report: `owners` includes inherited ones, and `section` is the heading's key.
    package init(_ action: Action, section: String) {
        self.init(action.entry, parent: action.parent, depth: action.depth, isCollapsed: action.isCollapsed)
        extras = [
            ("owners", JSONValue(action.owners)), ("section", .string(section)),
            ("meeting", JSONValue(action.meeting?.id)),
            ("topic", JSONValue(action.topic?.id)), ("path", JSONValue(action.path.map(\.item.title))),
        ]
    }
}
