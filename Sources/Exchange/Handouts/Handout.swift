import Outline

/// Minutes or an invitation, laid out and ready for any format.
package struct Handout {
    package let meeting: Item
    /// The word that goes before the meeting's title in the subject of a mail.
    let label: String
    let blocks: [MinutesBlock]
}

extension Item {
    /// A meeting's day, with its times as far as they are known.
    var dayAndHours: String {
        let end = self.length.flatMap { length in self.time.map { " to \($0.adding(minutes: length))" } }
        let hours = self.time.map { "\($0)\(end ?? "")" } ?? self.length.map(Length.words)
        return [self.date?.long, hours].compactMap { $0 }.joined(separator: ", ")
    }

    /// A line for each of a meeting's lists that has anyone on it, with their roles.
    func roll(_ lists: [(label: String, names: [String])]) -> String {
        lists.filter { !$1.isEmpty }.map { "\($0): \($1.map(withRole).joined(separator: ", "))" }.joined(
            separator: "\n")
    }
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

        let people = [
            ("Expected", attendance.everyone.without(names: attendance.absent)), ("Absent", attendance.absent),
        ]
        let paragraphs = [
            meeting.dayAndHours, meeting.roll(people),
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
        MinutesBlock.actions(actions, titled: "Open actions", naming: name(ofOwner:)) {
            $0.item.due.map { "due " + $0.short(near: meeting.date) } ?? ""
        }
    }
}
