/// What siblings can be sorted by.
package enum SortKey: String, CaseIterable, Sendable {
    case title, due, pri, status, owner, start

    /// Sorts entries by this key. Items without a day, a priority or an owner go last, either way round.
    func sorted(_ entries: [Entry], reversed: Bool) -> [Entry] {
        func sorted<Value: Comparable>(by value: (Entry) -> Value?) -> [Entry] {
            let values = entries.map(value)
            let ordered = zip(entries, values).compactMap { entry, value in value.map { (entry: entry, value: $0) } }
                .sorted { reversed ? $1.value < $0.value : $0.value < $1.value }
            return ordered.map(\.entry) + zip(entries, values).filter { $1 == nil }.map(\.0)
        }
        switch self {
        case .title: return sorted(by: { SortableText(folded: $0.foldedTitle) })
        case .due: return sorted(by: \.item.due)
        case .start: return sorted { $0.item.start }
        case .pri: return sorted { $0.item.priority }
        case .status: return sorted(by: { Item.Status.allCases.firstIndex(of: $0.item.status) })
        case .owner: return sorted(by: { $0.item.owners.first.map { SortableText(folded: foldedForSearch($0)) } })
        }
    }
}

extension Outline {
    /// Sorts stably, as moves, so that it can be undone. Returns whether the order changed.
    package mutating func sortChildren(of parent: Int?, by key: SortKey, reversed: Bool = false) throws -> Bool {
        let sorted = key.sorted(children(of: parent).compactMap { tree[$0.id] }, reversed: reversed)
        return try move(sorted.map(\.id), under: parent, before: nil)
    }
}
