/// Running counts over an outline's items. They let a long script skip searches that would find nothing.
struct Census: Sendable {
    private(set) var archivedCount: Int = 0
    private(set) var privateCount: Int = 0
    private(set) var startCount: Int = 0
    private(set) var repeatCount: Int = 0
    /// By the uid of an original, the ids of its mirrors.
    private(set) var mirrors: [String: Set<Int>] = [:]
    /// By a task's uid, the ids of those that need it.
    private(set) var dependents: [String: Set<Int>] = [:]
    private(set) var versionTwoCount: Int = 0
    /// How many items have a key of the user's own that version 2 has a meaning for.
    private(set) var reservedKeyCount: Int = 0
    /// The meeting whose day is later than every other's, where that is known.
    private(set) var soleLatestMeeting: Int?
    /// A day that no meeting has ever been later than.
    private var latestDay: Day?
    private var meetingCounts: [String: Int] = [:]
    private var followerCounts: [String: Int] = [:]

    /// Whether any meeting follows another.
    var hasSeries: Bool { !followerCounts.isEmpty }

    func numberOfMeetings(titled title: String) -> Int { meetingCounts[title] ?? 0 }

    func hasFollower(_ meeting: Item) -> Bool { followerCounts[meeting.uid] != nil }

    mutating func add(_ entry: Entry) {
        count(entry, as: 1)
        guard entry.item.kind.isMeeting, let day = entry.item.date else { return }
        if day == latestDay { soleLatestMeeting = nil }
        if latestDay.map({ $0 < day }) ?? true {
            latestDay = day
            soleLatestMeeting = entry.id
        }
    }

    mutating func remove(_ entry: Entry) {
        count(entry, as: -1)
        if soleLatestMeeting == entry.id { soleLatestMeeting = nil }
    }

    private mutating func count(_ entry: Entry, as step: Int) {
        if entry.item.isArchived { archivedCount += step }
        if entry.item.formatVersion > 1 { countLaterFields(of: entry.item, as: step) }
        if entry.item.kind.isMeeting { meetingCounts.adjust(entry.item.title, by: step) }
        guard entry.item.hasDetails else { return }
        if entry.item.hasReservedKey { reservedKeyCount += step }
        if entry.item.repeats != nil { repeatCount += step }
        if let uid = entry.item.follows { followerCounts.adjust(uid, by: step) }
    }

    private mutating func countLaterFields(of item: Item, as step: Int) {
        versionTwoCount += step
        if item.isPrivate { privateCount += step }
        if item.start != nil { startCount += step }
        if let uid = item.mirrors { return mirrors.adjust(uid, with: item.id, by: step) }
        for uid in item.needs { dependents.adjust(uid, with: item.id, by: step) }
    }
}

extension [String: Set<Int>] {
    fileprivate mutating func adjust(_ key: String, with id: Int, by step: Int) {
        if step > 0 { self[key, default: []].insert(id) } else { self[key]?.remove(id) }
        if self[key]?.isEmpty == true { self[key] = nil }
    }
}

extension [String: Int] {
    fileprivate mutating func adjust(_ key: String, by step: Int) {
        let count = self[key, default: 0] + step
        self[key] = count == 0 ? nil : count
    }
}
