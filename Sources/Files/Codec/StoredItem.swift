import Outline

/// An item as one JSON object, with the two keys that belong to its place in the tree.
package struct StoredItem {
    /// A size that few items exceed. Room that is never written to costs nothing, and growing would copy it all.
    static let ampleByteCount: Int = 200

    var item: Item
    var parent: Int?
    var isCollapsed: Bool

    package init(_ item: Item, parent: Int? = nil, isCollapsed: Bool = false) {
        self.item = item
        self.parent = parent
        self.isCollapsed = isCollapsed
    }

    /// The object's members, sorted by key and with defaults left out.
    package var members: JSONWriter.Members {
        let own = ItemKey.all.compactMap { key in value(for: key).map { (key: key.name, value: JSONValue($0)) } }
        return (own + item.unknown.mapValues(JSONValue.init)).sorted { $0.key < $1.key }
    }

    /// Writes `members` as an object. Nearly every item can go straight out, without being listed first.
    func write(to writer: inout JSONWriter) {
        guard !item.hasDetails || item.unknown.isEmpty else { return writer.write(object: members) }
        var separator = UInt8(ascii: "{")
        for key in item.hasDetails ? ItemKey.all : ItemKey.ofPlainItems {
            guard let value = value(for: key) else { continue }
            writer.bytes.append(separator)
            writer.write(raw: key.spelling)
            writer.write(value)
            separator = UInt8(ascii: ",")
        }
        writer.bytes.append(UInt8(ascii: "}"))
    }

    @inline(__always) private func value(for key: ItemKey) -> StoredValue? {
        switch key.meaning {
        case .field: key.field?.stored(in: item)
        case .parent: parent.map(StoredValue.number)
        case .collapsed: isCollapsed ? .flag(true) : nil
        }
    }
}

/// One of sprig's keys in an item's object.
final class ItemKey: Sendable {
    enum Meaning {
        case field, parent, collapsed
    }

    /// Every key of an item, in the file's order.
    static let all: [ItemKey] =
        (Field.all.map { ItemKey($0.key, .field, $0.shape, $0) } + [
            ItemKey("parent", .parent, .number), ItemKey("collapsed", .collapsed, .flag),
        ]).sorted { $0.name < $1.name }
    /// The keys that an item without details can have.
    static let ofPlainItems: [ItemKey] = all.filter { key in
        guard let field = key.field else { return true }
        return !field.isDetail
    }

    let name: String
    /// The key as it is written, with its quotes and colon.
    let spelling: String
    let meaning: Meaning
    let shape: StoredValue.Shape
    let field: Field?

    private init(_ name: String, _ meaning: Meaning, _ shape: StoredValue.Shape, _ field: Field? = nil) {
        self.name = name
        self.meaning = meaning
        self.shape = shape
        self.field = field
        spelling = "\"\(name)\":"
    }
}
