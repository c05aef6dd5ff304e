import Outline
import TreeKit

/// The rows of a view: its root, if it has one, and what the folds, the archive and a search leave below that. An
/// unfolded mirror is followed by the rows below its original, so one item can have several rows; see `Row.path`.
///
/// It is a snapshot, and only the rows that are read are made. One that is kept across an edit makes the edit copy
/// the tree, so ask the state for it again instead.
package struct Projection {
    /// The rows that one mirror shows.
    private struct Graft {
        let mirror: Row
        let original: Row
        let rows: RowSource
        /// How many of the view's own rows come before them, and the index of the first.
        let ownBefore: Int
        let start: Int

        var end: Int { start + rows.count }

        subscript(range: Range<Int>, zoom zoom: Path?) -> [Row] {
            let mirrorPath = Path(mirror.entry, below: zoom)
            return rows[range.lowerBound - start..<range.upperBound - start].map { row in
                var row = row
                row.path = Path(row.entry, below: mirrorPath)
                row.depth += mirror.depth - original.depth
                if row.parent == original.id { row.parent = mirror.id }
                // A mirror inside a mirror is one row, so nothing can loop.
                if row.entry.item.isMirror { row.hidesChildren = true }
                return row
            }
        }
    }

    /// The root's own row, which comes first and is always open.
    package let top: Row?
    /// The row that the view is zoomed into, through whose mirrors every row is seen.
    private var zoom: Path?
    private let own: RowSource
    private var grafts: [Graft] = []
    private var graftsByMirror: [Int: Int] = [:]

    /// Makes the rows of an item and of what is below it. The outline's row counts must be up to date.
    init(
        of root: Int?, in outline: Outline, ignoringFolds: Bool = false, omitting omitted: Set<Int> = [],
        folding folded: Set<Int> = []
    ) throws {
        top = try root.map { try outline.row($0).hidingChildren(false) }
        own = try RowSource(below: top, in: outline, ignoringFolds: ignoringFolds, omitting: omitted, folding: folded)
        try graftMirrors(in: outline, ignoringFolds: ignoringFolds, omitting: omitted)
    }

    /// Lists the rows that a search found. With nothing found, not even the root has a row.
    init(of root: Int?, in outline: Outline, found: RowSource, omitting omitted: Set<Int>) throws {
        var top = try root.flatMap { found.count == 0 ? nil : try outline.row($0).hidingChildren(false) }
        top?.isMatch = false
        self.top = top
        own = found
        try graftMirrors(in: outline, ignoringFolds: false, omitting: omitted)
    }

    init(top: Row? = nil, listing rows: RowSource) {
        self.top = top
        own = rows
    }

    /// A flat list of rows, which must have different ids.
    package static func list(_ rows: [Row]) -> Projection { Projection(listing: RowSource(rows)) }

    package static var empty: Projection { Projection(listing: RowSource([])) }

    /// The same view with every mirror as one row.
    package var withoutGrafts: Projection { Projection(top: top, listing: own).seen(from: zoom) }

    /// The same rows, as the view of a zoom.
    func seen(from zoom: Path?) -> Projection {
        var projection = self
        projection.zoom = zoom
        return projection
    }

    package var indexOfFirstMatch: Int? {
        guard case .filtered(let rows, _, _) = own else { return nil }
        return rows.firstIndex { $0.role == .match }.map(index(ofOwn:))
    }

    package var count: Int { index(ofOwn: own.count) }

    /// The index of the first row below the root.
    package var firstBelow: Int { top == nil ? 0 : 1 }

    /// How many items a search found, folded away or not.
    package var matchCount: Int {
        guard case .filtered(let rows, _, _) = own else { return 0 }
        return rows.matchCount
    }

    package var all: [Row] { self[0..<count] }

    /// The rows in a range, as far as they exist.
    package subscript(range: Range<Int>) -> [Row] {
        let wanted = range.clamped(to: firstBelow..<count)
        var rows = range.contains(0) ? top.map { [$0] } ?? [] : []
        var next = wanted.lowerBound
        var passed = grafts.partition { $0.end > next }
        while next < wanted.upperBound {
            let graft = passed < grafts.count ? grafts[passed] : nil
            let shift = passed == 0 ? firstBelow : grafts[passed - 1].end - grafts[passed - 1].ownBefore
            let end = min(max(graft?.start ?? .max, next), wanted.upperBound)
            if next < end { rows += ownRows(next - shift..<end - shift) }
            next = min(graft?.end ?? end, wanted.upperBound)
            if let graft, end < next { rows += graft[end..<next, zoom: zoom] }
            passed += 1
        }
        return rows
    }

    /// The row at an index, if there is one.
    package func row(at index: Int) -> Row? { self[index..<index + 1].first }

    /// The index of a row, or of the item's own row if the mirror that it is seen through does not show it here.
    package func index(of path: Path) -> Int? {
        let graft = path.mirror(inViewOf: zoom).flatMap { graftsByMirror[$0] }.map { grafts[$0] }
        if let graft, let index = graft.rows.index(of: path.id) { return graft.start + index }
        return path.id == top?.id ? 0 : own.index(of: path.id).map(index(ofOwn:))
    }

    package func row(of path: Path) -> Row? { index(of: path).flatMap(row(at:)) }

    /// Whether the rows that follow one are its children.
    package func isOpen(at index: Int) -> Bool {
        let rows = self[index..<index + 2]
        return rows.count == 2 && rows[1].depth > rows[0].depth
    }

    private func ownRows(_ range: Range<Int>) -> [Row] {
        var rows = own[range]
        guard let zoom else { return rows }
        for index in rows.indices { rows[index].path = Path(rows[index].entry, below: zoom) }
        return rows
    }

    private func index(ofOwn index: Int) -> Int {
        let passed = grafts.partition { $0.ownBefore > index }
        return index + (passed == 0 ? firstBelow : grafts[passed - 1].end - grafts[passed - 1].ownBefore)
    }

    private mutating func graftMirrors(in outline: Outline, ignoringFolds: Bool, omitting omitted: Set<Int>) throws {
        guard outline.hasMirrors else { return }
        let below = own.openMirrors(below: top?.id, in: outline).map { (row: own[$0..<$0 + 1][0], ownBefore: $0 + 1) }
        var known: [Int: (original: Row, rows: RowSource)] = [:]
        for (mirror, ownBefore) in (top.map { [($0, 0)] } ?? []) + below {
            let id = outline.original(of: mirror.id)
            guard id != mirror.id && outline.tree.numberOfChildren(of: id) > 0 else { continue }
            let original = try known[id]?.original ?? outline.row(id)
            let rows =
                try known[id]?.rows
                ?? RowSource(below: original, in: outline, ignoringFolds: ignoringFolds, omitting: omitted)
            known[id] = (original, rows)
            let start = ownBefore + (grafts.last.map { $0.end - $0.ownBefore } ?? firstBelow)
            graftsByMirror[mirror.id] = grafts.count
            grafts.append(Graft(mirror: mirror, original: original, rows: rows, ownBefore: ownBefore, start: start))
        }
    }
}
