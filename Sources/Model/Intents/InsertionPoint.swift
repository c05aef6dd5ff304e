import Outline

/// Where the next typed line goes, in `scribe`, in `capture` and on the full screen.
///
/// A line goes below the nearest earlier line that is indented less. Where markers count, it also goes below the last
/// `Title:`. Rows are held as paths, since any may be undone, moved or renumbered between two lines.
package struct InsertionPoint {
    /// One place that a line can go: where typing began, or inside one of the lines since.
    private struct Level {
        /// The rank of where typing began, or of a meeting's agenda, which takes any line.
        static let outermost: Int = .min
        /// The rank of a topic on the agenda, which takes any line but another topic.
        static let agendaTopic: Int = .min + 1

        var destination: Destination
        /// The row that the destination is in, for when the row that names it is deleted.
        var parent: Path?
        /// The rank that a line must exceed to go in this level.
        var rank: Int
        /// The `Title:` line that began this level, if one did.
        var topic: Path?

        init(_ destination: Destination, rank: Int, in outline: Outline) {
            self.destination = destination
            self.rank = rank
            parent = destination.parent(in: outline)
        }

        /// Where a line goes now, or nil if the row that the level is in has been deleted.
        func currentDestination(in outline: Outline) -> Destination? {
            [destination, .inside(parent)].first { $0.anchor == nil || $0.anchor?.refreshed(in: outline) != nil }
        }
    }

    package let style: LineStyle
    /// The row whose topics `Title:` goes to when notes are taken. It is nearly always a meeting.
    package private(set) var agenda: Path?
    /// The item that a line of a note belongs to.
    package private(set) var previous: Path?
    /// The levels, outermost first. There is at least one.
    private var levels: [Level]

    /// Starts a `capture`. A note before the first item belongs to the item that they all go in.
    package init(forListAt destination: Destination, in outline: Outline) {
        style = .list
        levels = [Level(destination, rank: Level.outermost, in: outline)]
        if case .inside(let parent, _) = destination { previous = parent }
    }

    /// Starts `scribe`, which takes notes last in a row. New topics go last in the meeting around that row.
    package init(forNotesIn root: Path?, in outline: Outline) {
        style = .notes
        agenda = root.flatMap(outline.meeting(showing:)) ?? root
        levels = [Level(.inside(agenda), rank: Level.outermost, in: outline)]
        if root != agenda { levels.append(Level(.inside(root), rank: Level.agendaTopic, in: outline)) }
    }

    /// Starts typing on the full screen. In a meeting, a new topic goes after the one that typing began in, but stays
    /// in the zoom.
    package init(at destination: Destination, in state: EditorState) {
        let outline = state.outline
        let parent = destination.parent(in: outline)
        agenda = parent.flatMap(outline.meeting(showing:))
        style = agenda == nil ? .tasks : .notes
        levels = [Level(destination, rank: Level.outermost, in: outline)]
        guard let agenda, let parent else { return }
        guard let topic = Array(parent.lineage(in: outline).prefix { $0 != agenda && !state.isZoom($0) }).last else {
            return
        }
        levels = [
            Level(.after(topic), rank: Level.outermost, in: outline),
            Level(destination, rank: Level.agendaTopic, in: outline),
        ]
    }

    /// How many lines deep the last one is, below its topic.
    package var depth: Int { levels.count { $0.rank > Level.agendaTopic } }

    /// The topic that the lines go in, or else the row where they began.
    package func heading(in outline: Outline) -> Path? {
        levels.dropLast(depth).compactMap { $0.parent?.refreshed(in: outline) }.last
    }

    /// Where an item with this indent would go. It is an error if all that it could go in has been deleted.
    package func destination(forIndent indent: Int, in outline: Outline) throws -> Destination {
        try level(forRank: Self.rank(ofIndent: indent), in: outline).destination
    }

    /// The insertion point after the line being typed has been taken in or out a level, to `destination`.
    package func moved(to destination: Destination, fromIndent indent: Int, in state: EditorState) -> InsertionPoint {
        var point = InsertionPoint(at: destination, in: state)
        guard point.agenda == nil && agenda == nil, let parent = point.levels[0].parent else { return point }
        // The topics that it is still inside are remembered, so that the next `Title:` goes beside them.
        let above = Set(parent.lineage(in: state.outline))
        let topics = levels.dropFirst().prefix { level in
            guard let topic = level.topic else { return false }
            return level.rank < Self.rank(ofIndent: indent) && above.contains(topic)
        }
        point.levels = [levels[0]] + topics
        point.levels[topics.count].destination = destination
        point.levels[topics.count].parent = parent
        return point
    }

    /// Adds the item of a line, and moves on past it. Returns its row.
    mutating func add(_ item: Item, isTopic: Bool, indent: Int, to outline: inout Outline) throws -> Path {
        let rank = isTopic && style == .notes ? Level.agendaTopic : Self.rank(ofIndent: indent, isTopic: isTopic)
        let (index, destination) = try level(forRank: rank, in: outline)
        let path = try destination.path(to: outline.add(item, at: destination.position(in: outline)), in: outline)
        levels.removeSubrange((index + 1)...)
        if case .inside(_, index: nil) = destination {
            levels[index].destination = destination
        } else {
            levels[index].destination = .after(path)
        }
        // Once a topic's lines have been indented, a line with the topic's own indent is no longer one of them.
        if levels[index].topic != nil && rank > levels[index].rank + 1 { levels[index].rank |= 1 }
        enter(path, rank: rank, isTopic: isTopic, in: outline)
        return path
    }

    /// Goes to a topic that is on the agenda already. New topics then go last.
    mutating func go(to topic: Path, in outline: Outline) {
        levels = [Level(.inside(agenda), rank: Level.outermost, in: outline)]
        enter(topic, rank: Level.agendaTopic, isTopic: true, in: outline)
    }

    private mutating func enter(_ path: Path, rank: Int, isTopic: Bool, in outline: Outline) {
        var level = Level(.inside(path), rank: rank, in: outline)
        level.topic = isTopic ? path : nil
        levels.append(level)
        previous = path
    }

    /// The rank of a line. A topic ranks just below an item with the same indent, and so takes the lines after it.
    private static func rank(ofIndent indent: Int, isTopic: Bool = false) -> Int { 2 * indent + (isTopic ? 0 : 1) }

    /// The innermost level that takes a line and is still there.
    private func level(forRank rank: Int, in outline: Outline) throws -> (index: Int, destination: Destination) {
        for index in levels.indices.reversed() where levels[index].rank < rank {
            if let destination = levels[index].currentDestination(in: outline) { return (index, destination) }
        }
        throw SprigError("\(levels[0].parent?.entry.item.label ?? "the place for it") has been deleted")
    }
}
