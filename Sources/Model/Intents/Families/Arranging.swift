import Outline

/// Moves items, each with all below it, to one place.
package struct Move: Intent {
    private let selection: Selection
    private let destination: Destination

    private let mayMeanFirst: Bool

    /// Makes a move. With `mayMeanFirst`, the person has asked for the top, and is told if that leaves a parent.
    package init(_ selection: Selection, to destination: Destination, mayMeanFirst: Bool = false) {
        self.selection = selection
        self.destination = destination
        self.mayMeanFirst = mayMeanFirst
    }

    package func apply(to state: inout EditorState) throws -> Outcome {
        let outermost = Set(try selection.outermostIDs(in: state.outline))
        let ids = try selection.ids(in: state.outline).filter(outermost.contains)
        guard let first = ids.first else { return Outcome(.noneToMove) }
        let oldParent = mayMeanFirst ? state.outline.parentItem(of: first) : nil
        let hasMoved = try state.outline.move(ids, to: destination)
        for id in ids { try state.outline.settleDispute(over: Dispute.place, of: id) }
        let focus = try destination.path(to: first, in: state.outline)
        guard hasMoved else { return Outcome(.alreadyThere, focus: focus) }
        var outcome = try Outcome.moved(ids, of: selection, first: focus, in: state.outline)
        if let oldParent { outcome.notices = [.leftParent(first, oldParent)] }
        return outcome
    }
}

/// Moves items a step or a few, over visible siblings.
package struct Nudge: Intent {
    package enum Direction: String, CaseIterable, Sendable {
        case up, down, indent, outdent
    }

    private let selection: Selection
    private let direction: Direction
    private let steps: Int
    private let staysInZoom: Bool

    /// Makes a move of some steps, which stop early at the end of the siblings. With `staysInZoom`, a step out of the
    /// zoom is refused, and one past the last sibling goes on into the next parent in view.
    package init(_ selection: Selection, _ direction: Direction, steps: Int = 1, staysInZoom: Bool = false) {
        self.steps = steps
        self.selection = selection
        self.direction = direction
        self.staysInZoom = staysInZoom
    }

    package func apply(to state: inout EditorState) throws -> Outcome {
        let paths = try selection.outermostPaths(in: state.outline)
        let visibility = try Visibility(in: &state)
        // They go one at a time, from the side that they move toward, so that they keep their order.
        let ordered = direction == .down || direction == .outdent ? paths.reversed() : paths
        var steps = steps
        var focus: Path?
        for path in ordered {
            let passed = visibility.siblings(of: path, in: state.outline, forward: direction == .down, limit: steps)
            guard
                let destination = try destination(of: path, passing: passed.last, in: state)
                    ?? nextParent(for: path, visibility, in: state)
            else {
                throw SprigError("\(path.entry.item.label) \(obstacle)")
            }
            _ = try state.outline.move([path.id], to: destination)
            if path.id == paths.first?.id { focus = try destination.path(to: path.id, in: state.outline) }
            steps = max(passed.count, 1)
        }
        guard let focus else { return Outcome(.noneToMove) }
        return try .moved(paths.map(\.id), of: selection, first: focus, in: state.outline)
    }

    private func destination(of path: Path, passing sibling: Path?, in state: EditorState) throws -> Destination? {
        switch direction {
        case .up: return sibling.map(Destination.before)
        case .down: return sibling.map(Destination.after)
        case .indent: return sibling.map { .inside($0) }
        case .outdent:
            guard let parent = path.parent(in: state.outline) else { return nil }
            if staysInZoom && state.isZoom(parent) { throw SprigError("that would take it out of the zoom") }
            return .after(parent)
        }
    }

    private func nextParent(for path: Path, _ visibility: Visibility, in state: EditorState) -> Destination? {
        guard staysInZoom && (direction == .up || direction == .down) else { return nil }
        let parent = visibility.neighbourOfParent(
            of: path, in: state.outline, forward: direction == .down, isTop: state.isZoom)
        return parent.map { .inside($0, index: direction == .down ? 0 : nil) }
    }

    private var obstacle: String {
        switch direction {
        case .up: "is already first"
        case .down: "is already last"
        case .indent: "has no sibling before it to go under"
        case .outdent: "is already at the top level"
        }
    }
}

/// Sorts the children of an item, or with nil the top level.
package struct Sort: Intent {
    private let parent: Path?
    private let key: SortKey
    private let isReversed: Bool

    package init(childrenOf parent: Path?, by key: SortKey, reversed: Bool = false) {
        isReversed = reversed
        self.parent = parent
        self.key = key
    }

    package func apply(to state: inout EditorState) throws -> Outcome {
        let id = try parent.map(state.outline.refreshed)?.id
        let owner = id.map(state.outline.original)
        let hasChanged = try state.outline.sortChildren(of: owner, by: key, reversed: isReversed)
        let count = state.outline.tree.numberOfChildren(of: owner)
        var outcome = Outcome(
            .sorted(
                count: count, parent: owner.flatMap { state.outline[$0] }, by: key, isReversed: isReversed,
                hasChanged: hasChanged), focus: parent)
        if let id { outcome.scene = .around(id, rowsBelow: 20) }
        return outcome
    }
}

/// Copies items, each with all below it.
package struct Duplicate: Intent {
    private let selection: Selection
    private let destination: Destination

    package init(_ selection: Selection, to destination: Destination) {
        self.selection = selection
        self.destination = destination
    }

    package func apply(to state: inout EditorState) throws -> Outcome {
        let sources = try selection.outermostIDs(in: state.outline)
        let position = try destination.position(in: state.outline)
        let ids = try sources.enumerated().map {
            try state.outline.copy(
                $1, to: Position(parent: position.parent, index: position.index + $0), today: state.today)
        }
        let focus = try state.outline.settle(new: ids, at: destination, today: state.today)
        return Outcome(
            .duplicated(sources, as: ids, parent: position.parent.flatMap { state.outline[$0] }), focus: focus,
            lead: .reveal)
    }
}

extension Outcome {
    fileprivate static func moved(_ ids: [Int], of selection: Selection, first: Path, in outline: Outline) throws
        -> Outcome
    {
        let index = try outline.position(of: first.id).index
        let event = Event.moved(
            selection.subject(ids, in: outline), index: index, parent: outline.parentItem(of: first.id))
        var outcome = Outcome(event, focus: first, lead: .reveal)
        outcome.released = Set(ids)
        return outcome
    }
}
