/// A field that two joined items both had, with different values.
package struct Clash {
    /// The field's name for people.
    package let field: String
    package let kept: String
    package let lost: String
}

extension Outline {
    /// Makes `rest` of an item's title a new item at `position`, of the same kind and state. Returns its id.
    package mutating func splitOff(_ rest: TypedText, from id: Int, at position: Position) throws -> Int {
        let item = try item(id)
        guard !item.kind.isMeeting && !item.isStandIn else {
            throw SprigError(
                "\(item.label) is \(item.kind.isMeeting ? "a meeting" : "only a record"), so it cannot be split")
        }
        var half = Item(title: "", kind: item.kind)
        half.status = item.status
        half.closed = item.closed
        // Its words are as old as the other half's, and were said in the same meeting.
        half.created = item.created
        half.saidIn = item.saidIn
        half.copiedFrom = item.uid
        half.wordsFrom = item.sourceUIDs
        rest.revise(&half)
        let new = try add(half, at: position)
        try keepPrivate(copies: [(id, new)])
        return new
    }

    /// Appends an item to another: its title, note and children, and the fields that the other lacks. What led to it
    /// then leads to the other. Returns the fields that could not both stay.
    package mutating func join(_ id: Int, to target: Int) throws -> [Clash] {
        let lower = try item(id)
        var joined = try item(target)
        for item in [lower, joined] where item.isStandIn || item.isMirror || item.kind.isMeeting {
            let what = item.kind.isMeeting ? "a meeting" : item.isMirror ? "a mirror" : "only a record"
            throw SprigError("\(item.label) is \(what), so it cannot be joined")
        }
        let wasPrivate = isPrivate(id)
        let clashes = joined.absorb(lower)
        if !joined.kind.countsAsWork && (numberOfMirrors(of: lower) > 0 || counts.dependents[lower.uid] != nil) {
            throw SprigError("\(lower.label) is mirrored or needed, so it can be joined only to a task")
        }
        try update(target) { $0 = joined }
        try move(children(of: id).map(\.id), under: target, before: parent(of: id) == target ? id : nil)
        try redirect(lower, to: joined)
        try delete(id)
        if wasPrivate { try keepPrivate([target]) }
        return clashes
    }

    private mutating func redirect(_ old: Item, to new: Item) throws {
        let links = [\Item.mirrors, \.carriedTo, \.repeats, \.occurrenceOf]
        let mayHaveCopies = new.kind.countsAsWork && (hasSeries || old.every != nil)
        let copies =
            mayHaveCopies
            ? descendants(of: nil) { item in item.hasDetails && links.contains { item[keyPath: $0] == old.uid } } : []
        let ids = counts.mirrors[old.uid, default: []].union(counts.dependents[old.uid] ?? []).sorted()
        for id in ids + copies.map(\.id) {
            try update(id) { item in
                for link in links where item[keyPath: link] == old.uid {
                    item[keyPath: link] = new.uid
                }
                if item.needs.contains(old.uid) {
                    item.needs = item.needs.filter { $0 != old.uid && $0 != new.uid } + (id == new.id ? [] : [new.uid])
                }
            }
        }
    }
}

extension Item {
    /// Takes in the item below it. Where they clash its own value stays, but an open task is never lost.
    fileprivate mutating func absorb(_ lower: Item) -> [Clash] {
        let upper = self
        title = [title, lower.title].filter { !$0.isEmpty }.joined(separator: " ")
        if !lower.note.isEmpty { appendToNote(lower.note) }
        if lower.kind.countsAsWork && !kind.isHeading { kind = lower.kind }
        if lower.isOpenTask && kind.countsAsWork {
            status = .open
            closed = nil
        }
        self.needs = (self.needs + lower.needs.filter { !self.needs.contains($0) && $0 != uid }).filter { _ in
            kind.countsAsWork
        }
        var clashes: [Clash] = []
        for field in Field.all where field.disputeName != nil && field.label != nil && !field.agrees(upper, lower) {
            if field.typed(in: self) == nil { field.copy(from: lower, to: &self) }
            let values = [upper, lower].compactMap(field.shown)
            guard let kept = field.shown(in: self), let lost = values.first(where: { $0 != kept }) else { continue }
            clashes.append(Clash(field: field.disputeName ?? field.key, kept: kept, lost: lost))
        }
        if upper.every == nil {
            self.anchor = lower.anchor
            self.planned = lower.planned
        }
        self.carries = max(self.carries, lower.carries)
        self.unknown.merge(lower.unknown) { own, _ in own }
        self.conflict.merge(lower.conflict, uniquingKeysWith: +)
        noteWords(from: lower)
        return clashes
    }
}
