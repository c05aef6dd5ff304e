extension Item {
    /// The fields that most items lack. Keeping them out of line makes a plain item a quarter of the size, and as much
    /// quicker to copy.
    struct Details: Equatable, Sendable {
        var note = Note("")
        var present: [String] = []
        var absent: [String] = []
        var expected: [String]?
        var carries: Int = 0
        var follows: String?
        var carriedTo: String?
        var repeats: String?
        var needs: [String] = []
        var mirrors: String?
        var saidIn: String?
        var recipients: [String] = []
        var event: String?
        var length: Int?
        var unknown: [String: ForeignValue] = [:]
        var priority: Int?
        var isPrivate: Bool = false
        var start: Day?
        var every: Period?
        var anchor: Day?
        var date: Day?
        var planned: Day?
        var time: TimeOfDay?
    }

    package var hasDetails: Bool { details.stored != nil }

    package var note: String {
        get { details.stored?.value.note.text ?? "" }
        set { if hasDetails || !newValue.isEmpty { details.value.note = Note(newValue) } }
        _modify { yield &details.value.note.text }
    }

    /// Whether it is marked private. `Secrecy` knows what else that makes private.
    package var isPrivate: Bool {
        get { details.stored?.value.isPrivate ?? false }
        set { details.set(\.isPrivate, to: newValue) }
    }

    package var priority: Int? {
        get { details.stored?.value.priority }
        set { details.set(\.priority, to: newValue) }
    }

    /// The day until which it waits, with all below it.
    package var start: Day? {
        get { details.stored?.value.start }
        set { details.set(\.start, to: newValue) }
    }

    package var every: Period? {
        get { details.stored?.value.every }
        set { details.set(\.every, to: newValue) }
    }

    /// The day that the recurrence started on.
    package var anchor: Day? {
        get { details.stored?.value.anchor }
        set { details.set(\.anchor, to: newValue) }
    }

    /// The day of a meeting.
    package var date: Day? {
        get { details.stored?.value.date }
        set { details.set(\.date, to: newValue) }
    }

    /// The day that its series had for a meeting or an occurrence that was postponed.
    package var planned: Day? {
        get { details.stored?.value.planned }
        set { details.set(\.planned, to: newValue) }
    }

    /// When a meeting starts.
    package var time: TimeOfDay? {
        get { details.stored?.value.time }
        set { details.set(\.time, to: newValue) }
    }

    /// The minutes that a meeting takes, or a topic's time box.
    package var length: Int? {
        get { details.stored?.value.length }
        set { details.set(\.length, to: newValue) }
    }

    /// The addresses that a meeting's mail goes to.
    package var recipients: [String] {
        get { details.stored?.value.recipients ?? [] }
        set { details.set(\.recipients, to: newValue) }
    }

    /// The occurrence in a calendar that a meeting was made from; see `Appointment.key`.
    package var event: String? {
        get { details.stored?.value.event }
        set { details.set(\.event, to: newValue) }
    }

    /// Who was at a meeting. `Attendance` also knows of the names in its note.
    package var present: [String] {
        get { details.stored?.value.present ?? [] }
        set { details.set(\.present, to: newValue) }
    }

    package var absent: [String] {
        get { details.stored?.value.absent ?? [] }
        set { details.set(\.absent, to: newValue) }
    }

    /// Who was invited to a meeting. Without it, those are the people of the meeting before; see `Invitations`.
    package var expected: [String]? {
        get { details.stored?.value.expected }
        set { details.set(\.expected, to: newValue) }
    }

    /// How often the task was carried to another meeting.
    package var carries: Int {
        get { details.stored?.value.carries ?? 0 }
        set { details.set(\.carries, to: newValue) }
    }

    /// The uid of the meeting before.
    package var follows: String? {
        get { details.stored?.value.follows }
        set { details.set(\.follows, to: newValue) }
    }

    /// On the record left in an old meeting, the uid of the live task.
    package var carriedTo: String? {
        get { details.stored?.value.carriedTo }
        set { details.set(\.carriedTo, to: newValue) }
    }

    /// On a closed parent shown again as context, the uid of the original.
    package var repeats: String? {
        get { details.stored?.value.repeats }
        set { details.set(\.repeats, to: newValue) }
    }

    /// The uids of the tasks that must close first.
    package var needs: [String] {
        get { details.stored?.value.needs ?? [] }
        set { details.set(\.needs, to: newValue) }
    }

    /// On a mirror, the uid of the original, whose fields it keeps a copy of.
    package var mirrors: String? {
        get { details.stored?.value.mirrors }
        set { details.set(\.mirrors, to: newValue) }
    }

    /// The uid of the meeting where it was said, if its place and the day that it was made would not tell.
    package var saidIn: String? {
        get { details.stored?.value.saidIn }
        set { details.set(\.saidIn, to: newValue) }
    }

    /// Keys that someone else put in the file.
    package var unknown: [String: ForeignValue] {
        get { details.stored?.value.unknown ?? [:] }
        set { details.set(\.unknown, to: newValue) }
    }
}

/// An item's details, as a value that takes no memory until one of them is set.
struct DetailsBox: Equatable, Sendable {
    /// It is changed only while one box alone holds it.
    final class Storage: @unchecked Sendable {
        /// With the run-time check for overlapping access, `next` on 100,000 items runs a tenth more instructions.
        @exclusivity(unchecked) var value: Item.Details

        init(_ value: Item.Details) { self.value = value }
    }

    private(set) var stored: Storage?

    var value: Item.Details {
        get { stored?.value ?? Item.Details() }
        _modify {
            let own = (isKnownUniquelyReferenced(&stored) ? stored : nil) ?? Storage(value)
            stored = own
            yield &own.value
        }
    }

    @inline(__always) mutating func set<Value: Equatable>(_ path: WritableKeyPath<Item.Details, Value>, to new: Value) {
        if stored != nil || new != Item.Details()[keyPath: path] { value[keyPath: path] = new }
    }

    static func == (left: DetailsBox, right: DetailsBox) -> Bool {
        left.stored === right.stored || left.value == right.value
    }
}
