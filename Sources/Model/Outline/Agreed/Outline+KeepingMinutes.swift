// Every change ends here, so no command can alter the minutes of a meeting that is over without that showing.
extension Outline {
    /// Stores the actions that the edits would otherwise have altered, as they were before, and dates any correction.
    /// `moved` has the ids of the items that a person has moved. An undo or a redo is a `replay`.
    package mutating func keepMinutes(today: Day, moved: Set<Int>, isReplay: Bool) throws {
        if !isReplay { try requireHeldMeetingsStayOver(on: today) }
        guard !edits.isEmpty && (counts.hasMeeting(overOn: today) || isReplay) else { return }
        let impact = Impact(of: edits, in: self, today: today, moved: moved)
        for id in impact.reopened where !isReplay { try update(id) { $0.agreed = nil } }
        let meetings = impact.toStore.union(impact.toCompare).subtracting(isReplay ? [] : impact.restated).sorted()
        let before =
            try meetings.isEmpty
            ? []
            : whileRewound { $0.states(of: meetings, comparing: impact.toCompare, today: today, isReplay: isReplay) }
        for (old, stored, substance) in before {
            guard let meeting = self[old.id], meeting.uid == old.uid, meeting.isOver(on: today) else { continue }
            guard !impact.restated.contains(old.id) else {
                // An undo has taken back what was stored, which may not be all that has happened since.
                var lost = stored
                lost.carriedOn = nil
                lost.correctedOn = nil
                guard meeting.agreed == nil else { continue }
                // What a correction has itself changed is no sign of that.
                let undone = old.agreed?.correctedOn == nil ? [] : Set(edits.flatMap(\.itemIDs))
                let others = { (lines: [Agreed.Line]) in
                    lines.filter { undone.isEmpty || !($0.isOwn || undone.contains($0.item.id)) }
                }
                guard others(agreed(at: meeting, people: People()).lines) != others(lost.lines) else { continue }
                try update(old.id) { $0.agreed = lost }
                try follow(impact, in: old.id)
                continue
            }
            if meeting.agreed == nil || (!isReplay && impact.toStore.contains(old.id)) {
                try update(old.id) { $0.agreed = stored }
            }
            try follow(impact, in: old.id)
            if let substance, try self.substance(of: item(old.id)) != substance {
                try update(old.id) { $0.agreed?.correctedOn = today }
            } else if !impact.toStore.contains(old.id) && old.agreed == nil {
                try update(old.id) { $0.agreed = nil }
            }
        }
        for id in impact.correctedAgain where !meetings.contains(id) { try follow(impact, in: id) }
        guard !isReplay else { return }
        for (id, meeting) in impact.writtenUp { try update(id) { $0.saidIn = meeting } }
        try keepWhereSaid(below: impact.relocated, pastMeetings: Set(before.map(\.meeting.id)).union(counts.sealed))
    }

    /// Refuses edits that make a meeting which people came to, or which decided something, one that has not happened.
    private func requireHeldMeetingsStayOver(on today: Day) throws {
        for case .update(let old, let new) in edits where old.item.kind.isMeeting && old.item.lastDay.precedes(today) {
            guard !new.item.kind.isMeeting || (new.item.date != old.item.date && !new.item.lastDay.precedes(today)),
                !old.item.present.isEmpty
                    || (tree.contains(old.id) && !descendants(of: old.id, where: \.kind.isResolution).isEmpty)
            else { continue }
            throw SprigError(
                "\(old.item.label) has been held, and its minutes stay; `next --on DAY` makes or moves the coming one")
        }
    }

    /// Some meetings that are over, each with what it would store, and with its substance if that is to be compared.
    private func states(of ids: [Int], comparing compared: Set<Int>, today: Day, isReplay: Bool) -> [(
        meeting: Item, agreed: Agreed, substance: [[String]]?
    )] {
        let people = namedPeople
        return ids.compactMap { self[$0] }.filter { $0.isOver(on: today) }.map { meeting in
            // A task that was put in today can be tidied for the rest of the day.
            let agreed = agreed(at: meeting, people: people) { $0.item.created == today || (isReplay && $0.isLate) }
            return (meeting, agreed, compared.contains(meeting.id) ? substance(of: meeting) : nil)
        }
    }

