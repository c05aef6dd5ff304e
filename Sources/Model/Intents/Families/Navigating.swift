import Outline

/// Zooms in or out.
package enum Zoom: Looking {
    /// This zooms into a row, or with nil out to the whole outline.
    case into(Path?)
    case out

    package func apply(to state: inout EditorState) throws -> Outcome {
        switch self {
        case .into(let path):
            state.zoom = try path.map(state.outline.refreshed)
            state.cursor = try state.root.map(state.outline.path(to:)) ?? state.cursor
        case .out:
            state.cursor = state.zoom
            state.zoom = state.zoom?.parent(in: state.outline)
        }
        var outcome = Outcome()
        outcome.subjects = state.root.map { [$0] } ?? []
        outcome.scene = .view(limit: 40)
        return outcome
    }
}

/// Puts the cursor on a row and brings that into view, out of any fold and, if need be, outside the zoom.
package struct Reveal: Intent {
    private let path: Path

    package init(_ path: Path) { self.path = path }

    package func writes(in state: EditorState) -> Bool {
        guard state.filter == nil, let path = try? state.seenFromCursor(path) else { return false }
        return path.lineage(in: state.outline).dropFirst().contains { state.outline.isCollapsed($0.id) }
    }

    package func apply(to state: inout EditorState) throws -> Outcome {
        let path = try state.seenFromCursor(path)
        let parent = path.parent(in: state.outline)
        if !state.isInZoom(parent) { state.zoom = parent.flatMap(state.outline.meeting(showing:)) }
        if path.entry.item.status != .open { state.omissions.finished = false }
        return Outcome(focus: path, lead: .reveal)
    }
}

/// Moves the cursor.
package enum Go: Looking {
    case to(Path)
    case sibling(of: Path, forward: Bool)
    case parent(of: Path)
    /// This goes to the first or last child of the cursor's row, or else of the zoom.
    case child(first: Bool)

    package func apply(to state: inout EditorState) throws -> Outcome {
        guard let target = try target(in: &state) else {
            throw SprigError("\(state.cursor?.entry.item.label ?? "the view") has no \(relative)")
        }
        var outcome = Outcome(.wentTo(target.entry.item), focus: target)
        outcome.subjects = [target.id]
        return outcome
    }

    private func target(in state: inout EditorState) throws -> Path? {
        switch self {
        case .to(let path): return try state.outline.refreshed(path)
        case .parent(let path): return try state.outline.refreshed(path).parent(in: state.outline)
        case .sibling(let path, let forward):
            let path = try state.seenFromCursor(path)
            return try Visibility(in: &state).siblings(of: path, in: state.outline, forward: forward, limit: 1).first
        case .child(let isFirst):
            return try Visibility(in: &state).child(of: state.cursor ?? state.zoom, in: state.outline, first: isFirst)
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
