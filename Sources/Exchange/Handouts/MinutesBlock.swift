import Outline

/// A part of the minutes, in the order it is read. Each format only has to draw these.
enum MinutesBlock {
    struct Bullet {
        /// The greatest depth that is drawn. Without it, the text of a long chain would grow with its square.
        static let depthLimit: Int = 12

        let item: Item
        /// The text that follows the title, in lighter type.
        var detail: String = ""
        var depth: Int = 0
        /// The text that goes before the title, where the list has several kinds in it.
        var label: String = ""
        var note: String = ""

        /// Whether it has a checkbox. A task that is repeated from an earlier meeting is only context, and has none.
        var hasBox: Bool { item.kind.countsAsWork && item.repeats == nil }
    }

    /// A heading. The meeting's title is level 1, and a section is level 2.
    case heading(String, level: Int)
    case paragraph(String)
    case list([Bullet])

    /// A section with each owner's actions. It is empty if there are none.
    static func actions(_ groups: [(String?, [Action])], titled title: String, detail: (Action) -> String) -> [Self] {
        let blocks = groups.filter { !$1.isEmpty }.flatMap { owner, actions -> [Self] in
            [.heading(owner ?? "No owner", level: 3), .list(actions.map { Bullet(item: $0.item, detail: detail($0)) })]
        }
        return blocks.isEmpty ? [] : [.heading(title, level: 2)] + blocks
    }
}

/// How the minutes are arranged.
package enum MinutesLayout: String, CaseIterable, Sendable {
    /// Decisions, then actions by owner, then the discussion.
    case owner
    /// Each topic with all that belongs to it, then the actions by owner.
    case topic
}

extension Minutes {
    func blocks(by layout: MinutesLayout) -> [MinutesBlock] {
        let first = attendance.present.isEmpty ? ("Expected", attendance.unmarked) : ("Present", attendance.present)
        let people = [first, ("Absent", attendance.absent)].filter { !$1.isEmpty }
        let head = [
            meeting.date?.long ?? "", people.map { "\($0): \($1.joined(separator: ", "))" }.joined(separator: "\n"),
            preamble,
        ]
        let opening = head.filter { !$0.isEmpty }.map(MinutesBlock.paragraph)
        switch layout {
        case .owner: return opening + decisionBlocks + allActionBlocks + discussionBlocks
        case .topic: return opening + topicBlocks + allActionBlocks
        }
    }

    private var decisionBlocks: [MinutesBlock] {
        guard !decisions.isEmpty else { return [] }
        let bullets = decisions.map {
            MinutesBlock.Bullet(item: $0.item, detail: detail(of: $0.item, in: [$0.topic].compactMap { $0 }))
        }
        return [.heading("Decisions", level: 2), .list(bullets)]
    }

    private var allActionBlocks: [MinutesBlock] {
        actionBlocks(titled: "Actions") { !$0.isLate } + actionBlocks(titled: "Added since", where: \.isLate)
    }

    private func actionBlocks(titled title: String, where isWanted: (Action) -> Bool) -> [MinutesBlock] {
        MinutesBlock.actions(actions.map { ($0, $1.filter(isWanted)) }, titled: title) {
            detail(of: $0.item, in: $0.pathInMeeting)
        }
    }

    private var discussionBlocks: [MinutesBlock] {
        var blocks: [MinutesBlock] = []
        for part in parts where part.wasDiscussed {
            blocks += heading(of: part, level: 3)
            let talk = part.talk.map { bullet(for: $0, showsNote: $0.item.kind.isTalk) }
            if !talk.isEmpty { blocks.append(.list(talk)) }
            for item in part.lines.map(\.item) where !item.kind.isTalk && !item.note.isEmpty {
                blocks.append(.heading(item.title, level: min(3 + part.level + (part.topic == nil ? 0 : 1), 6)))
                if !item.note.isBlank { blocks.append(.paragraph(item.note)) }
            }
        }
        if !quietTopics.isEmpty {
            if !blocks.isEmpty { blocks.append(.heading("Also on the agenda", level: 3)) }
            blocks.append(.list(quietTopics.map { MinutesBlock.Bullet(item: $0) }))
        }
        return blocks.isEmpty ? [] : [.heading("Discussion", level: 2)] + blocks
    }

    private var topicBlocks: [MinutesBlock] {
        var blocks: [MinutesBlock] = []
        var emptyTopics: [MinutesBlock.Bullet] = []
        for (part, nextLevel) in zip(parts, parts.dropFirst().map(\.level) + [0]) {
            if let topic = part.topic, part.level == 0, nextLevel == 0, part.lines.isEmpty, !part.wasDiscussed {
                emptyTopics.append(MinutesBlock.Bullet(item: topic))
                continue
            }
            blocks += heading(of: part, level: 2)
            if !part.lines.isEmpty { blocks.append(.list(part.lines.map { bullet(for: $0, showsNote: true) })) }
        }
        return blocks + (emptyTopics.isEmpty ? [] : [.heading("Also on the agenda", level: 2), .list(emptyTopics)])
    }

    private func heading(of part: Part, level: Int) -> [MinutesBlock] {
        guard let topic = part.topic else { return [] }
        return [.heading(topic.title, level: min(level + part.level, 6))]
            + (topic.note.isBlank ? [] : [.paragraph(topic.note)])
    }

    private func bullet(for line: Line, showsNote: Bool) -> MinutesBlock.Bullet {
        let item = line.item
        return MinutesBlock.Bullet(
            item: item, detail: item.repeats == nil ? detail(of: item, in: []) : "from an earlier meeting",
            depth: min(line.depth, MinutesBlock.Bullet.depthLimit), label: item.kind.isResolution ? "Decision: " : "",
            note: showsNote ? item.note : "")
    }

    private func detail(of item: Item, in path: some Sequence<Entry>) -> String {
        let outcome: [Item.Status: String] = [.dropped: "dropped", .carried: "carried forward"]
        let place = path.map { $0.item.title.excerpt() }.joined(separator: " › ")
        let details = [
            item.start.flatMap {
                item.isClosed || $0 <= meeting.date ?? $0 ? nil : "starts " + $0.short(near: meeting.date)
            },
            item.due.map { "due " + $0.short(near: meeting.date) },
            lateIDs.contains(item.id) ? item.created.map { "added " + $0.short(near: meeting.date) } : nil,
            outcome[item.status], place.isEmpty ? nil : place,
        ]
        return details.compactMap { $0 }.joined(separator: "; ")
    }
}
