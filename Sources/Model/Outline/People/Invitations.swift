/// Tells who is expected at a meeting: those that it lists, or else all the people of the meeting before.
///
/// It remembers its walks. Otherwise a script that goes through a long series would be quadratic.
package final class Invitations {
    /// The people of each meeting that another follows, by its uid.
    private var people: [String: [String]] = [:]

    package init() {}

    /// These invitations, or new ones if a change has touched a meeting that they know.
    package func updated(after change: Change) -> Invitations {
        switch change {
        case .rows: self
        case .everything: Invitations()
        case .edits(let edits): people.isEmpty || !edits.contains(where: touchesKnownMeeting) ? self : Invitations()
        }
    }

    package func attendance(of meeting: Item, in outline: Outline) -> Attendance {
        var chain = [meeting]
        var seen: Set<Int> = [meeting.id]
        var expected: [String] = []
        while let last = chain.last, last.expected == nil, let uid = last.follows {
            guard people[uid] == nil, let before = outline.item(uid: uid), seen.insert(before.id).inserted else {
                // A meeting that is missing is known too, since an undo may bring it back.
                expected = people[uid] ?? []
                people[uid] = expected
                break
            }
            chain.append(before)
        }
        for earlier in chain.dropFirst().reversed() {
            expected = Attendance(of: earlier, expecting: earlier.expected ?? expected).everyone
            people[earlier.uid] = expected
        }
        return Attendance(of: meeting, expecting: meeting.expected ?? expected)
    }

    private func touchesKnownMeeting(_ edit: Edit) -> Bool {
        switch edit {
        case .insert(let entries, _), .remove(let entries, _): entries.contains { people[$0.element.item.uid] != nil }
        case .update(let old, _): people[old.item.uid] != nil
        case .move, .setKey: false
        }
    }
}

extension Outline {
    /// Marks people present or absent. With `andTheRest`, so is everyone expected who is not marked yet.
    package mutating func mark(
        _ names: [String], arePresent: Bool, andTheRest: Bool, at id: Int, _ invitations: Invitations
    ) throws {
        var attendance = invitations.attendance(of: try item(id), in: self)
        attendance.add(names, arePresent: arePresent)
        if andTheRest { attendance.add(attendance.unmarked, arePresent: arePresent) }
        try update(id) {
            $0.present = attendance.present
            $0.absent = attendance.absent
        }
    }

    /// Takes people off every list of a meeting, so that they are not expected at the next either.
    package mutating func uninvite(_ names: [String], from id: Int, _ invitations: Invitations) throws {
        var attendance = invitations.attendance(of: try item(id), in: self)
        let expected = attendance.expected
        attendance.remove(names)
        try update(id) {
            $0.present = attendance.present
            $0.absent = attendance.absent
            if attendance.expected != expected { $0.expected = attendance.expected }
        }
    }

    /// Prepares for deleting subtrees. A meeting that follows one in them is given the list that it took from there.
    package mutating func keepInvitations(from roots: [Int]) throws {
        guard hasSeries else { return }
        let doomed = try roots.flatMap(tree.subtree).map(\.element.item).filter(\.kind.isMeeting)
        let ids = Set(doomed.map(\.id))
        let invitations = Invitations()
        for meeting in doomed.compactMap(follower) where !ids.contains(meeting.id) {
            let attendance = invitations.attendance(of: meeting, in: self)
            if !attendance.unmarked.isEmpty { try update(meeting.id) { $0.expected = attendance.expected } }
        }
    }
}
