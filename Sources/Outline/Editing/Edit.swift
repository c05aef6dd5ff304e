import TreeKit

/// The primitives that every change is made of. Each holds enough to be checked and to be inverted.
package enum Edit: Equatable, Sendable {
    /// One subtree.
    case insert([TreeEntry<Entry>], at: Spot)
    case remove([TreeEntry<Entry>], from: Spot)
    case move(id: Int, uid: String, from: Spot, to: Spot)
    case update(old: Entry, new: Entry)
    /// A top-level key that someone else put in the file. Only a merge changes one.
    case setKey(String, old: ForeignValue?, new: ForeignValue?)

    package var inverse: Edit {
        switch self {
        case .insert(let entries, let spot): .remove(entries, from: spot)
        case .remove(let entries, let spot): .insert(entries, at: spot)
        case .move(let id, let uid, let from, let to): .move(id: id, uid: uid, from: to, to: from)
        case .update(let old, let new): .update(old: new, new: old)
        case .setKey(let key, let old, let new): .setKey(key, old: new, new: old)
        }
    }
}

extension [Edit] {
    package var inverse: [Edit] { reversed().map(\.inverse) }
}

/// A place that still makes sense after someone else has added or removed siblings.
package struct Spot: Equatable, Sendable {
    package let parent: Int?
    /// Tells the parent from an item that a merge has given its id to.
    package let parentUID: String?
    /// The sibling just before. If it has gone, `index` decides.
    package let previous: Int?
    package let index: Int

    package init(parent: Int?, parentUID: String?, previous: Int?, index: Int) {
        self.parent = parent
        self.parentUID = parentUID
        self.previous = previous
        self.index = index
    }
}

extension Outline {
    /// `place` counts siblings as if `id`, when it is among them, were already lifted out.
    func spot(at place: Place, moving id: Int?) throws -> Spot {
        let own = id.flatMap(tree.position).flatMap { $0.parent == place.parent ? $0.index : nil }
        let last = tree.numberOfChildren(of: place.parent) - (own == nil ? 0 : 1)
        guard (0...last).contains(place.index) else {
            throw SprigError("there is no position \(place.index + 1) there; the last is \(last + 1)")
        }
        let previous = tree.child(
            at: own.map { $0 < place.index } == true ? place.index : place.index - 1, of: place.parent)
        return Spot(
            parent: place.parent, parentUID: try place.parent.map(item)?.uid, previous: previous?.id, index: place.index
        )
    }

    func place(of spot: Spot, moving id: Int?) -> Place {
        let own = id.flatMap(tree.position).flatMap { $0.parent == spot.parent ? $0.index : nil }
        if let previous = spot.previous.flatMap(tree.position), previous.parent == spot.parent {
            return Place(
                parent: spot.parent, index: previous.index + (own.map { $0 <= previous.index } == true ? 0 : 1))
        }
        let last = tree.numberOfChildren(of: spot.parent) - (own == nil ? 0 : 1)
        return Place(parent: spot.parent, index: max(0, min(spot.index, last)))
    }

    func check(_ edit: Edit) throws {
        switch edit {
        case .insert(let entries, let spot):
            try checkParent(of: spot)
            for entry in entries {
                try Limits.check(entry.element.item)
                if let other = self[entry.element.id] ?? item(uid: entry.element.item.uid) {
                    throw SprigError("\(other.label) is already in the outline")
                }
            }
        case .remove(let entries, let spot):
            guard let root = entries.first?.element else { return }
            try check(root.id, uid: root.item.uid, isUnder: spot.parent)
            let current = try tree.subtree(root.id)
            guard current.elementsEqual(entries, by: { $0.element == $1.element && $0.depth == $1.depth }) else {
                let place = current.first?.element == root ? "something under " : ""
                throw SprigError("\(place)\(root.item.label) has changed since")
            }
        case .move(let id, let uid, let from, let to):
            try check(id, uid: uid, isUnder: from.parent)
            try checkParent(of: to)
        case .update(let old, let new):
            guard let current = tree[old.id] else { throw SprigError("\(old.item.label) has been deleted since") }
            guard current == old || current == new else { throw SprigError("\(current.item.label) has changed since") }
            try Limits.check(new.item)
        case .setKey(let key, let old, _):
            guard unknown[key] == old else { throw SprigError("the file's key \(key.quoted) has changed since") }
        }
    }

    private func check(_ id: Int, uid: String, isUnder expected: Int?) throws {
        guard let item = self[id], item.uid == uid else { throw SprigError("item \(id) has been deleted since") }
        guard parent(of: id) == expected else { throw SprigError("\(item.label) has been moved since") }
    }

    private func checkParent(of spot: Spot) throws {
        if let parent = spot.parent, self[parent]?.uid != spot.parentUID {
            throw SprigError("the parent, item \(parent), has been deleted since")
        }
    }
}

extension Edit {
    /// The items that it makes, changes or deletes.
    package var itemIDs: [Int] {
        switch self {
        case .insert(let entries, _), .remove(let entries, _): entries.map(\.element.id)
        case .move(let id, _, _, _): [id]
        case .update(let old, _): [old.id]
        case .setKey: []
        }
    }
}
