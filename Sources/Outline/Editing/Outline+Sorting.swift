/// What siblings can be sorted by.
package enum SortKey: String, CaseIterable, Sendable {
    case title, due, pri, status, owner, start

    /// Items without a day, a priority or an owner go last, either way round.
    func sorted(_ entries: [Entry], reversed: Bool) -> [Entry] {
        func sorted<Value>(by value: (Entry) -> Value?, _ precedes: (Value, Value) -> Bool) -> [Entry] {
            let values = entries.map(value)
            let ordered = zip(entries, values).compactMap { entry, value in value.map { (entry: entry, value: $0) } }
                .sorted { reversed ? precedes($1.value, $0.value) : precedes($0.value, $1.value) }
            return ordered.map(\.entry) + zip(entries, values).filter { $1 == nil }.map(\.0)
        }
        switch self {
        case .title: return sorted(by: { $0.foldedTitle[...] }, Self.precedesNaturally)
        case .due: return sorted(by: \.item.due, <)
        case .start: return sorted(by: \.item.start, <)
        case .pri: return sorted(by: \.item.priority, <)
        case .status: return sorted(by: { Item.Status.allCases.firstIndex(of: $0.item.status) }, <)
        case .owner:
            return sorted(by: { $0.item.owners.first.map { foldedForSearch($0)[...] } }, Self.precedesNaturally)
        }
    }

    /// A run of digits counts as a number, so `item 9` comes before `item 10`.
    private static func precedesNaturally(_ first: ArraySlice<UInt8>, _ second: ArraySlice<UInt8>) -> Bool {
        let isDigit = { (byte: UInt8) in (0x30...0x39).contains(byte) }
        var left = first
        var right = second
        while let leftByte = left.first, let rightByte = right.first {
            guard isDigit(leftByte) && isDigit(rightByte) else {
                if leftByte != rightByte { return leftByte < rightByte }
                left.removeFirst()
                right.removeFirst()
                continue
            }
            let leftNumber = left.drop { $0 == 0x30 }.prefix(while: isDigit)
            let rightNumber = right.drop { $0 == 0x30 }.prefix(while: isDigit)
            if leftNumber.count != rightNumber.count { return leftNumber.count < rightNumber.count }
            if leftNumber != rightNumber { return leftNumber.lexicographicallyPrecedes(rightNumber) }
            left = left.drop(while: isDigit)
            right = right.drop(while: isDigit)
        }
        return left.isEmpty && !right.isEmpty
    }
}

extension Outline {
    /// Sorts stably, as moves, so that it can be undone. Returns whether the order changed.
    package mutating func sortChildren(of parent: Int?, by key: SortKey, reversed: Bool = false) throws -> Bool {
        let sorted = key.sorted(children(of: parent).compactMap { tree[$0.id] }, reversed: reversed)
        return try move(sorted.map(\.id), under: parent, before: nil)
    }
}
