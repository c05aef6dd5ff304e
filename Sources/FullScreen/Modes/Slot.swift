import Intents
import Outline

/// Where a new item will go. Items are held by uid, since the outline may change while its title is typed.
struct Slot {
    private enum Relation {
        case before, after, firstInside, lastInside
    }

    private let relation: Relation
    /// Nil for the zoom.
    private let anchor: String?
    /// For when the anchor is deleted.
    private let anchorParent: String?

    private init(_ relation: Relation, _ id: Int?, in outline: Outline) {
        self.relation = relation
        anchor = id.flatMap { outline[$0]?.uid }
        anchorParent = id.flatMap(outline.parent).flatMap { outline[$0]?.uid }
    }

    /// On the very next line: inside an item whose children show, or an open heading, and otherwise after it.
    static func below(_ item: Item?, on board: Board, entersHeadings: Bool = true) -> Slot {
        guard let item else { return Slot(.lastInside, nil, in: board.outline) }
        guard entersHeadings, !board.showsColumns, case let projection = board.projection,
            let index = item.id == board.selected?.id ? board.selectedIndex : projection.index(of: item.id)
        else { return after(item.id, in: board.outline) }
        let rows = projection[index..<index + 2]
        let opens =
            (rows.count == 2 && rows[1].depth > rows[0].depth) || (item.kind.isHeading && !rows[0].hidesChildren)
        return Slot(opens ? .firstInside : .after, item.id, in: board.outline)
    }

    static func above(_ item: Item?, in outline: Outline) -> Slot {
        Slot(item == nil ? .lastInside : .before, item?.id, in: outline)
    }

    static func after(_ id: Int, in outline: Outline) -> Slot { Slot(.after, id, in: outline) }

    static func last(in id: Int, of outline: Outline) -> Slot { Slot(.lastInside, id, in: outline) }

    func destination(in state: EditorState) -> Destination {
        guard let id = anchor.flatMap(state.outline.id) else {
            return .inside(anchorParent.flatMap(state.outline.id) ?? state.zoom, index: nil)
        }
        switch relation {
        case .before: return .before(id)
        case .after: return .after(id)
        case .firstInside: return .inside(id, index: 0)
        case .lastInside: return .inside(id, index: nil)
        }
    }

    func parent(in state: EditorState) -> Int? { try? destination(in: state).position(in: state.outline).parent }

    /// Inside a mirror, the mirror's own.
    func meeting(in state: EditorState) -> Item? {
        guard let parent = parent(in: state) else { return nil }
        let mirror = state.lens.flatMap {
            state.outline.tree.subtree(state.outline.original(of: $0), contains: parent) ? $0 : nil
        }
        return state.outline.meeting(around: mirror ?? parent)
    }

    /// The index of the row that it will push down, and its depth.
    func position(on board: Board) -> (index: Int, depth: Int) {
        let projection = board.projection
        let outline = board.outline
        guard let place = try? destination(in: board.state).position(in: outline) else { return (projection.count, 0) }
        var parent = shownParent(on: board)
        let depth = parent.flatMap { projection.row(of: $0) ?? (try? outline.row($0)) }.map { $0.depth + 1 } ?? 0
        // The first row after it is a later sibling, or one of an ancestor's.
        var node = outline.tree.child(at: place.index, of: place.parent)
        var passed: Set<Int> = []
        while true {
            while let sibling = node {
                if let index = projection.index(of: sibling.id) { return (index, depth) }
                node = sibling.nextSibling
            }
            // A mirror inside its own original would lead round for ever.
            guard let id = parent, id != board.state.zoom, passed.insert(id).inserted else {
                return (projection.count, depth)
            }
            node = outline.tree.node(id)?.nextSibling
            parent = board.shownParent(of: id)
        }
    }

    /// Last inside the row before it at its own depth, if there is one.
    func deeper(on board: Board) -> Slot {
        let projection = board.projection
        let index = position(on: board).index
        let parent = parent(in: board.state)
        guard index > projection.firstBelow, let above = projection[index - 1..<index].first else { return self }
        let line = { (id: Int) in sequence(first: id, next: board.outline.parent) }
        let isSibling = { (id: Int) in board.outline.parent(of: id) == parent }
        guard
            let sibling = above.via.flatMap({ line($0).first(where: isSibling) })
                ?? line(above.id).first(where: isSibling)
        else { return self }
        if board.outline[sibling]?.isMirror == true && board.state.via == nil { board.select(sibling, via: nil) }
        return .last(in: sibling, of: board.outline)
    }

    func shallower(on board: Board) -> Slot {
        shownParent(on: board).flatMap { $0 == board.state.zoom ? nil : .after($0, in: board.outline) } ?? self
    }

    /// The row that it is drawn below, which may be a mirror of its parent.
    private func shownParent(on board: Board) -> Int? {
        guard let id = anchor.flatMap(board.outline.id) else { return parent(in: board.state) }
        return relation == .before || relation == .after ? board.shownParent(of: id) : id
    }
}
