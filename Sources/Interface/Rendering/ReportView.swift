import Intents
import Outline

/// Draws the sections of `review`, `owners`, `agenda` and `today`, of one outline or several.
struct ReportView {
    /// One outline's part in the report.
    private struct Source {
        let report: Report
        let outline: Outline
        let text: ItemText
        /// The tallies of the tasks that have subtasks.
        let tallies: [Int: Tally]
    }

    private let sources: [Source]
    private let question: Report.Question
    private let screen: Screen
    private let me: String

    /// Joins reports into one view. There must be at least one, and all must answer the same question.
    init(_ reports: [(report: Report, state: EditorState)], on screen: Screen) {
        self.screen = screen
        question = reports[0].report.question
        me = reports[0].state.me
        sources = reports.map { report, state in
            let tallies = state.outline.tallies(
                for: report.sections.flatMap(\.actions).map(\.entry.id), areInOrder: false)
            let text = ItemText(for: state, on: screen, isFlat: true)
            return Source(report: report, outline: state.outline, text: text, tallies: tallies)
        }
    }

    var lines: [String] {
        let sections = sections
        let footnote = self.footnote.map { screen.prose($0, .detail) } ?? []
        guard !sections.isEmpty else { return screen.prose(whenEmpty) + footnote }
        let idWidth =
            sections.flatMap(\.entries).map { sources[$0.source].text.name(ofID: $0.action.entry.id).count }.max() ?? 0
        // A brief report leaves room for the line above it and the prompt.
        let room = isBrief ? screen.height.map { max($0 - 3, 1) } : nil
        var limit = room ?? .max
        while true {
            let blocks = sections.map { lines(for: $0, $1, limit: limit, idWidth: idWidth) }
            let whole = blocks.joined(separator: isBrief ? [] : [""]) + footnote
            if whole.count <= room ?? .max || limit == 1 { return whole }
            limit -= 1
        }
    }

    /// The sections to draw. A review has each task once, under the first thing that is wrong with it.
    private var sections: [(section: ReportSection, entries: [ReportEntry])] {
        let all = mergedSections(of: sources.map(\.report.sections))
        guard isReview else { return all }
        var seen: Set<Int> = []
        return all.map { ($0, $1.filter { seen.insert($0.action.entry.id).inserted }) }.filter { !$1.isEmpty }
    }

    /// Whether it is meant to fit one screen, so that paths share their tasks' lines and long sections are cut.
    private var isBrief: Bool { if case .day = question { true } else { false } }

    private var isReview: Bool { if case .review = question { true } else { false } }

    private var isByOwner: Bool { if case .debts = question { true } else { false } }

    private var whenEmpty: String {
        switch question {
        case .review: "Nothing to read out."
        case .debts(let name): name.map { "@\($0) owes nothing." } ?? "There are no open tasks."
        case .agenda(let query): "No open task \(query == nil ? "" : "that matches ")has a due day."
        case .day(let name, _): "Nothing is ready and due today\(name.map { " for @\($0)" } ?? "")."
        }
    }

    private var footnote: String? {
        let names = sources.compactMap { source -> String? in
            guard case .day(_, let blocked) = source.report.question, !blocked.isEmpty else { return nil }
            return source.outline.names(of: blocked, prefix: source.text.idPrefix)
        }
        return names.isEmpty ? nil : "Due, but blocked: " + names.joined(separator: "; ")
    }

    private func lines(for section: ReportSection, _ entries: [ReportEntry], limit: Int, idWidth: Int) -> [String] {
        let count = section.progress.map(StyledText.bar) ?? StyledText("\(entries.count)", .detail)
        let rest = entries.count - min(limit, entries.count)
        return screen.hang(
            sources[0].text.styled(section.title(today: sources[0].text.today), base: .heading), details: [count])
            + entries.prefix(limit).flatMap {
                lines(for: $0.action, of: sources[$0.source], in: section, idWidth: idWidth)
            }
            + (rest > 0 ? screen.prose(" … and \(rest) more; `agenda` has them all", .detail) : [])
    }

    private func lines(for action: Action, of source: Source, in section: ReportSection, idWidth: Int) -> [String] {
        let text = source.text
        var item = action.item
        let id = text.name(ofID: item.id)
        let lead = .spaces(1 + idWidth - id.count) + StyledText(id + " ", .id) + text.mark(item)
        var details = text.details(item) + remarks(on: action, in: section).map { StyledText($0, .detail) }
        if let tally = source.tallies[source.outline.original(of: item.id)], tally.tasks > 0 {
            details.append(.bar(tally))
        }
        // The heading has said whose it is.
        if isByOwner && screen.isTerminal { item.title = item.title(withoutOwner: section.key) }
        let path = StyledText(text.place(of: action, namingMeeting: !isReview), .detail)
        guard !path.isEmpty else { return screen.hang(text.title(item), after: lead, details: details) }
        guard !isBrief else { return screen.hang(text.title(item), after: lead, details: details + [path]) }
        return screen.hang(text.title(item), after: lead, details: details)
            + screen.hang(path, after: .spaces(screen.cells(of: lead)))
    }

    /// What there is to say of a task that neither its heading nor its own details show.
    private func remarks(on action: Action, in section: ReportSection) -> [String] {
        if isByOwner && screen.isTerminal && section.progress != nil && action.owners.isEmpty && action.isMine(me) {
            return ["yours"]
        }
        guard isReview && action.item.isOpenTask else { return [] }
        let faults = [("noOwner", "no owner", action.owners.isEmpty), ("noDay", "no due day", action.item.due == nil)]
        return faults.filter { $2 && $0 != section.key }.map(\.1)
    }
}
