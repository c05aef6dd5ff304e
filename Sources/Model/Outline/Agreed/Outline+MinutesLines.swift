import TreeKit

// What a meeting's minutes are made of: its own topics and remarks as they are now, and its actions as it has stored
// them. Only an action that it has not stored is taken from the task itself.
extension Outline {
    /// What an item takes from those above it, while a meeting is gone through.
    private struct Setting {
        var parent: String = LineTree.top
        var owners: [String] = []
        var isBelowAction: Bool = false
        var isMirrored: Bool = false
        /// Whether something said here belongs to the meeting, unless it is known to have been said elsewhere.
        var isOurs: Bool = true
    }

    /// The lines of a meeting's minutes, with what is private.
    func minutesLines(of meeting: Item) -> [Agreed.Line] {
        let stored = LineTree((meeting.agreed?.lines ?? []).map(refreshed))
        return liveLines(of: meeting).weaving(in: stored) { !$0.isOwn }
    }

    /// The task itself, for a row that is one, mirrors one or is the record of either.
    package func taskUID(of row: Item) -> String {
        guard let uid = row.carriedTo else { return row.mirrors ?? row.uid }
        return item(uid: uid)?.mirrors ?? uid
    }

    /// A stored line with the id that its item has now. What was said can still be edited, and so can a disputed action.
    private func refreshed(_ stored: Agreed.Line) -> Agreed.Line {
        guard !stored.isOwn, let live = item(uid: stored.item.uid) else { return stored }
        var line = stored
        if (stored.item.kind.isSaid && live.kind.isSaid) || stored.item.isInDispute { line.take(live) }
        line.item.id = live.id
        return line
    }

    private func liveLines(of meeting: Item) -> LineTree {
        var tree = LineTree()
        var ours: Set<String> = [meeting.uid]
        var owned = NearestAncestor { $0.kind.countsAsWork && !$0.owners.isEmpty }
        let withdrawn = Set(meeting.agreed?.withdrawn ?? [])
        let start = Setting(owners: owned.from(meeting.id, in: self)?.owners ?? [])
        scanThroughMirrors(below: meeting.id, from: start) { entry, _, above in
            let item = entry.item
            if item.kind.isMeeting && !above.isOurs { return nil }
            if item.kind.isMeeting { ours.insert(item.uid) }
            var inside = above
            inside.isMirrored = above.isMirrored || item.isMirror
            if item.kind.isSaid { inside.isOurs = item.saidIn.map(ours.contains) ?? above.isOurs }
            guard inside.isOurs || !item.kind.isSaid else { return inside }
            inside.isOurs = inside.isOurs && !item.isMirror
            inside.isBelowAction = above.isBelowAction || item.kind.countsAsWork

            var line = self.line(for: item, in: meeting, isOwn: !inside.isBelowAction)
            let source = item.isMirror ? owned.from(original(of: item.id), in: self) : nil
            if line.owners.isEmpty { line.inheritedOwners = source?.owners ?? above.owners }
            inside.owners = line.owners
            let uid = line.item.uid
            if let agreed = meeting.agreed, agreed[uid] == nil, !line.isOwn, !item.kind.isSaid {
                // What has only come of something that happened to a task later is no action of this meeting.
                let isFromElsewhere = above.isMirrored && item.saidIn != meeting.uid
                if item.isByProduct || isFromElsewhere { return inside }
            }
            guard !withdrawn.contains(uid) else { return nil }
            // A task that is shown twice counts in its own place.
            if tree.lines[uid] == nil || !inside.isMirrored { tree.add(line, under: above.parent) }
            inside.parent = uid
            return inside
        }
        addStrays(from: meeting, to: &tree)
        return tree
    }

    private func line(for item: Item, in meeting: Item, isOwn: Bool) -> Agreed.Line {
        var line = Agreed.Line(item)
        line.take(item)
        line.isOwn = isOwn
        line.isLate = item.isLate(in: meeting)
        line.item.uid = taskUID(of: item)
        line.item.id = id(ofUID: line.item.uid) ?? item.id
        return line
    }

    /// Adds what was said in a meeting through a mirror that no longer shows it there, below what stands for its task.
    private func addStrays(from meeting: Item, to tree: inout LineTree) {
        let said = (counts.said[meeting.uid] ?? []).compactMap { self[$0] }.filter {
            $0.kind.isSaid && $0.repeats == nil && tree.lines[$0.uid] == nil
        }
        guard !said.isEmpty else { return }
        let isKnown = { [tree] (uid: String) in tree.lines[uid] != nil || meeting.agreed?[uid] != nil }
        var nearestKnown = NearestAncestor { isKnown(taskUID(of: $0)) }
        for top in inOutlineOrder(said.map(\.id), outermost: true) {
            var parent = nearestKnown.from(self.parent(of: top), in: self).map(taskUID) ?? LineTree.top
            let subject = parentItem(of: top)
            if let subject, !isKnown(taskUID(of: subject)), !subject.kind.staysInItsMeeting,
                meeting.agreed?[self[top]?.uid ?? ""] == nil
            {
                // The task that it was said about is shown as context, and is no action of this meeting.
                var context = Agreed.Line(Item(title: subject.title))
                context.item.id = subject.id
                context.item.uid = taskUID(of: subject)
                context.item.repeats = subject.uid
                tree.add(context, under: parent)
                parent = context.item.uid
            }
            var path = [parent]
            for entry in (try? branch(top)) ?? [] where entry.depth < path.count {
                path.removeLast(path.count - entry.depth - 1)
                guard entry.element.kind.isSaid && entry.element.saidIn ?? meeting.uid == meeting.uid else { continue }
                tree.add(line(for: entry.element, in: meeting, isOwn: false), under: path[entry.depth])
                path.append(entry.element.uid)
            }
        }
    }
}
