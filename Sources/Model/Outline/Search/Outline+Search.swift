extension Outline {
    /// The items below `scope` that match, in outline order, folded away or not.
    package func matches(
        of query: Query, below scope: Int?, today: Day, isCancelled: @escaping () -> Bool = { false }
    ) throws -> [Int] {
        try keys(matching: query, below: scope, today: today, isCancelled: isCancelled).compactMap { tree[key: $0]?.id }
    }

    /// The matches as keys in the tree. An `index` of the same items makes a search for plain words quicker.
    package func keys(
        matching query: Query, below scope: Int?, today: Day, index: TextIndex? = nil, isCancelled: @escaping () -> Bool
    ) throws -> [Int] {
        if let (words, mentions) = query.plainTerms {
            let found = index?.keys(containing: words + mentions) ?? keys(below: scope, containing: words + mentions)
            guard !mentions.isEmpty else { return adding(agreedWith: words, to: found, below: scope) }
            return found.filter { key in tree[key: key].map { mentions.allSatisfy($0.mentions) } ?? false }
        }
        let matcher = Matcher(query, in: self, today: today, isCancelled: isCancelled)
        let includesArchived = query.includesArchived
        var found: [Int] = []
        var start = Matcher.Above()
        for id in scope.map({ ancestors(of: $0).map(\.id) + [$0] }) ?? [] {
            if let entry = tree[id] { start = matcher.above(childrenOf: entry, start) }
        }
        start.isArchived = false
        try tree.scan(below: scope, from: start) { entry, point, above in
            if entry.item.isArchived && !includesArchived { return nil }
            if try matcher.matches(entry, above) { found.append(point.key) }
            return point.hasChildren ? matcher.above(childrenOf: entry, above) : nil
        }
        return found
    }

    /// The ids of the tasks that a meeting agreed in words which they no longer have. For one that has been deleted, it is
    /// the meeting's.
    func items(agreedWith words: [[UInt8]]) -> Set<Int> {
        var ids: Set<Int> = []
        for meeting in counts.sealed.compactMap({ tree[$0] }) {
            for line in meeting.item.agreed?.lines ?? [] where !line.isOwn {
                let text = line.item.note.isEmpty ? line.item.title : line.item.title + "\n" + line.item.note
                guard withFolded(text, { text in words.allSatisfy { findBytes($0, in: text) != nil } }) else {
                    continue
                }
                ids.insert(id(ofUID: line.item.uid) ?? meeting.id)
            }
        }
        return ids
    }

    private func adding(agreedWith words: [[UInt8]], to keys: [Int], below scope: Int?) -> [Int] {
        let more = Set(items(agreedWith: words).compactMap(tree.key(of:))).subtracting(
            counts.sealed.isEmpty ? [] : keys)
        guard !more.isEmpty else { return keys }
        let wanted = more.union(keys)
        var found: [Int] = []
        tree.scan(below: scope) { entry, point in
            if wanted.contains(point.key) && !entry.item.isArchived { found.append(point.key) }
            return !entry.item.isArchived
        }
        return found
    }

    private func keys(below scope: Int?, containing words: [[UInt8]]) -> [Int] {
        let hasArchive = counts.archivedCount > 0
        var found: [Int] = []
        tree.scan(below: scope) { entry, point in
            if hasArchive && entry.item.isArchived { return false }
            if entry.contains(all: words) { found.append(point.key) }
            return true
        }
        return found
    }

    /// The items below `scope` that have `piece` in their title, leaving out carried records.
    package func items(
        titled piece: String, below scope: Int?, includingArchived: Bool = false, fromWordStart: Bool = false
    ) -> [Int] {
        let needle = foldedForSearch(piece)
        var found: [Int] = []
        tree.scan(below: scope) { entry, _ in
            if entry.item.isArchived && !includingArchived { return false }
            if entry.titleContains(needle) && !entry.item.isRecord { found.append(entry.id) }
            return true
        }
        return fromWordStart ? found.filter { tree[$0]?.hasWord(startingWith: needle) ?? false } : found
    }

    /// The items that have exactly this title, or all of them if none has.
    package func preferringExact(_ ids: [Int], title: String) -> [Int] {
        let needle = foldedForSearch(title)
        let exact = ids.filter { tree[$0]?.foldedTitle == needle }
        return exact.isEmpty ? ids : exact
    }
}
