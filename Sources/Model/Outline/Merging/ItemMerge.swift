/// The three-way merge of one item's fields. Where both sides changed one, ours stays and theirs is set aside.
struct ItemMerge {
    static let tag: String = "#conflict"
    static let placeName: String = "place"

    private(set) var item: Item
    private(set) var setAside: [(field: String, text: String)] = []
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
                setAside.append((key.quoted, theirs.unknown[key]?.source ?? "none"))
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
        if let name = field.disputeName { setAside.append((name, field.stored(in: theirs)?.description ?? "none")) }
    }

    mutating func setAside(place: String) { setAside.append((Self.placeName, place)) }

    /// Writes what was set aside into the note and tags the title. What would pass a limit is returned as children.
    mutating func finish() -> [Item] {
        let passage = { (field: String, text: String) in "Their \(field):\(text.contains("\n") ? "\n" : " ")\(text)" }
        // Merging the same copy again adds nothing.
        setAside = setAside.filter { !item.noteContains(passage($0, $1)) }
        // A stand-in is never in dispute: it keeps their words, untagged, and our side of anything else.
        if item.isStandIn { setAside.removeAll { !["title", "note"].contains($0.field) } }
        guard !setAside.isEmpty else { return [] }
        var marked = item
        if !item.isStandIn && !marked.tags.contains("conflict") { marked.title += " " + Self.tag }
        for (field, text) in setAside { marked.appendToNote(passage(field, text)) }
        if (try? Limits.check(marked)) != nil {
            item = marked
            return []
        }
        return setAside.flatMap { field, text in
            Self.pieces(of: text).enumerated().map { index, piece in
                var child = Item(title: "Their \(field) \(Self.tag)", kind: .topic)
                child.note = piece
                child.uid = UID.derived(from: "conflict", item.uid, field, String(index), piece)
                return child
            }
        }
    }

    /// A text in pieces that each fit in a note.
    private static func pieces(of text: String) -> [String] {
        guard text.utf8.count > Limits.noteBytes else { return [text] }
        let scalars = Array(text.unicodeScalars)
        let size = Limits.noteBytes / 4
        return stride(from: 0, to: scalars.count, by: size).map {
            String(String.UnicodeScalarView(scalars[$0...].prefix(size)))
        }
    }
}

extension Item {
    /// Whether a merge has written another item's title into its note, where that item may have become private since.
    var namesTheirPlace: Bool { !note.isEmpty && noteContains(Self.theirPlace) }

    mutating func forgetTheirPlace() {
        note = note.lines.filter { !$0.hasPrefix(Self.theirPlace) }.joined(separator: "\n")
    }

    private static let theirPlace: String = "Their place: under "

    /// The title without the tag that a merge put at its end.
    var undisputedTitle: String {
        title.hasSuffix(" " + ItemMerge.tag) ? String(title.dropLast(ItemMerge.tag.count + 1)) : title
    }
}
