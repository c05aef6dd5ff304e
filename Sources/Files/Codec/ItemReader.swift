import CSimdJSON
import Glibc
import Outline

/// Reads items from JSON.
struct ItemReader {
    private let keys: [ItemKey]
    /// Each key's name in UTF-8, since a string for every key that is read makes opening a fifth slower.
    private let names: [[UInt8]]
    private let titleIndex: Int?

    /// Makes a reader that takes any of `ownKeys` as the user's own, though a field has its name.
    init(ownKeys: Set<String> = []) {
        keys = ItemKey.all.filter { !ownKeys.contains($0.name) }
        names = keys.map { Array($0.name.utf8) }
        titleIndex = keys.firstIndex { $0.name == "title" }
    }

    /// Reads the value that `json` just gave. Of two members with one key, the first counts.
    func item(_ token: JSONToken, from json: JSONReader) throws -> StoredItem {
        guard token.kind == .object else { throw SprigError("it is not an object") }
        var stored = StoredItem(Item(title: ""))
        // This has a bit for each key that has been read.
        var seen: UInt64 = 0
        var previous = 0
        var hasTitle = false
        while let member = try json.next() {
            guard let index = index(of: member.key, after: previous) else {
                stored.item.unknown.keepFirst(ForeignValue(try json.value(member)), for: member.key.string)
                continue
            }
            // A null is a key left out.
            if seen & 1 &<< index == 0 && member.kind != .null {
                let key = keys[index]
                try store(Self.value(member, shaped: key.shape, from: json), for: key, in: &stored)
                if index == titleIndex { hasTitle = true }
            } else {
                _ = try json.value(member)
            }
            seen |= 1 &<< index
            previous = index
        }
        guard stored.item.id != 0 else { throw SprigError("it has no \"id\"") }
        guard hasTitle else { throw SprigError("it has no \"title\"") }
        try Limits.check(stored.item)
        if stored.item.uid.isEmpty {
            stored.item.uid = UID.derived(from: "item", String(stored.item.id), stored.item.title)
        }
        return stored
    }

    /// The place of a key in `keys`. Keys are nearly always in order, so the search starts where the last one ended.
    private func index(of key: JSONBytes, after previous: Int) -> Int? {
        guard let start = key.start else { return nil }
        let isKey = { (name: [UInt8]) in name.count == key.count && memcmp(name, start, key.count) == 0 }
        return names[previous...].firstIndex(where: isKey) ?? names.firstIndex(where: isKey)
    }

    @inline(__always) static func value(_ token: JSONToken, shaped shape: StoredValue.Shape, from json: JSONReader)
        throws -> StoredValue
    {
        switch (shape, token.kind) {
        case (.text, .string): .text(token.text.string)
        case (.number, .integer): .number(token.integer)
        case (.flag, .yes), (.flag, .no): .flag(token.kind == .yes)
        case (.agreed, .object): .agreed(try agreed(from: json))
        default: try rarerValue(json.value(token), shaped: shape, for: token.key.string)
        }
    }

    private static func agreed(from json: JSONReader) throws -> Agreed {
        var agreed = Agreed()
        try agreed.read(from: json)
        return agreed
    }

    private static func rarerValue(_ value: JSONValue, shaped shape: StoredValue.Shape, for key: String) throws
        -> StoredValue
    {
        if shape == .number, let number = value.wholeNumber { return .number(number) }
        if shape == .list, let texts = value.texts { return .list(texts) }
        if shape == .table, let members = value.members, members.values.allSatisfy({ $0.texts != nil }) {
            return .table(members.compactMapValues(\.texts))
        }
        throw SprigError("\(key.quoted) cannot be \(value.json.excerpt())")
    }

    @inline(__always) private func store(_ value: StoredValue, for key: ItemKey, in stored: inout StoredItem) throws {
        do {
            switch key.meaning {
            case .field: try key.field?.store(value, in: &stored.item)
            case .parent: stored.parent = try value.number(in: 1...Limits.largestID)
            case .collapsed: stored.isCollapsed = value == .flag(true)
            }
        } catch {
            throw SprigError("\(key.name.quoted): \(error)")
        }
    }
}