    /// Has the stored copies of what was said under actions follow a correction.
    private mutating func follow(_ impact: Impact, in id: Int) throws {
        guard var agreed = self[id]?.agreed, impact.said.keys.contains(where: { agreed[$0] != nil }) else { return }
        var lines = agreed.lines
        var dropped: Set<String> = []
        for index in lines.indices where lines[index].item.kind.isSaid {
            guard let change = impact.said[lines[index].item.uid] else { continue }
            if let item = change { lines[index].take(item) } else { dropped.insert(lines[index].item.uid) }
        }
        agreed.lines = LineTree().weaving(in: LineTree(lines)) { !dropped.contains($0.item.uid) }
        try update(id) { $0.agreed = agreed }
    }

    /// Stores where the remarks under some tasks were said, if those tasks have taken them out of that meeting. One
    /// that has been brought into a past meeting from no other is stored as said at its task.
    private mutating func keepWhereSaid(below tasks: [Int], pastMeetings: Set<Int>) throws {
        for task in tasks.compactMap({ self[$0] }) {
            let around = meeting(around: task.id)
            let isStranger =
                around.map { task.kind.countsAsWork && pastMeetings.contains($0.id) && task.saidIn != $0.uid } ?? false
            for said in descendants(of: task.id, where: { $0.kind.isSaid && $0.saidIn == nil }) {
                guard let origin = meetings(agreeing: said.uid).last else {
                    if isStranger { try update(said.id) { $0.saidIn = task.uid } }
                    continue
                }
                if !tree.subtree(origin.id, contains: said.id) { try update(said.id) { $0.saidIn = origin.uid } }
            }
        }
    }

    /// All that a reader of a meeting's minutes would see as a correction. It is nil for a private meeting.
    private func substance(of meeting: Item) -> [[String]]? {
        guard !isPrivate(meeting.id) else { return nil }
        let attendance = Invitations().attendance(of: meeting, in: self)
        let head = [
            meeting.title, meeting.note,
            "\(meeting.date?.description ?? "") \(meeting.time?.minutes ?? -1) \(meeting.length ?? 0)",
        ]
        let people = [attendance.present, attendance.absent, attendance.present.isEmpty ? attendance.unmarked : []]
        let lines = publicLines(of: meeting).lines.filter { !$0.isLate }.map { line in
            let state = line.item.kind.isHeading ? [] : [line.item.status.rawValue, line.item.due?.description ?? ""]
            return [String(line.depth), line.item.kind.rawValue, line.item.title, line.item.note] + state
        }
        return [head] + people.map { $0.map(meeting.withRole) } + lines
    }

    /// The ids of the tasks whose words or owners some edits have changed, or that they have deleted, and that the latest
    /// meeting held in its series still has as they were.
    package func actionsLeftBehind(by edits: [Edit], today: Day) -> (meeting: Item, ids: [Int])? {
        guard !counts.sealed.isEmpty else { return nil }
        let changed = edits.flatMap { edit -> [Item] in
            switch edit {
            case .update(let old, let new) where old.item.title != new.item.title: [new.item]
            case .remove(let entries, _): entries.map(\.element.item)
            default: []
            }
        }.filter { $0.isTaskItself && !isPrivate($0.id) }
        guard !changed.isEmpty else { return nil }
        for meeting in counts.sealed.compactMap({ tree[$0] }).sorted(by: { $0.id > $1.id }).map(\.item) {
            let tasks = changed.filter { task in
                meeting.agreed?[task.uid].map { $0.item.title != item(uid: task.uid)?.title } ?? false
            }
            let later = tasks.isEmpty ? nil : follower(of: meeting) ?? counts.namesakes(of: meeting).later.first?.item
            if !tasks.isEmpty && !(later?.isHeld(by: today) ?? false) {
                return (meeting, Set(tasks.map(\.id)).sorted())
            }
        }
        return nil
    }

    /// An edit of an earlier step, with the actions that its meetings have stored since by other means.
    package func rebased(_ edit: Edit) -> Edit {
        func rebased(_ entry: Entry) -> Entry {
            guard entry.item.kind.isMeeting, let now = self[entry.id], now.agreed != entry.item.agreed else {
                return entry
            }
            var item = entry.item
            item.agreed = now.agreed
            return Entry(item)
        }
        switch edit {
        case .update(let old, let new)
        where rebased(old) !== old && old.item.agreed?.correctedOn == new.item.agreed?.correctedOn:
            return .update(old: rebased(old), new: rebased(new))
        case .remove(let entries, let position):
            return .remove(
                entries.map { .init(rebased($0.element), depth: $0.depth, isCollapsed: $0.isCollapsed) }, from: position
            )
        default: return edit
        }
    }
}
