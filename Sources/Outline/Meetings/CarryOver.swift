/// What `next` did.
package struct CarryOver {
    package let meeting: Int
    package let isNew: Bool
    package let carried: Int
}

extension Outline {
    /// Makes the meeting that follows `source`, unless it exists, and moves the open tasks there.
    ///
    /// Everything made here derives its uid from its source, so two people who both do this agree after a merge.
    package mutating func carryOver(from source: Item, on day: Day?, today: Day) throws -> CarryOver {
        if let day, let held = source.date, day <= held {
            throw SprigError("the next meeting must be after \(held.short(near: today)), not \(day.short(near: today))")
        }
        let existing = follower(of: source)
        let meeting =
            try existing?.id ?? add(newFollower(of: source, on: day, today: today), at: position(after: source.id))
        if let day { try update(meeting) { $0.date = day } }
        // On a second run, a topic that was deleted from the new meeting is not forced back.
        var carrier = Carrier(to: try item(meeting), today: today, takes: \.isOpenTask) {
            existing == nil || $0.id > meeting
        }
        try carrier.carry(from: source, in: &self)
        return CarryOver(meeting: meeting, isNew: existing == nil, carried: carrier.carried.count)
    }

    func newFollower(of source: Item, on day: Day?, today: Day?) throws -> Item {
        guard let day = day ?? (source.date ?? today).flatMap({ usualNextDay(after: source, today: $0) }) else {
            throw SprigError("the next meeting would be past the year 9999")
        }
        var meeting = source.continuation
        meeting.status = .open
        meeting.uid = UID.follower(of: source.uid)
        meeting.date = day
        meeting.follows = source.uid
        meeting.created = today
        // The same people are expected again, also those who missed this one.
        meeting.present = (source.present + source.absent).eachNameOnce
        if meeting.present.isEmpty {
            meeting.note = Mention.names(after: "@", in: source.note).map { "@" + $0 }.joined(separator: " ")
        }
        return meeting
    }
}

extension Item {
    /// What `next` starts from when it makes a topic, a repeat or a meeting after this one.
    var continuation: Item {
        var copy = Item.blank
        let wanted: [Field.Carrying] = kind.isAgendaPoint ? [.continues, .continuesOnTopics] : [.continues]
        for field in Field.all where wanted.contains(field.carrying) { field.copy(from: self, to: &copy) }
        copy.title = copy.undisputedTitle
        return copy
    }
}

extension UID {
    static func follower(of meeting: String) -> String { derived(from: "next", meeting) }

    static func record(of item: String, carriedTo meeting: String) -> String { derived(from: "record", meeting, item) }

    static func copy(of item: String, in meeting: String) -> String { derived(from: "copy", meeting, item) }
}
