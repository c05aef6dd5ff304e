/// What some edits may have done to the minutes of meetings that are over. Meetings are known by their ids.
struct Impact {
    /// The meetings with an action that has changed, and that they have not stored.
    private(set) var toStore: Set<Int> = []
    /// The meetings whose own items have changed, which may be a correction.
    private(set) var toCompare: Set<Int> = []
    /// The same, for those that have been corrected today already.
    private(set) var correctedAgain: Set<Int> = []
    /// The meetings whose stored actions the edits have changed themselves.
    private(set) var restated: Set<Int> = []
    /// The meetings that have been put off to a day that is not past, and so were never held.
    private(set) var reopened: [Int] = []
    /// What a person has made of things that were said, by uid. It is nil for one that they deleted or moved.
    private(set) var said: [String: Item?] = [:]
    /// The remarks that have turned out to be tasks, each with the uid of its meeting.
    private(set) var writtenUp: [(id: Int, meeting: String)] = []
    /// The ids of the items that have come to a new place with something below them.
    private(set) var relocated: [Int] = []

    /// The fields of a meeting that its minutes show, besides its people.
    private static let shownOfMeeting: [Field] = ["title", "note", "date", "at", "length", "roles"].compactMap(
        Field.withKey)

    private let outline: Outline
    private let today: Day
    /// The meetings that show the children of an item, by its id.
    private var showing: [Int: Set<Int>] = [:]
    private var action: NearestAncestor = NearestAncestor { $0.kind.countsAsWork }

    /// Goes through edits that an outline has had. `moved` has the ids of the items that a person has moved.
    init(of edits: [Edit], in outline: Outline, today: Day, moved: Set<Int>) {
        self.outline = outline
        self.today = today
        var touchesPeople = false
        for edit in edits {
            switch edit {
            case .update(let old, let new):
                note(old.item, becoming: new.item)
                touchesPeople = touchesPeople || !old.item.hasPeople(of: new.item)
            case .insert(let entries, let position):
                let items = entries.map(\.element.item)
                note(items, under: position.parent, isArriving: true)
                if items.count > 1 { relocated.append(items[0].id) }
                for meeting in items where meeting.kind.isMeeting { store(before: meeting) }
                touchesPeople = touchesPeople || items.contains { !$0.hasPeople(of: .blank) }
            case .remove(let entries, let position):
                let items = entries.map(\.element.item)
                note(items, under: position.parent, isArriving: false)
                if items[0].kind.isSaid { for item in items { said[item.uid] = .some(nil) } }
                for meeting in items where meeting.kind.isMeeting { store(before: meeting) }
                touchesPeople = touchesPeople || items.contains { !$0.hasPeople(of: .blank) }
            case .move(let id, let uid, let from, let to):
                guard let item = outline[id],
                    [from.parent, to.parent].contains(where: { !meetings(showing: $0).isEmpty }) || item.saidIn != nil
                else { continue }
                let items = [item] + (from.parent == to.parent ? [] : outline.descendants(of: id))
                note(items, under: from.parent, isArriving: false)
                note(items, under: to.parent, isArriving: true)
                if item.kind.isSaid && moved.contains(id) { said[uid] = .some(nil) }
                if items.count > 1 { relocated.append(id) }
            case .setKey: break
            }
        }
        // Names, and who is expected, pass from one meeting to others.
        if touchesPeople {
            toStore.formUnion(outline.counts.unsealedMeetings(overOn: today).filter { !toCompare.contains($0) })
        }
    }

