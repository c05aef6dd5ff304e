/// Some topics by their titles. This is the one rule for the same topic.
package struct TopicTitles {
    private var ids: [[UInt8]: Int] = [:]
    /// The same ids by their titles without names and tags.
    private var bareIDs: [[UInt8]: Int] = [:]

    package init(_ topics: [Item] = []) {
        for topic in topics { add(topic) }
    }

    package mutating func add(_ topic: Item) {
        let key = topic.title.titleKey
        let bareKey = Mention.removing(from: topic.title).titleKey
        if ids[key] == nil { ids[key] = topic.id }
        if bareKey != key && bareIDs[bareKey] == nil { bareIDs[bareKey] = topic.id }
    }

    /// The first topic with that title, or else the first that only adds names or tags to it.
    package func id(titled title: String) -> Int? {
        guard !ids.isEmpty else { return nil }
        let key = title.titleKey
        return ids[key] ?? bareIDs[key]
    }
}

extension String {
    /// A title without its letter case, accents and spacing. Meetings with the same key are one series.
    var titleKey: [UInt8] {
        let space = UInt8(ascii: " ")
        var key: [UInt8] = []
        key.reserveCapacity(utf8.count)
        for byte in foldedForSearch(self) where byte != space || key.last ?? space != space { key.append(byte) }
        if key.last == space { key.removeLast() }
        return key
    }
}
