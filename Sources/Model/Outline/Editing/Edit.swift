import TreeKit

/// The primitives that every change is made of. Each holds enough to be checked and to be inverted.
package enum Edit: Equatable, Sendable {
    /// The entries are one subtree, in depth-first order.
    case insert([TreeEntry<Entry>], at: AnchoredPosition)
    case remove([TreeEntry<Entry>], from: AnchoredPosition)
    case move(id: Int, uid: String, from: AnchoredPosition, to: AnchoredPosition)
    case update(old: Entry, new: Entry)
    /// This changes a top-level key that someone else put in the file. Only a merge changes one.
    case setKey(String, old: ForeignValue?, new: ForeignValue?)

    package var inverse: Edit {
        switch self {
        case .insert(let entries, let anchored): .remove(entries, from: anchored)
        case .remove(let entries, let anchored): .insert(entries, at: anchored)
        case .move(let id, let uid, let from, let to): .move(id: id, uid: uid, from: to, to: from)
        case .update(let old, let new): .update(old: new, new: old)
        case .setKey(let key, let old, let new): .setKey(key, old: new, new: old)
        }
    }
}

extension [Edit] {
    package var inverse: [Edit] { reversed().map(\.inverse) }
}

/// A position that still makes sense after someone else has added or removed siblings.
package struct AnchoredPosition: Equatable, Sendable {
    package let parent: Int?
    /// The parent's uid, which tells it from an item that a merge has given its id to.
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
    /// Ties a position to its parent and to the sibling before it. `position` counts siblings as if `id`, when it is
    /// among them, were already lifted out.
    func anchored(_ position: Position, moving id: Int?) throws -> AnchoredPosition {
        let own = index(of: id, under: position.parent)
        let last = tree.numberOfChildren(of: position.parent) - (own == nil ? 0 : 1)
        guard (0...last).contains(position.index) else {
            throw SprigError("there is no position \(position.index + 1) there; the last is \(last + 1)")
        }
        let isMovingDown = own ?? .max < position.index
        let previous = tree.child(at: isMovingDown ? position.index : position.index - 1, of: position.parent)
        return AnchoredPosition(
            parent: position.parent, parentUID: try position.parent.map(item)?.uid, previous: previous?.id,
            index: position.index
        )
    }

    func position(of anchored: AnchoredPosition, moving id: Int?) -> Position {
        let own = index(of: id, under: anchored.parent)
        if let previous = anchored.previous.flatMap(tree.position), previous.parent == anchored.parent {
            let isMovingDown = own ?? .max <= previous.index
            return Position(parent: anchored.parent, index: isMovingDown ? previous.index : previous.index + 1)
        }
        let last = tree.numberOfChildren(of: anchored.parent) - (own == nil ? 0 : 1)
        return Position(parent: anchored.parent, index: max(0, min(anchored.index, last)))
    }

    /// The index of an item among a parent's children, or nil if it is not one of them.
    private func index(of id: Int?, under parent: Int?) -> Int? {
        id.flatMap(tree.position).flatMap { $0.parent == parent ? $0.index : nil }
    }

    func check(_ edit: Edit) throws {
        switch edit {
        case .insert(let entries, let anchored):
            try checkParent(of: anchored)
            for entry in entries {
                try Limits.check(entry.element.item)
                if let other = self[entry.element.id] ?? item(uid: entry.element.item.uid) {
                    throw SprigError("\(other.label) is already in the outline")
                }
            }
        case .remove(let entries, let anchored):
            guard let root = entries.first?.element else { return }
            try check(root.id, uid: root.item.uid, isUnder: anchored.parent)
            let current = try tree.subtree(root.id)
            guard current.elementsEqual(entries, by: { $0.element == $1.element && $0.depth == $1.depth }) else {
                let position = current.first?.element == root ? "something under " : ""
                throw SprigError("\(position)\(root.item.label) has changed since")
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

    private func checkParent(of anchored: AnchoredPosition) throws {
        if let parent = anchored.parent, self[parent]?.uid != anchored.parentUID {
            throw SprigError("the parent, item \(parent), has been deleted since")
        }
    }
}

extension Edit {
    /// The items that it makes, changes or deletes. A meeting that only stores its actions has not changed.
    package var itemIDs: [Int] {
        switch self {
        case .insert(let entries, _), .remove(let entries, _): entries.map(\.element.id)
        case .move(let id, _, _, _): [id]
        case .update(let old, let new): old.item.differsOnlyInWhatItStores(from: new.item) ? [] : [old.id]
        case .setKey: []
        }
    }
}
