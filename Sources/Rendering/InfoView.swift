import Outline

/// Draws one item in full.
package struct InfoView {
    private let screen: Screen
    private let text: ItemText

    package init(on screen: Screen, text: ItemText) { (self.screen, self.text) = (screen, text) }

    /// `links` are further facts that only the outline knows, such as the path.
    package func lines(for row: Row, links: [(name: String, value: String?)]) -> [String] {
        let item = row.entry.item
        let names = { (names: [String]) in names.isEmpty ? nil : names.joined(separator: ", ") }
        let progress = row.tally.tasks > 0 ? ", \(row.tally.done) of \(counted(row.tally.tasks, "task")) done" : ""
        let facts: [(name: String, value: String?)] =
            links + [
                ("kind", item.kind.rawValue), ("status", item.status.rawValue + (item.isArchived ? ", archived" : "")),
                ("day", item.date?.long), ("present", item.kind == .meeting ? names(item.attendees) : nil),
                ("owners", names(item.owners)), ("tags", names(item.tags)),
                ("due", item.due.map { $0.long + (item.isOverdue(on: text.today) ? ", overdue" : "") }),
                ("every", item.every?.description), ("priority", item.priority?.description),
                ("carried", item.carries > 0 ? counted(item.carries, "time") : nil),
                ("below", row.tally.items > 0 ? counted(row.tally.items, "item") + progress : nil),
                ("created", item.created?.long), ("closed", item.closed?.long),
            ] + item.unknown.sorted { $0.key < $1.key }.map { ($0.key, $0.value.text) }
        var lines = screen.hang(text.title(item), after: StyledText("\(item.id) ", .id) + text.mark(item))
        for case (let name, let value?) in facts {
            lines += screen.hang(
                StyledText(value), after: .spaces(2) + screen.pad(StyledText(name, .detail), to: 8) + .spaces(1))
        }
        guard !item.note.isEmpty else { return lines }
        return lines + [""]
            + item.note.lines.flatMap {
                screen.hang(text.styled(String($0), base: nil), after: .spaces($0.isEmpty ? 0 : 2))
            }
    }
}
