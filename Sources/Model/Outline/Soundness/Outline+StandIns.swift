extension Outline {
    /// Replaces each record or repeat in a meeting with the item that it stands for, if the meeting holds that too.
    mutating func foldStandIns(in meeting: Int) throws -> [Notice] {
        let members = members(of: meeting)
        let ids = Set(members.map(\.id))
        let follower = follower(of: try item(meeting))
        var originals: [Int: Int] = [:]
        for member in members {
            if let original = item(uid: member.repeats), ids.contains(original.id), original.repeats == nil {
                originals[member.id] = original.id
            }
            if let follower, let record = item(uid: UID.record(of: member.uid, carriedTo: follower.uid)) {
                originals[record.id] = member.id
            }
        }
        var remarks: [Notice] = []
        // Children first, so that only those which stand for nothing here are handed over.
        for standIn in members.reversed() {
            guard let original = originals[standIn.id].flatMap({ self[$0] }),
                try fold(item(standIn.id), into: original)
            else { continue }
            remarks.append(.replacedStandIn(standIn, by: original))
        }
        return remarks.reversed()
    }

    /// What is in a meeting, without any meeting inside it.
    package func members(of meeting: Int) -> [Item] {
        descendants(of: meeting, skipping: \.kind.isMeeting, where: { _ in true })
    }

    /// Moves a stand-in's text and children to its original, and deletes it. Returns false, and leaves both, if the
    /// note has no room for the text.
    private mutating func fold(_ standIn: Item, into original: Item) throws -> Bool {
        // A mirror has no text of its own.
        var merged = try item(self.original(of: original.id))
        if standIn.title != original.title { merged.keepInNote("Earlier title: \(standIn.title)") }
        merged.keepInNote(standIn.note)
        guard (try? Limits.check(merged)) != nil else { return false }
        if try update(merged.id, { $0 = merged }), isPrivate(standIn.id) {
            try update(merged.id) { $0.isPrivate = true }
        }
        if standIn.status == .carried && standIn.repeats == nil && original.carries > standIn.carries {
            try update(original.id) { $0.carries -= 1 }
        }
        if tree.subtree(standIn.id, contains: original.id) {
            try move([original.id], under: parent(of: standIn.id), before: standIn.id)
        }
        try move(children(of: standIn.id).map(\.id), under: original.id, before: nil)
        try delete(standIn.id)
        return true
    }
}
