/// Hides a property's type, so that all the fields fit in one table.
struct FieldAccess: Sendable {
    let stored: @Sendable (borrowing Item, _ evenIfBlank: Bool) -> StoredValue?
    let store: @Sendable (StoredValue, inout Item) throws -> Void
    let parse: @Sendable (Substring, _ today: Day, inout Item) throws -> Void
    let shown: @Sendable (borrowing Item) -> String?
    let agrees: @Sendable (borrowing Item, borrowing Item) -> Bool
    let copy: @Sendable (_ source: borrowing Item, inout Item) -> Void

    init<Value>(to property: Property<Value>, _ type: FieldType<Value>) {
        stored = { item, evenIfBlank in
            let value = property.value(in: item)
            return evenIfBlank || value != property.blank ? type.write(value) : nil
        }
        store = { value, item in property.set(try type.read(value), in: &item) }
        parse = { text, today, item in
            property.set(try type.parse?(text, today) ?? type.read(.text(String(text))), in: &item)
        }
        shown = { item in
            let value = property.value(in: item)
            return type.show.map { $0(value) } ?? type.write(value)?.description
        }
        agrees = { property.value(in: $0) == property.value(in: $1) }
        copy = { source, item in property.set(property.value(in: source), in: &item) }
    }
}

/// One stored property of an item, reached by its offset.
///
/// Through its key path instead, `add` on 100,000 items takes two fifths longer (288 ms against 200).
struct Property<Value: Equatable & Sendable>: Sendable {
    let isDetail: Bool
    let blank: Value
    private let offset: Int

    static func core(_ path: WritableKeyPath<Item, Value>) -> Property { Property(path, of: .blank) }

    static func detail(_ path: WritableKeyPath<Item.Details, Value>) -> Property { Property(path, of: Item.Details()) }

    private init<Root>(_ path: WritableKeyPath<Root, Value>, of root: Root) {
        guard let offset = MemoryLayout<Root>.offset(of: path) else { preconditionFailure("\(path) is not stored") }
        self.offset = offset
        isDetail = Root.self == Item.Details.self
        blank = root[keyPath: path]
    }

    @inline(__always) func value(in item: borrowing Item) -> Value {
        guard isDetail else { return withUnsafePointer(to: item) { address(in: $0).pointee } }
        guard let stored = item.details.stored else { return blank }
        return withUnsafePointer(to: &stored.value) { address(in: $0).pointee }
    }

    @inline(__always) func set(_ value: Value, in item: inout Item) {
        if !isDetail {
            withUnsafeMutablePointer(to: &item) { address(in: $0).pointee = value }
        } else if item.hasDetails || value != blank {
            withUnsafeMutablePointer(to: &item.details.value) { address(in: $0).pointee = value }
        }
    }

    @inline(__always) private func address(in root: UnsafeRawPointer) -> UnsafeMutablePointer<Value> {
        UnsafeMutableRawPointer(mutating: root + offset).assumingMemoryBound(to: Value.self)
    }
}
