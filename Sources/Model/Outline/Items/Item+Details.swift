extension Item {
    /// The fields that most items lack. Keeping them out of line makes a plain item a quarter of the size, and as much
    /// quicker to copy. Each is read and set as if it were the item's own.
    @usableFromInline package struct Details: Equatable, Sendable {
        @usableFromInline static let blank: Details = Details()

        var note: Note = Note("")
        /// Whether it is marked private. `Secrecy` knows what else that makes private.
        package var isPrivate: Bool = false
        package var priority: Int?
        /// The day until which it waits, with all below it.
        package var start: Day?
        package var every: Period?
        /// The day that the recurrence started on.
        package var anchor: Day?
        /// The day of a meeting.
        package var date: Day?
        /// The day that its series had for a meeting or an occurrence that was postponed.
        package var planned: Day?
        /// The time at which a meeting starts.
        package var time: TimeOfDay?
        /// The minutes that a meeting takes, or a topic's time box.
        package var length: Int?
        /// The addresses that a meeting's mail goes to.
        package var recipients: [String] = []
        /// The occurrence in a calendar that a meeting was made from; see `Appointment.key`.
        package var event: String?
        /// What it keeps of that event; see `CalendarLink`.
        package var calendar: [String: [String]] = [:]
        package var present: [String] = []
        package var absent: [String] = []
        /// The people who were invited. Without it, they are those of the meeting before; see `Invitations`.
        package var expected: [String]?
        /// The full name of each person that a meeting lists, and then any address, by the person's handle.
        package var people: [String: [String]] = [:]
        /// The roles that people have in a meeting, by their names as it lists them.
        package var roles: [String: [String]] = [:]
        /// The actions of a meeting that is over, once something would otherwise have changed them.
        package var agreed: Agreed?
        /// The number of times that the task was carried to another meeting.
        package var carries: Int = 0
        /// The uid of the meeting before.
        package var follows: String?
        /// On the record left in an old meeting, this is the uid of the live task.
        package var carriedTo: String?
        /// On a closed parent shown again as context, this is the uid of the original.
        package var repeats: String?
        /// On what ticking off a recurring task leaves, this is the uid of that task or of its step.
        package var occurrenceOf: String?
        /// On a topic that `next` made, or the second half of a split, this is the uid of the item that it came from.
        package var copiedFrom: String?
        /// The uids of further items whose words it was given, by copying or joining, with the latest last.
        package var wordsFrom: [String] = []
        /// The uids of the tasks that must close first.
        package var needs: [String] = []
        /// On a mirror, this is the uid of the original, whose fields it keeps a copy of.
        package var mirrors: String?
        /// The uid of the meeting where it was said, if that is not plain from its place and the day that it was made.
        package var saidIn: String?
        /// The other side's values that merges have set aside, by what they are values of; see `Dispute`.
        package var conflict: [String: [String]] = [:]
        /// The keys that someone else put in the file.
        package var unknown: [String: ForeignValue] = [:]
    }

    package var hasDetails: Bool { details.stored != nil }

    package var note: String {
        get { details.stored?.value.note.text ?? "" }
        set { if hasDetails || !newValue.isEmpty { details.value.note = Note(newValue) } }
        _modify { yield &details.value.note.text }
    }

    /// Unless other modules can inline this, `show` and `export` take a sixth longer. A key path through it
    /// is never inlined, so a loop over many items uses a closure.
    @inlinable package subscript<Value: Equatable>(dynamicMember path: WritableKeyPath<Details, Value>) -> Value {
        @inline(__always) get {
            guard let stored = details.stored else { return Details.blank[keyPath: path] }
            return stored.value[keyPath: path]
        }
        @inline(__always) set {
            if details.stored != nil || newValue != Details.blank[keyPath: path] {
                details.value[keyPath: path] = newValue
            }
        }
    }
}

/// An item's details, as a value that takes no memory until one of them is set.
@usableFromInline struct DetailsBox: Equatable, Sendable {
    /// It is changed only while one box alone holds it.
    @usableFromInline final class Storage: @unchecked Sendable {
        /// With the run-time check for overlapping access, `next` on 100,000 items runs a tenth more instructions.
        @usableFromInline @exclusivity(unchecked) var value: Item.Details

        init(_ value: Item.Details) { self.value = value }
    }

    @usableFromInline private(set) var stored: Storage?

    @usableFromInline var value: Item.Details {
        get { stored?.value ?? Item.Details() }
        _modify {
            let own = (isKnownUniquelyReferenced(&stored) ? stored : nil) ?? Storage(value)
            stored = own
            yield &own.value
        }
    }

    @usableFromInline static func == (left: DetailsBox, right: DetailsBox) -> Bool {
        left.stored === right.stored || left.value == right.value
    }
}
