import Intents
import Outline

/// Draws the sections of `review`, `owners`, `agenda` and `today`.
struct ReportView {
    private let report: Report
    private let outline: Outline
    private let screen: Screen
    private let text: ItemText
    /// The tallies of the tasks that have subtasks.
    private let tallies: [Int: Tally]

    init(_ report: Report, in outline: Outline, on screen: Screen, text: ItemText) {
        self.report = report
        self.screen = screen
        self.text = text
        self.outline = outline
        tallies = outline.tallies(for: report.sections.flatMap(\.actions).map(\.entry.id), areInOrder: false)
    }

    var lines: [String] {
        let sections = report.sections
        let footnote = self.footnote.map { screen.prose($0, .detail) } ?? []
        guard !sections.isEmpty else { return screen.prose(whenEmpty) + footnote }
        let idWidth = String(sections.flatMap(\.actions).map(\.entry.id).max() ?? 0).count
        // A brief report leaves room for the line above it and the prompt.
        let room = isBrief ? screen.height.map { max($0 - 3, 1) } : nil
        var limit = room ?? .max
        while true {
            let blocks = sections.map { lines(for: $0, limit: limit, idWidth: idWidth) }
            let whole = blocks.joined(separator: isBrief ? [] : [""]) + footnote
            if whole.count <= room ?? .max || limit == 1 { return whole }
            limit -= 1
        }
    }

    /// Whether it is meant to fit one screen, so that paths share their tasks' lines and long sections are cut.
    private var isBrief: Bool { if case .day = report.question { true } else { false } }

    /// Whether a task's path starts at its meeting, and not inside it.
    private var namesMeetings: Bool { if case .review = report.question { false } else { true } }

    private var whenEmpty: String {
        switch report.question {
        case .review: "Nothing to read out."
        case .debts(let name): name.map { "@\($0) owes nothing." } ?? "There are no open tasks."
        case .agenda(let query): "No open task \(query == nil ? "" : "that matches ")has a due day."
        case .day(let name, _): "Nothing is ready and due today\(name.map { " for @\($0)" } ?? "")."
        }
    }

    private var footnote: String? {
        guard case .day(_, let blocked) = report.question, !blocked.isEmpty else { return nil }
        return "Due, but blocked: \(outline.names(of: blocked))"
    }

    private func lines(for section: ReportSection, limit: Int, idWidth: Int) -> [String] {
        let count = section.progress.map(StyledText.bar) ?? StyledText("\(section.actions.count)", .detail)
        let rest = section.actions.count - min(limit, section.actions.count)
        return screen.hang(text.styled(section.title, base: .heading), details: [count])
            + section.actions.prefix(limit).flatMap { lines(for: $0, idWidth: idWidth) }
            + (rest > 0 ? screen.prose(" … and \(rest) more; `agenda` has them all", .detail) : [])
    }

    private func lines(for action: Action, idWidth: Int) -> [String] {
        let item = action.item
        let id = String(item.id)
        let lead = .spaces(1 + idWidth - id.count) + StyledText(id + " ", .id) + text.mark(item)
        var details = text.details(item)
        if let tally = tallies[outline.original(of: item.id)], tally.tasks > 0 { details.append(.bar(tally)) }
        let path = StyledText(text.place(of: action, namingMeeting: namesMeetings), .detail)
        guard !path.isEmpty else { return screen.hang(text.title(item), after: lead, details: details) }
        guard !isBrief else { return screen.hang(text.title(item), after: lead, details: details + [path]) }
        return screen.hang(text.title(item), after: lead, details: details)
            + screen.hang(path, after: .spaces(screen.cells(of: lead)))
    }
}
