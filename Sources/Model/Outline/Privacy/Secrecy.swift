/// An outline as it is, or as it was before some edits.
package protocol ItemSource {
    subscript(id: Int) -> Item? { get }

    func parent(of id: Int) -> Int?

    func id(ofUID uid: String) -> Int?

    /// Whether any item may be marked private. It is false only if none is.
    var mayHavePrivateItems: Bool { get }
}

extension Outline: ItemSource {
    package var mayHavePrivateItems: Bool { counts.privateCount > 0 }
}

/// Tells what is private: an item that is marked so, and whatever is below, stands for, mirrors or was said in
/// something private.
///
/// It remembers its walks, so many deep items cost one walk up. Do not keep it across an edit.
package final class Secrecy {
    /// The id of the marked item that makes each item private, or nil for a public one, by the item's id.
    private var causes: [Int: Int?] = [:]

    package init() {}

    package func hides(_ id: Int, in outline: some ItemSource) -> Bool { cause(of: id, in: outline) != nil }

    /// The id of a marked item that makes this one private. It may be the item itself.
    package func cause(of start: Int, in outline: some ItemSource) -> Int? {
        guard outline.mayHavePrivateItems else { return nil }
        var path: [(id: Int, onward: [Int])] = []
        var seen: Set<Int> = []
        // Links can form a circle. An item that was left after one was met may be private after all.
        var isCertain = true
        var next: Int? = start
        while next != nil || !path.isEmpty {
            if let id = next, let item = outline[id] {
                if let cause = item.isPrivate ? id : causes[id] ?? nil {
                    for step in path { causes[step.id] = cause }
                    return cause
                }
                if causes[id] == nil {
                    if seen.insert(id).inserted {
                        path.append((id, outline.shields(of: item)))
                    } else {
                        isCertain = false
                    }
                }
            }
            next = path.isEmpty ? nil : path[path.count - 1].onward.popLast()
            if next == nil, let left = path.popLast(), isCertain { causes[left.id] = .some(nil) }
        }
        for id in seen where !isCertain { causes[id] = .some(nil) }
        return nil
    }
}

extension ItemSource {
    /// The ids of the items that make this one private if they are.
    fileprivate func shields(of item: Item) -> [Int] {
        item.privacyLinks.compactMap(id(ofUID:)) + (parent(of: item.id).map { [$0] } ?? [])
    }
}

extension Item {
    /// The uids of the items besides its parent that make it private if they are.
    package var privacyLinks: [String] {
        hasDetails ? [self.mirrors, self.carriedTo, self.repeats, self.saidIn].compactMap { $0 } : []
    }
}
