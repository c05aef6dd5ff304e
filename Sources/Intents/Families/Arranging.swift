import Outline

package struct Move: Intent {
    private let selection: Selection
    private let destination: Destination

    package init(_ selection: Selection, to destination: Destination) {
        self.selection = selection
        self.destination = destination
    }

    package func apply(to state: inout EditorState) throws -> Outcome {
        let outermost = Set(state.outline.inOutlineOrder(selection.ids, outermost: true))
        let ids = selection.ids.filter(outermost.contains)
        guard let first = ids.first else { return Outcome("moved 0 items") }
        guard try state.outline.move(ids, to: destination) else {
            return Outcome("nothing moved: that is where it is", focus: first)
        }
        return try .moved(ids, of: selection, in: state.outline)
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

    /// Several steps stop early at the end of the siblings.
    package init(_ selection: Selection, _ direction: Direction, steps: Int = 1) {
        self.steps = steps
        self.selection = selection
        self.direction = direction
    }

    package func apply(to state: inout EditorState) throws -> Outcome {
        let ids = state.outline.inOutlineOrder(selection.ids, outermost: true)
        let visibility = try Visibility(in: &state)
        // One at a time, from the side that they move toward, so that they keep their order.
        let ordered = direction == .down || direction == .outdent ? ids.reversed() : ids
        var steps = steps
        for id in ordered {
            let passed = visibility.siblings(of: id, in: state.outline, forward: direction == .down, limit: steps)
            guard let destination = destination(of: id, passing: passed.last, in: state.outline) else {
                throw SprigError("\(state.outline.summary(of: [id])) \(obstacle)")
            }
            _ = try state.outline.move([id], to: destination)
            steps = max(passed.count, 1)
        }
        return try .moved(ids, of: selection, in: state.outline)
    }

    private func destination(of id: Int, passing sibling: Int?, in outline: Outline) -> Destination? {
        switch direction {
        case .up: return sibling.map(Destination.before)
        case .down: return sibling.map(Destination.after)
        case .indent: return sibling.map { .inside($0, index: nil) }
        case .outdent: return outline.parent(of: id).map(Destination.after)
        }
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

/// The end of a drag, during which the outline may have been changed elsewhere.
package struct Drop: Intent {
    let item: Item
    /// The item that the destination is relative to.
    let anchor: Item?
    let destination: Destination

    package func apply(to state: inout EditorState) throws -> Outcome {
        guard [item, anchor].compactMap({ $0 }).allSatisfy({ state.outline.id(ofUID: $0.uid) == $0.id }) else {
            throw SprigError("the items there were changed elsewhere during the drag, so nothing moved")
        }
        return try Move(Selection([item.id]), to: destination).apply(to: &state)
    }
}

package struct Sort: Intent {
    private let parent: Int?
    private let key: SortKey
    private let isReversed: Bool

    package init(childrenOf parent: Int?, by key: SortKey, reversed: Bool = false) {
        isReversed = reversed
        self.parent = parent
        self.key = key
    }

    package func apply(to state: inout EditorState) throws -> Outcome {
        let owner = parent.map(state.outline.original)
        let hasChanged = try state.outline.sortChildren(of: owner, by: key, reversed: isReversed)
        let count = counted(state.outline.tree.numberOfChildren(of: owner), "item")
        let key = key.rawValue + (isReversed ? ", reversed" : "")
        var outcome = Outcome(hasChanged ? "sorted \(count) by \(key)" : "already in order by \(key)", focus: parent)
        if let parent { outcome.scene = .around(parent, rowsBelow: 20) }
        return outcome
    }
}

package struct Duplicate: Intent {
    private let source: Int
    private let destination: Destination

    package init(_ source: Int, to destination: Destination) {
        self.source = source
        self.destination = destination
    }

    package func apply(to state: inout EditorState) throws -> Outcome {
        let id = try state.outline.copy(source, to: destination.position(in: state.outline), today: state.today)
        return Outcome("copied \(source) to \(id)\(state.outline.whereabouts(of: id))", focus: id, lead: .reveal)
    }
}

extension Outcome {
    fileprivate static func moved(_ ids: [Int], of selection: Selection, in outline: Outline) throws -> Outcome {
        guard let first = ids.first else { return Outcome("moved 0 items") }
        let position = try outline.position(of: first)
        let parent = position.parent == nil ? " at the top level" : outline.whereabouts(of: first)
        let message = "moved \(selection.summary(of: ids, in: outline)) to position \(position.index + 1)\(parent)"
        return Outcome(message, focus: first, lead: .reveal)
    }
}
