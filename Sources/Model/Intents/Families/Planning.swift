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
        let named = try tasks.ids(in: state.outline)
        let ids = try (tasks.isFound ? state.outline.tasks(among: named, missingAround: position.parent) : named)
            .enumerated().map {
                try state.outline.addMirror(
                    of: $1, at: Position(parent: position.parent, index: position.index + $0), today: state.today)
            }
        let focus = try state.outline.settle(new: ids, at: destination, today: state.today)
        let originals = Subject(state.outline.originals(of: ids), in: state.outline)
        return Outcome(
            .mirrored(originals, as: ids, parent: ids.first.flatMap(state.outline.parentItem)),
            focus: focus, lead: .reveal)
    }
}

/// Shifts start and due days together, or the day of a meeting.
package struct Postpone: Intent {
    private let selection: Selection
    private let delay: Delay
    private let includesSubtasks: Bool

    package init(_ selection: Selection, _ delay: Delay, includingSubtasks: Bool = false) {
        self.selection = selection
        self.delay = delay
        includesSubtasks = includingSubtasks
    }

    package func apply(to state: inout EditorState) throws -> Outcome {
        // A meeting is moved only if it is named.
        let named = try selection.idsToChange(in: state.outline).filter { id in
            !selection.isFound || state.outline.contains(id) { $0.status == .open && !$0.kind.isMeeting }
        }
        let subtasks = includesSubtasks ? selection.subtasks(of: named, toBecome: .done, in: state.outline) : []
        let ids = named + subtasks
        let changed = try state.outline.postpone(named, with: subtasks, delay, today: state.today)
        guard !changed.isEmpty || selection.isFound else {
            throw SprigError(
                "\(Subject(ids, in: state.outline)): there is no start or due day to postpone; `set` gives one")
        }
        let subject = Subject(changed, in: state.outline)
        let overdue = changed.count { id in state.outline.contains(id) { $0.isOverdue(on: state.today) } }
        return Outcome(
            .postponed(subject, undated: ids.count - changed.count, overdue: overdue),
            focus: selection.path(for: changed.first, in: state.outline))
    }
}

/// Shows someone's day, by default the user's own.
package struct ShowDay: Looking {
    private let name: String?

    package init(of name: String?) { self.name = name?.lowercased() == "me" ? nil : name }

    package func apply(to state: inout EditorState) -> Outcome {
        let plan = state.dayPlan(for: name)
        let report = Report(question: .day(of: name, blocked: plan.blocked), sections: plan.sections)
        return Outcome(content: .report(report))
    }
}

extension EditorState {
    func dayPlan(for name: String?) -> DayPlan {
        DayPlan(for: name ?? me, takesUnowned: name == nil, in: outline, today: today)
    }
}
