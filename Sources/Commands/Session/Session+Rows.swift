import Outline
import Rendering
import TreeKit

// Which rows a view has.
extension Session {
    func row(_ id: Int, depth: Int? = nil) throws -> Row {
        guard let node = outline.tree.node(id) else { throw SprigError("there is no item \(id)") }
        return Row(
            node.element, parent: node.parent?.id, depth: depth ?? node.indentationLevel, isCollapsed: node.isCollapsed)
    }

    /// Rows for items anywhere. Depths are remembered, so many deep items cost one walk up instead of one each.
    func rows(for ids: [Int], extras: (Int) -> JSONWriter.Members = { _ in [] }) throws -> [Row] {
        var depths: [Int: Int] = [:]
        return try ids.map { id in
            let unknown = Array(sequence(first: id, next: outline.parent).prefix { depths[$0] == nil })
            let base = unknown.last.flatMap(outline.parent).flatMap { depths[$0] } ?? -1
            for (offset, id) in unknown.reversed().enumerated() { depths[id] = base + 1 + offset }
            var row = try row(id, depth: depths[id])
            row.extras = extras(id)
            return row
        }
    }

    /// `root`, opened, and what is below it. `opening` overrides the saved fold of the items that it accepts.
    func rows(from root: Int?, limit: Int = .max, opening isOpened: (Int) -> Bool = { _ in false }) throws -> [Row] {
        var rows = try root.map { [try row($0)] } ?? []
        if root != nil { rows[0].hidesChildren = false }
        let (baseDepth, total) = (rows.first.map { $0.depth + 1 } ?? 0, limit == .max ? limit : limit + rows.count)
        var path: [Int] = []
        outline.tree.scan(below: root) { entry, point in
            guard !entry.item.isArchived && rows.count < total else { return false }
            path.removeLast(path.count - point.depth)
            var row = Row(
                entry, parent: path.last ?? root, depth: baseDepth + point.depth, isCollapsed: point.isCollapsed)
            row.hidesChildren = point.isCollapsed && !isOpened(entry.id)
            rows.append(row)
            path.append(entry.id)
            return !row.hidesChildren
        }
        return rows
    }

    /// The matches with their ancestors, from the zoom down, and how many matches there are.
    func rows(of search: Search) throws -> (rows: [Row], matchCount: Int) {
        let (zoom, includesArchived) = (zoom, search.query.includesArchived)
        let filtered = outline.tree.filter(state: search.state, matches: try matches(of: search.query))
        var rows: [Row] = []
        var hiddenBelow = Int.max
        for found in filtered.drop(while: { zoom != nil && $0.node.id != zoom }) {
            let (node, depth) = (found.node, found.node.indentationLevel)
            if zoom != nil, let top = rows.first, depth <= top.depth { break }
            if depth <= hiddenBelow {
                hiddenBelow = node.element.item.isArchived && !includesArchived && node.id != zoom ? depth : .max
            }
            guard hiddenBelow == .max else { continue }
            var row = Row(node.element, parent: node.parent?.id, depth: depth, isCollapsed: node.isCollapsed)
            (row.hidesChildren, row.isMatch) = (found.isCollapsed, found.role == .match)
            rows.append(row)
        }
        return (rows, filtered.matchCount)
    }

    /// The items that edits made, changed or deleted, each once.
    func rows(changedBy edits: [Edit]) throws -> [Row] {
        var seen: Set<Int> = []
        let present = try rows(
            for: edits.flatMap(\.itemIDs).filter { outline.tree.contains($0) && seen.insert($0).inserted })
        var deleted: [Row] = []
        var depths: [Int: Int] = [:]
        // Latest first, so that a deleted parent's depth is known before its children's.
        for case .remove(let entries, let spot) in edits.reversed() {
            let baseDepth = try spot.parent.map { try (depths[$0] ?? row($0).depth) + 1 } ?? 0
            var (path, rows) = ([Int](), [Row]())
            for entry in entries {
                path.removeLast(path.count - entry.depth)
                rows.append(
                    Row(
                        entry.element, parent: path.last ?? spot.parent, depth: baseDepth + entry.depth,
                        isCollapsed: entry.isCollapsed))
                depths[entry.element.id] = baseDepth + entry.depth
                path.append(entry.element.id)
            }
            deleted += rows.filter { seen.insert($0.id).inserted }.reversed()
        }
        return present + deleted.reversed()
    }

    /// Whether an item counts as a visible sibling: not archived, and not filtered out.
    func visibility() throws -> (Entry) -> Bool {
        guard let search else { return { !$0.item.isArchived } }
        let shown = Set(try rows(of: search).rows.map(\.id))
        return { shown.contains($0.id) }
    }

    /// The nearest visible siblings on one side, nearest first.
    func siblings(of id: Int, forward: Bool, limit: Int, isVisible: (Entry) -> Bool) -> [Int] {
        var (found, node) = ([Int](), outline.tree.node(id))
        while found.count < limit, let next = forward ? node?.nextSibling : node?.previousSibling {
            if isVisible(next.element) { found.append(next.id) }
            node = next
        }
        return found
    }
}
