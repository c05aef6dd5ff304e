/// When each topic of a meeting is planned for, by the time boxes. It holds no words, so a private topic can keep its
/// time in what others are shown.
package struct Timetable {
    /// A topic's part of the meeting, in minutes from the start.
    package struct Slot {
        package let start: Int
        package let length: Int
    }

    /// The time that is left, for a topic or else for the whole meeting.
    package struct Countdown: Equatable {
        package let end: TimeOfDay
        /// The minutes until the end, which are negative once the end has passed.
        package let minutesLeft: Int
    }

    /// How long after its planned end a meeting may still be going on, in minutes.
    private static let grace: Int = 60

    /// The slots, by the ids of the topics. A topic with no box of its own has those of the topics in it, if any.
    package private(set) var slots: [Int: Slot] = [:]
    /// What the boxes add up to, in minutes.
    package private(set) var total: Int = 0
    private let meeting: Item

    package init(of meeting: Item, in outline: Outline) {
        self.meeting = meeting
        var topics: [(item: Item, parent: Int)] = []
        outline.tree.scan(below: meeting.id, from: meeting.id) { entry, _, parent in
            let item = entry.item
            guard item.kind.isAgendaPoint && !item.isArchived && item.status != .dropped else { return nil }
            topics.append((item, parent))
            return item.id
        }
        var sums: [Int: Int] = [:]
        for (topic, parent) in topics.reversed() { sums[parent, default: 0] += topic.length ?? sums[topic.id] ?? 0 }
        total = sums[meeting.id] ?? 0
        var nextStarts = [meeting.id: 0]
        for (topic, parent) in topics {
            let slot = Slot(start: nextStarts[parent] ?? 0, length: topic.length ?? sums[topic.id] ?? 0)
            nextStarts[topic.id] = slot.start
            nextStarts[parent] = slot.start + slot.length
            if slot.length > 0 { slots[topic.id] = slot }
        }
    }

    /// The minutes of all the boxes, and how many too many those are. It is nil if they fit the meeting.
    package var overrun: (total: Int, excess: Int)? {
        meeting.length.flatMap { total > $0 ? (total, total - $0) : nil }
    }

    /// The countdown for the first of some items that has a slot, while the meeting is going on.
    package func countdown(for ids: some Sequence<Int>, at now: TimeOfDay, on today: Day) -> Countdown? {
        guard let start = meeting.time, let day = meeting.date, meeting.length != nil || total > 0 else { return nil }
        let elapsed = today.days(since: day) * TimeOfDay.minutesInDay + now.minutes - start.minutes
        guard (0..<max(meeting.length ?? 0, total) + Self.grace).contains(elapsed) else { return nil }
        let end = ids.lazy.compactMap { slots[$0] }.first.map { $0.start + $0.length } ?? meeting.length ?? total
        return Countdown(end: start.adding(minutes: end), minutesLeft: end - elapsed)
    }
}
