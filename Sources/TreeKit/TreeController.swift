/// Owns a tree for a list view: tells observers what changes, tracks the selection and loads children on demand.
@MainActor
public final class TreeController<Element: Identifiable & Sendable> where Element.ID: Sendable {
    public typealias ID = Element.ID

    /// What an observer hears. Every `willChange` is followed by one `didChange`, and then by the folds it included.
    public enum Event: Equatable, Sendable {
        case willChange
        case didChange(RowChanges)
        case didExpand(ID)
        case didCollapse(ID)
        case didSelect(ID)
    }

    /// Names an observer, to remove it later.
    public struct Observation: Hashable, Sendable {
        fileprivate let serial: Int
    }

    private typealias Filter = (isMatch: (Element) -> Bool, state: FilterState<ID>)

    /// The tree as it is now. Change it through ``perform(_:)``.
    public private(set) var tree: Tree<Element>
    /// The node last selected, while it is in the tree.
    public private(set) var selection: ID?
    /// The rows to show while a filter is in force, instead of the tree's own. `RowChanges` then count in these.
    public private(set) var filteredRows: FilteredRows<Element>?

    private var filter: Filter?
    private let source: (any TreeSource<Element>)?
    private var observers: [(key: Observation, hear: (Event) -> Void)] = []
    private var observersAdded: Int = 0
    private var states: [ID: LoadState] = [:]
    private var loads: [ID: Task<Void, any Error>] = [:]
    /// The nodes to expand once they have loaded. Collapsing one meanwhile takes it out.
    private var awaitingExpansion: Set<ID> = []

    /// Controls a tree that is all there.
    public init(tree: Tree<Element> = Tree()) {
        self.tree = tree
        source = nil
    }

    /// Starts with collapsed roots, and loads the rest from `source`.
    public init(roots: [Element], source: some TreeSource<Element>) throws {
        tree = try Tree(entries: roots.map { TreeEntry($0, isCollapsed: true) })
        self.source = source
    }

    /// Adds an observer, which the controller keeps until it is removed.
    @discardableResult
    public func observe(_ observer: @escaping (Event) -> Void) -> Observation {
        observersAdded += 1
        let key = Observation(serial: observersAdded)
        observers.append((key, observer))
        return key
    }

    /// Stops telling an observer.
    public func removeObserver(_ observation: Observation) {
        observers.removeAll { $0.key == observation }
    }

    /// Runs edits and folds as one batch. If `edits` throws, they are taken back and the reported change is empty.
    @discardableResult
    public func perform(_ edits: (inout Tree<Element>) throws -> Void) throws -> RowChanges {
        announce(.willChange)
        let looks = filter == nil ? nil : rowLooks()
        // Rows that are still alive would make the edits copy the tree.
        filteredRows = nil
        let outcome = Result { try tree.recordedBatch(edits) }
        var toggled: [ID] = []
        var edited: Set<ID> = []
        for change in (try? outcome.get())?.changes ?? [] {
            switch change {
            case .toggled(let ids): toggled += ids
            case .updated(let old): edited.insert(old.id)
            case .removed(let entries, _): for entry in entries { forget(entry.element.id) }
            case .inserted, .moved, .reordered: break
            }
        }
        let rows = looks.map { refilter(from: $0, edited: edited) } ?? (try? outcome.get())?.rows ?? RowChanges()
        let folds = foldEvents(toggled)
        announce(.didChange(rows))
        folds.forEach(announce)
        return try outcome.map { _ in rows }.get()
    }

    /// Shows only the matches and their ancestors, through ``filteredRows``; with nil, everything again. O(n).
    ///
    /// The filter follows edits. Folds made through the controller last only as long as it does, and a node that is
    /// selected meanwhile stays listed even if it stops matching.
    @discardableResult
    public func setFilter(_ isMatch: ((Element) -> Bool)?) -> RowChanges {
        changeFilter { $0 = isMatch.map { ($0, FilterState()) } }
    }

    /// Expands a node, first loading its children if need be. Calls that overlap share one load.
    public func expand(_ id: ID) async throws {
        let element = try element(id)
        guard let source, needsLoading(id) else { return try fold(id, collapsed: false) }
        awaitingExpansion.insert(id)
        let load = loads[id] ?? Task { try await self.load(element, from: source) }
        loads[id] = load
        states[id] = .loading
        try await load.value
    }

    /// Collapses a node. If it is loading, it stays collapsed when its children arrive.
    public func collapse(_ id: ID) throws {
        awaitingExpansion.remove(id)
        try fold(id, collapsed: true)
    }

    /// Expands a collapsed node, or collapses an expanded one.
    public func toggle(_ id: ID) async throws {
        guard let isCollapsed = isCollapsed(id) else { throw TreeError.unknownID("\(id)") }
        let isOpen = !isCollapsed || awaitingExpansion.contains(id)
        if isOpen { try collapse(id) } else { try await expand(id) }
    }

