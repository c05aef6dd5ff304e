extension Alignment {
    /// Makes one topic of two that the sides each put at one place in a meeting, by typing it or through `next`. A
    /// private topic is never the twin of a public one. Returns the topics that are left with a conflict.
    func joinTwinTopics(in merged: inout Outline, keepingTheirs: Bool) throws -> [Item] {
        guard merged.hasMeetings else { return [] }
        var meetings = NearestAncestor { $0.kind.isMeeting }
        // They are in outline order, so a topic has its twin's children before those are looked at.
        let topics = merged.descendants(of: nil) { $0.kind.isAgendaPoint && isOnly(in: ours, $0) }
        var theirTopics: [Int: TopicTitles] = [:]
        var successors: [String: String] = [:]
        var disputed: [Item] = []
        for own in topics where meetings.from(own.id, in: merged) != nil {
            guard let parent = merged.parent(of: own.id) else { continue }
            let titles =
                theirTopics[parent]
                ?? TopicTitles(merged.children(of: parent).filter { $0.kind.isAgendaPoint && isOnly(in: theirs, $0) })
            theirTopics[parent] = titles
            guard let other = titles.twin(of: own, in: merged), successors[other.uid] == nil,
                merged.isPrivate(own) == merged.isPrivate(other)
            else { continue }
            // A topic that only a replay has made gives way to one that people have seen.
            let isTheirsKept = ours.replayed[own.uid] != nil || (keepingTheirs && theirs.replayed[other.uid] == nil)
            let (kept, lost) = isTheirsKept ? (other, own) : (own, other)
            let joined = Self.joined(own, other, as: kept)
            try merged.move(
                (merged.children(of: own.id) + merged.children(of: other.id)).map(\.id), under: kept.id, before: nil)
            try merged.delete(lost.id)
            try merged.update(kept.id) { $0 = joined }
            successors[lost.uid] = kept.uid
            successors[kept.uid] = kept.uid
            if joined.isInDispute { disputed.append(joined) }
        }
        for copy in successors.isEmpty ? [] : merged.descendants(of: nil, where: { $0.copiedFrom != nil }) {
            try merged.update(copy.id) { $0.copiedFrom = $0.copiedFrom.map { successors[$0] ?? $0 } }
        }
        return disputed
    }

    private func isOnly(in side: Copy, _ item: Item) -> Bool {
        let holders = [base, ours, theirs].count { $0.outline.id(ofUID: item.uid) != nil }
        return holders == 1 && side.outline.id(ofUID: item.uid) != nil && !item.isArchived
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

extension TopicTitles {
    /// The topic that is the same as another, whichever of the two adds names or tags.
    fileprivate func twin(of topic: Item, in outline: Outline) -> Item? {
        if let id = id(titled: topic.title) { return outline[id] }
        let bare = id(titled: Mention.removing(from: topic.title)).flatMap { outline[$0] }
        return bare.flatMap { TopicTitles([topic]).id(titled: $0.title) == nil ? nil : $0 }
    }
}
