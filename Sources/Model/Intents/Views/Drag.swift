import Outline
import TreeKit

/// A subtree on its way through the gaps of the view. It knows nothing of keys or of drawing.
package struct Drag {
    /// One way in which a key or the mouse can carry the subtree.
    package enum Movement {
        /// This goes so many gaps down, or if negative up.
        case gaps(Int)
        /// This goes so many levels in, or if negative out.
        case levels(Int)
        /// This goes as near to this level as the gap allows.
        case level(Int)
    }

    /// The most rows of the lifted subtree that travel with it.
    private static let liftedRowLimit: Int = 6

    /// The depths that its rows can have, wherever it goes.
    package let depths: ClosedRange<Int>
    /// The index of the first lifted row.
    package private(set) var gap: Int
    /// The visible rows without the lifted ones.
    private var view: Tree<Row>
    private let lifted: [Row]
    /// The other rows that travel with the lifted one.
    package let others: [Path]
    /// What the view's roots are inside.
    private let scope: Path?
    private let origin: TreePosition<Int>
    /// The level that was asked for. It is remembered across gaps that do not allow it, as a caret remembers its
    /// column.
    private var preferredLevel: Int

    /// Lifts the first of some rows. The others leave the view too, and land after it.
    package init(_ selection: Selection, in editor: EditorState) throws {
        var state = editor
        let paths = try selection.outermostPaths(in: state.outline)
        guard let path = paths.first else { throw SprigError("there is nothing to drag") }
        let id = path.id
        // What is seen through a mirror is dragged among the original's subtasks.
        let mirrored = path.mirror(inViewOf: state.zoom).map(state.outline.original)
        var projection = try (mirrored == nil ? state.projection() : state.projection(of: mirrored)).withoutGrafts
        if (projection.index(of: path) ?? -1) < projection.firstBelow {
            // It is dragged where it is, with the way there unfolded for the time being.
            let root = state.root.flatMap { $0 != id && state.outline.tree.subtree($0, contains: id) ? $0 : nil }
            state.endSearch()
            try state.reveal(Path(path.entry))
            projection = try state.projection(of: root).withoutGrafts
        }
        let rows = state.outline.tallied(projection[projection.firstBelow..<projection.count]).map {
            $0.entry.item.isMirror ? $0.hidingChildren(true) : $0
        }
        let baseDepth = rows.first?.depth ?? 0
        view = try Tree(entries: rows.map { TreeEntry($0, depth: $0.depth - baseDepth) })
        others = paths.dropFirst().compactMap { [view] in view[$0.id]?.path }
        for other in others { try view.remove(other.id) }
        guard let row = view.rows.index(of: id), case .removed(let entries, let origin) = try view.remove(id) else {
            throw SprigError("\(path.entry.item.label) is archived; restore it first")
        }
        let first = entries[0].element
        lifted = entries.count > Self.liftedRowLimit ? [first.hidingChildren(true)] : entries.map(\.element)
        self.origin = origin
        scope = projection.top?.path
        gap = row
        preferredLevel = first.depth - baseDepth
        depths = baseDepth...(rows.lazy.map(\.depth).max() ?? 0) + 1
    }

    package var item: Item { lifted[0].entry.item }
    /// How many rows there are, with the lifted ones.
    package var rowCount: Int { view.rows.count + lifted.count }
    package var liftedRange: Range<Int> { gap..<gap + lifted.count }

    /// The row that it would land in, or nil for the top level.
    package var parent: Path? {
        (try? view.dropTarget(atGap: gap, depth: level))?.parent.flatMap { view[$0]?.path } ?? scope
    }

    /// Rows as they would be if the subtree were dropped now.
    package subscript(range: Range<Int>) -> [Row] {
        let own = range.clamped(to: liftedRange)
        let below = range.clamped(to: liftedRange.upperBound..<rowCount)
        let shift = own.isEmpty ? 0 : depths.lowerBound + level - lifted[0].depth
        let carried = lifted[own.lowerBound - gap..<own.upperBound - gap].map { row in
            var row = row
            row.depth += shift
            return row
        }
        let rest = view.rows[below.lowerBound - lifted.count..<below.upperBound - lifted.count]
        return view.rows[range.clamped(to: 0..<gap)].map(\.element) + carried + rest.map(\.element)
    }

    /// The gap just above a row that is not lifted.
    package func index(of id: Int) -> Int? { view.rows.index(of: id) }

    package mutating func move(_ movement: Movement) {
        switch movement {
        case .gaps(let count): gap += min(max(count, -gap), view.rows.count - gap)
        case .levels(let count): preferredLevel = allowed(level + count)
        case .level(let wanted): preferredLevel = wanted
        }
    }

    /// The intent that drops it here.
    package func drop() throws -> any Intent {
        let path = lifted[0].path
        let target = try view.dropTarget(atGap: gap, depth: level)
        guard target != origin || !others.isEmpty else { return Refrain(.dragCancelled, focus: path) }
        // It goes next to a visible sibling, since an index would not count the hidden ones.
        let previous = view.child(at: target.index - 1, of: target.parent)?.element.path
        let next = view.child(at: target.index, of: target.parent)?.element.path
        let destination = previous.map(Destination.after) ?? next.map(Destination.before) ?? .inside(parent)
        return Move(Selection([path] + others), to: destination)
    }

    /// The level that it would land at, where 0 is the top of the view.
    package var level: Int { allowed(preferredLevel) }

    private func allowed(_ level: Int) -> Int {
        let levels = (try? view.dropDepths(atGap: gap)) ?? 0...0
        return min(max(level, levels.lowerBound), levels.upperBound)
    }
}
