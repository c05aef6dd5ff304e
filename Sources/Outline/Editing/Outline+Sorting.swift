package enum SortKey: String, CaseIterable, Sendable {
    case title, due, pri, status

    /// Items without a day or a priority go last.
    func areInOrder(_ left: Entry, _ right: Entry) -> Bool {
        switch self {
        case .title: left.searchText.title.lexicographicallyPrecedes(right.searchText.title)
        case .due: left.item.due.map { day in right.item.due.map { day < $0 } ?? true } ?? false
        case .pri: left.item.priority ?? .max < right.item.priority ?? .max
        case .status: Self.rank(left.item.status) < Self.rank(right.item.status)
        }
    }

    private static func rank(_ status: Item.Status) -> Int { Item.Status.allCases.firstIndex(of: status) ?? 0 }
}

extension Outline {
    /// Sorts stably, as moves, so that it can be undone. Returns whether the order changed.
    package mutating func sortChildren(of parent: Int?, by key: SortKey) throws -> Bool {
        let sorted = children(of: parent).compactMap { tree[$0.id] }.sorted(by: key.areInOrder)
        return try move(sorted.map(\.id), under: parent, before: nil)
    }
}
