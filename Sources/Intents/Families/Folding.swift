import Outline

/// Folds are saved, except inside a search, where they last only as long as it does.
package struct Fold: Intent {
    package enum Change: Sendable {
        case collapse, expand, toggle

        fileprivate func collapses(_ isCollapsed: Bool) -> Bool { self == .toggle ? !isCollapsed : self == .collapse }
    }

    package enum Target {
        case items([Int], Change)
        /// Every parent in the zoom. Toggling folds them, unless the top is all folded already.
        case all(Change)
        /// Shows so many levels below an item, or in the zoom, and folds the rest.
        case levels(Int, below: Int?)
    }

    private let target: Target

    package init(_ target: Target) { self.target = target }

    package func writes(in state: EditorState) -> Bool { state.filter == nil }

    package func apply(to state: inout EditorState) throws -> Outcome {
        let found = state.filter == nil ? nil : try state.projection()
        let wanted = wantedFolds(in: state, found: found)
        let changed = wanted.filter { isCollapsed($0.id, in: state.outline, found: found) != $0.isCollapsed }.map(\.id)
        for (id, isCollapsed) in wanted {
            state.filter?.setCollapsed(isCollapsed, for: id)
            if found == nil { try state.outline.fold { try $0.setCollapsed(isCollapsed, for: id) } }
        }
        let named: [Int] = if case .items(let ids, _) = target { ids } else { [] }
        let folds = wanted.map(\.isCollapsed)
        let verb = !folds.contains(false) ? "folded" : folds.contains(true) ? "changed the folds of" : "unfolded"
        var outcome = Outcome("\(verb) \(state.outline.summary(of: changed))", focus: named.last)
        outcome.subjects = changed
        outcome.isEvident = true
        outcome.scene = named.count == 1 && found == nil ? .around(named[0], rowsBelow: .max) : .view(limit: .max)
        if case .items = target, wanted.isEmpty {
            outcome.message = "\(state.outline.summary(of: named)): there is nothing below to fold"
            outcome.isEvident = false
            outcome.scene = named.last.map { .around($0, rowsBelow: 0) } ?? .nothing
        }
        return outcome
    }

    private func isCollapsed(_ id: Int, in outline: Outline, found: Projection?) -> Bool {
        found?.row(of: id)?.hidesChildren ?? (outline.tree.node(id)?.isCollapsed == true)
    }

    private func wantedFolds(in state: EditorState, found: Projection?) -> [(id: Int, isCollapsed: Bool)] {
        let outline = state.outline
        switch target {
        case .items(let ids, let change):
            return ids.filter(outline.hasChildrenToShow)
                .map { ($0, change.collapses(isCollapsed($0, in: outline, found: found))) }
        case .all(let change):
            let parents = parents(below: state.zoom, in: outline)
            let isAllFolded = parents.allSatisfy { $0.depth > 0 || isCollapsed($0.id, in: outline, found: found) }
            return parents.map { ($0.id, change.collapses(isAllFolded)) }
        case .levels(let levels, let root):
            let opened = root.flatMap { $0 == state.zoom ? nil : [($0, false)] } ?? []
            return opened + parents(below: root ?? state.zoom, in: outline).map { ($0.id, $0.depth + 1 >= levels) }
        }
    }

    private func parents(below root: Int?, in outline: Outline) -> [(id: Int, depth: Int)] {
        var parents: [(id: Int, depth: Int)] = []
        outline.tree.scan(below: root) { entry, point in
            if point.hasChildren || (entry.item.isMirror && outline.hasChildrenToShow(entry.id)) {
                parents.append((entry.id, point.depth))
            }
            return true
        }
        return parents
    }
}
