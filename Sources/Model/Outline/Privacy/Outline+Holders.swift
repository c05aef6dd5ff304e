// Some items hold the text of another with no link that would make them private along with it.
extension Outline {
    /// The ids of the items that hold text which has become private at `roots`, or below them, or through links to them.
    /// `past` is the outline while that text was public. The links must have been indexed.
    func otherHolders(ofTextIn roots: [Int], past: some ItemSource, besides known: Set<Int> = []) -> [Int] {
        let before = Secrecy()
        var meetings = NearestAncestor { $0.kind.isMeeting }
        var routines = NearestAncestor { $0.kind.countsAsWork && $0.every != nil }
        var occurrences = NearestAncestor { recurringTask(thatLeft: $0) != nil }
        var stepsByOccurrence: [Int: [String: Item]] = [:]
        var seen = known
        var found: [Int] = []
        // By a meeting's uid, the uids of the tasks that it mirrors in a place that has become private.
        var mirrored: [String: Set<String>] = [:]
        var pending = roots
        let named = Set(roots)
        while let id = pending.popLast() {
            guard seen.insert(id).inserted, let item = self[id] else { continue }
            let oldID = past.id(ofUID: item.uid).flatMap { past[$0]?.id }
            guard oldID.map({ before.hides($0, in: past) }) != true else { continue }
            var holders: [Item] = []
            if oldID != nil {
                // An item that has just been moved had its relations where it was.
                let places = named.contains(id) ? [id, oldParent(of: item, in: past)] : [id]
                for meeting in places.compactMap({ meetings.from($0, in: self) }) {
                    holders += headings(madeFrom: item, in: meeting)
                    if let uid = mirror(standingAs: item)?.mirrors { mirrored[meeting.uid, default: []].insert(uid) }
                }
                if let task = recurringTask(thatLeft: item) {
                    holders.append(task)
                } else if named.contains(id) || places.contains(where: { routines.from($0, in: self) != nil }) {
                    holders += finishedCopies(of: item)
                }
                if item.isClosed, let occurrence = occurrences.from(parent(of: id), in: self) {
                    let steps = stepsByOccurrence[occurrence.id] ?? liveSteps(of: occurrence)
                    stepsByOccurrence[occurrence.id] = steps
                    if let step = steps[item.uid] { holders.append(step) }
                }
            }
            // With the task itself gone, its other records are reached directly.
            if let uid = item.carriedTo ?? item.repeats {
                holders += self.item(uid: uid).map { [$0] } ?? referrers(to: uid)
            }
            holders.removeAll(where: \.isMirror)
            found += holders.map(\.id)
            pending += (holders + children(of: id) + referrers(to: item.uid)).map(\.id)
        }
        let said = mirrored.flatMap { items(saidIn: $0, below: $1) }.filter { !seen.contains($0) }
        guard !said.isEmpty else { return found }
        return found + said + otherHolders(ofTextIn: said, past: past, besides: seen)
    }

    /// The ids of the items that were said in a meeting about some tasks, and are below those or their records.
    private func items(saidIn meeting: String, below tasks: Set<String>) -> [Int] {
        var subject = NearestAncestor { tasks.contains($0.carriedTo ?? $0.uid) }
        return referrers(to: meeting).map(\.id).filter { subject.from(parent(of: $0), in: self) != nil }
    }

    private func oldParent(of item: Item, in past: some ItemSource) -> Int? {
        past.id(ofUID: item.uid).flatMap(past.parent).flatMap { past[$0] }.flatMap { id(ofUID: $0.uid) }
    }

    /// What `next` made of a meeting or of one of its topics.
    private func headings(madeFrom item: Item, in meeting: Item) -> [Item] {
        if item.kind.isMeeting { return follower(of: item).map { [$0] } ?? [] }
        guard item.kind.isAgendaPoint else { return [] }
        let copy = follower(of: meeting).flatMap { self.item(uid: UID.copy(of: item.uid, in: $0.uid)) }
        // A topic below a task is carried with it, and leaves a record in each meeting.
        var records: [Item] = []
        var seen: Set<String> = []
        var target: Item? = meeting
        while let uid = target?.uid, seen.insert(uid).inserted,
            let record = self.item(uid: UID.record(of: item.uid, carriedTo: uid))
        {
            records.append(record)
            target = self.item(uid: target?.follows)
        }
        return records + (copy.map { [$0] } ?? [])
    }

    /// The finished copies of a recurring task, or of one of its steps.
    private func finishedCopies(of task: Item) -> [Item] {
        guard task.isLiveTask, let links else { return [] }
        return links.finishedDays.compactMap { item(uid: UID.occurrence(of: task.uid, on: $0)) }
    }

    /// The steps of the recurring task that left a finished copy, by the uids that their own copies have there.
    private func liveSteps(of copy: Item) -> [String: Item] {
        guard let task = recurringTask(thatLeft: copy), let day = copy.leadingDay ?? copy.closed else { return [:] }
        return Dictionary(descendants(of: task.id).map { (UID.occurrence(of: $0.uid, on: day), $0) }) { first, _ in
            first
        }
    }

    /// The recurring task that left a finished copy.
    private func recurringTask(thatLeft copy: Item) -> Item? {
        guard copy.status == .done else { return nil }
        return links?.recurring[copy.created]?.lazy.compactMap { self[$0] }.first(where: copy.isFinishedCopy)
    }
}
