import Outline

/// A place as the user named it.
package enum Destination {
    /// Last, unless there is an index.
    case inside(Int?, index: Int?)
    case before(Int)
    case after(Int)

    package func position(in outline: Outline) throws -> Position {
        switch self {
        case .inside(let named, let index):
            // What goes below a mirror goes below its original.
            let parent = named.map(outline.original)
            return index.map { Position(parent: parent, index: $0) } ?? outline.end(of: parent)
        case .before(let id): return try outline.position(of: id)
        case .after(let id): return try outline.position(after: id)
        }
    }
}

extension Outline {
    /// Moves items so that they end up side by side, in the order given. Returns whether anything moved.
    mutating func move(_ ids: [Int], to destination: Destination) throws -> Bool {
        let target = try destination.position(in: self)
        let moving = Set(ids)
        var index = target.index
        switch destination {
        case .before(let id), .after(let id):
            if moving.contains(id) { throw SprigError("\(try item(id).label) cannot be moved next to itself") }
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
        return try move(ids, under: target.parent, before: next)
    }
}
