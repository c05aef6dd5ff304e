import Outline

/// Draws one task's history, a day at a time.
struct TaskHistoryView {
    let screen: Screen
    let text: ItemText

    func lines(for history: TaskHistory) -> [String] {
        let task = history.task
        var events: [(day: Day?, line: StyledText, said: [(item: Item, depth: Int)])] = []
        for chapter in history.chapters {
            let title = chapter.meeting.map { text.title($0) } ?? StyledText("outside meetings")
            let line = title + StyledText(chapter.wasCarried ? "  carried on" : "", .detail)
            // A meeting that has not stored the task has it as it is now.
            var action = chapter.action?.item ?? task
            action.title += (chapter.action?.inheritedOwners ?? []).map { " @" + $0 }.joined()
            let rows = (chapter.action != nil || chapter.hasTask ? [(action, 0)] : []) + chapter.said
            events.append((chapter.meeting?.date ?? chapter.said.first?.item.created, line, rows))
        }
        for copy in history.occurrences {
            let due = StyledText(copy.due.map { "  it was due " + short($0) } ?? "", .detail)
            events.append((copy.closed, StyledText("done") + due, []))
        }
        if task.isClosed { events.append((task.closed, StyledText(task.status.rawValue), [])) }
        events.sort { left, right in
            guard let left = left.day, let right = right.day else { return false }
            return left < right
        }
        if let day = task.created { events.insert((day, StyledText("made"), []), at: 0) }
        let width = events.compactMap { $0.day.map(short)?.count }.max() ?? 0
        let lead = StyledText(text.name(ofID: task.id) + " ", .id) + text.mark(task)
        return screen.hang(text.title(task), after: lead, details: text.details(task))
            + events.flatMap { day, line, said in
                screen.hang(
                    line, after: .spaces(2) + screen.pad(StyledText(day.map(short) ?? "", .due), to: width) + .spaces(2)
                )
                    + said.flatMap { item, depth in
                        let indent = min((screen.width < 60 ? 3 : width + 3) + 2 * depth, screen.width / 2)
                        let due = item.due.map { [StyledText("due " + short($0), .due)] } ?? []
                        return screen.hang(text.title(item), after: .spaces(indent) + text.mark(item), details: due)
                    }
            }
    }

    private func short(_ day: Day) -> String { day.short(near: text.today) }
}
