/// Leads from an item back to those that hold its text. An outline makes it when something private first changes.
///
/// Nothing is taken out, so each answer must be checked against the outline.
struct LinkIndex: Sendable {
    /// By a uid, the ids of the items that have had a link to it.
    private(set) var referrers: [String: Set<Int>] = [:]
    /// The days that the uid of a recurring task's finished copy may have been derived from.
    private(set) var finishedDays: Set<Day> = []
    /// The ids of the tasks that have had a period, by the day that they were made, which their finished copies share.
    private(set) var recurring: [Day?: Set<Int>] = [:]

    mutating func add(_ item: Item) {
        for uid in item.privacyLinks { referrers[uid, default: []].insert(item.id) }
        if item.status == .done, let day = item.leadingDay ?? item.closed { finishedDays.insert(day) }
        if item.every != nil && item.isLiveTask && !item.isMirror {
            recurring[item.created, default: []].insert(item.id)
        }
    }
}

extension Outline {
    /// The items that have a link to a uid, which makes them private if its item is. The index must have been made.
    func referrers(to uid: String) -> [Item] {
        (links?.referrers[uid] ?? []).sorted().compactMap { self[$0] }.filter { $0.privacyLinks.contains(uid) }
    }
}
