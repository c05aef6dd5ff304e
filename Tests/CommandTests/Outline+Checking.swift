import Outline

extension Outline {
    /// Everything but the ids and the order of names and needs, which depend on who went first.
    var meaning: [Meaning] {
        tree.entries.map { entry in
            var item = entry.element.item
            item.id = 0
            item.present.sort()
            item.absent.sort()
            item.needs.sort()
            return Meaning(depth: entry.depth, item: item)
        }
    }

    struct Meaning: Equatable {
        let depth: Int
        let item: Item
    }

    /// The rules of a sound outline that it breaks, worked out the slow and plain way.
    var flaws: [String] {
        descendants(of: nil).flatMap { item in
            let original = self.item(uid: item.repeats ?? item.carriedTo)
            let meeting = meeting(around: item.id)
            let isOwnRecord = meeting.flatMap(follower).map { UID.derived(from: "record", $0.uid, original?.uid ?? "") }
            let checks = [
                ("hidden", item.isOpenTask && (ancestors(of: item.id) + [item]).contains(where: \.isArchived)),
                ("an open repeat", item.isOpenTask && item.repeats != nil),
                (
                    "there twice",
                    original?.kind.isMeeting == false && !item.kind.isMeeting && meeting != nil
                        && self.meeting(around: original!.id) == meeting
                        && (item.repeats != nil || item.uid == isOwnRecord)
                ),
                ("a stale mirror", item.isMirror && self.item(uid: item.mirrors).map(\.shown) != item.shown),
                ("a mirror with children", item.isMirror && !children(of: item.id).isEmpty),
                (
                    "in need of what cannot close",
                    item.needs.contains { self.item(uid: $0).map { $0.every != nil } ?? true }
                ),
                ("waiting for itself", !item.isMirror && awaited(by: item).contains(item.id)),
                ("in dispute", item.isStandIn && item.isInDispute),
            ]
            return checks.filter(\.1).map { "\(item.label) is \($0.0)" }
        }
    }

    private func awaited(by item: Item) -> Set<Int> {
        var found: Set<Int> = []
        var pending = [item]
        while let next = pending.popLast() {
            let onward = next.needs.compactMap(self.item(uid:)) + ancestors(of: next.id).suffix(1)
            pending += onward.filter { found.insert($0.id).inserted }
        }
        return found
    }
}

extension Item {
    fileprivate var shown: String {
        "\([title, note, status, self.start, due, self.every, self.needs, self.isPrivate] as [Any?])"
    }
}
