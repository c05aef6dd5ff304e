// An imported item's uid is derived from what its file knows it by, so it is found again however it has been changed.
extension Branch {
    /// What starts the uid of an item that its file has no id for.
    private static let unnamedMark: String = "~"
    /// The fewest bytes in an id that means something outside its file.
    private static let shortestID: Int = 12

    /// The branch with a uid on each item that is the same whenever the file is read. That is the file's own id, or else
    /// one that comes from the file's name and from the titles of the item and of those above it.
    package func identified(inFile name: String, keepingOwnIDs: Bool) -> Branch {
        var above = [name]
        var uses: [String: Int] = [:]
        return withUIDs(
            map { entry in
                let item = entry.element
                above.removeLast(above.count - entry.depth - 1)
                let isNamed = keepingOwnIDs && item.uid.utf8.count >= Self.shortestID
                let words = { UID.derived(from: above[entry.depth], item.title, item.date?.description ?? "") }
                let key = isNamed ? item.uid : Self.unnamedMark + words()
                let earlier = uses[key, default: 0]
                uses[key] = earlier + 1
                above.append(earlier == 0 ? key : "\(key) \(earlier)")
                return above[entry.depth + 1]
            })
    }

    /// Whether the file had an id of its own for an item, once the branch is identified.
    func hasOwnID(at index: Int) -> Bool { !self[index].element.uid.hasPrefix(Self.unnamedMark) }
}
