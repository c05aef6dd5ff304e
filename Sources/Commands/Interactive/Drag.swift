import Outline
import Rendering
import TreeKit

/// A subtree on its way through the gaps of the view. It draws frames and takes steps, and knows nothing of keys.
package struct Drag {
    package enum Step {
        /// Negative is up.
        case gaps(Int)
        /// Negative is out.
        case levels(Int)
    }

    /// The most rows of the lifted subtree that travel with it.
    private static let liftedRowLimit: Int = 6

    /// The visible rows without the lifted ones.
    private var view: Tree<Row>
    private let lifted: [Row]
    /// What the view's roots are inside.
    private let scope: Item?
    /// The outline's depth of the view's roots.
    private let baseDepth: Int
    private let origin: TreePosition<Int>
    private let extent: (highestID: Int, deepest: Int)
    private let text: ItemText
    private var gap: Int
    /// Remembered across gaps that do not allow it, as a text cursor remembers its column.
    private var preferredDepth: Int
    private var firstShown: Int?

    init(_ id: Int, in session: Session) throws {
        let ancestors = Set(session.outline.ancestors(of: id).map(\.id))
        var root = session.zoom.flatMap { ancestors.contains($0) ? $0 : nil }
        var rows = try session.search.map { try session.rows(of: $0).rows } ?? []
        if rows.dropFirst(session.zoom == nil ? 0 : 1).contains(where: { $0.id == id }) {
            root = session.zoom
        } else {
            rows = try session.rows(from: root, opening: ancestors.contains)
        }
        rows = session.tallied(Array(rows.dropFirst(root == nil ? 0 : 1)))
        let baseDepth = rows.first?.depth ?? 0
        view = try Tree(entries: rows.map { TreeEntry($0, depth: $0.depth - baseDepth) })
        guard let row = view.rows.index(of: id), case .removed(let entries, let origin) = try view.remove(id) else {
            throw SprigError("\(session.summary(of: [id])) is archived; restore it first")
        }
        var lifted = entries.map(\.element)
        if lifted.count > Self.liftedRowLimit {
            lifted = [lifted[0]]
            lifted[0].hidesChildren = true
        }
        (self.lifted, self.origin, self.baseDepth) = (lifted, origin, baseDepth)
        (scope, text) = (root.flatMap { session.outline[$0] }, session.itemText)
        (gap, preferredDepth) = (row, lifted[0].depth - baseDepth)
        extent = (session.outline.nextID - 1, (rows.lazy.map(\.depth).max() ?? 0) + 1)
    }

    private var depths: ClosedRange<Int> { (try? view.dropDepths(atGap: gap)) ?? 0...0 }
    private var depth: Int { min(max(preferredDepth, depths.lowerBound), depths.upperBound) }

    package mutating func take(_ step: Step) {
        switch step {
        case .gaps(let count): gap += min(max(count, -gap), view.rows.count - gap)
        case .levels(let count): preferredDepth = min(max(depth + count, depths.lowerBound), depths.upperBound)
        }
    }

    /// Where it would land, and the item that this is relative to; nil where it started.
    func landing() throws -> (anchor: Item?, destination: Destination)? {
        let target = try view.dropTarget(atGap: gap, depth: depth)
        guard target != origin else { return nil }
        // Relative to a visible sibling, since an index would not count the hidden ones.
        if let previous = view.child(at: target.index - 1, of: target.parent)?.element {
            return (previous.entry.item, .after(previous.id))
        }
        if let next = view.child(at: target.index, of: target.parent)?.element {
            return (next.entry.item, .before(next.id))
        }
        let parent = target.parent.flatMap { view[$0]?.entry.item } ?? scope
        return (parent, .inside(parent?.id, index: nil))
    }

    /// Exactly `height` lines, scrolled only as far as keeps the lifted rows in sight.
    package mutating func frame(on screen: Screen, height: Int) -> [String] {
        let room = max(height - 2, 1)
        let (total, margin) = (view.rows.count + lifted.count, min(2, max(room - lifted.count, 0) / 2))
        var first = firstShown ?? gap - room / 2
        first = min(max(first, gap + lifted.count + margin - room), gap - margin)
        first = max(0, min(first, total - room))
        firstShown = first
        let painter = OutlineView(
            highestID: extent.highestID, depths: baseDepth...extent.deepest, on: screen, text: text)
        let shift = baseDepth + depth - lifted[0].depth
        let above = view.rows[min(first, gap)..<gap].map { painter.line(for: $0.element, isLifted: false) }
        let carried = lifted.map { row in
            var row = row
            row.depth += shift
            return painter.line(for: row, isLifted: true)
        }
        let below = view.rows[gap...].prefix(room).map { painter.line(for: $0.element, isLifted: false) }
        let rows = Array((above + carried + below).prefix(room))
        let parent = (try? view.dropTarget(atGap: gap, depth: depth))?.parent.flatMap { view[$0]?.entry.item } ?? scope
        let title = "Drag \(lifted[0].id) " + (parent.map { "under \($0.title.excerpt())" } ?? "to the top level")
        let keys =
            screen.width >= 60 ? "↑↓ move   ←→ change depth   Enter drop   Esc cancel" : "↑↓←→  Enter drop  Esc cancel"
        let line = { (text: String, role: Role) in
            screen.theme.paint(screen.clip(StyledText(text, role), to: screen.width - 1))
        }
        guard height > 2 else { return rows }
        return [line(title, .heading)] + rows + repeatElement("", count: room - rows.count) + [line(keys, .detail)]
    }
}
