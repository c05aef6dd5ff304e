/// The three-way merge of one item's fields. Where both sides changed one, ours stays and theirs is set aside.
struct ItemMerge {
    private(set) var item: Item
    private(set) var setAside: [Dispute] = []
    private let base: Item?
    private let theirs: Item
    private let inherited: (ours: Item?, theirs: Item?)

    /// Merges the fields. With no base, it is not known who changed what, so each difference is a conflict.
    ///
    /// For an item that `next` made, `inherited` is what it was made from on each side. A value that only came from
    /// there gives way to one that someone typed, and any dispute over it belongs to the source.
    init(base: Item?, ours: Item, theirs: Item, inherited: (ours: Item?, theirs: Item?)) {
        item = ours
        self.theirs = theirs
        self.base = base
        self.inherited = inherited
        for field in Field.all { merge(field, ours: ours) }
        for key in Set(ours.unknown.keys).union(theirs.unknown.keys).sorted()
        where ours.unknown[key] != theirs.unknown[key] {
            if let base, ours.unknown[key] == base.unknown[key] {
                item.unknown[key] = theirs.unknown[key]
            } else if base == nil || theirs.unknown[key] != base?.unknown[key] {
                setAside.append(Dispute(key: "\"\(key)\"", value: theirs.unknown[key]?.source ?? ""))
            }
        }
        // Someone saw them there.
        item.absent = item.absent.without(names: item.present)
        if item.status == .open && ours.status != theirs.status { item.closed = nil }
    }

    private mutating func merge(_ field: Field, ours: Item) {
        if field.agrees(ours, theirs) { return }
        if let base, field.agrees(theirs, base) { return }
        if let base, field.agrees(ours, base) { return field.copy(from: theirs, to: &item) }
        if let source = inherited.theirs, field.agrees(theirs, source) { return }
        if let source = inherited.ours, field.agrees(ours, source) { return field.copy(from: theirs, to: &item) }
        var settled = item
        // Without a base, theirs may be a value that we have moved on from, so it never replaces ours unseen.
        if field.settle(&settled, base: base ?? .blank, theirs: theirs),
            base != nil || field.disputeName == nil || field.agrees(settled, ours)
        {
            item = settled
            return
        }
        if field.disputeName != nil { setAside.append(Dispute(key: field.key, value: field.typed(in: theirs) ?? "")) }
    }

    mutating func setAside(parent uid: String) { setAside.append(Dispute(key: Dispute.place, value: uid)) }

    /// Stores what was set aside in the item.
    mutating func finish() {
        // Merging the same copy again adds nothing.
        setAside.removeAll { [item] in
            item.conflict[$0.key, default: []].contains($0.value) || item.noteContains($0.passage)
        }
        if item.isStandIn {
            // A stand-in is not in dispute. It keeps their words in its note, if they fit, and our side of all else.
            setAside.removeAll { !["title", "note"].contains($0.key) }
            var noted = item
            for dispute in setAside { noted.appendToNote(dispute.passage) }
            if (try? Limits.check(noted)) != nil {
                item = noted
                return
            }
        }
        for dispute in setAside { item.conflict[dispute.key, default: []].append(dispute.value) }
        // A value that the item has come to have is no longer in dispute.
        for (key, values) in item.conflict {
            let own = Field.withKey(key).map { $0.typed(in: item) ?? "" }
            let others = values.filter { $0 != own }
            item.conflict[key] = others.isEmpty ? nil : others
        }
    }
}
