/// The folded text of the items below one, end to end, for a search that is run again at each letter.
///
/// Making it costs about as much as one search. It holds only until the outline is edited.
package struct TextIndex: Sendable {
    private var bytes: [UInt8] = []
    /// For each item in outline order, its key in the tree and where its text ends.
    private var keys: [Int] = []
    private var ends: [Int] = []

    /// Indexes the items below one, apart from what is archived.
    package init(below scope: Int?, in outline: Outline) {
        outline.tree.scan(below: scope) { entry, point in
            guard !entry.item.isArchived else { return false }
            entry.withSearchText { bytes += $0 }
            keys.append(point.key)
            ends.append(bytes.count)
            return true
        }
    }

    /// The items that have every one of some folded words.
    func keys(containing words: [[UInt8]]) -> [Int] {
        var found = Array(keys.indices)
        bytes.withUnsafeBytes { text in
            // The longest is the likeliest to leave few for the others.
            for word in words.sorted(by: { $0.count > $1.count }) {
                found = word.withUnsafeBytes { word in
                    found.filter { index in
                        let own = text[(index == 0 ? 0 : ends[index - 1])..<ends[index]]
                        return findBytes(word, in: UnsafeRawBufferPointer(rebasing: own)) != nil
                    }
                }
            }
        }
        return found.map { keys[$0] }
    }
}
