/// An outline as it was before the edits that it has not yet handed over. It costs as much as those edits.
struct OutlineBeforeEdits: ItemSource {
    private let present: Outline
    /// What the items were that have been changed or deleted. For one that has been made, it is nil.
    private var items: [Int: Item?] = [:]
    private var parents: [Int: Int?] = [:]

    /// The ids of the items that have been deleted, by their uids.
    private(set) var deleted: [String: Int] = [:]
    /// The items that have been moved to another parent, or have had their mark or one of their links changed.
    private(set) var touched: Set<Int> = []

    init(of outline: Outline) {
        present = outline
        // Latest first, so that what stays is the earliest.
        for edit in outline.edits.reversed() {
            switch edit {
            case .insert(let entries, _):
                for entry in entries { items[entry.element.id] = .some(nil) }
            case .remove(let entries, let position):
                var above: [Int] = []
                for entry in entries {
                    above.removeLast(above.count - entry.depth)
                    items[entry.element.id] = entry.element.item
                    parents[entry.element.id] = .some(above.last ?? position.parent)
                    deleted[entry.element.item.uid] = entry.element.id
                    above.append(entry.element.id)
                }
            case .move(let id, _, let from, let to):
                parents[id] = .some(from.parent)
                if from.parent != to.parent { touched.insert(id) }
            case .update(let old, let new):
                items[old.id] = old.item
                if !old.item.hasPrivacy(of: new.item) { touched.insert(old.id) }
            case .setKey: break
            }
        }
    }

    var mayHavePrivateItems: Bool { true }

    subscript(id: Int) -> Item? { items[id] ?? present[id] }

    func parent(of id: Int) -> Int? { parents[id] ?? present.parent(of: id) }

    func id(ofUID uid: String) -> Int? { deleted[uid] ?? present.id(ofUID: uid) }
}

extension Item {
    /// Whether it has the same mark as another, and the same links that could make it private.
    func hasPrivacy(of other: Item) -> Bool { self.isPrivate == other.isPrivate && privacyLinks == other.privacyLinks }
}
