/// One value that a merge has set aside, because both sides had changed the same thing.
package struct Dispute {
    /// The key for where an item is. Its value is the uid of their parent, and is empty for the top level.
    package static let place: String = "place"
    /// The tag that finds the items in dispute.
    package static let tag: String = "#conflict"

    /// This is a field's key, `place`, or a key of the user's own in quotes.
    package let key: String
    /// Their value as the file would have it. It is empty if they have none.
    package let value: String

    package var name: String { Field.withKey(key)?.disputeName ?? key }

    /// The dispute as a line or two of a note, for a copy of the item that cannot hold the field.
    package var passage: String {
        "Their \(name):\(value.contains("\n") ? "\n" : " ")\(value.isEmpty ? "none" : value)"
    }

    /// Their value for a person to read.
    package var shownValue: String {
        var theirs = Item.blank
        guard let field = Field.withKey(key), (try? field.store(.text(value), in: &theirs)) != nil else { return value }
        return field.shown(in: theirs) ?? value
    }
}

extension Item {
    package var isInDispute: Bool { !self.conflict.isEmpty }

    /// The disputes, with the fields first and the place last.
    package var disputes: [Dispute] {
        guard isInDispute else { return [] }
        let known = Field.all.map(\.key)
        let others = self.conflict.keys.filter { !known.contains($0) && $0 != Dispute.place }.sorted()
        return (known + others + [Dispute.place]).flatMap { key in
            self.conflict[key, default: []].map { Dispute(key: key, value: $0) }
        }
    }

    /// Writes its disputes into its title and note, for someone who will see only those. Their place is left out, since
    /// that may be private. If the text would pass a limit, nothing changes.
    package mutating func spellOutDisputes() {
        guard isInDispute else { return }
        var spelled = self
        if !tags.contains("conflict") { spelled.title += " " + Dispute.tag }
        for dispute in disputes where dispute.key != Dispute.place { spelled.keepInNote(dispute.passage) }
        if (try? Limits.check(spelled)) != nil { self = spelled }
    }
}

extension Outline {
    /// Refuses to send items for which a merge has left two versions, since readers might get the wrong one.
    func requireSettled(_ items: [Item]) throws {
        let disputed = originals(of: items.filter(\.isInDispute).map(\.id)).compactMap { self[$0] }
        guard let first = disputed.first else { return }
        let others = disputed.count > 1 ? ", and so have \(disputed.count - 1) more, which `find #conflict` lists" : ""
        throw SprigError(
            """
            \(first.label) has a conflict\(others), so nothing was written
            `info \(first.id)` shows both sides. Set the value that is right, or keep yours with `set \(first.id) conflict:none`
            """)
    }

    /// Settles an item's dispute over one thing, in favour of what the item has now.
    package mutating func settleDispute(over key: String, of id: Int) throws {
        if try item(id).isInDispute { try update(original(of: id)) { $0.conflict[key] = nil } }
    }

    /// Settles the disputes over whatever the edits have changed or moved. A line added to a note settles nothing.
    package mutating func settleDisputes() throws {
        for edit in edits {
            switch edit {
            case .update(let old, let new) where old.item.isInDispute && tree.contains(new.id):
                for field in Field.all where field.key != "note" && !field.agrees(old.item, new.item) {
                    try settleDispute(over: field.key, of: new.id)
                }
            case .move(let id, _, let from, let to) where from.parent != to.parent && tree.contains(id):
                try settleDispute(over: Dispute.place, of: id)
            default: break
            }
        }
    }
}
