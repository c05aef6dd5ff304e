/// What the user has done inside one search. It is kept apart from the tree, so a search never changes saved folds.
public struct FilterState<ID: Hashable>: Hashable {
    /// Whether a node is collapsed, where the user overrode the filter's own choice.
    public var folds: [ID: Bool] = [:]
    /// Nodes that stay listed although they do not match, such as one just added or edited.
    public var pinned: Set<ID> = []

    public init() {}
}

extension FilterState: Sendable where ID: Sendable {}

extension Tree {
    /// The rows that show every match, folded away or not, below all its ancestors. O(n).
    ///
    /// A match with matching descendants shows only the paths to them. A match with none starts collapsed, and shows
    /// all its children once `state` expands it. Filter again, with the same state, after an edit.
    @inlinable public func filter(
        state: FilterState<ID> = FilterState(), _ isMatch: (Element) throws -> Bool
    ) rethrows -> FilteredRows<Element> {
        var matches: [Slot] = []
        for slot in elements.indices {
            if let element = elements[slot], try isMatch(element) { matches.append(Slot(slot)) }
        }
        return FilteredRows(self, matches: matches, state: state)
    }

    /// The rows that show matches found elsewhere, such as in an index. Unknown ids are ignored.
    @inlinable public func filter(
        state: FilterState<ID> = FilterState(), matches: some Sequence<ID>
    ) -> FilteredRows<Element> {
        FilteredRows(self, matches: matches.compactMap { slots[$0] }, state: state)
    }

    /// The rows that show matches in a view that is zoomed into `parent`. Only its descendants are listed.
    public func filter(
        below parent: ID?, state: FilterState<ID> = FilterState(), matches: some Sequence<ID>
    ) throws -> FilteredRows<Element> {
        try filter(below: parent, state: state, keys: matches.compactMap(key(of:)), listsHidden: false)
    }

    /// Filters by the matches that a scan found, whose keys save looking each one up.
    @inlinable package func filter(
        below parent: ID?, state: FilterState<ID>, keys: [Int], listsHidden: Bool
    ) throws -> FilteredRows<Element> {
        FilteredRows(
            self, below: try parentSlot(parent), matches: keys.map { Slot($0) }, state: state, listsHidden: listsHidden)
    }
}

/// One row of a filtered tree.
public struct FilteredRow<Element: Identifiable> {
    /// Why the row is listed.
    public enum Role: Sendable {
        case match
        /// It is pinned, or an ancestor of a match or of a pinned node.
        case context
        /// It is inside a match that the user expanded.
        case content
    }

    public let node: TreeNode<Element>
    public let role: Role
    /// The fold inside the filter, which may differ from the node's own.
    public let isCollapsed: Bool
}

/// The rows of a filtered tree, in outline order: a snapshot with O(1) access.
public struct FilteredRows<Value: Identifiable>: RandomAccessCollection {
    private let tree: Tree<Value>
    private let lines: [FilterLine]
    /// Each node's row by its slot, or -1 if it has none.
    private let rowIndexes: [Int32]
    /// The number of matches, including those that `FilterState` folds away.
    public let matchCount: Int

    @usableFromInline init(
        _ tree: Tree<Value>, below root: Slot = Skeleton.top, matches: [Slot], state: FilterState<Value.ID>,
        listsHidden: Bool = false
    ) {
        var folds: [Slot: Bool] = [:]
        for (id, isCollapsed) in state.folds {
            if let slot = tree.slots[id] { folds[slot] = isCollapsed }
        }
        self.tree = tree
        let marks = tree.skeleton.filterMarks(matches: matches, pinned: state.pinned.compactMap { tree.slots[$0] })
        lines = tree.skeleton.filterLines(below: root, marks: marks, folds: folds, listsHidden: listsHidden)
        rowIndexes = tree.skeleton.rowIndexes(of: lines)
        matchCount = matches.count
    }

