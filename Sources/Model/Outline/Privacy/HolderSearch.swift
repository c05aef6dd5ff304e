/// The one walk that finds what else holds words that have become private. It follows the stored links from item to
/// item, and goes down into each one's children.
struct HolderSearch {
    /// What holds some words: items by their ids, and actions that meetings have stored.
    struct Holders {
        var ids: [Int] = []
        var actions: [(meeting: Int, uid: String)] = []
    }

    /// The outline that is searched. Its links must have been indexed.
    private let outline: Outline
    /// The outline while the words were public.
    private let past: any ItemSource
    /// The copy in which the words were made private, if that is another. What is public there was left so on purpose.
    private let marker: Outline?
    private let before: Secrecy = Secrecy()
    private let inMarker: Secrecy = Secrecy()
    private var meetings: NearestAncestor = NearestAncestor { $0.kind.isMeeting }
    private var seen: Set<String> = []
    private var found: Holders = Holders()

    init(in outline: Outline, past: any ItemSource, markedIn marker: Outline? = nil) {
        self.outline = outline
        self.past = past
        self.marker = marker
    }

    /// What holds the words of some `roots`.
    ///
    /// A heading, or an item that has only ended up in a private place, changes no earlier meeting. An item that a person
    /// has marked does, and so does one that they have `moved` there.
    consuming func holders(ofWordsIn roots: [Item], moved: Set<Int> = []) -> Holders {
        let isChosen = { (root: Item) in !root.kind.isHeading && (root.isPrivate || moved.contains(root.id)) }
        for root in roots where isChosen(root) {
            // A mirror in a private place leaves its original public, but marking its record means the task.
            let task =
                marker == nil && root.isPrivate ? outline.item(uid: outline.mirror(standingAs: root)?.mirrors) : nil
            found.ids += [task?.id].compactMap { $0 }
            walk(from: [root, task].compactMap { $0 }, since: nil)
        }
        for root in roots where !isChosen(root) { walk(from: [root], since: meeting(of: root)?.date) }
        return found
    }

    private mutating func walk(from start: [Item], since day: Day?) {
        var pending = start
        while let item = pending.popLast() {
            let old = past.id(ofUID: item.uid).flatMap { past[$0] }
            guard seen.insert(item.uid).inserted, old.map({ !before.hides($0.id, in: past) }) ?? true else { continue }
            let words = [old, item].compactMap { $0 }
            let made = outline.referrers(to: item.uid).filter { holds($0, words) }
            let holders = (made + tasks(behind: item) + saidThrough(item)).filter { isOpen($0, since: day) }
            // These hold only a part that has left its source, so the walk does not go on to that source.
            let leftovers = leftovers(of: words).filter { isInTime($0, since: day) }
            found.ids += (holders + leftovers).map(\.id)
            found.actions += storedActions(holding: words, since: day)
            let children = outline.id(ofUID: item.uid).map(outline.children) ?? []
            pending += holders + children.filter { !isLeftPublic($0) }
        }
    }

    /// Whether an item that links to another holds its words. `versions` are that other as it was, and as it is.
    private func holds(_ holder: Item, _ versions: [Item]) -> Bool {
        let uid = versions[0].uid
        guard holder.sourceUIDs.contains(uid) && !holder.privacyLinks.contains(uid) else { return true }
        // Whoever made the words private has not seen this copy, half or join.
        if let marker, !(marker.item(uid: holder.uid)?.sourceUIDs.contains(uid) ?? false) { return true }
        let isOtherHalf = holder.copiedFrom == uid && !holder.kind.isAgendaPoint
        return !isOtherHalf && versions.contains { Words($0).overlap(Words(holder)) }
    }

    /// The task that a record, a repeat or a finished copy stands for. If that is gone, it is the others that do.
    private func tasks(behind item: Item) -> [Item] {
        [item.carriedTo, item.repeats, item.occurrenceOf].compactMap { $0 }.flatMap { uid in
            outline.item(uid: uid).map { [$0] } ?? outline.referrers(to: uid).filter { !$0.sourceUIDs.contains(uid) }
        }.filter { !$0.isMirror }
    }

