import Outline

// How messages speak of items.
extension Outline {
    /// `3 "Write the runbook"`, or `4 items`.
    package func summary(of ids: [Int]) -> String {
        ids.count == 1 ? self[ids[0]]?.label ?? "" : counted(ids.count, "item")
    }

    /// The labels of the first few, and a count of the rest.
    package func names(of ids: [Int]) -> String {
        let labels = ids.prefix(3).compactMap { self[$0]?.label }
        return listed(labels + (ids.count > 3 ? ["\(ids.count - 3) more"] : []), joiner: "and")
    }

    /// An item's id and title, with what tells it from its namesakes in other meetings.
    package func describe(_ id: Int, today: Day) -> String {
        let day = meeting(around: id)?.date?.short(near: today)
        let position = [parent(of: id).flatMap { self[$0]?.title.excerpt(30) }, day].compactMap { $0 }
        return "\(id) \(self[id]?.title.excerpt() ?? "")"
            + (position.isEmpty ? "" : " (\(position.joined(separator: ", ")))")
    }

    /// The titles from the top down to an item, with the middle of a long path left out.
    package func path(to id: Int?) -> [String] {
        let items = id.map { ancestors(of: $0) + [self[$0]].compactMap { $0 } } ?? []
        let title = { (item: Item) in item.title.excerpt(40) }
        return items.count <= 6 ? items.map(title) : items.prefix(2).map(title) + ["…"] + items.suffix(3).map(title)
    }

    /// Names the items that edits changed, moved or deleted out of sight of the zoom, if there are any.
    func describe(_ edits: [Edit], outside zoom: Int, today: Day) -> String? {
        guard !edits.isEmpty else { return nil }
        // What has been made, or moved out of the zoom, was in sight; and so was all below it.
        var inSight: Set<Int> = [zoom]
        var inZoom = NearestAncestor { $0.id == zoom }
        for edit in edits {
            if case .insert(let entries, _) = edit { inSight.formUnion(entries.map(\.element.id)) }
            if case .move(let id, _, let from, _) = edit, inZoom.from(from.parent, in: self) != nil {
                inSight.insert(id)
            }
        }
        // So is what a mirror in the zoom shows.
        if hasMirrors { inSight.formUnion(descendants(of: zoom, where: \.isMirror).map { original(of: $0.id) }) }
        var nearestInSight = NearestAncestor { [inSight] in inSight.contains($0.id) }
        var seen: Set<Int> = []
        var changed: [Int] = []
        var deleted: [String] = []
        for edit in edits {
            if case .remove(let entries, let anchored) = edit {
                let isInSight = nearestInSight.from(anchored.parent, in: self) != nil
                if !isInSight, let root = entries.first?.element { deleted.append(root.item.label) }
            } else if case .update(_, let new) = edit, new.item.isMirror {
                continue
            } else if let id = edit.itemIDs.first, self[id] != nil, seen.insert(id).inserted {
                if nearestInSight.from(id, in: self) == nil { changed.append(id) }
            }
        }
        let names = (changed.prefix(5).map { describe($0, today: today) } + deleted).prefix(5)
        let rest = changed.count + deleted.count - names.count
        guard !names.isEmpty else { return nil }
        return "outside the zoom: " + names.joined(separator: "; ") + (rest > 0 ? "; and \(rest) more" : "")
    }

    /// " under Release", or nothing at the top level.
    func whereabouts(of id: Int) -> String {
        parent(of: id).flatMap { self[$0] }.map { " under \($0.title.excerpt(40))" } ?? ""
    }
}

extension Item {
    /// A meeting's title and day.
    package func occasion(today: Day) -> String {
        title.excerpt() + (date.map { " on \($0.short(near: today))" } ?? "")
    }

    /// Shows the days that words such as `fri` became.
    func daysRemark(today: Day) -> String {
        [("starts", start), ("due", due)].compactMap { name, day in day.map { ", \(name) \($0.short(near: today))" } }
            .joined()
    }
}
