import Outline

package enum Zoom: Looking {
    /// Nil for the whole outline.
    case into(Int?)
    case out

    package func apply(to state: inout EditorState) -> Outcome {
        switch self {
        case .into(let id):
            state.zoom = id
            state.doorUID = id == state.zoom ? nil : id.flatMap { state.outline[$0]?.uid }
            state.current = state.zoom ?? state.current
        case .out:
            let door = state.doorUID.flatMap(state.outline.id).flatMap {
                state.outline.original(of: $0) == state.zoom ? $0 : nil
            }
            state.current = door ?? state.zoom
            state.zoom = state.current.flatMap(state.outline.parent)
        }
        var outcome = Outcome()
        outcome.subjects = state.zoom.map { [$0] } ?? []
        outcome.scene = .view(limit: 40)
        return outcome
    }
}

/// Makes an item current and brings it into view, out of any fold and, if need be, outside the zoom.
package struct Reveal: Intent {
    private let id: Int

    package init(_ id: Int) { self.id = id }

    package func writes(in state: EditorState) -> Bool {
        state.filter == nil
            && (state.via != nil || state.outline.tree.node(id)?.ancestors.contains(where: \.isCollapsed) == true)
    }

    package func apply(to state: inout EditorState) -> Outcome {
        let isInMirror = id == state.current && state.via != nil
        if !isInMirror, let zoom = state.zoom, zoom == id || !state.outline.tree.subtree(zoom, contains: id) {
            let parent = state.outline.parent(of: id)
            state.zoom = parent.flatMap(state.outline.meeting(around:))?.id
        }
        if state.outline[id]?.status != .open { state.omissions.finished = false }
        return Outcome(focus: id, lead: .reveal)
    }
}

/// Chooses the current item.
package enum Go: Looking {
    case to(Int)
    case sibling(of: Int, forward: Bool)
    case parent(of: Int)
    /// The first or last child of the current item, or else of the zoom.
    case child(first: Bool)

    package func apply(to state: inout EditorState) throws -> Outcome {
        guard let target = try target(in: &state) else {
            throw SprigError(
                "\(state.current.map { state.outline.summary(of: [$0]) } ?? "the view") has no \(relative)")
        }
        var outcome = Outcome("at \(state.outline.summary(of: [target]))", focus: target)
        outcome.isEvident = true
        outcome.subjects = [target]
        return outcome
    }

    private func target(in state: inout EditorState) throws -> Int? {
        switch self {
        case .to(let id): return id
        case .parent(let id): return state.outline.parent(of: id)
        case .sibling(let id, let forward):
            return try Visibility(in: &state).siblings(of: id, in: state.outline, forward: forward, limit: 1).first
        case .child(let isFirst):
            let visibility = try Visibility(in: &state)
            let parent = (state.current ?? state.zoom).map(state.outline.original)
            let index = isFirst ? 0 : state.outline.end(of: parent).index - 1
            guard let end = state.outline.tree.child(at: index, of: parent)?.element else { return nil }
            if visibility.includes(end) { return end.id }
            return visibility.siblings(of: end.id, in: state.outline, forward: isFirst, limit: 1).first
        }
    }

    private var relative: String {
        switch self {
        case .sibling(_, let forward): forward ? "next sibling" : "sibling before it"
        case .parent: "parent"
        case .child, .to: "children"
        }
    }
}
