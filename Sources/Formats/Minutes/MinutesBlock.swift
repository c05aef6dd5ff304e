import Outline

/// A part of the minutes, in the order it is read. Each format only has to draw these.
enum MinutesBlock {
    struct Bullet {
        let item: Item
        /// Follows the title, in lighter type.
        var detail: String = ""
    }

    /// Level 2 is a section; the meeting's title is level 1.
    case heading(String, level: Int)
    case paragraph(String)
    case list([Bullet])
}

extension Minutes {
    var blocks: [MinutesBlock] {
        let present = meeting.attendees.isEmpty ? nil : "Present: " + meeting.attendees.joined(separator: ", ")
        var blocks: [MinutesBlock] = [meeting.date?.long, present, preamble.isEmpty ? nil : preamble].compactMap {
            $0.map(MinutesBlock.paragraph)
        }
        if !decisions.isEmpty {
            let bullets = decisions.map {
                MinutesBlock.Bullet(item: $0, detail: $0.status == .dropped ? "dropped" : "")
            }
            blocks += [.heading("Decisions", level: 2), .list(bullets)]
        }
        if !actions.isEmpty { blocks.append(.heading("Actions", level: 2)) }
        for (owner, actions) in actions {
            blocks += [.heading(owner ?? "No owner", level: 3), .list(actions.map(bullet))]
        }
        if !discussion.isEmpty || !quietTopics.isEmpty { blocks.append(.heading("Discussion", level: 2)) }
        for point in discussion {
            blocks.append(.heading(point.item.title, level: min(3 + point.level, 6)))
            if !point.item.note.isBlank { blocks.append(.paragraph(point.item.note)) }
        }
        if !quietTopics.isEmpty {
            if !discussion.isEmpty { blocks.append(.heading("Also on the agenda", level: 3)) }
            blocks.append(.list(quietTopics.map { MinutesBlock.Bullet(item: $0) }))
        }
        return blocks
    }

    private func bullet(for action: Action) -> MinutesBlock.Bullet {
        let item = action.item
        let place = action.pathInMeeting.map { $0.item.title.excerpt() }.joined(separator: " › ")
        let outcome: [Item.Status: String] = [.dropped: "dropped", .carried: "carried forward"]
        let details = [
            item.due.map { "due " + $0.short(near: meeting.date) }, outcome[item.status], place.isEmpty ? nil : place,
        ]
        return MinutesBlock.Bullet(item: item, detail: details.compactMap { $0 }.joined(separator: "; "))
    }
}
