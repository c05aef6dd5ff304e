import Outline

/// Folds or unfolds items. Folds are saved, except inside a search, where they last only as long as it does.
package struct Fold: Intent {
    /// What is to become of a fold.
    package enum Manner: Sendable {
        case collapse, expand, toggle

        fileprivate func collapses(_ isCollapsed: Bool) -> Bool { self == .toggle ? !isCollapsed : self == .collapse }
    }

    /// Which folds are to change.
    package enum Target {
        case items(Selection, Manner)
        /// These are the folds of every parent in the zoom. Toggling folds them, unless the top is all folded already.
        case all(Manner)
        /// This shows so many levels below a row, or in the zoom, and folds the rest.
        case levels(Int, below: Path?)
    }

    private let target: Target

    package init(_ target: Target) { self.target = target }

    package func writes(in state: EditorState) -> Bool { state.filter == nil }

    package func apply(to state: inout EditorState) throws -> Outcome {
        let found = state.filter == nil ? nil : try state.projection()
        let wanted = try wantedFolds(in: state, found: found)
        let changed = wanted.filter { isCollapsed($0.path, in: state.outline, found: found) != $0.isCollapsed }.map(
            \.path.id)
        for (path, isCollapsed) in wanted { try state.setCollapsed(isCollapsed, for: path.id) }
        var named: [Int] = []
        var focus: Path?
        if case .items(let selection, _) = target {
            named = try selection.ids(in: state.outline)
            focus = selection.paths.last
        }
        var outcome: Outcome
        if case .items = target, wanted.isEmpty {
            outcome = Outcome(.nothingToFold(Subject(named, in: state.outline)), focus: focus)
            outcome.scene = named.last.map { .around($0, rowsBelow: 0) } ?? .nothing
        } else {
            outcome = Outcome(
                .folded(Subject(changed, in: state.outline), folds: Set(wanted.map(\.isCollapsed))), focus: focus)
            outcome.scene = named.count == 1 && found == nil ? .around(named[0], rowsBelow: .max) : .view(limit: .max)
        }
        outcome.subjects = changed
        return outcome
    }

    private func isCollapsed(_ path: Path, in outline: Outline, found: Projection?) -> Bool {
        found?.row(of: path)?.hidesChildren ?? outline.isCollapsed(path.id)
    }

    private func wantedFolds(in state: EditorState, found: Projection?) throws -> [(path: Path, isCollapsed: Bool)] {
        let outline = state.outline
        switch target {
        case .items(let selection, let manner):
            return try selection.paths.map(outline.refreshed).filter { outline.hasChildrenToShow($0.id) }
                .map { ($0, manner.collapses(isCollapsed($0, in: outline, found: found))) }
        case .all(let manner):
            let parents = parents(below: state.root, in: outline)
            let isAllFolded = parents.allSatisfy { $0.depth > 0 || isCollapsed($0.path, in: outline, found: found) }
            return parents.map { ($0.path, manner.collapses(isAllFolded)) }
        case .levels(let levels, let named):
            let top = try named.map(outline.refreshed)
            let opened = top.flatMap { $0.id == state.root ? nil : [($0, false)] } ?? []
            return opened + parents(below: top?.id ?? state.root, in: outline).map { ($0.path, $0.depth + 1 >= levels) }
        }
    }

    private func parents(below root: Int?, in outline: Outline) -> [(path: Path, depth: Int)] {
        var parents: [(path: Path, depth: Int)] = []
        outline.tree.scan(below: root) { entry, point in
            if point.hasChildren || (entry.item.isMirror && outline.hasChildrenToShow(entry.id)) {
                parents.append((Path(entry), point.depth))
            }
            return true
        }
        return parents
    }
}
