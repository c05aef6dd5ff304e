/// One property of an item: its key, and how it is stored, typed, shown, merged, carried and copied.
package final class Field: Sendable {
    package enum Typing: Sendable {
        case never
        /// `set` takes it.
        case withSet
        /// `set` takes it, and it is lifted out of a typed title.
        case inTitles
    }

    /// Whether the topics, repeats and meetings that `next` makes get it. A carried task keeps all its fields.
    enum Carrying {
        case staysBehind, continues, continuesOnTopics
    }

    /// What `copy` and `import` do with it.
    enum Copying {
        case kept, reset
        /// A link to an item that is copied too leads to that one's copy.
        case relinked
        /// This is like `relinked`, but any other link is dropped.
        case relinkedOrDropped
    }

    /// Whether a mirror shows the original's value.
    enum Mirroring {
        case shown, own
    }

    /// Settles a field that both sides of a merge changed, in `ours`. Returns false if that leaves a dispute.
    typealias Settling = @Sendable (_ ours: inout Item, _ base: Item, _ theirs: Item) -> Bool

    /// Its name in the file, in `--json`, and before the colon when it is typed.
    package let key: String
    package let shape: StoredValue.Shape
    /// Whether it is kept in `Item.Details`. If so, an item without details has it at its default.
    package let isDetail: Bool
    package let typing: Typing
    /// Its name in `info`, if it is shown there.
    package let label: String?
    /// Values to offer as it is typed.
    package let suggestions: [String]
    /// Its name in a conflict. Without one, either side's value will do, and ours stays.
    package let disputeName: String?
    let carrying: Carrying
    let copying: Copying
    let mirroring: Mirroring
    private let access: FieldAccess
    private let isAlwaysStored: Bool
    private let isClearable: Bool
    private let settling: Settling?
    private let whenSet: (@Sendable (inout Item) -> Void)?

    /// Describes a field. `whenSet` makes further changes when a person gives the field a new value.
    init<Value>(
        _ key: String, _ property: Property<Value>, _ type: FieldType<Value>,
        isAlwaysStored: Bool = false, typing: Typing = .never, isClearable: Bool = true,
        shown label: String? = nil,
        disputed disputeName: String? = nil, carrying: Carrying = .staysBehind, copying: Copying = .kept,
        mirroring: Mirroring = .shown,
        settle settling: Settling? = nil, whenSet: (@Sendable (inout Item) -> Void)? = nil
    ) {
        self.key = key
        self.typing = typing
        self.label = label
        self.disputeName = disputeName
        self.carrying = carrying
        self.copying = copying
        self.mirroring = mirroring
        self.isAlwaysStored = isAlwaysStored
        self.isClearable = isClearable && (type.isOptional || [.flag, .list, .table].contains(type.shape))
        self.settling = settling
        self.whenSet = whenSet
        isDetail = property.isDetail
        shape = type.shape
        suggestions = type.suggestions
        access = FieldAccess(to: property, type)
    }

    /// Its value as the file has it, or nil when the file leaves it out.
    package func stored(in item: borrowing Item) -> StoredValue? {
        access.stored(item, isAlwaysStored)
    }

    package func store(_ value: StoredValue, in item: inout Item) throws { try access.store(value, &item) }

    /// Its value for a person to read.
    package func shown(in item: Item) -> String? { access.shown(item) }

    /// Its value as it is typed after the colon.
    package func typed(in item: Item) -> String? { access.stored(item, true)?.description }

    package var isLink: Bool { copying == .relinked || copying == .relinkedOrDropped }

    /// The uids that a link leads to.
    package func targets(in item: Item) -> [String] { isLink ? stored(in: item)?.texts ?? [] : [] }

    /// Reads what was typed after the colon, into an item that is otherwise blank.
    func read(_ text: Substring, today: Day) throws -> Item {
        var item = Item.blank
        if !(isClearable && text.lowercased() == "none") { try access.parse(text, today, &item) }
        return item
    }

    func set(from source: Item, in item: inout Item) {
        guard !agrees(source, item) else { return }
        copy(from: source, to: &item)
        whenSet?(&item)
    }

    func agrees(_ left: Item, _ right: Item) -> Bool { access.agrees(left, right) }

    func copy(from source: Item, to item: inout Item) { access.copy(source, &item) }

    package func clear(in item: inout Item) { copy(from: .blank, to: &item) }

    func settle(_ ours: inout Item, base: Item, theirs: Item) -> Bool { settling?(&ours, base, theirs) ?? false }

    func relink(_ item: inout Item, renamed: [String: String]) {
        let value = stored(in: item)
        if case .list(let uids) = value { try? store(.list(uids.map { renamed[$0] ?? $0 }), in: &item) }
        guard case .text(let uid) = value else { return }
        if let new = renamed[uid] {
            try? store(.text(new), in: &item)
        } else if copying == .relinkedOrDropped {
            clear(in: &item)
        }
    }
}
