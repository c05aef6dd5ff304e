import Intents
import Outline

/// What matters now, in a given number of lines: today's meetings, the coming ones, and what is overdue.
package struct Briefing {
    private let screen: Screen

    package init(on screen: Screen) { self.screen = screen }

    /// Draws the briefing, or the whole outline if that fits.
    package func lines(for state: inout EditorState, room: Int) throws -> [String] {
        let view = OutcomeView(on: screen)
        let top = view.lines(for: try state.projection()[0..<room + 1], in: state)
        guard top.count > room else { return top }
        let today = state.today
        let meetings = state.outline.allSeries(below: nil).flatMap(\.meetings).sorted {
            $0.date ?? today < $1.date ?? today
        }
        let todays = meetings.filter { $0.date == today }
        let coming = meetings.filter { $0.date ?? today > today }
        let overdue = state.outline.actions { $0.isOpenTask && $0.isOverdue(on: today) }.byDueDay.map(
            \.item)
        let main = todays.isEmpty ? coming.prefix(1).map { $0 } + meetings.suffix(coming.isEmpty ? 1 : 0) : todays
        let lists =
            list("Coming", coming.filter { $0.id != main.first?.id }, room: room / 4, in: state)
            + list("Overdue", overdue, room: room / 3, in: state)
        var lines = top
        if !main.isEmpty {
            let title = !todays.isEmpty ? "Today" : coming.isEmpty ? "The latest meeting" : "The next meeting"
            lines =
                [screen.line("\(title); `cd \(main[0].id)` goes there", .heading)]
                + (try main.flatMap { meeting in
                    cut(
                        view.lines(for: try state.projection(of: meeting.id)[0..<room], in: state),
                        to: max((room - lists.count - 1) / main.count, 1))
                })
        }
        return Array((cut(lines, to: max(room - lists.count, 1)) + lists).prefix(room))
    }

    private func cut(_ lines: [String], to room: Int) -> [String] {
        guard lines.count > room else { return lines }
        return room == 1 ? [lines[0]] : lines.prefix(room - 1) + [screen.line("… `show` has the rest", .detail)]
    }

    /// A heading with a count, and as many items as fit, one a line.
    private func list(_ title: String, _ items: [Item], room: Int, in state: EditorState) -> [String] {
        guard !items.isEmpty else { return [] }
        let text = ItemText(for: state, on: screen)
        let shown = items.prefix(max(room - 1, 0))
        let idWidth = max(String(shown.map(\.id).max() ?? 0).count, 2)
        let count = shown.count < items.count ? "\(shown.count) of \(items.count)" : "\(items.count)"
        return [screen.theme.paint(StyledText(title + "  ", .heading) + StyledText(count, .detail))]
            + shown.map { item in
                let id = String(item.id)
                let lead = .spaces(1 + idWidth - id.count) + StyledText(id + " ", .id) + text.mark(item)
                let day = (item.kind.isMeeting ? item.date : item.due).map { $0.short(near: state.today) } ?? ""
                let detail = StyledText("  " + day, item.kind.isMeeting ? .due : .overdue)
                let title = screen.clip(lead + text.title(item), to: screen.width - 1 - screen.cells(of: detail))
                return screen.theme.paint(screen.clip(title + detail, to: screen.width - 1))
            }
    }
}
