import TreeKit

extension Outline {
    /// What an item inherits while a meeting's business is gathered.
    private struct Setting {
        /// The id of the nearest item above it that was taken.
        var parent: Int?
        /// Whether something said here belongs to the meeting, unless it is known to have been said elsewhere.
        var isOurs: Bool = true
    }

    /// All that a meeting's minutes are made of: the work that it shows, also through mirrors, and what was said in it,
    /// wherever that is now.
    func business(of meeting: Item) throws -> Tree<Entry> {
        var links: [(element: Entry, parent: Int?, isCollapsed: Bool)] = []
        var ours: Set<String> = [meeting.uid]
        scanThroughMirrors(below: meeting.id, from: Setting()) { entry, point, above in
            let item = entry.item
            if item.kind.isMeeting && !above.isOurs { return nil }
            if item.kind.isMeeting { ours.insert(item.uid) }
            let isOurs = item.kind.isSaid ? item.saidIn.map(ours.contains) ?? above.isOurs : above.isOurs
            guard isOurs || !item.kind.isSaid else { return Setting(parent: above.parent, isOurs: false) }
            links.append((entry, above.parent, point.isCollapsed))
            return Setting(parent: entry.id, isOurs: isOurs && !item.isMirror)
        }
        guard counts.saidInCount > 0 else { return try Tree(linking: links) }
        return try Tree(linking: links + strays(from: meeting, besides: links.map(\.element.item)))
    }

    /// What was said in a meeting through a mirror that no longer shows it there, each below what stands for its task.
    private func strays(from meeting: Item, besides taken: [Item])
        -> [(element: Entry, parent: Int?, isCollapsed: Bool)]
    {
        let task = { (item: Item) in original(of: item.carriedTo.flatMap(id) ?? item.id) }
        let takenIDs = Set(taken.map(\.id))
        var rows = Dictionary(taken.map { (task($0), $0.id) }) { first, _ in first }
        var nearestRow = NearestAncestor { [rows] in rows[task($0)] != nil }
        var links: [(element: Entry, parent: Int?, isCollapsed: Bool)] = []
        tree.scan(below: nil, from: Int?.none) { entry, point, strayAbove in
            let item = entry.item
            guard item.kind.isSaid, item.repeats == nil, !takenIDs.contains(item.id),
                item.saidIn.map({ $0 == meeting.uid }) ?? (strayAbove != nil)
            else { return .some(nil) }
            if strayAbove == nil, let subject = parentItem(of: item.id), rows[task(subject)] == nil,
                !subject.kind.staysInItsMeeting
            {
                // The task that it was said about is shown as context, and is no action of this meeting.
                var context = Item(title: subject.title)
                context.id = subject.id
                context.repeats = subject.uid
                links.append((Entry(context), nearestRow.from(subject.id, in: self).flatMap { rows[task($0)] }, false))
                rows[task(subject)] = subject.id
            }
            let host = parentItem(of: item.id).flatMap {
                rows[task($0)] == nil ? nearestRow.from($0.id, in: self) : $0
            }
            links.append((entry, strayAbove ?? host.flatMap { rows[task($0)] }, point.isCollapsed))
            return entry.id
        }
        return links
    }
}
