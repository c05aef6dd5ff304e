/// Merges the stored actions of the meetings that are over, so that a merge changes no minutes behind anyone's back.
///
/// A copy that has not stored a meeting's actions has not changed them since it ended, so its tasks stand in for them.
struct AgreedMerge {
    let base: Outline
    let ours: Outline
    let theirs: Outline
    let today: Day?

    /// Stores the result in the merged outline. `changed` has the uids of the items in which the two sides differ.
    func apply(to merged: inout Outline, changed: Set<String>) throws {
        guard merged.hasMeetings else { return }
        let touched = meetings(around: changed)
        var people: People?
        for meeting in merged.descendants(of: nil, where: \.kind.isMeeting) {
            let sides = [ours, theirs].map { $0.item(uid: meeting.uid) }
            let isStored = sides.contains { $0?.agreed != nil }
            guard touched.contains(meeting.uid), isStored || today.map(meeting.isOver) ?? false else { continue }
            people = people ?? merged.namedPeople
            let versions = [base, ours, theirs].map { outline in
                outline.item(uid: meeting.uid).map { $0.agreed ?? outline.agreed(at: $0, people: people ?? People()) }
            }
            let isEarly = sides.map { side in side?.agreed?.carriedOn.map { $0 <= side?.lastDay ?? $0 } ?? false }
            guard var result = versions[1] ?? versions[2] else { continue }
            if let own = versions[1], let other = versions[2] {
                let isTheirsFirst = isEarly == [false, true] || (sides[0]?.agreed == nil && sides[1]?.agreed != nil)
                let (first, second) = isTheirsFirst ? (other, own) : (own, other)
                // Once `next` has run, only a correction changes an action, though the other side may not know it yet.
                let isFinal = isEarly[0] != isEarly[1] && second.correctedOn == versions[0]?.correctedOn
                result = Self.merged(first, second, base: versions[0] ?? Agreed(), isFirstFinal: isFinal)
            }
            // What the other side did during the meeting may reach minutes that have been sent.
            if let today, sides.compactMap({ $0?.agreed }).contains(where: { result.rewords($0) }) {
                result.correctedOn = today
            }
            // Both sides may have stored it, and one may have taken that back since.
            let wasReopened =
                base.item(uid: meeting.uid)?.agreed != nil && sides.contains { $0 != nil && $0?.agreed == nil }
            if wasReopened && meeting.agreed == nil && !(today.map(meeting.isOver) ?? false) { continue }
            guard isStored || !Self.haveSameActions(merged.agreed(at: meeting, people: People()), result) else {
                continue
            }
            try merged.update(meeting.id) { $0.agreed = result }
        }
    }

    /// The uids of the meetings that some items are, are in or are shown in, on either side.
    private func meetings(around changed: Set<String>) -> Set<String> {
        var found: Set<String> = []
        for side in [ours, theirs] {
            let mirrors = Array(side.counts.mirrors.values.joined())
            let above = side.withAncestors(changed.compactMap(side.id) + (changed.isEmpty ? [] : mirrors))
            found.formUnion(
                above.lazy.compactMap { side[$0] }.filter(\.kind.isMeeting).flatMap { [$0.uid, $0.follows ?? ""] })
        }
        return found
    }

    private static func haveSameActions(_ left: Agreed, _ right: Agreed) -> Bool {
        left.lines.elementsEqual(right.lines) { $0.isSame(as: $1) && $0.depth == $1.depth }
    }

    private static func merged(_ first: Agreed, _ second: Agreed, base: Agreed, isFirstFinal: Bool) -> Agreed {
        var result = first
        if !isFirstFinal && haveSameActions(first, base) {
            result.lines = second.lines
        } else if !haveSameActions(second, base) {
            var dropped: Set<String> = []
            let lines = first.lines.map { line in
                guard !isFirstFinal && !line.isOwn, let old = base[line.item.uid] else { return line }
                if second[line.item.uid] == nil { dropped.insert(line.item.uid) }
                guard var theirs = second[line.item.uid] else { return line }
                theirs.depth = line.depth
                if line.isSame(as: old) { return theirs }
                var both = line
                for field in Agreed.Line.fields where field.agrees(line.item, old.item) {
                    field.copy(from: theirs.item, to: &both.item)
                }
                return both
            }
            let kept = LineTree(LineTree().weaving(in: LineTree(lines)) { !dropped.contains($0.item.uid) })
            result.lines = kept.weaving(in: LineTree(second.lines)) { line in
                let isByProduct = isFirstFinal && line.item.copiedFrom.flatMap { first[$0] } != nil
                return kept.lines[line.item.uid] == nil && base[line.item.uid] == nil && !isByProduct
            }
        }
        result.withdrawn = (first.withdrawn + second.withdrawn).eachNameOnce
        result.remove(Set(result.withdrawn))
        result.names.merge(second.names) { own, other in base.names.values.contains(own) ? other : own }
        if !isFirstFinal && first.expected == base.expected { result.expected = second.expected }
        if !isFirstFinal && (first.nextDay, first.nextTime) == (base.nextDay, base.nextTime) {
            result.nextDay = second.nextDay
            result.nextTime = second.nextTime
        }
        result.carriedOn = first.carriedOn == base.carriedOn ? second.carriedOn : first.carriedOn
        result.correctedOn = [first.correctedOn, second.correctedOn].compactMap { $0 }.max()
        return result
    }
}

extension Agreed {
    /// Whether it has other words or another day for an action of an earlier version, and does not say so.
    fileprivate func rewords(_ earlier: Agreed) -> Bool {
        correctedOn == earlier.correctedOn
            && earlier.lines.contains { old in
                old.item.kind.countsAsWork && !old.isLate
                    && self[old.item.uid].map { ($0.item.title, $0.item.due) != (old.item.title, old.item.due) }
                        ?? false
            }
    }
}

extension Agreed.Line {
    /// Whether it says the same as another line. Their ids and places may differ.
    fileprivate func isSame(as other: Self) -> Bool {
        var same = self
        same.item.id = other.item.id
        same.depth = other.depth
        return same == other
    }
}
