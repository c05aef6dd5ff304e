import TreeKit

/// What a meeting's minutes say, before any format is chosen. Archived items are included, since minutes are a record,
/// and private ones are not.
package struct Minutes {
    /// A topic with what is below it, apart from other topics; or, with no topic, what is outside them all.
    package struct Part {
        package let topic: Item?
        /// How many topics it is inside.
        package let level: Int
        package fileprivate(set) var lines: [Line] = []
        /// Whether it, or a topic inside it, has a note or a remark.
        package fileprivate(set) var wasDiscussed: Bool = false
        fileprivate let parent: Int?

        /// The remarks, with the items that they are about.
        package var talk: [Line] { lines.filter(\.isTalk) }
    }

    package struct Line {
        package let item: Item
        /// How many lines of its part it is below.
        package let depth: Int
        /// Whether it is a remark, or has one below it.
        fileprivate var isTalk: Bool = false
        fileprivate let parent: Int?
    }

    /// The outline that they are made from.
    package let source: PublicOutline
    package let meeting: Item
    package let attendance: Attendance
    package let decisions: [Action]
    /// The tasks by owner, including those that were added after the meeting.
    package let actions: [(owner: String?, actions: [Action])]
    /// The ids of the tasks that were put in the meeting afterwards.
    package let lateIDs: Set<Int>
    /// The parts in order, starting with what is outside any topic.
    package private(set) var parts: [Part] = [Part(topic: nil, level: 0, parent: nil)]
    /// The topics, remarks and other items with notes that the discussion is made of, in order.
    package private(set) var discussion: [Item] = []
    /// How many private items were left out, with all below them.
    package let privateCount: Int

    package init(of meeting: Item, in whole: Outline) throws {
        if let hiding = whole.privateItem(hiding: meeting.id) {
            throw SprigError(
                "\(hiding.label) is private, so there are no minutes; `set \(hiding.id) private:no` allows them")
        }
        source = try PublicOutline(whole)
        let outline = source.outline
        let business = try outline.business(of: meeting)
        let hasPrivate = outline.tree.count < whole.tree.count
        privateCount = try hasPrivate ? max(whole.business(of: meeting).count - business.count, 0) : 0
        self.meeting = try outline.item(meeting.id)
        attendance = Invitations().attendance(of: meeting, in: outline)
        let placed = outline.placed(below: meeting.id, contents: business) { $0.repeats == nil }
        decisions = placed.filter(\.entry.item.kind.isResolution)
        actions = outline.eachTaskOnce(placed.filter(\.entry.item.kind.countsAsWork)).byOwner
        lateIDs = Set(placed.filter(\.isLate).map(\.entry.id))
        try outline.requireSettled([self.meeting] + business.depthFirst.map(\.element.item))
        divide(business)
    }

    /// The top-level topics that have no notes or remarks anywhere in them.
    package var quietTopics: [Item] { parts.filter { $0.level == 0 && !$0.wasDiscussed }.compactMap(\.topic) }

    /// The meeting's note, without the lines that only list who was there.
    package var preamble: String { attendance.preamble(of: meeting) }

    private mutating func divide(_ business: Tree<Entry>) {
        var loose: [Item] = []
        var inTopics: [(item: Item, part: Int)] = []
        business.scan(below: nil, from: (part: 0, line: Int?.none)) { entry, _, above in
            let item = entry.item
            let place =
                item.kind.isAgendaPoint ? addPart(for: item, inside: above.part) : addLine(for: item, below: above)
            let isRemark = item.kind.isTalk && item.repeats == nil
            if isRemark { markAsTalk(place) }
            if isRemark || !item.note.isEmpty { markAsDiscussed(place.part) }
            guard isRemark || !item.note.isEmpty || item.kind.isAgendaPoint else { return place }
            if place.part == 0 { loose.append(item) } else { inTopics.append((item, place.part)) }
            return place
        }
        discussion = loose + inTopics.filter { parts[$0.part].wasDiscussed }.map(\.item)
    }

    private mutating func addPart(for topic: Item, inside parent: Int) -> (part: Int, line: Int?) {
        parts.append(
            Part(topic: topic, level: parent == 0 ? 0 : parts[parent].level + 1, parent: parent == 0 ? nil : parent))
        return (parts.count - 1, nil)
    }

    private mutating func addLine(for item: Item, below above: (part: Int, line: Int?)) -> (part: Int, line: Int?) {
        let depth = above.line.map { parts[above.part].lines[$0].depth + 1 } ?? 0
        parts[above.part].lines.append(Line(item: item, depth: depth, parent: above.line))
        return (above.part, parts[above.part].lines.count - 1)
    }

    private mutating func markAsTalk(_ place: (part: Int, line: Int?)) {
        var next = place.line
        while let line = next, !parts[place.part].lines[line].isTalk {
            parts[place.part].lines[line].isTalk = true
            next = parts[place.part].lines[line].parent
        }
    }

    private mutating func markAsDiscussed(_ start: Int) {
        var next: Int? = start
        while let part = next, !parts[part].wasDiscussed {
            parts[part].wasDiscussed = true
            next = parts[part].parent
        }
    }
}
