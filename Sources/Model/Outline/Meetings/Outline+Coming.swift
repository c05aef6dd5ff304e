// Which meeting of a series is still to come, and what a meeting did not get to.
extension Outline {
    /// The series that a meeting is in, unless it is archived.
    package func series(with meeting: Item) -> Series? {
        allSeries(below: nil).first { $0.meetings.contains { $0.id == meeting.id } }
    }

    /// The first meeting of a series after today, or today's if nobody has come and nothing has been said yet.
    package func meetingToCome(in series: Series, today: Day) -> Item? {
        series.meetings.first { meeting in
            guard let day = meeting.date, meeting.agreed == nil else { return false }
            return day > today
                || (day == today && meeting.present.isEmpty && topicsWithTalk(in: meeting, countingWork: false).isEmpty)
        }
    }

    /// The open top-level topics of a meeting that have no note, remark, decision or new task.
    package func quietTopics(of meeting: Item) -> [Item] {
        let discussed = topicsWithTalk(in: meeting, countingWork: true)
        return children(of: meeting.id).filter {
            $0.kind.isAgendaPoint && $0.status == .open && !$0.isArchived && !discussed.contains($0.id)
        }
    }

    /// The ids of the meeting's own children in which something was said. With `countingWork`, a new task and a topic's
    /// note count as said.
    private func topicsWithTalk(in meeting: Item, countingWork: Bool) -> Set<Int> {
        var found: Set<Int> = []
        scanThroughMirrors(below: meeting.id, from: (top: Int?.none, isMirrored: false)) { entry, _, above in
            let item = entry.item
            let isWork =
                item.kind.isAgendaPoint
                ? !item.note.isEmpty
                : item.kind.countsAsWork && item.carries == 0 && !item.isMirror && item.repeats == nil
            let isSaid = item.kind.isSaid && item.repeats == nil
            let isHere = item.saidIn.map { $0 == meeting.uid } ?? !above.isMirrored
            if isHere && (isSaid || (countingWork && isWork)) { found.insert(above.top ?? item.id) }
            return (above.top ?? item.id, above.isMirrored || item.isMirror)
        }
        return found
    }
}
