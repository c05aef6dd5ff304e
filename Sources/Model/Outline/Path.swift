/// One row of a view: an item, and the mirrors that it is seen through.
///
/// A path knows its items by uid, so it still leads to them after a merge has given them other ids.
package struct Path: Hashable, Sendable {
    /// The item as it was when the path was made. `Outline.item(at:)` has it as it is now.
    package let entry: Entry
    /// The mirrors that the item is seen through, outermost first.
    private let mirrors: [Entry]

    /// The row of an item that is drawn somewhere below `ancestor`, or with nil in its own place.
    package init(_ entry: Entry, below ancestor: Path? = nil) {
        self.init(entry, through: ancestor?.mirrorsBelow ?? [])
    }

    private init(_ entry: Entry, through mirrors: [Entry]) {
        self.entry = entry
        self.mirrors = mirrors
    }

    /// The item's id when the path was made.
    package var id: Int { entry.id }

    /// Whether the item is seen in its own place, through no mirror.
    package var isDirect: Bool { mirrors.isEmpty }

    /// The ids of the mirrors that the item is seen through, outermost first.
    package var mirrorIDs: [Int] { mirrors.map(\.id) }

    /// The row of another item that is seen in the same way, such as a sibling.
    package func beside(_ other: Entry) -> Path { Path(other, through: mirrors) }

    /// The id of the mirror that shows this row in a view of `root`, or nil if the row is one of that view's own.
    package func mirror(inViewOf root: Path?) -> Int? {
        mirrors.elementsEqual(root?.mirrorsBelow ?? [], by: Self.isSameItem) ? nil : mirrors.last?.id
    }

    package static func == (left: Path, right: Path) -> Bool {
        isSameItem(left.entry, right.entry) && left.mirrors.elementsEqual(right.mirrors, by: isSameItem)
    }

    package func hash(into hasher: inout Hasher) { hasher.combine(entry.item.uid) }

    /// The mirrors that the rows below this one are seen through.
    private var mirrorsBelow: [Entry] { entry.item.isMirror ? mirrors + [entry] : mirrors }

    /// The row of the innermost mirror that the item is seen through.
    private var innermostMirror: Path? { mirrors.last.map { Path($0, through: mirrors.dropLast()) } }

    private static func isSameItem(_ left: Entry, _ right: Entry) -> Bool { left.item.uid == right.item.uid }
}

extension Path {
    /// The same row with every item as it is now, or nil if the item is gone. It drops mirrors that no longer show it.
    package func refreshed(in outline: Outline) -> Path? {
        guard let entry = outline.entry(sameAs: entry) else { return nil }
        var kept: [Entry] = []
        for mirror in mirrors.reversed() {
            guard let mirror = outline.entry(sameAs: mirror), outline.mirror(mirror, shows: (kept.first ?? entry).id)
            else { break }
            kept.insert(mirror, at: 0)
        }
        return Path(entry, through: kept)
    }

    /// The row that this one is drawn directly below. For a child of an original that is seen through a mirror, it is
    /// the mirror.
    package func parent(in outline: Outline) -> Path? {
        guard let parent = outline.tree.node(id)?.parent?.element else { return nil }
        return mirrors.last?.item.mirrors == parent.item.uid ? innermostMirror : beside(parent)
    }

    /// This row and those that it is drawn below, from here up to the top level.
    package func lineage(in outline: Outline) -> some Sequence<Path> {
        sequence(first: self) { $0.parent(in: outline) }
    }

    /// The row of another item as it is seen from this one: through the same mirror, if that shows it.
    package func neighbour(_ other: Int, in outline: Outline) -> Path? {
        guard let other = outline.tree[other] else { return nil }
        let mirror = mirrorsBelow.last { outline.mirror($0, shows: other.id) }
        // A mirror inside its own original would otherwise be added again each time round.
        let outer = mirror.map { mirror in mirrorsBelow.prefix { !Self.isSameItem($0, mirror) } + [mirror] }
        return Path(other, through: Array(outer ?? []))
    }
}

extension Outline {
    /// The row of an item in its own place.
    package func path(to id: Int) throws -> Path {
        guard let entry = tree[id] else { throw SprigError("there is no item \(id)") }
        return Path(entry)
    }

    /// A path with every item as it is now. It is an error if the item has been deleted.
    package func refreshed(_ path: Path) throws -> Path {
        guard let path = path.refreshed(in: self) else { throw SprigError("\(path.entry.item.label) has been deleted") }
        return path
    }

    package func item(at path: Path) throws -> Item { try refreshed(path).entry.item }

    /// The meeting that a row is, or is drawn in. For a row below a mirror, that is the mirror's meeting.
    package func meeting(showing path: Path) -> Path? {
        path.lineage(in: self).first(where: \.entry.item.kind.isMeeting)
    }

    fileprivate func entry(sameAs old: Entry) -> Entry? {
        if let entry = tree[old.id], entry === old || entry.item.uid == old.item.uid { return entry }
        return id(ofUID: old.item.uid).flatMap { tree[$0] }
    }

    /// Whether `mirror` is one, and has the item `id` somewhere below its original.
    fileprivate func mirror(_ mirror: Entry, shows id: Int) -> Bool {
        guard let original = mirror.item.mirrors.flatMap(self.id(ofUID:)) else { return false }
        return id != original && tree.subtree(original, contains: id)
    }
}
