/// Tells who is expected at a meeting: those that it lists, or else all the people of the meeting before.
///
/// It remembers its walks, so the meetings of a long series cost one walk back. Do not keep it across an edit.
package struct Invitations {
    /// The people of each meeting, by its id.
    private var people: [Int: [String]] = [:]

    package init() {}

    package mutating func attendance(of meeting: Item, in outline: Outline) -> Attendance {
        var chain = [meeting]
        var seen: Set<Int> = [meeting.id]
        var expected: [String] = []
        while let last = chain.last, last.expected == nil, let before = outline.item(uid: last.follows),
            seen.insert(before.id).inserted
        {
            if let known = people[before.id] {
                expected = known
                break
            }
            chain.append(before)
        }
        for earlier in chain.dropFirst().reversed() {
            expected = Attendance(of: earlier, expecting: earlier.expected ?? expected).everyone
            people[earlier.id] = expected
        }
        return Attendance(of: meeting, expecting: meeting.expected ?? expected)
    }
}

extension Outline {
    package func attendance(of meeting: Item) -> Attendance {
        var invitations = Invitations()
        return invitations.attendance(of: meeting, in: self)
    }

    /// Marks people present or absent. With `andTheRest`, so is everyone expected who is not marked yet.
    package mutating func mark(_ names: [String], arePresent: Bool, andTheRest: Bool, at id: Int) throws {
        var attendance = try recordedAttendance(at: id)
        attendance.add(names, arePresent: arePresent)
        if andTheRest { attendance.add(attendance.unmarked, arePresent: arePresent) }
        try update(id) {
            $0.present = attendance.present
            $0.absent = attendance.absent
        }
    }

    /// Takes people off every list of a meeting, so that they are not expected at the next either.
    package mutating func uninvite(_ names: [String], from id: Int) throws {
        var attendance = try recordedAttendance(at: id)
        let expected = attendance.expected
        attendance.remove(names)
        try update(id) {
            $0.present = attendance.present
            $0.absent = attendance.absent
            if attendance.expected != expected { $0.expected = attendance.expected }
        }
    }

    /// Call before deleting subtrees. A meeting that follows one in them is given the list that it took from there.
    package mutating func keepInvitations(from roots: [Int]) throws {
        guard hasSeries else { return }
        let doomed = try roots.flatMap(tree.subtree).map(\.element.item).filter(\.kind.isMeeting)
        let ids = Set(doomed.map(\.id))
        var invitations = Invitations()
        for meeting in doomed.compactMap(follower) where !ids.contains(meeting.id) {
            let attendance = invitations.attendance(of: meeting, in: self)
            if !attendance.unmarked.isEmpty { try update(meeting.id) { $0.expected = attendance.expected } }
        }
    }

    /// What the fields start from when they are first set. A name in a sentence of the note is not an entry in a list.
    private func recordedAttendance(at id: Int) throws -> Attendance {
        var meeting = try item(id)
        meeting.note = meeting.note.lines.filter(Attendance.isList).joined(separator: "\n")
        return attendance(of: meeting)
    }
}
