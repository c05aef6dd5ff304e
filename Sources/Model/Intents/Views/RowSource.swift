import Outline
import TreeKit

/// The rows below one item, each item in its own place. Only those that are read are made.
enum RowSource {
    case live(VisibleRows<Entry>)
    /// The rows of a search, with the folds that were made in it and how many records each task stands for.
    case filtered(FilteredRows<Entry>, folds: [Int: Bool], recordCounts: [Int: Int])
    case listed([Row], indexes: [Int: Int])

    init(_ rows: [Row]) { self = .listed(rows, indexes: Dictionary(zip(rows.map(\.id), 0...)) { first, _ in first }) }

    /// Makes the rows below an item. Those that are `folded` hide their children, whatever their own folds.
    /// The outline's row counts must be up to date.
    init(
        below root: Row?, in outline: Outline, ignoringFolds: Bool, omitting omitted: Set<Int>,
        folding folded: Set<Int> = []
    ) throws {
        guard ignoringFolds || !omitted.isEmpty || !folded.isEmpty else {
            self = .live(try outline.tree.rows(below: root?.id))
            return
        }
        let baseDepth = root.map { $0.depth + 1 } ?? 0
        var rows: [Row] = []
        outline.tree.scan(below: root?.id, from: root?.id) { entry, point, parent in
            guard !entry.item.isArchived && !omitted.contains(entry.id) else { return nil }
            let row = Row(entry, parent: parent, depth: baseDepth + point.depth, isCollapsed: point.isCollapsed)
            let hides = (point.isCollapsed && !ignoringFolds) || folded.contains(entry.id)
            rows.append(row.hidingChildren(hides))
            return hides ? nil : .some(entry.id)
        }
        self.init(rows)
    }

    var count: Int {
        switch self {
        case .live(let rows): rows.count
        case .filtered(let rows, _, _): rows.count
        case .listed(let rows, _): rows.count
        }
    }

    subscript(range: Range<Int>) -> [Row] {
        switch self {
        case .live(let rows): rows[range].map { Row($0) }
        case .listed(let rows, _): Array(rows[range])
        case .filtered(let rows, let folds, let recordCounts):
            rows[range].map { found in
                // A mirror starts folded, as a match does.
                var row = Row(found.node)
                row.hidesChildren = row.entry.item.isMirror ? folds[row.id, default: true] : found.isCollapsed
                row.isMatch = found.role == .match
                row.isFolded = folds[row.id] ?? row.isCollapsed
                row.recordCount = recordCounts[row.id] ?? 0
                return row
            }
        }
    }

    func index(of id: Int) -> Int? {
        switch self {
        case .live(let rows): rows.index(of: id)
        case .filtered(let rows, _, _): rows.index(of: id)
        case .listed(_, let indexes): indexes[id]
        }
    }

    /// The indexes of the mirrors that are unfolded, in order.
    func openMirrors(below root: Int?, in outline: Outline) -> [Int] {
        switch self {
        case .listed(let rows, _):
            return rows.indices.filter { rows[$0].entry.item.isMirror && !rows[$0].hidesChildren }
        case .filtered(let rows, let folds, _):
            let unfolded = folds.filter { id, isFolded in !isFolded && outline.contains(id, where: \.isMirror) }
            return unfolded.keys.compactMap(rows.index(of:)).sorted()
        case .live:
            var indexes: [Int] = []
            var count = 0
            outline.tree.scan(below: root) { entry, point in
                guard !entry.item.isArchived else { return false }
                if entry.item.isMirror && !point.isCollapsed && outline.hasChildrenToShow(entry.id) {
                    indexes.append(count)
                }
                count += 1
                return !point.isCollapsed
            }
            return indexes
        }
    }
}
