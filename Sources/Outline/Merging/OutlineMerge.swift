import TreeKit

/// The merge of two copies of an outline, by uid. It is always a valid outline, and loses no text.
package struct OutlineMerge {
    package private(set) var outline: Outline = Outline()
    /// What the user should know: conflicts, new ids, moves given up and deletions overruled.
    package private(set) var remarks: [String] = []

    private let base: Version
    private let ours: Version
    private let theirs: Version
    private let hasBase: Bool
    private let shape: ShapeMerge

    /// With a base, theirs is what others already see, so it keeps a disputed id. Without one, ours does, and
    /// nothing is deleted.
    package init(base original: Outline?, ours mine: Outline, theirs other: Outline) throws {
        (base, ours, theirs) = (Version(original ?? Outline()), Version(mine), Version(other))
        hasBase = original != nil
        shape = ShapeMerge(base: base, ours: ours, theirs: theirs)
        var (entries, conflicts) = mergedEntries()
        var nextID = max(mine.nextID, other.nextID, original?.nextID ?? 1)
        try number(&entries, from: &nextID)
        let tree = try Tree(
            entries: entries.map { TreeEntry(Entry($0.element), depth: $0.depth, isCollapsed: $0.isCollapsed) })
        outline = try Outline(tree: tree, nextID: nextID)
        outline.unknown = other.unknown.merging(mine.unknown) { theirs, ours in ours }
        for (key, value) in original?.unknown ?? [:] where mine.unknown[key] == value {
            outline.unknown[key] = other.unknown[key]
        }
        conflicts += shape.cycleBreakers.map { ($0, "stays where we have it: their move would have made a cycle") }
        conflicts += shape.rescued.map { ($0, "stays: one side deleted it, but the other changed it or added to it") }
        remarks += conflicts.compactMap { uid, remark in outline.item(uid: uid).map { "\($0.label) \(remark)" } }
    }

    private func mergedEntries() -> (entries: Branch, remarks: [(uid: String, text: String)]) {
        var (entries, remarks) = (Branch(), [(uid: String, text: String)]())
        var pending = shape.children(of: Version.top).reversed().map { (uid: $0, depth: 0) }
        while let (uid, depth) = pending.popLast(), let either = ours[uid] ?? theirs[uid] {
            pending += shape.children(of: uid).reversed().map { ($0, depth + 1) }
            guard let own = ours[uid], let other = theirs[uid] else {
                entries.append(TreeEntry(either.item, depth: depth, isCollapsed: either.isCollapsed))
                continue
            }
            let isCollapsed = own.isCollapsed == base[uid]?.isCollapsed ? other.isCollapsed : own.isCollapsed
            guard own.entry != other.entry || own.parent != other.parent else {
                entries.append(TreeEntry(own.item, depth: depth, isCollapsed: isCollapsed))
                continue
            }
            var merge = ItemMerge(base: base[uid]?.item, ours: own.item, theirs: other.item)
            let wasCarried = base[uid] == nil && own.item.carries != other.item.carries
            if own.parent != other.parent, base[uid]?.parent != own.parent, base[uid]?.parent != other.parent,
                !wasCarried
            {
                let place = theirs[other.parent].map { "under \($0.item.title.quoted)" } ?? "at the top level"
                if hasBase {
                    merge.setAside(place: place)
                } else {
                    remarks.append((uid, "stays here; the copy has it \(place)"))
                }
            }
            let overflow = merge.finish().filter { ours[$0.uid] == nil && theirs[$0.uid] == nil }
            entries.append(TreeEntry(merge.item, depth: depth, isCollapsed: isCollapsed))
            entries += overflow.map { TreeEntry($0, depth: depth + 1) }
            if !merge.setAside.isEmpty {
                remarks.append(
                    (
                        uid,
                        "has a conflict: the two sides differ in its \(listed(merge.setAside.map(\.field), joiner: "and"))"
                    ))
            }
        }
        return (entries, remarks)
    }

    private mutating func number(_ entries: inout Branch, from nextID: inout Int) throws {
        let (senior, junior) = hasBase ? (theirs, ours) : (ours, theirs)
        var taken = Set(entries.compactMap { senior[$0.element.uid]?.entry.id })
        for index in entries.indices {
            let uid = entries[index].element.uid
            var id =
                senior[uid]?.entry.id ?? junior[uid].flatMap { taken.insert($0.entry.id).inserted ? $0.entry.id : nil }
            if id == nil {
                guard nextID <= Limits.largestID else { throw SprigError("the file has run out of ids") }
                id = nextID
                nextID += 1
            }
            entries[index].element.id = id ?? 0
            // An item that the other side has only renumbered is news here too.
            if let old = (ours[uid] ?? theirs[uid])?.entry.id, old != id {
                let reason = senior[uid] == nil ? ", since both sides gave out \(old)" : ", as on the other side"
                remarks.append("\(entries[index].element.title.quoted) was \(old) and is now \(id ?? 0)\(reason)")
            }
        }
    }
}

extension Outline {
    /// Becomes `target` through edits, so that the change can be undone. Items are matched by id and uid, and none
    /// may be missing from `target`. Returns the ids that were added or changed.
    package mutating func absorb(_ target: Outline) throws -> [Int] {
        var touched: [Int] = []
        var path: [Place] = [Place(parent: nil, index: 0)]
        try target.tree.scan(below: nil) { entry, point in
            path.removeLast(path.count - point.depth - 1)
            let (place, editCount) = (path[point.depth], edits.count)
            if tree.contains(entry.id) {
                try update(entry.id) { $0 = entry.item }
                try move(entry.id, to: place)
            } else {
                try apply(.insert([TreeEntry(entry, isCollapsed: point.isCollapsed)], at: spot(at: place, moving: nil)))
            }
            if edits.count > editCount { touched.append(entry.id) }
            path[point.depth].index += 1
            path.append(Place(parent: entry.id, index: 0))
            return true
        }
        raiseNextID(to: target.nextID)
        unknown = target.unknown
        return touched
    }
}