    /// What was said in a meeting through a mirror there, and is kept below the mirror's task or one of its records.
    private mutating func saidThrough(_ item: Item) -> [Item] {
        guard let task = outline.mirror(standingAs: item)?.mirrors, let meeting = meeting(of: item) else { return [] }
        var subject = NearestAncestor { $0.carriedTo ?? $0.uid == task }
        return outline.referrers(to: meeting.uid).filter {
            $0.saidIn == meeting.uid && subject.from(outline.parent(of: $0.id), in: outline) != nil
        }
    }

    /// What still has words that a split or a join has moved into an item, such as a record from before the split.
    private func leftovers(of versions: [Item]) -> [Item] {
        versions[versions.count - 1].sourceUIDs.flatMap { uid in
            let kept = (marker ?? outline).item(uid: uid).map(Words.init)
            let earlier = outline.referrers(to: uid).filter {
                $0.isStandIn || $0.copiedFrom != uid || $0.kind.isHeading
            }
            return ([outline.item(uid: uid)].compactMap { $0 } + earlier).filter { other in
                other.uid != versions[0].uid
                    && versions.contains {
                        Words($0).haveLeft(kept, butAreIn: Words(other))
                    }
            }
        }
    }

    /// The stored actions that are an item, or that have words which a split or a join has moved into it.
    private func storedActions(holding versions: [Item], since day: Day?) -> [(meeting: Int, uid: String)] {
        let item = versions[versions.count - 1]
        return (item.isMirror ? [] : [item.uid] + item.sourceUIDs).flatMap { uid in
            let kept = (marker ?? outline).item(uid: uid).map(Words.init)
            return outline.meetings(agreeing: uid).filter { meeting in
                guard let line = meeting.agreed?[uid], day == nil || !meeting.date.precedes(day) else { return false }
                return uid == item.uid || versions.contains { Words($0).haveLeft(kept, butAreIn: Words(line.item)) }
            }.map { ($0.id, uid) }
        }
    }

    private mutating func isOpen(_ item: Item, since day: Day?) -> Bool {
        !isLeftPublic(item) && isInTime(item, since: day)
    }

    /// Whether whoever made the words private had this item, with the same links, and left it public.
    private func isLeftPublic(_ item: Item) -> Bool {
        guard let marker, let known = marker.item(uid: item.uid) else { return false }
        return known.wordLinks == item.wordLinks && !inMarker.hides(known.id, in: marker)
    }

    private mutating func isInTime(_ item: Item, since day: Day?) -> Bool {
        guard let day, let held = meeting(of: item)?.date else { return true }
        return held >= day
    }

    private mutating func meeting(of item: Item) -> Item? { meetings.from(outline.id(ofUID: item.uid), in: outline) }
}

/// An item's text, for telling whether a copy of it has been reworded beyond recognition.
private struct Words {
    private let title: [UInt8]
    private let text: [UInt8]
    /// The words that could give something away, which are the longer ones and those with a digit.
    private let telling: Set<Substring>

    init(_ item: Item) {
        let whole = ([item.title, item.note] + item.disputes.map(\.value)).joined(separator: "\n")
        title = foldedForSearch(item.title)
        text = foldedForSearch(whole)
        let words = Mention.removing(from: whole).lowercased().split { !$0.isLetter && !$0.isNumber }
        telling = Set(words.filter { $0.utf8.count > 3 || $0.contains(where: \.isNumber) })
    }

    func overlap(_ other: Words) -> Bool { are(in: other, butNotIn: nil) || has(titleOf: other) }

    /// Whether another text still has some of these words, which have left their source. That may be gone altogether.
    func haveLeft(_ source: Words?, butAreIn other: Words) -> Bool {
        source == nil ? overlap(other) : are(in: other, butNotIn: source)
    }

    /// Whether some of these words are in one text, and not in another.
    private func are(in other: Words, butNotIn kept: Words?) -> Bool {
        let isTitleKept = kept?.has(titleOf: self) ?? false
        return (other.has(titleOf: self) && !isTitleKept)
            || !telling.subtracting(kept?.telling ?? []).isDisjoint(with: other.telling)
    }

    private func has(titleOf other: Words) -> Bool {
        !other.title.isEmpty && text.withUnsafeBytes { findBytes(other.title, in: $0) != nil }
    }
}
