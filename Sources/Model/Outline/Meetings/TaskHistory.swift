/// All that the file holds of one task, in the order that it happened.
package struct TaskHistory {
    /// One meeting that the task was in, or with none the time outside meetings.
    package struct Chapter {
        package let meeting: Item?
        /// What was said and decided about it there, each with how many of those it is below.
        package fileprivate(set) var said: [(item: Item, depth: Int)] = []
        /// The task as that meeting agreed it, once the meeting has stored that.
        package fileprivate(set) var action: Agreed.Line?
        /// Whether the task, its record or a mirror of it is in the meeting.
        package fileprivate(set) var hasTask: Bool = false
        /// Whether the task went on from there to the next meeting.
        package fileprivate(set) var wasCarried: Bool = false
    }

    package let task: Item
    package private(set) var chapters: [Chapter] = []
    /// The finished copies of a recurring task, earliest first.
    package let occurrences: [Item]

    /// Gathers the history of a task, or of the task that an item stands for, mirrors or is a finished copy of.
    package init(of id: Int, in outline: Outline) throws {
        let named = try outline.liveTask(for: id, toBe: "followed through its life")
        let task = named.status == .done ? outline.item(uid: named.occurrenceOf) ?? named : named
        self.task = task
        let copies = outline.descendants(of: nil) { !$0.isMirror && !$0.isStandIn && $0.isFinishedCopy(of: task) }
        occurrences = copies.sorted { ($0.leadingDay ?? $0.closed).precedes($1.leadingDay ?? $1.closed) }
        let uids = Set([task.uid] + outline.mirrors(of: task).compactMap { outline[$0]?.uid })
        var meetings = NearestAncestor { $0.kind.isMeeting }
        var byMeeting: [String?: Chapter] = [:]
        for place in outline.descendants(of: nil, where: { uids.contains($0.carriedTo ?? $0.repeats ?? $0.uid) }) {
            let meeting = meetings.from(place.id, in: outline)
            if meeting != nil && place.repeats == nil {
                byMeeting[meeting?.uid, default: Chapter(meeting: meeting)].wasCarried = place.status == .carried
                byMeeting[meeting?.uid]?.hasTask = true
            }
            outline.tree.scan(below: place.id, from: (meeting: meeting, depth: 0)) { entry, _, above in
                let item = entry.item
                guard !item.kind.isMeeting else { return nil }
                guard item.kind.isSaid && item.repeats == nil else { return above }
                let saidIn = item.saidIn.map(outline.item(uid:)) ?? above.meeting
                let depth = saidIn?.id == above.meeting?.id ? above.depth : 0
                byMeeting[saidIn?.uid, default: Chapter(meeting: saidIn)].said.append((item, depth))
                return (saidIn, depth + 1)
            }
        }
        for meeting in outline.meetings(agreeing: task.uid) where meeting.agreed?[task.uid]?.item.repeats == nil {
            byMeeting[meeting.uid, default: Chapter(meeting: meeting)].action = meeting.agreed?[task.uid]
        }
        chapters = byMeeting.values.sorted {
            $0.day == $1.day ? $0.meeting?.id ?? 0 < $1.meeting?.id ?? 0 : $0.day.precedes($1.day)
        }
    }
}

extension TaskHistory.Chapter {
    fileprivate var day: Day? { meeting?.date ?? said.first?.item.created }
}
