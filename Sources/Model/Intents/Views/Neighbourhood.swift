import Outline

/// An item below its parent and between its nearest siblings.
package struct Neighbourhood {
    private static let reach: Int = 2

    /// The rows, with their tallies. The first is the parent, if there is one.
    package let rows: [Row]
    /// The depth of the item and its siblings.
    package let depth: Int
    /// How many more siblings come before these, and after.
    package let omitted: (above: Int, below: Int)

    package init(of id: Int, rowsBelow: Int, in state: inout EditorState) throws {
        let visibility = try Visibility(in: &state)
        let subtree = try state.projection(of: id)
        let outline = state.outline
        // What lies around the zoom is out of view.
        let reach = id == state.root ? 0 : Self.reach
        let path = try state.seenFromCursor(outline.path(to: id))
        let before = visibility.siblings(of: path, in: outline, forward: false, limit: reach).map(\.id)
        let after = visibility.siblings(of: path, in: outline, forward: true, limit: reach).map(\.id)
        let own = try subtree.top ?? outline.row(id)
        // A subtree that does not fit is drawn folded, not cut short.
        let middle = own.isCollapsed || subtree.count - 1 > rowsBelow ? [own.hidingChildren(true)] : subtree.all
        let parent = try own.parent.map { [try outline.row($0, depth: own.depth - 1).hidingChildren(false)] } ?? []
        let folded = { (id: Int) in try outline.row(id, depth: own.depth).hidingChildren(true) }
        rows = state.tallied(try parent + before.reversed().map(folded) + middle + after.map(folded))
        depth = own.depth
        let above = try outline.position(of: before.last ?? id).index
        let below = try outline.end(of: own.parent).index - outline.position(after: after.last ?? id).index
        omitted = (before.count == Self.reach ? above : 0, after.count == Self.reach ? below : 0)
    }
}
