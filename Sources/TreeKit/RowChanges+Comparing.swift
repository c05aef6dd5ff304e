/// What decides how a row is drawn, apart from its element.
struct RowLook<ID: Hashable>: Equatable {
    let id: ID
    private let depth: Int
    private let childCount: Int
    private let isCollapsed: Bool
    private let isMatch: Bool

    init<Element>(_ node: TreeNode<Element>, isCollapsed: Bool, isMatch: Bool) where Element.ID == ID {
        id = node.id
        depth = node.indentationLevel
        childCount = node.numberOfChildren
        self.isCollapsed = isCollapsed && node.hasChildren
        self.isMatch = isMatch
    }
}

extension RowChanges {
    /// Finds the changes between two lists of rows, with as few moves as will do. The ids in `edited` have new
    /// elements.
    init<ID>(from old: [RowLook<ID>], to new: [RowLook<ID>], edited: Set<ID>) {
        self.init()
        var unclaimed = Dictionary(uniqueKeysWithValues: old.enumerated().lazy.map { ($1.id, $0) })
        var survivors: [Indexes] = []
        for (index, row) in new.enumerated() {
            guard let oldIndex = unclaimed.removeValue(forKey: row.id) else {
                inserted.append(index)
                continue
            }
            survivors.append(Indexes(old: oldIndex, new: index))
            if row != old[oldIndex] || edited.contains(row.id) { updated.append(Indexes(old: oldIndex, new: index)) }
        }
        removed = unclaimed.values.sorted()
        let stayed = Set(survivors.map(\.old).longestIncreasingSubsequence)
        moved = survivors.filter { !stayed.contains($0.old) }
    }
}

extension [Int] {
    /// The most values that are already in increasing order, last first. O(n log n).
    package var longestIncreasingSubsequence: [Int] {
        // For each length, the index of the smallest value that ends a run of that length.
        var ends: [Int] = []
        var before = [Int?](repeating: nil, count: count)
        for (index, value) in enumerated() {
            var range = 0..<ends.count
            while !range.isEmpty {
                let middle = range.lowerBound + range.count / 2
                range = self[ends[middle]] < value ? middle + 1..<range.upperBound : range.lowerBound..<middle
            }
            if range.lowerBound > 0 { before[index] = ends[range.lowerBound - 1] }
            if range.lowerBound == ends.count { ends.append(index) } else { ends[range.lowerBound] = index }
        }
        return ends.last.map { sequence(first: $0) { before[$0] }.map { self[$0] } } ?? []
    }
}
