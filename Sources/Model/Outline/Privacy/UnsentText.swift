/// The private items of an outline that have text which a team's copy of it lacks.
package struct UnsentText: Sendable {
    /// The items, in outline order. There is at least one.
    package let items: [Item]
    /// The uids of the private actions with such text that meetings have stored, by the ids of those meetings.
    package private(set) var actions: [Int: Set<String>] = [:]
    /// The outline as the team has it.
    package let shared: Outline

    /// Compares the outlines, and fails if there is no such item. `agreed` has the digests of items that may go.
    package init?(in outline: Outline, sharedAs shared: Outline, agreed: Set<String>) {
        let secrecy = Secrecy()
        // A stored action's words count as those of the item that makes it private.
        let stored = outline.sealedMeetings.flatMap { meeting in
            let lines =
                secrecy.hides(meeting.id, in: outline) ? (meeting.agreed?.lines ?? []).map { ($0, meeting.id) } : []
            return (outline.hiddenLines(of: meeting, secrecy) + lines).map {
                (meeting: meeting.id, line: $0.0, holder: $0.1)
            }
        }.filter { !$0.line.isOwn }
        let sharedTexts = stored.isEmpty ? [] : shared.texts
        var holding: Set<Int> = []
        for (meeting, line, holder) in stored
        where !sharedTexts.isSuperset(of: line.item.texts)
            && !(outline[holder].map { agreed.contains($0.digest) } ?? true)
        {
            // Words that are public in the task itself may go.
            if let live = outline.item(uid: line.item.uid), live.texts == line.item.texts,
                !secrecy.hides(live.id, in: outline)
            {
                continue
            }
            actions[meeting, default: []].insert(line.item.uid)
            holding.insert(outline.original(of: holder))
        }
        let changed = outline.descendants(of: nil) { item in
            holding.contains(item.id)
                || (!item.isMirror && secrecy.hides(item.id, in: outline) && !agreed.contains(item.digest)
                    && !Set(shared.item(uid: item.uid)?.texts ?? []).isSuperset(of: item.texts))
        }
        // A record or a copy may only repeat words that the team has, or is about to get in public.
        let hasCopies = changed.contains(where: \.isMadeFromAnother)
        let known = hasCopies ? shared.texts.union(((try? PublicOutline(outline).outline) ?? Outline()).texts) : []
        // The team may have joined it to another item.
        let joined = changed.isEmpty ? [] : shared.descendants(of: nil) { !$0.wordsFrom.isEmpty }
        let holders = Dictionary(joined.flatMap { holder in holder.wordsFrom.map { ($0, holder) } }) { first, _ in first
        }
        items = changed.filter { item in
            let joinedText = holders[item.uid]?.texts.joined(separator: "\n") ?? ""
            let isKnown =
                (item.isMadeFromAnother && known.isSuperset(of: item.texts))
                || item.texts.allSatisfy(joinedText.contains)
            return holding.contains(item.id) || !isKnown
        }
        self.shared = shared
        if items.isEmpty { return nil }
    }
}

extension Outline {
    /// Every piece of text that a person has written in it.
    package var texts: Set<String> {
        let stored = sealedMeetings.flatMap { $0.agreed?.lines ?? [] }.map(\.item)
        return Set((descendants(of: nil) + stored).flatMap(\.texts) + unknown.values.map(\.source))
    }

    /// Takes the stored actions of an `UnsentText` out of their meetings.
    package mutating func withdraw(unsent actions: [Int: Set<String>]) throws {
        for (id, uids) in actions.sorted(by: { $0.key < $1.key }) where tree.contains(id) {
            try update(id) { $0.agreed?.withdraw(uids) }
        }
    }
}

extension Item {
    /// What stands for the item with its present words, without giving them away.
    package var digest: String { UID.derived(from: uid, texts.sorted().joined(separator: "\0")) }

    /// Every piece of text that a person has written in it.
    fileprivate var texts: [String] {
        guard hasDetails else { return [title] }
        let people =
            self.present + self.absent + (self.expected ?? []) + self.recipients
            + (Array(self.people.values) + self.roles.values).joined()
        let theirs = disputes.filter { $0.key != Dispute.place }.map(\.value)
        return ([title, note] + people + theirs + self.unknown.values.map(\.source)).filter { !$0.isEmpty }
    }

    fileprivate var isMadeFromAnother: Bool { wordLinks.contains { $0 != self.saidIn } }

    /// Takes all that counts as `texts` from another version of the item.
    package mutating func takeWords(from other: Item) {
        for key in ["title", "note", "present", "absent", "expected", "people", "roles", "to", "conflict"] {
            Field.withKey(key)?.copy(from: other, to: &self)
        }
        self.unknown = other.unknown
    }
}
