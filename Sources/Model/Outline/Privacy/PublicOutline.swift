import TreeKit

/// An outline without anything private. Whatever is shown or sent to others is made from one of these, and never sees
/// the whole outline.
package struct PublicOutline {
    /// This stands in a link for an item that is left out, such as an open task that another needs.
    package static let privateUID: String = "private"

    /// The public items, with the ids and folds that they have in the whole outline.
    package private(set) var outline: Outline

    package init(_ whole: Outline) throws {
        outline = whole
        outline.defersCounts = true
        let secrecy = Secrecy()
        var hidden: [Int] = []
        var disputed: [Int] = []
        whole.tree.scan(below: nil) { entry, _ in
            guard entry.item.hasDetails else { return true }
            if entry.item.isPrivate || (!entry.item.privacyLinks.isEmpty && secrecy.hides(entry.id, in: whole)) {
                hidden.append(entry.id)
                return false
            }
            if entry.item.isInDispute { disputed.append(entry.id) }
            return true
        }
        for id in hidden { try outline.delete(id) }
        for id in disputed {
            try outline.update(id) { item in
                item.spellOutDisputes()
                item.conflict[Dispute.place] = item.conflict[Dispute.place].map { _ in [Self.privateUID] }
            }
        }
        try forgetPrivateNeeds(of: whole)
        _ = outline.takeEdits()
    }

    private mutating func forgetPrivateNeeds(of whole: Outline) throws {
        let gone = Set(outline.counts.dependents.keys.filter { outline.id(ofUID: $0) == nil })
        guard !gone.isEmpty else { return }
        for task in outline.descendants(of: nil, where: { $0.needs.contains(where: gone.contains) }) {
            let isBlocked = task.needs.filter(gone.contains).compactMap(whole.item(uid:)).contains(where: \.isOpenTask)
            try outline.update(task.id) {
                $0.needs = $0.needs.filter { !gone.contains($0) } + (isBlocked ? [Self.privateUID] : [])
            }
        }
    }
}

extension Outline {
    /// The marked item that makes this one private, if any does.
    package func privateItem(hiding id: Int) -> Item? {
        Secrecy().cause(of: id, in: self).flatMap { self[$0] }
    }

    /// Whether an item is private, by its own mark or through another item.
    package func isPrivate(_ id: Int) -> Bool { privateItem(hiding: id) != nil }

    /// The private items that another copy lacks, or has with other words.
    package func privateItems(notIn other: Outline) -> [Item] {
        guard mayHavePrivateItems else { return [] }
        let secrecy = Secrecy()
        return descendants(of: nil) { item in
            let known = other.item(uid: item.uid)
            return (known?.title != item.title || known?.note != item.note) && secrecy.hides(item.id, in: self)
        }
    }
}
