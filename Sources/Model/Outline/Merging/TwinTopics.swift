extension Alignment {
    /// Makes one topic of two that the sides each put at one place in a meeting, by typing it or through `next`. A
    /// private topic is never the twin of a public one. Returns the topics that are left with a conflict.
    func joinTwinTopics(in merged: inout Outline, keepingTheirs: Bool) throws -> [Item] {
        guard merged.hasMeetings else { return [] }
        var meetings = NearestAncestor { $0.kind.isMeeting }
        // They are in outline order, so a topic has its twin's children before those are looked at.
        let topics = merged.descendants(of: nil) { isTopic($0, in: ours, butNotIn: theirs) }
        var theirTopics: [Siblings: TopicTitles] = [:]
        var successors: [String: String] = [:]
        var disputed: [Item] = []
        for own in topics where meetings.from(own.id, in: merged) != nil {
            let siblings = Siblings(parent: merged.parent(of: own.id), isPrivate: merged.isPrivate(own.id))
            let titles =
                theirTopics[siblings]
                ?? TopicTitles(
                    merged.children(of: siblings.parent).filter {
                        isTopic($0, in: theirs, butNotIn: ours) && merged.isPrivate($0.id) == siblings.isPrivate
                    })
            theirTopics[siblings] = titles
            guard let other = titles.twin(of: own, in: merged), successors[other.uid] == nil,
                base.outline.id(ofUID: own.uid) == nil || base.outline.id(ofUID: other.uid) == nil
            else { continue }
            // A topic that only a replay has made gives way to one that people have seen.
            let isTheirsKept = ours.replayed[own.uid] != nil || (keepingTheirs && theirs.replayed[other.uid] == nil)
            let (kept, lost) = isTheirsKept ? (other, own) : (own, other)
            let joined = Self.joined(own, other, as: kept)
            let children = merged.children(of: own.id) + merged.children(of: other.id)
            try merged.move(children.map(\.id), under: kept.id, before: nil)
            try merged.delete(lost.id)
            try merged.update(kept.id) { $0 = joined }
            successors[lost.uid] = kept.uid
            successors[kept.uid] = kept.uid
            if joined.isInDispute { disputed.append(joined) }
        }
        if !successors.isEmpty { try merged.redirectLinks(to: successors) }
        return disputed
    }

    private func isTopic(_ item: Item, in side: Copy, butNotIn other: Copy) -> Bool {
        item.kind.isAgendaPoint && !item.isArchived && other.outline.id(ofUID: item.uid) == nil
            && side.outline.id(ofUID: item.uid) != nil
    }

    /// Merges the fields of twins. The title that has more names and tags stays.
    private static func joined(_ own: Item, _ other: Item, as kept: Item) -> Item {
        let fullest = [kept, own, other].map(\.title).max { $0.titleKey.count < $1.titleKey.count }
        var merge = ItemMerge(base: .blank, ours: own, theirs: other, inherited: (nil, nil))
        merge.finish()
        var item = merge.item
        item.id = kept.id
        item.uid = kept.uid
        item.title = fullest ?? kept.title
        item.conflict["title"] = nil
        return item
    }
}

/// The siblings among which a topic may have a twin.
private struct Siblings: Hashable {
    let parent: Int?
    let isPrivate: Bool
}

extension Outline {
    /// Has what led to a topic lead to its successor. A conflict over which of two twins an item is in is then none.
    fileprivate mutating func redirectLinks(to successors: [String: String]) throws {
        for item in descendants(of: nil, where: { $0.copiedFrom != nil || $0.isInDispute }) {
            let parent = parentItem(of: item.id).flatMap { successors[$0.uid] }
            let places = item.conflict[Dispute.place, default: []].map { successors[$0] ?? $0 }.filter { $0 != parent }
            try update(item.id) {
                $0.copiedFrom = $0.copiedFrom.map { successors[$0] ?? $0 }
                $0.conflict[Dispute.place] = places.isEmpty ? nil : places
            }
        }
    }
}

extension TopicTitles {
    /// The topic that is the same as another, whichever of the two adds names or tags.
    fileprivate func twin(of topic: Item, in outline: Outline) -> Item? {
        if let id = id(titled: topic.title) { return outline[id] }
        let bare = id(titled: Mention.removing(from: topic.title)).flatMap { outline[$0] }
        return bare.flatMap { TopicTitles([topic]).id(titled: $0.title) == nil ? nil : $0 }
    }
}
