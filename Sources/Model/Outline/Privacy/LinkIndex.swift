/// Leads from an item back to those that were made from it. An outline makes it when something private first changes.
///
/// Nothing is taken out, so each answer must be checked against the outline.
struct LinkIndex: Sendable {
    /// The ids of the items that have had a link to each uid.
    private(set) var referrers: [String: Set<Int>] = [:]

    mutating func add(_ item: Item) {
        for uid in item.wordLinks { referrers[uid, default: []].insert(item.id) }
    }
}

extension Outline {
    /// The items that were made from an item, or said in it. The index must have been made.
    func referrers(to uid: String) -> [Item] {
        (links?.referrers[uid] ?? []).sorted().compactMap { self[$0] }.filter { $0.wordLinks.contains(uid) }
    }
}

extension Item {
    /// The most sources that an item remembers, so that a long line of copies does not grow with its square.
    private static let sourceLimit: Int = 32

    /// The uids of the items that it was copied, split or joined from.
    var sourceUIDs: [String] { (self.wordsFrom + [self.copiedFrom].compactMap { $0 }).suffix(Self.sourceLimit) }

    /// The uids of all the items whose words it may hold.
    var wordLinks: [String] {
        hasDetails ? privacyLinks + [self.occurrenceOf, self.follows].compactMap { $0 } + sourceUIDs : []
    }

    /// Notes that it has been given another item's words.
    mutating func noteWords(from source: Item) {
        let uids = (self.wordsFrom + source.sourceUIDs + [source.uid]).eachNameOnce
        self.wordsFrom = uids.suffix(Self.sourceLimit)
    }
}
