import FoundationEssentials
import Outline
import TreeKit

extension [Edit] {
    /// The form in which the undo log keeps a step.
    package var json: [UInt8] {
        var writer = JSONWriter()
        writer.bytes.reserveCapacity(reduce(0) { $0 + $1.itemIDs.count } * StoredItem.ampleByteCount)
        writer.write(raw: "[")
        for (index, edit) in enumerated() {
            writer.write(raw: index == 0 ? "{" : ",\n{")
            let stored = StoredEdit(edit)
            stored.writeMembers(to: &writer)
            writer.write(raw: ",\"items\":[")
            for (index, item) in stored.items.enumerated() {
                if index > 0 { writer.write(raw: ",") }
                item.write(to: &writer)
            }
            writer.write(raw: "]}")
        }
        writer.write(raw: "]\n")
        return writer.bytes
    }

    package init(json: Data) throws {
        self = try JSONReader.read(json, as: .array, else: StoredEdit.incomplete) { json in
            let reader = ItemReader()
            var edits: [Edit] = []
            while let token = try json.next() {
                guard token.kind == .object else { throw StoredEdit.incomplete }
                edits.append(try StoredEdit(from: json, with: reader).edit())
            }
            return edits
        }
    }
}

/// An edit as the undo log keeps it. An insert has only `to`, a removal only `from`, a move both, and an update
/// neither. A change of a key has only `key` and `values`.
private struct StoredEdit {
    static let incomplete: SprigError = .init("the edit is incomplete")

    var from: AnchoredPosition?
    var to: AnchoredPosition?
    var id: Int?
    var uid: String?
    var key: String?
    /// The key's old and new value, each in an object of its own that is empty where it has none.
    var values: [[String: JSONValue]]?
    var depths: [Int] = []
    var items: [StoredItem] = []

    init(from json: JSONReader, with reader: ItemReader) throws {
        while let member = try json.next() {
            guard member.key.string == "items" && member.kind == .array else {
                try store(json.value(member), for: member.key.string)
                continue
            }
            while let token = try json.next() { items.append(try reader.item(token, from: json)) }
        }
        guard depths.count == items.count else { throw Self.incomplete }
    }

    private mutating func store(_ value: JSONValue, for name: String) throws {
        switch name {
        case "from": from = try Self.position(value)
        case "to": to = try Self.position(value)
        case "id": id = value.wholeNumber
        case "uid": uid = value.text
        case "key": key = value.text
        case "values": values = value.elements?.compactMap(\.members)
        case "depths": depths = value.elements?.compactMap(\.wholeNumber) ?? []
        default: break
        }
    }

    private static func position(_ value: JSONValue) throws -> AnchoredPosition {
        guard let members = value.members?.filter({ $0.value != .null }), let index = members["index"]?.wholeNumber
        else { throw incomplete }
        return AnchoredPosition(
            parent: members["parent"]?.wholeNumber, parentUID: members["parentUID"]?.text,
            previous: members["previous"]?.wholeNumber, index: index)
    }

    init(_ edit: Edit) {
        var entries: [TreeEntry<Entry>] = []
        switch edit {
        case .insert(let inserted, let position):
            entries = inserted
            to = position
        case .remove(let removed, let position):
            entries = removed
            from = position
        case .move(let id, let uid, let from, let to):
            self.id = id
            self.uid = uid
            self.from = from
            self.to = to
        case .update(let old, let new): entries = [TreeEntry(old), TreeEntry(new)]
        case .setKey(let name, let old, let new):
            key = name
            values = [old, new].map { value in value.map { [name: JSONValue($0)] } ?? [:] }
        }
        depths = entries.map(\.depth)
        items = entries.map { StoredItem($0.element.item, isCollapsed: $0.isCollapsed) }
    }

    /// Writes every member but the items.
    func writeMembers(to writer: inout JSONWriter) {
        func write(_ name: String, _ value: JSONValue, last: Bool = false) {
            if case .null = value { return }
            writer.write(member: name, value)
            if !last { writer.write(raw: ",") }
        }
        for (name, position) in [("from", from), ("to", to)] {
            guard let position else { continue }
            writer.write(raw: "\"\(name)\":{")
            write("parent", JSONValue(position.parent))
            write("parentUID", JSONValue(position.parentUID))
            write("previous", JSONValue(position.previous))
            write("index", .integer(position.index), last: true)
            writer.write(raw: "},")
        }
        write("id", JSONValue(id))
        write("uid", JSONValue(uid))
        write("key", JSONValue(key))
        write("values", values.map { .array($0.map(JSONValue.object)) } ?? .null)
        write("depths", .array(depths.map(JSONValue.integer)), last: true)
    }

    func edit() throws -> Edit {
        if let key, let values, values.count == 2 {
            return .setKey(key, old: values[0][key].map(ForeignValue.init), new: values[1][key].map(ForeignValue.init))
        }
        let entries = zip(items, depths).map { TreeEntry(Entry($0.item), depth: $1, isCollapsed: $0.isCollapsed) }
        switch (from, to, id, uid) {
        case (let from?, let to?, let id?, let uid?): return .move(id: id, uid: uid, from: from, to: to)
        case (nil, let to?, _, _) where !entries.isEmpty: return .insert(entries, at: to)
        case (let from?, nil, _, _) where !entries.isEmpty: return .remove(entries, from: from)
        case (nil, nil, _, _) where entries.count == 2: return .update(old: entries[0].element, new: entries[1].element)
        default: throw Self.incomplete
        }
    }
}
