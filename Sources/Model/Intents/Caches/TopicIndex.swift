import Outline

/// The topics that `Title:` can go to in one meeting, by their titles. Without it, taking notes would be quadratic.
struct TopicIndex {
    /// The id of the meeting, or of whatever else the notes are taken in.
    let scope: Int?
    private(set) var titles: TopicTitles

    /// Follows the edits that taking notes makes. Returns false after any other, when the index must be made again.
    mutating func update(after edits: [Edit]) -> Bool {
        edits.allSatisfy { edit in
            switch edit {
            case .insert(let entries, let position):
                guard entries.contains(where: \.element.item.kind.isHeading) else { return true }
                let item = entries[0].element.item
                let isLoneTopic = entries.count == 1 && item.kind.isAgendaPoint && !item.isArchived
                guard isLoneTopic && position.parent == scope && titles.id(titled: item.title) == nil else {
                    return false
                }
                titles.add(item)
                return true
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
        descendants(of: scope, skipping: { $0.isArchived || $0.kind.isMeeting }, where: \.kind.isAgendaPoint)
    }
}
