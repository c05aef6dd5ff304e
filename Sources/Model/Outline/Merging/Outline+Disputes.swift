// A merge writes each disputed value into the note, as "Their due day: …", and tags the title.
extension Item {
    private static let disputeNames: [String] = Field.all.compactMap(\.disputeName) + [ItemMerge.placeName]

    package var isInDispute: Bool { title.utf8.contains(UInt8(ascii: "#")) && tags.contains("conflict") }

    /// Takes their value of some fields out of the note, and the tag out of the title if that was the last. Their note
    /// is left for the person to take out, since it is not known where that ends.
    package mutating func settleDisputes(over fields: [Field], andPlace: Bool = false) {
        guard isInDispute && namesDispute else { return }
        forgetTheirValues(of: fields, andPlace: andPlace)
        if !namesDispute { dropConflictTag() }
    }

    fileprivate mutating func forgetTheirValues(of fields: [Field], andPlace: Bool = false) {
        let names =
            fields.filter { $0.key != "note" }.compactMap(\.disputeName) + (andPlace ? [ItemMerge.placeName] : [])
        let kept = note.lines.filter { line in !names.contains { line.hasPrefix("Their \($0): ") } }
        if kept.count < note.lines.count { note = kept.joined(separator: "\n") }
    }

    /// Whether the note has a value of theirs. One for a key of the user's own has that key in quotes.
    fileprivate var namesDispute: Bool {
        note.lines.contains { line in
            line.hasPrefix("Their \"") || Self.disputeNames.contains { line.hasPrefix("Their \($0):") }
        }
    }

    fileprivate mutating func dropConflictTag() {
        if case let bare = title.replacing("#", "conflict", with: nil), !bare.isEmpty { title = bare }
    }
}

extension Outline {
    /// Settles the disputes over whatever the edits have changed or moved.
    package mutating func settleDisputes() throws {
        for edit in edits {
            switch edit {
            case .update(let old, let new)
            where old.item.isInDispute && old.item.namesDispute && self[new.id]?.isMirror == false:
                let changed = Field.all.filter { !$0.agrees(old.item, new.item) }
                try update(original(of: new.id)) { item in
                    // A new title may have come without the tag, and a new note without their values.
                    item.forgetTheirValues(of: changed)
                    if !item.namesDispute { item.dropConflictTag() }
                }
            case .move(let id, _, let from, let to) where from.parent != to.parent && self[id]?.isInDispute == true:
                try update(original(of: id)) { $0.settleDisputes(over: [], andPlace: true) }
            default: break
            }
        }
    }
}