    private mutating func note(_ old: Item, becoming new: Item) {
        if old.kind.isMeeting || new.kind.isMeeting {
            if old.agreed != new.agreed { restated.insert(new.id) }
            if old.agreed != nil && new.agreed == nil { toStore.insert(new.id) }
            if let agreed = new.agreed, agreed.carriedOn == nil, new.date != old.date, new.lastDay ?? today >= today {
                reopened.append(new.id)
            } else if new.isOver(on: today)
                && !(old.hasPeople(of: new) && Self.shownOfMeeting.allSatisfy { $0.agrees(old, new) })
            {
                compare([new.id])
            }
            if (old.date, old.time, old.follows) != (new.date, new.time, new.follows) {
                for meeting in [old, new] { store(before: meeting) }
            }
        }
        guard outline.tree.contains(new.id), !Agreed.Line.fields.allSatisfy({ $0.agrees(old, new) }) else { return }
        let parent = outline.parent(of: new.id)
        if old.kind.isSaid { said[old.uid] = .some(new.kind.isSaid ? new : nil) }
        if !old.kind.countsAsWork && new.kind.countsAsWork && new.saidIn == nil,
            let meeting = outline.meeting(around: new.id), meeting.isOver(on: today), meeting.agreed?[new.uid] == nil
        {
            writtenUp.append((new.id, meeting.uid))
        }
        note([old], under: parent, isArriving: false)
        // The tasks below it may take their owners from it.
        guard old.kind.countsAsWork && old.owners != new.owners && outline.tree.numberOfChildren(of: new.id) > 0 else {
            return
        }
        guard outline.counts.hasUnsealedMeeting(overOn: today) else { return }
        for item in outline.descendants(of: new.id, where: { $0.kind.isMeeting || outline.numberOfMirrors(of: $0) > 0 })
        {
            toStore.formUnion(meetings(showing: item.id).filter { outline[$0]?.agreed == nil })
        }
    }

    /// Notes that a subtree has come to a parent, or has changed there or left it.
    private mutating func note(_ items: [Item], under parent: Int?, isArriving: Bool) {
        let origins = items.compactMap { $0.saidIn.flatMap(outline.item(uid:)) }.filter { $0.isOver(on: today) }
        let meetings = meetings(showing: parent).union(origins.map(\.id))
        guard !meetings.isEmpty else { return }
        let isAction = items[0].kind.countsAsWork || (!items[0].kind.isSaid && action.from(parent, in: outline) != nil)
        let isWriteUp = (outline[items[0].id] ?? items[0]).saidIn != nil && items[0].created == today
        if (!isAction || isWriteUp) && !(isArriving && items[0].isPrivate) { compare(meetings) }
        for id in meetings where !toStore.contains(id) {
            let agreed = outline[id]?.agreed
            let isUnstored = { [outline, today] (item: Item) in
                guard let agreed else { return true }
                guard !isArriving && !item.isByProduct && (item.kind.isSaid || item.created != today) else {
                    return false
                }
                return agreed[outline.taskUID(of: item)].map(\.item.isInDispute) ?? true
            }
            // A task that goes takes along what was said under it.
            let affected = items.drop { !isAction && !$0.kind.countsAsWork }
            if affected.contains(where: isUnstored) { toStore.insert(id) }
        }
    }

    private mutating func compare(_ meetings: Set<Int>) {
        for id in meetings {
            if outline[id]?.agreed?.correctedOn == today { correctedAgain.insert(id) } else { toCompare.insert(id) }
        }
    }

    /// Has the meeting before one store its actions, since its minutes end with this one's day.
    private mutating func store(before meeting: Item) {
        guard let before = outline.item(uid: meeting.follows), before.agreed == nil, before.isOver(on: today) else {
            return
        }
        toStore.insert(before.id)
    }

    /// The meetings that are over and show the children of an item, in their own place or through a mirror.
    private mutating func meetings(showing parent: Int?) -> Set<Int> {
        guard let parent else { return [] }
        let unknown = Array(sequence(first: parent, next: outline.parent).prefix { [showing] in showing[$0] == nil })
        var found = unknown.last.map { outline.parent(of: $0).flatMap { showing[$0] } ?? [] } ?? showing[parent] ?? []
        for item in unknown.reversed().compactMap({ outline[$0] }) {
            let places = (outline.counts.mirrors[item.uid] ?? []).flatMap(outline.ancestors)
            found.formUnion(([item] + places).filter { $0.isOver(on: today) }.map(\.id))
            showing[item.id] = found
        }
        return found
    }
}

extension Item {
    /// Whether it lists the same people as another item.
    package func hasPeople(of other: Item) -> Bool {
        guard kind.isMeeting || other.kind.isMeeting else { return true }
        return (self.present, self.absent, self.expected, self.people) == (
            other.present, other.absent, other.expected, other.people
        )
            && (self.people.isEmpty || self.isPrivate == other.isPrivate)
    }
}
