import Outline

/// Where something is to go, as a person names it: by a row that it goes in or next to.
package enum Destination {
    /// This is inside a row, or with nil at the top level. It is the last place there, unless there is an index.
    case inside(Path?, index: Int? = nil)
    case before(Path)
    case after(Path)

    /// The row that the destination is named by.
    package var anchor: Path? {
        switch self {
        case .inside(let path, _): path
        case .before(let path), .after(let path): path
        }
    }

    /// Where that is in the outline now. What goes below a mirror goes below its original.
    package func position(in outline: Outline) throws -> Position {
        switch self {
        case .inside(let path, let index):
            let parent = try path.map { try outline.original(of: outline.refreshed($0).id) }
            return index.map { Position(parent: parent, index: $0) } ?? outline.end(of: parent)
        case .before(let path): return try outline.position(of: outline.refreshed(path).id)
        case .after(let path): return try outline.position(after: outline.refreshed(path).id)
        }
    }

    /// The row that something there is drawn below. It is nil at the top level, or if the anchor is gone.
    package func parent(in outline: Outline) -> Path? {
        let anchor = anchor?.refreshed(in: outline)
        switch self {
        case .inside: return anchor
        case .before, .after: return anchor?.parent(in: outline)
        }
    }

    /// The row of an item that has been put there.
    func path(to id: Int, in outline: Outline) throws -> Path {
        try Path(outline.path(to: id).entry, below: parent(in: outline))
    }
}

extension Outline {
    /// Moves items so that they end up side by side, in the order given. Returns whether anything moved.
    mutating func move(_ ids: [Int], to destination: Destination) throws -> Bool {
        let target = try destination.position(in: self)
        let moving = Set(ids)
        var index = target.index
        switch destination {
        case .before(let path), .after(let path):
            let anchor = try item(at: path)
            if moving.contains(anchor.id) { throw SprigError("\(anchor.label) cannot be moved next to itself") }
        case .inside(_, .some):
            // The position counts only the siblings that stay.
            let leaving = try ids.map(position(of:)).filter { $0.parent == target.parent }.map(\.index).sorted()
            let staying = tree.numberOfChildren(of: target.parent) - leaving.count
            guard index <= staying else {
                throw SprigError("there is no position \(index + 1) there; the last is \(staying + 1)")
            }
            for own in leaving where own <= index { index += 1 }
        case .inside(_, nil): break
        }
        while let sibling = tree.child(at: index, of: target.parent)?.id, moving.contains(sibling) { index += 1 }
        let next = tree.child(at: index, of: target.parent)?.id
        let oldParents = ids.map(parent(of:))
        guard try move(ids, under: target.parent, before: next) else { return false }
        for (id, oldParent) in zip(ids, oldParents) {
            try recordOrigin(ofMoved: destination.path(to: id, in: self), from: oldParent)
        }
        return true
    }

    /// Records where some items that were just added at a destination were said. Returns the row of the first.
    @discardableResult
    mutating func settle(new ids: [Int], at destination: Destination, today: Day) throws -> Path? {
        for id in ids { try recordOrigin(ofNew: destination.path(to: id, in: self), today: today) }
        return try ids.first.map { try destination.path(to: $0, in: self) }
    }
}
