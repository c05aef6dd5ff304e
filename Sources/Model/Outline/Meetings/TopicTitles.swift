/// Some topics by their titles. This is the one rule for the same topic.
package struct TopicTitles {
    private var ids: [[UInt8]: Int] = [:]
    /// The same ids by their titles without names and tags.
    private var bareIDs: [[UInt8]: Int] = [:]

    package init(_ topics: [Item] = []) {
        for topic in topics { add(topic) }
    }

    package mutating func add(_ topic: Item) {
        ids.merge([topic.title.titleKey: topic.id]) { first, _ in first }
        bareIDs.merge([Mention.removing(from: topic.title).titleKey: topic.id]) { first, _ in first }
    }

    /// The first topic with that title, or else the first that only adds names or tags to it.
    package func id(titled title: String) -> Int? { ids[title.titleKey] ?? bareIDs[title.titleKey] }
}

extension String {
    /// A title without its letter case, accents and spacing. Meetings with the same key are one series.
    var titleKey: [UInt8] { foldedForSearch(words.joined(separator: " ")) }
}