    /// Selects a node. Selecting a parent also toggles it.
    public func select(_ id: ID) async throws {
        selection = try element(id).id
        if filteredRows?.index(of: id) != nil { filter?.state.pinned.insert(id) }
        announce(.didSelect(id))
        if numberOfChildren(of: id) != 0 { try await toggle(id) }
    }

    /// The number of children, from the source until they have loaded; nil if it cannot say.
    public func numberOfChildren(of id: ID) -> Int? {
        guard needsLoading(id), let element = tree[id] else { return tree.numberOfChildren(of: id) }
        return source?.numberOfChildren(of: element)
    }

    /// How far a node's children have loaded.
    public func loadState(of id: ID) -> LoadState {
        needsLoading(id) ? states[id] ?? .notLoaded : .loaded
    }

    /// Asks the source for the parent of a root, and puts the root under it. Returns the parent's id, if it has one.
    ///
    /// The parent's other children load when it is next expanded.
    @discardableResult
    public func loadParent(of id: ID) async throws -> ID? {
        let parent = tree.position(of: id)?.parent == nil ? try await source?.parent(of: element(id)) : nil
        guard let parent, let position = tree.position(of: id), position.parent == nil else {
            return tree.position(of: id)?.parent
        }
        try perform { tree in
            if !tree.contains(parent.id) { try tree.insert(parent, before: id) }
            try tree.move(id, under: parent.id)
        }
        return parent.id
    }

    private func load(_ parent: Element, from source: any TreeSource<Element>) async throws {
        do {
            let children = try await source.children(of: parent)
            // A cancelled load belongs to a node that has left the tree.
            guard !Task.isCancelled else { return }
            loads[parent.id] = nil
            states[parent.id] = .loaded
            let expands = awaitingExpansion.remove(parent.id) != nil
            let isFiltered = filter != nil
            try perform { tree in
                try tree.adopt(children, under: parent.id)
                if expands && !isFiltered { try tree.setCollapsed(false, for: parent.id) }
            }
            if expands && isFiltered { try fold(parent.id, collapsed: false) }
        } catch {
            guard !Task.isCancelled else { return }
            forget(parent.id, keepingSelection: true)
            states[parent.id] = .failed(error)
            throw error
        }
    }

    private func needsLoading(_ id: ID) -> Bool {
        if case .loaded = states[id] { return false }
        guard let source, let element = tree[id] else { return false }
        return source.numberOfChildren(of: element) != 0
    }

    private func element(_ id: ID) throws -> Element {
        guard let element = tree[id] else { throw TreeError.unknownID("\(id)") }
        return element
    }

    private func isCollapsed(_ id: ID) -> Bool? {
        filteredRows.flatMap { rows in rows.index(of: id).map { rows[$0].isCollapsed } } ?? tree.node(id)?.isCollapsed
    }

    private func fold(_ id: ID, collapsed: Bool) throws {
        guard isCollapsed(id) != collapsed else { return }
        guard filter != nil && tree.contains(id) else {
            try perform { try $0.setCollapsed(collapsed, for: id) }
            return
        }
        changeFilter { $0?.state.folds[id] = collapsed }
        announce(collapsed ? .didCollapse(id) : .didExpand(id))
    }

    @discardableResult
    private func changeFilter(_ change: (inout Filter?) -> Void) -> RowChanges {
        announce(.willChange)
        let looks = rowLooks()
        change(&filter)
        let rows = refilter(from: looks, edited: [])
        announce(.didChange(rows))
        return rows
    }

    private func refilter(from looks: [RowLook<ID>], edited: Set<ID>) -> RowChanges {
        filteredRows = filter.map { tree.filter(state: $0.state, $0.isMatch) }
        return RowChanges(from: looks, to: rowLooks(), edited: edited)
    }

    private func rowLooks() -> [RowLook<ID>] {
        filteredRows?.map { RowLook($0.node, isCollapsed: $0.isCollapsed, isMatch: $0.role == .match) }
            ?? tree.rows.map { RowLook($0, isCollapsed: $0.isCollapsed, isMatch: false) }
    }

    /// The events for the folds that a batch changed. A node that was toggled twice has not changed.
    private func foldEvents(_ toggled: [ID]) -> [Event] {
        var flipped: Set<ID> = []
        for id in toggled where flipped.remove(id) == nil { flipped.insert(id) }
        return toggled.compactMap { id in
            flipped.remove(id).flatMap(tree.node).map { $0.isCollapsed ? .didCollapse(id) : .didExpand(id) }
        }
    }

    private func forget(_ id: ID, keepingSelection: Bool = false) {
        states[id] = nil
        loads.removeValue(forKey: id)?.cancel()
        awaitingExpansion.remove(id)
        if selection == id && !keepingSelection { selection = nil }
    }

    private func announce(_ event: Event) {
        for observer in observers { observer.hear(event) }
    }
}
