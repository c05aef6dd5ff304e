import TreeKit

extension Outline {
    /// Gives each meeting that this side of a merge made from an invitation the uid of the other side's meeting for it,
    /// so that the merge sees one item. What `next` made of the meeting follows suit.
    func takingMeetingUIDs(from other: Outline, base: Outline?) throws -> Outline {
        guard hasMeetings && other.hasMeetings else { return self }
        let isNew = { (item: Item) in other.id(ofUID: item.uid) == nil && base?.id(ofUID: item.uid) == nil }
        let theirs = other.descendants(of: nil) { $0.kind.isMeeting && id(ofUID: $0.uid) == nil }
        guard !theirs.isEmpty else { return self }
        let byEvent = Dictionary(grouping: theirs, by: \.event)
        let byDay = Dictionary(grouping: theirs, by: \.date)
        var renaming = Renaming(in: self)
        // The uids that `next` derives depend on those of earlier meetings, so those are settled first.
        let meetings = descendants(of: nil, where: \.kind.isMeeting).sorted(by: Self.isEarlier)
        for meeting in meetings where isNew(meeting) {
            // One that `next` or a person has made for the day of an invitation has no event yet.
            let namesakes = byDay[meeting.date, default: []].filter {
                $0.title.titleKey == meeting.title.titleKey && ($0.event == nil) != (meeting.event == nil)
            }
            let candidates = (meeting.event.flatMap { byEvent[$0] } ?? []) + namesakes
            if let twin = candidates.first(where: { other.isPrivate($0.id) == isPrivate(meeting.id) }) {
                renaming.give(twin.uid, to: meeting)
            } else {
                renaming.deriveAgain(meeting, in: meeting)
            }
        }
        guard !renaming.newUIDs.isEmpty else { return self }
        for meeting in meetings {
            for item in members(of: meeting.id) where isNew(item) { renaming.deriveAgain(item, in: meeting) }
        }
        let entries = try branch(nil).map {
            TreeEntry(Entry(renaming.renamed($0.element)), depth: $0.depth, isCollapsed: $0.isCollapsed)
        }
        return try Outline(tree: Tree(entries: entries), nextID: nextID, unknown: unknown)
    }
}

/// The new uids that some items of an outline are to take.
private struct Renaming {
    private let outline: Outline
    private(set) var newUIDs: [String: String] = [:]
    private var taken: Set<String> = []

    init(in outline: Outline) { self.outline = outline }

    mutating func give(_ uid: String, to item: Item) {
        if outline.id(ofUID: uid) == nil && taken.insert(uid).inserted { newUIDs[item.uid] = uid }
    }

    /// If `next` made an item, this gives it the uid that it would have had with the new uids of its sources.
    mutating func deriveAgain(_ item: Item, in meeting: Item) {
        if let before = item.follows, item.uid == UID.follower(of: before) {
            give(UID.follower(of: new(before)), to: item)
        }
        guard let source = item.carriedTo ?? item.copiedFrom ?? item.repeats else { return }
        if item.uid == UID.copy(of: source, in: meeting.uid) {
            give(UID.copy(of: new(source), in: new(meeting.uid)), to: item)
        } else if let next = outline.follower(of: meeting), item.uid == UID.record(of: source, carriedTo: next.uid) {
            give(UID.record(of: new(source), carriedTo: new(next.uid)), to: item)
        }
    }

    func renamed(_ original: Item) -> Item {
        var item = original
        item.uid = new(item.uid)
        item.agreed?.relink(new)
        for field in item.hasDetails ? Field.links : [] {
            field.relink(
                &item, renamed: Dictionary(field.targets(in: item).map { ($0, new($0)) }) { first, _ in first })
        }
        return item
    }

    private func new(_ uid: String) -> String { newUIDs[uid] ?? uid }
}
