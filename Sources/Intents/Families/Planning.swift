import Outline

/// Shows a task in another place too.
package struct AddMirrors: Intent {
    private let tasks: [Int]
    private let destination: Destination

    package init(of tasks: [Int], at destination: Destination) {
        self.tasks = tasks
        self.destination = destination
    }

    package func apply(to state: inout EditorState) throws -> Outcome {
        let position = try destination.position(in: state.outline)
        let ids = try tasks.enumerated().map {
            try state.outline.addMirror(
                of: $1, at: Position(parent: position.parent, index: position.index + $0), today: state.today)
        }
        let originals = state.outline.summary(of: state.outline.originals(of: ids))
        let places = ids.count == 1 ? " as \(ids[0])" : ""
        return Outcome(
            "mirrored \(originals)\(places)\(ids.first.map(state.outline.whereabouts) ?? "")", focus: ids.first,
            lead: .reveal)
    }
}

/// Shifts start and due days together.
package struct Postpone: Intent {
    private let selection: Selection
    private let period: Period
    private let includesSubtasks: Bool

    package init(_ selection: Selection, by period: Period, includingSubtasks: Bool = false) {
        self.selection = selection
        self.period = period
        includesSubtasks = includingSubtasks
    }

    package func apply(to state: inout EditorState) throws -> Outcome {
        var ids = selection.idsToChange(in: state.outline).filter {
            !selection.isFound || state.outline[$0]?.status == .open
        }
        if includesSubtasks { ids += selection.subtasks(of: ids, toBecome: .done, in: state.outline) }
        let changed = try ids.filter { try state.outline.update($0) { try $0.postpone(by: period) } }
        guard !changed.isEmpty || selection.isFound else {
            throw SprigError(
                "\(state.outline.summary(of: ids)): there is no start or due day to postpone; `set` gives one")
        }
        let days = changed.count == 1 ? try state.outline.item(changed[0]).daysRemark(today: state.today) : ""
        let undated = ids.count - changed.count
        let rest = undated > 0 ? "; \(undated) had no day" : ""
        return Outcome(
            "postponed \(state.outline.summary(of: changed))\(days)\(rest)",
            focus: selection.named(for: changed.first, in: state.outline))
    }
}

/// Someone's day; by default the user's own.
package struct ShowDay: Looking {
    private let name: String?

    package init(of name: String?) { self.name = name }

    package func apply(to state: inout EditorState) -> Outcome {
        let plan = state.dayPlan(for: name)
        let whose = name.map { " for @\($0)" } ?? ""
        var report = Report(plan.sections, whenEmpty: "Nothing is ready and due today\(whose).")
        report.isBrief = true
        if !plan.blocked.isEmpty { report.footnote = "Due, but blocked: \(state.outline.names(of: plan.blocked))" }
        return Outcome(state.today.long + whose, content: .report(report))
    }
}

extension EditorState {
    func dayPlan(for name: String?) -> DayPlan {
        DayPlan(for: name ?? me, takesUnowned: name == nil, in: outline, today: today)
    }
}
