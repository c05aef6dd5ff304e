import TreeKit

/// Finds what two sides of a merge each made for one thing: the meeting of one invitation, or one topic in a meeting.
///
/// The junior side's item takes the uid of the senior side's, and the merge then sees one item. A private item is
/// never the twin of a public one.
struct Twins {
    private(set) var senior: Outline
    private(set) var junior: Outline
    private let base: Outline?
    /// The uid that each of the junior side's items is to take, by the one that it has.
    private var newUIDs: [String: String] = [:]
    private var taken: Set<String> = []
    /// The senior side's new topics, by the uid of their parent.
    private var topics: [String: TopicTitles] = [:]

    init(senior: Outline, junior: Outline, base: Outline?) throws {
        self.senior = senior
        self.junior = junior
        self.base = base
        guard senior.hasMeetings && junior.hasMeetings else { return }
        let headings = senior.descendants(of: nil) { $0.kind.isHeading && isNew($0, to: junior) }
        for topic in headings where topic.kind.isAgendaPoint && !topic.isArchived {
            if let parent = senior.parentUID(of: topic.id) { topics[parent, default: TopicTitles()].add(topic) }
        }
        // The uids that `next` derives depend on those of earlier meetings, so those are settled first.
        let meetings = junior.descendants(of: nil, where: \.kind.isMeeting).sorted(by: Outline.isEarlier)
        let byEvent = Dictionary(grouping: headings.filter(\.kind.isMeeting), by: \.event)
        let byDay = Dictionary(grouping: headings.filter(\.kind.isMeeting), by: \.date)
        for meeting in meetings where isNew(meeting, to: senior) {
            // One that `next` or a person has made for the day of an invitation has no event yet.
            let namesake = byDay[meeting.date]?.first {
                $0.title.titleKey == meeting.title.titleKey && ($0.event == nil) != (meeting.event == nil)
            }
            try pair(meeting, in: meeting, with: meeting.event.flatMap { byEvent[$0]?.first } ?? namesake)
        }
        for meeting in meetings {
            for item in junior.members(of: meeting.id) where isNew(item, to: senior) {
                try pair(item, in: meeting, with: twin(ofTopic: item))
            }
        }
        if !newUIDs.isEmpty { try rename() }
        _ = self.senior.takeEdits()
    }

    private func isNew(_ item: Item, to other: Outline) -> Bool {
        other.id(ofUID: item.uid) == nil && base?.id(ofUID: item.uid) == nil
    }

    private func newUID(_ uid: String) -> String { newUIDs[uid] ?? uid }

    private func twin(ofTopic item: Item) -> Item? {
        guard item.kind.isAgendaPoint && !item.isArchived, let parent = junior.parentUID(of: item.id),
            let titles = topics[newUID(parent)]
        else { return nil }
        if let id = titles.id(titled: item.title) { return senior[id] }
        // The same rule holds the other way round, where it is the junior title that adds names or tags.
        return titles.id(titled: Mention.removing(from: item.title)).flatMap { senior[$0] }.flatMap {
            TopicTitles([item]).id(titled: $0.title) == nil ? nil : $0
        }
    }

    /// Gives an item its twin's uid, and both the fuller title. What `next` made follows the uids that it was made from.
    private mutating func pair(_ item: Item, in meeting: Item, with twin: Item?) throws {
        if let uid = derivedUID(of: item, in: meeting), uid != item.uid, junior.id(ofUID: uid) == nil {
            if taken.insert(uid).inserted { newUIDs[item.uid] = uid }
        } else if let twin, isPrivate(twin, in: senior) == isPrivate(item, in: junior), taken.insert(twin.uid).inserted
        {
            newUIDs[item.uid] = twin.uid
            let title = item.title.titleKey.count > twin.title.titleKey.count ? item.title : twin.title
            try senior.update(twin.id) { $0.title = title }
            try junior.update(item.id) { $0.title = title }
        }
    }

    private func isPrivate(_ item: Item, in side: Outline) -> Bool { side.privateItem(hiding: item.id) != nil }

    /// The uid that `next` would have given an item, had its sources had their new uids. It is nil for any other item.
    private func derivedUID(of item: Item, in meeting: Item) -> String? {
        if let before = item.follows, item.uid == UID.follower(of: before) { return UID.follower(of: newUID(before)) }
        guard let source = item.carriedTo ?? item.copiedFrom ?? item.repeats else { return nil }
        if item.uid == UID.copy(of: source, in: meeting.uid) {
            return UID.copy(of: newUID(source), in: newUID(meeting.uid))
        }
        guard let next = junior.follower(of: meeting), item.uid == UID.record(of: source, carriedTo: next.uid) else {
            return nil
        }
        return UID.record(of: newUID(source), carriedTo: newUID(next.uid))
    }

    private mutating func rename() throws {
        let entries = try junior.branch(nil).map { entry in
            var item = entry.element
            item.uid = newUID(item.uid)
            for field in item.hasDetails ? Field.links : [] {
                let targets = field.targets(in: item)
                field.relink(&item, renamed: Dictionary(targets.map { ($0, newUID($0)) }) { first, _ in first })
            }
            return TreeEntry(Entry(item), depth: entry.depth, isCollapsed: entry.isCollapsed)
        }
        junior = try Outline(tree: Tree(entries: entries), nextID: junior.nextID, unknown: junior.unknown)
    }
}