    /// The row of a node, or nil if it is not listed. O(1).
    public func index(of id: Value.ID) -> Int? {
        tree.slots[id].map { Int(rowIndexes[Int($0)]) }.flatMap { $0 < 0 ? nil : $0 }
    }

    public var startIndex: Int { 0 }
    public var endIndex: Int { lines.count }

    public subscript(index: Int) -> FilteredRow<Value> {
        let line = lines[index]
        return FilteredRow(
            node: TreeNode(tree.skeleton.nodes, tree.elements, slot: line.slot, depth: Int(line.depth)),
            role: line.marks.contains(.match) ? .match : line.marks.isEmpty ? .content : .context,
            isCollapsed: line.isCollapsed)
    }
}

/// What a filter has found out about one node.
private struct FilterMarks: OptionSet {
    let rawValue: UInt8
    static var match: FilterMarks { FilterMarks(rawValue: 1) }
    static var aboveMatch: FilterMarks { FilterMarks(rawValue: 2) }
    static var pinned: FilterMarks { FilterMarks(rawValue: 4) }
    static var abovePinned: FilterMarks { FilterMarks(rawValue: 8) }
}

/// One row of a filter.
private struct FilterLine {
    let slot: Slot
    let depth: Int32
    let marks: FilterMarks
    let isCollapsed: Bool
}

extension Skeleton {
    fileprivate func filterMarks(matches: [Slot], pinned: [Slot]) -> [FilterMarks] {
        var marks = [FilterMarks](repeating: [], count: nodes.count)
        mark(matches, as: .match, ancestorsAs: .aboveMatch, in: &marks)
        mark(pinned, as: .pinned, ancestorsAs: .abovePinned, in: &marks)
        return marks
    }

    fileprivate func rowIndexes(of lines: [FilterLine]) -> [Int32] {
        var indexes = [Int32](repeating: -1, count: nodes.count)
        for (index, line) in lines.enumerated() { indexes[Int(line.slot)] = Int32(index) }
        return indexes
    }

    fileprivate func filterLines(below root: Slot, marks: [FilterMarks], folds: [Slot: Bool], listsHidden: Bool)
        -> [FilterLine]
    {
        var lines: [FilterLine] = []
        // Below this depth the walk is inside an expanded match, where every child shows.
        var unfilteredBelow = Int.max
        var walk = Walk(below: root, in: self, depth: depthOfChildren(of: root))
        while !walk.hasEnded {
            let mark = marks[Int(walk.slot)]
            let isUnfiltered = walk.depth > unfilteredBelow
            var descends = false
            if (isUnfiltered || !mark.isEmpty) && (listsHidden || !self[walk.slot].isHidden) {
                let isOnPath = !mark.isDisjoint(with: [.aboveMatch, .abovePinned])
                let startsCollapsed = !isOnPath && (isUnfiltered ? self[walk.slot].isCollapsed : true)
                let isCollapsed = self[walk.slot].first != Self.nothing && folds[walk.slot] ?? startsCollapsed
                if !isUnfiltered {
                    let showsAll = !mark.contains(.aboveMatch) && (mark.contains(.match) || !isOnPath)
                    unfilteredBelow = showsAll ? walk.depth : .max
                }
                lines.append(
                    FilterLine(slot: walk.slot, depth: Int32(walk.depth), marks: mark, isCollapsed: isCollapsed))
                descends = !isCollapsed
            }
            walk.advance(in: self, descending: descends)
        }
        return lines
    }

    private func mark(
        _ slots: [Slot], as own: FilterMarks, ancestorsAs above: FilterMarks, in marks: inout [FilterMarks]
    ) {
        for slot in slots {
            marks[Int(slot)].insert(own)
            var ancestor = self[slot].parent
            while ancestor != Self.top && marks[Int(ancestor)].insert(above).inserted {
                ancestor = self[ancestor].parent
            }
        }
    }
}
