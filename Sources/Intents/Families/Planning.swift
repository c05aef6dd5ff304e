import Outline

/// Shows a task in another place too.
package struct AddMirrors: Intent {
    private let tasks: Selection
    private let destination: Destination

    package init(of tasks: Selection, at destination: Destination) {
        self.tasks = tasks
        self.destination = destination
    }

    package func apply(to state: inout EditorState) throws -> Outcome {
        let position = try destination.position(in: state.outline)
        let ids = try tasks.ids(in: state.outline).enumerated().map {
            try state.outline.addMirror(
                of: $1, at: Position(parent: position.parent, index: position.index + $0), today: state.today)
        }
        let originals = Subject(state.outline.originals(of: ids), in: state.outline)
        return Outcome(
            .mirrored(originals, as: ids, parent: ids.first.flatMap(state.outline.parentItem)),
            focus: try ids.first.map { try destination.path(to: $0, in: state.outline) }, lead: .reveal)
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
        var ids = try selection.idsToChange(in: state.outline).filter {
            !selection.isFound || state.outline[$0]?.status == .open
        }
        if includesSubtasks { ids += selection.subtasks(of: ids, toBecome: .done, in: state.outline) }
        let changed = try ids.filter { try state.outline.update($0) { try $0.postpone(by: period) } }
        guard !changed.isEmpty || selection.isFound else {
            throw SprigError(
                "\(Subject(ids, in: state.outline)): there is no start or due day to postpone; `set` gives one")
        }
        let subject = Subject(changed, in: state.outline)
        return Outcome(
            .postponed(subject, undated: ids.count - changed.count),
            focus: selection.path(for: changed.first, in: state.outline))
    }
}

/// Shows someone's day, by default the user's own.
package struct ShowDay: Looking {
    private let name: String?

    package init(of name: String?) { self.name = name }

    package func apply(to state: inout EditorState) -> Outcome {
        let plan = state.dayPlan(for: name)
        return Outcome(content: .report(Report(.day(of: name, blocked: plan.blocked), plan.sections)))
    }
}

extension EditorState {
    func dayPlan(for name: String?) -> DayPlan {
        DayPlan(for: name ?? me, takesUnowned: name == nil, in: outline, today: today)
    }
}
