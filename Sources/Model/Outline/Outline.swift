// All that works with an outline works with its text too.
@_exported import Text
import TreeKit

/// Items in depth-first order, each with its depth and fold: a piece of outline that is not in one.
package typealias Branch = [TreeEntry<Item>]
/// A parent, and an index among its children.
package typealias Position = TreePosition<Int>

/// All the items of one file. Every change but a fold goes through ``apply(_:)`` and is kept in `edits`.
///
/// The tree's rows leave out what is archived.
package struct Outline: Sendable {
    package private(set) var tree: Tree<Entry> = Tree()
    package private(set) var nextID: Int = 1
    /// Top-level keys that someone else put in the file.
    package private(set) var unknown: [String: ForeignValue] = [:]
    /// What has been applied since the last ``takeEdits()``.
    package private(set) var edits: [Edit] = []
    /// A number that goes up with every edit and fold, so a caller can tell whether there is something to save.
    package private(set) var revision: Int = 0
    private(set) var counts = ItemCounts()
    /// The index of links, which is nil until `indexLinks()` is called.
    private(set) var links: LinkIndex?
    private var uids = UIDIndex()

    package init() {}

    /// Makes an outline of a tree. `nextID` is raised if it is too low.
    package init(tree: Tree<Entry>, nextID: Int = 1, unknown: [String: ForeignValue] = [:]) throws {
        var uids = UIDIndex(capacity: tree.count)
        if let (first, second) = uids.addAll(in: tree) {
            throw SprigError("items \(first.id) and \(second.id) have the same uid, \(second.item.uid.quoted)")
        }
        var counts = ItemCounts()
        var highest = 0
        var archived: [Int] = []
        tree.scan(below: nil) { entry, _ in
            counts.add(entry)
            if entry.item.isArchived { archived.append(entry.id) }
            highest = max(highest, entry.id)
            return true
        }
        self.tree = tree
        self.uids = uids
        self.counts = counts
        self.nextID = max(nextID, highest + 1)
        self.unknown = unknown
        defersCounts = true
        for id in archived { try self.tree.setHidden(true, for: id) }
        defersCounts = false
    }

    package var hasArchive: Bool { counts.archivedCount > 0 }

    package subscript(id: Int) -> Item? { tree[id]?.item }

    package func item(_ id: Int) throws -> Item {
        guard let item = self[id] else { throw SprigError("there is no item \(id)") }
        return item
    }

    /// Whether an item is in the outline and passes a test.
    package func contains(_ id: Int, where passes: (Item) -> Bool) -> Bool {
        guard let entry = tree[id] else { return false }
        return passes(entry.item)
    }

    package func id(ofUID uid: String) -> Int? { uids.entry(uid: uid, in: tree)?.id }

    package func item(uid: String?) -> Item? {
        guard let uid else { return nil }
        return uids.entry(uid: uid, in: tree)?.item
    }

    /// Whether the tree's row and descendant counts are left stale, and so must not be read. That keeps a long run of
    /// edits linear.
    package var defersCounts: Bool {
        get { tree.defersCounts }
        set { tree.defersCounts = newValue }
    }

    package mutating func takeID() throws -> Int {
        guard nextID <= Limits.largestID else { throw SprigError("the file has run out of ids") }
        nextID += 1
        return nextID - 1
    }

    package mutating func raiseNextID(to floor: Int) { nextID = max(nextID, floor) }

    mutating func indexLinks() {
        guard links == nil else { return }
        var index = LinkIndex()
        tree.scan(below: nil) { entry, _ in
            index.add(entry.item)
            return true
        }
        links = index
    }

    /// Changes folds, which are not edits.
    package mutating func fold(_ change: (inout Tree<Entry>) throws -> TreeChange<Entry>) rethrows {
        if case .toggled(let ids) = try change(&tree), !ids.isEmpty { revision += 1 }
    }

    /// Applies an edit, or refuses because the outline is not as the edit expects.
    package mutating func apply(_ edit: Edit) throws {
        try check(edit)
        switch edit {
        case .insert(let entries, let anchored):
            try tree.insert(contentsOf: entries, at: position(of: anchored, moving: nil))
            for entry in entries {
                if let key = tree.key(of: entry.element.id) {
                    uids.add(uid: entry.element.item.uid, key: key, in: tree)
                }
                counts.add(entry.element)
                links?.add(entry.element.item)
                if entry.element.item.isArchived { try tree.setHidden(true, for: entry.element.id) }
                raiseNextID(to: entry.element.id + 1)
            }
        case .remove(let entries, _):
            if let root = entries.first { try tree.remove(root.element.id) }
            for entry in entries { counts.remove(entry.element) }
        case .move(let id, _, _, let anchored):
            do { try tree.move(id, to: position(of: anchored, moving: id)) } catch TreeError.cycle {
                throw SprigError("\(try item(id).label) cannot go inside its own subtree")
            }
        case .update(let old, let new):
            // What is so already counts as done, but is not this transaction's to take back.
            guard tree[old.id] != new else {
                revision += 1
                return
            }
            try tree.update(new)
            if new.item.isArchived != old.item.isArchived { try tree.setHidden(new.item.isArchived, for: new.id) }
            counts.replace(old, with: new)
            links?.add(new.item)
        case .setKey(let key, _, let new):
            unknown[key] = new
        }
        edits.append(edit)
        revision += 1
    }

    /// Takes subtrees out with no edit to show for it, which only a copy that is never saved may do.
    mutating func discard(_ ids: [Int]) throws {
        for id in ids {
            guard case .removed(let entries, _) = try tree.remove(id) else { continue }
            for entry in entries { counts.remove(entry.element) }
        }
    }

    /// Ends a transaction, and returns what it did.
    package mutating func takeEdits() -> [Edit] {
        defer { edits = [] }
        return edits
    }

    /// Looks at the outline as it was before the edits that it has not yet handed over. That costs as much as they did.
    mutating func whileRewound<Value>(_ look: (Outline) -> Value) throws -> Value {
        let applied = edits
        let count = revision
        for edit in applied.inverse { try apply(edit) }
        let value = look(self)
        for edit in applied { try apply(edit) }
        edits = applied
        revision = count
        return value
    }

    /// Takes back everything since the last ``takeEdits()``.
    package mutating func rollBack() throws {
        let applied = takeEdits()
        for edit in applied.inverse { try apply(edit) }
        edits = []
        revision -= 2 * applied.count
    }
}
