import Outline

/// Minutes or an invitation, laid out and ready for any format.
package struct Handout {
    package let meeting: Item
    /// The word that goes before the meeting's title in the subject of a mail.
    let label: String
    let blocks: [MinutesBlock]
}

extension Minutes {
    package func handout(by layout: MinutesLayout) -> Handout {
        Handout(meeting: meeting, label: "Minutes", blocks: blocks(by: layout))
    }
}

extension Invite {
    package var handout: Handout {
        Handout(meeting: meeting, label: "Agenda", blocks: opening + agendaBlocks + actionBlocks)
    }

    private var opening: [MinutesBlock] {
        let end = meeting.length.flatMap { length in meeting.time.map { " to \($0.adding(minutes: length))" } }
        let hours = meeting.time.map { "\($0)\(end ?? "")" } ?? meeting.length.map(Length.words)
        let people = [
            ("Expected", attendance.everyone.without(names: attendance.absent)), ("Absent", attendance.absent),
        ].filter { !$1.isEmpty }
        let paragraphs = [
            [meeting.date?.long, hours].compactMap { $0 }.joined(separator: ", "),
            people.map { "\($0): \($1.joined(separator: ", "))" }.joined(separator: "\n"),
            attendance.preamble(of: meeting),
        ]
        return paragraphs.filter { !$0.isEmpty }.map(MinutesBlock.paragraph)
    }

    private var agendaBlocks: [MinutesBlock] {
        guard !points.isEmpty else { return [] }
        let bullets = points.map { point in
            MinutesBlock.Bullet(
                item: point.topic, detail: point.length.map(Length.words) ?? "",
                depth: min(point.depth, MinutesBlock.Bullet.depthLimit),
                label: point.start.map { "\($0) " } ?? "", note: point.topic.note)
        }
        let blocks: [MinutesBlock] = [.heading("Agenda", level: 2), .list(bullets)]
        guard let (total, excess) = timetable.overrun else { return blocks }
        let warning =
            "The time boxes add up to \(Length.words(for: total)), which is \(Length.words(for: excess)) more than the meeting."
        return blocks + [.paragraph(warning)]
    }

    private var actionBlocks: [MinutesBlock] {
        MinutesBlock.actions(actions, titled: "Open actions") {
            $0.item.due.map { "due " + $0.short(near: meeting.date) } ?? ""
        }
    }
}
