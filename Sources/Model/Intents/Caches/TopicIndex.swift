import Outline

/// The topics that `Title:` can go to in one meeting, by their titles. Without it, taking notes would be quadratic.
struct TopicIndex {
    /// The id of the meeting, or of whatever else the notes are taken in.
    let scope: Int?
    private var ids: [[UInt8]: Int] = [:]
    /// The same by their titles without names and tags.
    private var bareIDs: [[UInt8]: Int] = [:]

    init(below scope: Int?, in outline: Outline) {
        self.scope = scope
        let topics = outline.topics(below: scope).reversed()
        for topic in topics { ids[foldedForSearch(topic.title)] = topic.id }
        for topic in topics { bareIDs[Self.bareTitle(of: topic)] = topic.id }
    }

    static func bareTitle(of topic: Item) -> [UInt8] { foldedForSearch(Mention.removing(from: topic.title)) }

    /// The first topic with that title, whatever the case or accents; else the first that only adds names or tags to it.
    func id(titled title: String) -> Int? { ids[foldedForSearch(title)] ?? bareIDs[foldedForSearch(title)] }

    /// Follows the edits that taking notes makes. Returns false after any other, when the index must be made again.
    mutating func update(after edits: [Edit]) -> Bool {
        edits.allSatisfy { edit in
            switch edit {
            case .insert(let entries, let position):
                guard entries.contains(where: \.element.item.kind.isHeading) else { return true }
                let item = entries[0].element.item
                let isLoneTopic = entries.count == 1 && item.kind.isAgendaPoint && !item.isArchived
                bareIDs.merge([Self.bareTitle(of: item): item.id]) { first, _ in first }
                return isLoneTopic && position.parent == scope
                    && ids.updateValue(item.id, forKey: foldedForSearch(item.title)) == nil
            case .update(let old, let new):
                return !old.item.kind.isHeading && !new.item.kind.isHeading
                    && old.item.isArchived == new.item.isArchived
            case .remove, .move: return false
            case .setKey: return true
            }
        }
    }
}

extension Outline {
    /// The topics below an item, without those that are archived or inside another meeting.
    package func topics(below scope: Int?) -> [Item] {
        var topics: [Item] = []
        tree.scan(below: scope) { entry, _ in
            guard !entry.item.isArchived && !entry.item.kind.isMeeting else { return false }
            if entry.item.kind.isAgendaPoint { topics.append(entry.item) }
            return true
        }
        return topics
    }
}
