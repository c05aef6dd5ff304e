import Outline
import TreeKit

/// A search, with what has been folded and touched inside it. It keeps its rows until they could have changed.
package struct Filter {
    package let query: Query
    private var state: FilterState<Int> = FilterState()
    private let listsTasksOnce: Bool
    private var found: (settings: ViewSettings, keys: [Int])?
    /// For each task that is listed, how many of its records matched too and are left out.
    private var recordCounts: [Int: Int] = [:]
    private var omitted: Set<Int> = []
    private var rows: Projection?

    init(_ query: Query, listsTasksOnce: Bool) {
        self.query = query
        self.listsTasksOnce = listsTasksOnce && !query.asksForRecords
    }

    mutating func projection(in editor: EditorState) throws -> Projection {
        let now = editor.viewSettings
        let root = editor.root
        if found?.settings != now {
            rows = nil
            omitted = editor.omissions.ids(in: editor.outline)
            var keys = try editor.outline.keys(
                matching: query, below: root, today: now.today, index: editor.textIndex,
                isCancelled: editor.isCancelled)
            var hiding = NearestAncestor { [omitted] in omitted.contains($0.id) }
            if !omitted.isEmpty {
                keys.removeAll { hiding.from(editor.outline.tree[key: $0]?.id, in: editor.outline) != nil }
            }
            found = (now, withoutRecords(keys, in: editor.outline))
        }
        if let rows { return rows }
        let filtered = try editor.outline.tree.filter(
            below: root, state: state, keys: found?.keys ?? [], listsHidden: query.includesArchived)
        let projection = try Projection(
            of: root, in: editor.outline,
            found: .filtered(filtered, folds: state.folds, recordCounts: recordCounts), omitting: omitted
        ).seen(from: now.zoom)
        rows = projection
        return projection
    }

    /// Keeps an item listed even if it does not match. That changes no rows if it is listed already.
    mutating func pin(_ path: Path) {
        state.pinned.insert(path.id)
        if rows?.index(of: path) == nil { rows = nil }
    }

    /// Forgets what was found, which must be done whenever the outline changes.
    mutating func forgetMatches() {
        found = nil
        rows = nil
    }

    mutating func setCollapsed(_ isCollapsed: Bool, for id: Int) {
        if state.folds.updateValue(isCollapsed, forKey: id) != isCollapsed { rows = nil }
    }

    /// The matches without the records of listed tasks. A record stays if its task is not among the matches, since it
    /// is then the only sign of it.
    private mutating func withoutRecords(_ keys: [Int], in outline: Outline) -> [Int] {
        recordCounts = [:]
        guard listsTasksOnce && outline.hasSeries else { return keys }
        var isMatch = [Bool](repeating: false, count: (keys.max() ?? 0) + 1)
        for key in keys { isMatch[key] = true }
        return keys.filter { key in
            guard let task = outline.tree[key: key]?.item.carriedTo.flatMap(outline.id),
                let own = outline.tree.key(of: task), own != key, own < isMatch.count, isMatch[own]
            else { return true }
            recordCounts[task, default: 0] += 1
            return false
        }
    }
}
