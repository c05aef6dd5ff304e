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
        /// Its number, in a list that has them.
        var number: Int?

        /// Whether it has a checkbox. A task that is repeated from an earlier meeting is only context, and has none.
        var hasBox: Bool { item.kind.countsAsWork && item.repeats == nil }
    }

    /// A heading. The meeting's title is level 1, and a section is level 2.
    case heading(String, level: Int)
    case paragraph(String)
    case list([Bullet])
    /// The last lines, which are set apart from the section above.
    case ending(String)

    /// A section with each owner's actions. It is empty if there are none.
    static func actions(
        _ groups: [(String?, [Action])], titled title: String, naming name: (String) -> String,
        detail: (Action) -> String
    ) -> [Self] {
        let blocks = groups.filter { !$1.isEmpty }.flatMap { owner, actions -> [Self] in
            let bullets = actions.map { action in
                var item = action.item
                if let owner { item.title = item.title(withoutOwner: owner) }
                return Bullet(item: item, detail: detail(action))
            }
            return [.heading(owner.map(name) ?? "No owner", level: 3), .list(bullets)]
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
        let head = [meeting.dayAndHours, meeting.roll([first, ("Absent", attendance.absent)]), preamble]
        let opening = head.filter { !$0.isEmpty }.map(MinutesBlock.paragraph)
        switch layout {
        case .owner: return opening + decisionBlocks + allActionBlocks + discussionBlocks + closing
        case .topic: return opening + topicBlocks + allActionBlocks + closing
        }
    }

    private var closing: [MinutesBlock] {
        let lines = [
            next.map { day, time in "Next meeting: \(day.long)\(time.map { ", \($0)" } ?? "")" },
            meeting.agreed?.correctedOn.map { "Corrected on \($0.long)" },
        ].compactMap { $0 }
        return lines.isEmpty ? [] : [.ending(lines.joined(separator: "\n"))]
    }

    private var decisionBlocks: [MinutesBlock] {
        guard !decisions.isEmpty else { return [] }
        let bullets = zip(1..., decisions).map {
            MinutesBlock.Bullet(
                item: $1.item, detail: detail(of: $1.item, in: [$1.topic].compactMap { $0 }), number: $0)
        }
        return [.heading("Decisions", level: 2), .list(bullets)]
    }

    private var allActionBlocks: [MinutesBlock] {
        actionBlocks(titled: "Actions") { !$0.isLate } + actionBlocks(titled: "Added since", where: \.isLate)
    }

    private func actionBlocks(titled title: String, where isWanted: (Action) -> Bool) -> [MinutesBlock] {
        MinutesBlock.actions(actions.map { ($0, $1.filter(isWanted)) }, titled: title, naming: name(ofOwner:)) {
            detail(of: $0.item, in: $0.pathInMeeting, isLate: $0.isLate)
        }
    }

    private var discussionBlocks: [MinutesBlock] {
        let numbers = decisionNumbers
        var blocks: [MinutesBlock] = []
        for part in parts where part.wasDiscussed {
            blocks += heading(of: part, level: 3)
            let talk = part.talk.map { bullet(for: $0, showsNote: $0.item.kind.isTalk, numbers: numbers) }
            if !talk.isEmpty { blocks.append(.list(talk)) }
            for item in part.lines.map(\.item) where !item.kind.isTalk && !item.note.isEmpty {
                blocks.append(.heading(item.title, level: min(3 + part.level + (part.topic == nil ? 0 : 1), 6)))
                if !item.note.isBlank { blocks.append(.paragraph(item.note)) }
            }
        }
        return (blocks.isEmpty ? [] : [.heading("Discussion", level: 2)] + blocks) + emptyTopicBlocks
    }

    /// The top-level topics that have nothing in them at all.
    private var emptyTopicBlocks: [MinutesBlock] {
        let topics = parts.filter { $0.level == 0 && !$0.wasDiscussed && !$0.hasContent }.compactMap(\.topic)
        return topics.isEmpty
            ? [] : [.heading("Also on the agenda", level: 2), .list(topics.map { MinutesBlock.Bullet(item: $0) })]
    }

    /// The number of each decision, by its uid.
    private var decisionNumbers: [String: Int] {
        Dictionary(zip(decisions.map(\.item.uid), 1...)) { first, _ in first }
    }

    private var topicBlocks: [MinutesBlock] {
        let numbers = decisionNumbers
        let blocks = parts.filter { $0.hasContent || $0.wasDiscussed }.flatMap { part in
            heading(of: part, level: 2)
                + (part.lines.isEmpty
                    ? [] : [.list(part.lines.map { bullet(for: $0, showsNote: true, numbers: numbers) })])
        }
        return blocks + emptyTopicBlocks
    }

    private func heading(of part: Part, level: Int) -> [MinutesBlock] {
        guard let topic = part.topic else { return [] }
        return [.heading(topic.title, level: min(level + part.level, 6))]
            + (topic.note.isBlank ? [] : [.paragraph(topic.note)])
    }

    private func bullet(for line: Line, showsNote: Bool, numbers: [String: Int]) -> MinutesBlock.Bullet {
        let item = line.item
        return MinutesBlock.Bullet(
            item: item,
            detail: item.repeats == nil ? detail(of: item, in: [], isLate: line.isLate) : "from an earlier meeting",
            depth: min(line.depth, MinutesBlock.Bullet.depthLimit),
            label: item.kind.isResolution ? "Decision\(numbers[item.uid].map { " \($0)" } ?? ""): " : "",
            note: showsNote ? item.note : "")
    }

    private func detail(of item: Item, in path: some Sequence<Entry>, isLate: Bool = false) -> String {
        let place = path.map { Mention.removing("@", from: $0.item.title).excerpt() }.joined(separator: " › ")
        let details = [
            item.start.flatMap {
                item.isClosed || $0 <= meeting.date ?? $0 ? nil : "starts " + $0.short(near: meeting.date)
            },
            item.due.map { "due " + $0.short(near: meeting.date) },
            isLate ? item.created.map { "added " + $0.short(near: meeting.date) } : nil,
            item.status == .dropped ? "dropped" : nil, place.isEmpty ? nil : "under " + place,
        ]
        return details.compactMap { $0 }.joined(separator: "; ")
    }
}
