import Outline
import Rendering

extension Session {
    var itemText: ItemText { search.map { itemText(highlighting: $0.query) } ?? ItemText(today: today) }

    func itemText(highlighting query: Query) -> ItemText {
        var text = ItemText(today: today)
        let isInterrupted = surroundings.isInterrupted
        text.highlights = { query.highlights(in: $0, isCancelled: isInterrupted) }
        return text
    }

    /// With progress and hidden counts filled in. `rows` are in outline order.
    func tallied(_ rows: [Row]) -> [Row] {
        var rows = rows
        for (index, tally) in outline.tallies(of: rows.map(\.id)).enumerated() { rows[index].tally = tally }
        return rows
    }

    func draw(_ rows: [Row], text: ItemText? = nil) -> [String] {
        let view = OutlineView(for: rows, on: screen, text: text ?? itemText)
        return tallied(rows).flatMap { view.lines(for: $0) }
    }

    /// The rows of the zoom, as the search in force leaves them.
    func rowsInView() throws -> [Row] { try search.map { try rows(of: $0).rows } ?? rows(from: zoom) }

    /// An item below its parent and between its nearest siblings.
    func neighbourhood(of id: Int, rowsBelow: Int) throws -> [String] {
        let (place, isVisible) = (try outline.place(of: id), try visibility())
        // What lies around the zoom is out of view.
        let reach = id == zoom ? 0 : 2
        let before = siblings(of: id, forward: false, limit: reach, isVisible: isVisible).reversed()
        let after = siblings(of: id, forward: true, limit: reach, isVisible: isVisible)
        var own = try rows(from: id, limit: rowsBelow == .max ? rowsBelow : rowsBelow + 1)
        // A subtree that does not fit is drawn folded, not cut short.
        if own[0].isCollapsed || own.count - 1 > rowsBelow {
            own = [own[0]]
            own[0].hidesChildren = true
        }
        let depth = own[0].depth
        func bare(_ ids: some Sequence<Int>, depth: Int, hidingChildren: Bool) throws -> [Row] {
            try ids.map {
                var row = try row($0, depth: depth)
                row.hidesChildren = hidingChildren
                return row
            }
        }
        let parent = try bare([place.parent].compactMap { $0 }, depth: depth - 1, hidingChildren: false)
        let all =
            try parent + bare(before, depth: depth, hidingChildren: true) + own
            + bare(after, depth: depth, hidingChildren: true)
        let view = OutlineView(for: all, on: screen, text: itemText)
        var blocks = tallied(all).map { view.lines(for: $0, isCurrent: $0.id == current) }
        let above = try outline.place(of: before.first ?? id).index
        let below = try outline.end(of: place.parent).index - outline.place(after: after.last ?? id).index
        if above > 0 && before.count == 2 { blocks.insert([view.gap(of: above, atDepth: depth)], at: parent.count) }
        if below > 0 && after.count == 2 { blocks.append([view.gap(of: below, atDepth: depth)]) }
        return Array(blocks.joined())
    }

    /// The titles from the top down to an item, with the middle of a long path left out.
    func path(to id: Int?, titleLimit: Int = 40) -> [String] {
        let items = id.map { outline.ancestors(of: $0) + [outline[$0]].compactMap { $0 } } ?? []
        let title = { (item: Item) in item.title.excerpt(titleLimit) }
        return items.count <= 6 ? items.map(title) : items.prefix(2).map(title) + ["…"] + items.suffix(3).map(title)
    }

    var emptyViewAdvice: String {
        if zoom != nil { return "Nothing in here yet. Try `topic TEXT`, `add TEXT` or `capture`." }
        return outline.tree.isEmpty
            ? "The outline is empty. Start with `meeting Weekly sync`, `add TEXT` or `capture`; `help` lists the rest."
            : "Everything is archived. `find is:archived` shows it."
    }
}
