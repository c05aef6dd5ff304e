/// Leads from an item back to those that hold its text. An outline makes it when something private first changes.
///
/// Nothing is taken out, so each answer must be checked against the outline.
struct LinkIndex: Sendable {
    /// The ids of the items that have had a link to each uid.
    private(set) var referrers: [String: Set<Int>] = [:]

    mutating func add(_ item: Item) {
        for uid in item.privacyLinks { referrers[uid, default: []].insert(item.id) }
        if let uid = item.repeatedSource { referrers[uid, default: []].insert(item.id) }
    }
}

extension Outline {
    /// The items that have a link to a uid, which makes them private if its item is. The index must have been made.
    func referrers(to uid: String) -> [Item] { items(linkedTo: uid).filter { $0.privacyLinks.contains(uid) } }

    /// The finished copies of a task, or what `next` made of a topic. The index must have been made.
    func copies(of item: Item) -> [Item] { items(linkedTo: item.uid).filter { $0.repeatedSource == item.uid } }

    private func items(linkedTo uid: String) -> [Item] {
        (links?.referrers[uid] ?? []).sorted().compactMap { self[$0] }
    }
}

extension Item {
    /// The uid of the item whose words it was given. The half of a split task has words of its own.
    fileprivate var repeatedSource: String? { self.occurrenceOf ?? (kind.isAgendaPoint ? self.copiedFrom : nil) }
}
