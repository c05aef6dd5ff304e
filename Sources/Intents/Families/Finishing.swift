import Outline

package struct SetStatus: Intent {
    private let selection: Selection
    private let status: Item.Status
    private let includesSubtasks: Bool

    package init(_ status: Item.Status, of selection: Selection, includingSubtasks: Bool = false) {
        self.selection = selection
        self.status = status
        includesSubtasks = includingSubtasks
    }

    package func apply(to state: inout EditorState) throws -> Outcome {
        var ids = selection.idsToClose(in: state.outline)
        let tops = state.outline.inOutlineOrder(ids, outermost: true)
        if includesSubtasks { ids += selection.subtasks(of: ids, toBecome: status, in: state.outline) }
        let warnings = status == .done ? Self.warnings(about: ids, in: state) : []
        let changed = try Self.routinesLast(ids, in: state.outline).filter {
            try state.outline.setStatus(of: $0, to: status, today: state.today)
        }
        if status == .open { try state.outline.restore(changed) }
        var outcome = Outcome(
            "\(verb) \(selection.summary(of: changed, in: state.outline))",
            focus: selection.named(for: tops.last, in: state.outline))
        outcome.notices = warnings
        if changed.isEmpty && ids.count == 1 {
            outcome.message = "\(state.outline.summary(of: ids)) is already \(status.rawValue)"
        }
        guard status != .open else { return outcome }
        let recurring = changed.compactMap { state.outline[$0] }.filter { $0.isOpenTask && $0.every != nil }
        for task in recurring.prefix(5) { outcome.message += "; " + Self.nextOccurrence(of: task, today: state.today) }
        let recurringIDs = Set(recurring.map(\.id))
        let open = state.outline.numberOfOpenTasks(below: tops.filter { !recurringIDs.contains($0) })
        if open > 0 { outcome.message += "; \(counted(open, "task")) below \(open == 1 ? "stays" : "stay") open" }
        return outcome
    }

    /// A recurring task opens its subtasks again, so it is ticked after them.
    private static func routinesLast(_ ids: [Int], in outline: Outline) -> [Int] {
        let isRoutine = { (id: Int) in outline[id]?.every != nil && outline.tree.numberOfChildren(of: id) > 0 }
        return ids.filter { !isRoutine($0) } + outline.inOutlineOrder(ids.filter(isRoutine)).reversed()
    }

    private static func warnings(about ids: [Int], in state: EditorState) -> [String] {
        let readiness = Readiness(of: state.outline, today: state.today)
        let ticked = Set(ids)
        return ids.lazy.compactMap { state.outline[$0] }.compactMap { task in
            let blockers = readiness.standing(of: task).blockers.filter { !ticked.contains($0) }
            return blockers.isEmpty ? nil : "\(task.label) was still blocked by \(state.outline.names(of: blockers))"
        }.prefix(5).map { $0 }
    }

    private static func nextOccurrence(of task: Item, today: Day) -> String {
        guard let due = task.due else { return "\(task.id) next starts \(task.start?.short(near: today) ?? "")" }
        let next = "\(task.id) is next due \(due.short(near: today))"
        guard let period = task.every, period.rule == .plain, due < today else { return next }
        return next + ", which is past; `set \(task.id) every:\(period)/skip` passes over missed ones"
    }

    private var verb: String {
        switch status {
        case .open: "reopened"
        case .done: "finished"
        case .dropped: "dropped"
        case .carried: "carried"
        }
    }
}

package struct Delete: Intent {
    private let selection: Selection

    package init(_ selection: Selection) { self.selection = selection }

    package func apply(to state: inout EditorState) throws -> Outcome {
        let named = state.outline.inOutlineOrder(selection.ids, outermost: true)
        guard let last = named.last else { return Outcome("deleted 0 items") }
        let label = state.outline.summary(of: [last])
        let visibility = try Visibility(in: &state)
        let neighbours = [true, false].flatMap {
            visibility.siblings(of: last, in: state.outline, forward: $0, limit: 1, skipping: Set(named))
        }
        let neighbour = neighbours.first ?? state.outline.parent(of: last)
        let zoomPath = state.zoom.map { state.outline.ancestors(of: $0).map(\.id) + [$0] } ?? []
        let rescued = try state.outline.rescueOriginals(from: named)
        let kept = Set(rescued)
        let ids = named.filter { !kept.contains($0) }
        let open = state.outline.numberOfOpenTasks(below: ids)
        let isMirror = ids == [last] && state.outline[last]?.isMirror == true
        let count = try ids.reduce(0) { try $0 + state.outline.delete($1) }
        state.zoom = zoomPath.last(where: state.outline.tree.contains)
        state.current = nil
        let what = ids == [last] ? ": \(label)" + (count > 1 ? " and what was below it" : "") : ""
        let warning = open > 0 ? ", including \(counted(open, "open task"))" : ""
        let deleted =
            isMirror
            ? "deleted the mirror \(label); its original stays" : "deleted \(counted(count, "item"))\(what)\(warning)"
        let moved = rescued.prefix(5).map {
            "\(state.outline.describe($0, today: state.today)) has taken the place of its mirror"
        }
        var outcome = Outcome(((count > 0 ? [deleted] : []) + moved).joined(separator: "\n"))
        if let neighbour { outcome.scene = .around(neighbour, rowsBelow: 0) }
        return outcome
    }
}

package struct Archive: Intent {
    private let selection: Selection?

    /// With nil, all that is finished in the zoom.
    package init(_ selection: Selection?) { self.selection = selection }

    package func apply(to state: inout EditorState) throws -> Outcome {
        let ids =
            selection.map { state.outline.inOutlineOrder($0.ids, outermost: true) }
            ?? state.outline.archivable(below: state.zoom)
        let count = state.outline.tallies(of: ids).reduce(ids.count) { $0 + $1.items }
        guard try ids.count(where: { try state.outline.archive($0) }) > 0 else {
            return Outcome("there is nothing to archive")
        }
        if let zoom = state.zoom, let hidden = ids.first(where: { state.outline.tree.subtree($0, contains: zoom) }) {
            state.zoom = state.outline.parent(of: hidden)
        }
        return Outcome("archived \(counted(count, "item")); `find is:archived` shows \(count == 1 ? "it" : "them")")
    }
}

package struct Restore: Intent {
    private let ids: [Int]

    package init(_ selection: Selection) { ids = selection.ids }

    package func apply(to state: inout EditorState) throws -> Outcome {
        let tops = state.outline.inOutlineOrder(ids, outermost: true)
        let below = tops.flatMap { state.outline.descendants(of: $0, where: \.isArchived) }
        let restored = try state.outline.restore(ids + below.map(\.id))
        guard !restored.isEmpty else {
            throw SprigError("\(state.outline.summary(of: ids)): nothing there is archived")
        }
        return Outcome("restored \(state.outline.summary(of: restored))", focus: ids.last, lead: .reveal)
    }
}
