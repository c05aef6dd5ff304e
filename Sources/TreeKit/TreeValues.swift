/// One node of a flattened subtree. A list of entries in depth-first order describes any forest without recursion.
public struct TreeEntry<Element> {
    public var element: Element
    /// The entry's depth: 0 for the first, and at most one more than the entry before.
    public var depth: Int
    public var isCollapsed: Bool

    @inlinable public init(_ element: Element, depth: Int = 0, isCollapsed: Bool = false) {
        self.element = element
        self.depth = depth
        self.isCollapsed = isCollapsed
    }
}

extension TreeEntry: Equatable where Element: Equatable {}
extension TreeEntry: Sendable where Element: Sendable {}

/// A place among the children of a node.
public struct TreePosition<ID: Hashable>: Hashable {
    /// The parent's id, or nil for the top level.
    public var parent: ID?
    /// The index that the node has, or will have once it is there.
    public var index: Int

    @inlinable public init(parent: ID?, index: Int) {
        self.parent = parent
        self.index = index
    }
}

extension TreePosition: Sendable where ID: Sendable {}

/// What one mutation did, with enough detail for ``Tree/revert(_:)`` to take it back.
public enum TreeChange<Element: Identifiable> {
    /// `count` siblings were inserted, each with its subtree.
    case inserted(count: Int, at: TreePosition<Element.ID>)
    case removed([TreeEntry<Element>], from: TreePosition<Element.ID>)
    case moved(Element.ID, from: TreePosition<Element.ID>, to: TreePosition<Element.ID>)
    case updated(old: Element)
    case reordered(parent: Element.ID?, oldOrder: [Element.ID])
    /// These nodes went from collapsed to expanded, or back.
    case toggled([Element.ID])
}

extension TreeChange: Sendable where Element: Sendable, Element.ID: Sendable {}

/// Why a tree refused an operation. The tree is unchanged. Ids are given as their descriptions.
public enum TreeError: Error, Hashable, CustomStringConvertible {
    case unknownID(String)
    case repeatedID(String)
    case invalidIndex(Int)
    case invalidDepth(Int)
    /// The node would be its own ancestor.
    case cycle(String)

    public var description: String {
        switch self {
        case .unknownID(let id): "no node has the id \(id)"
        case .repeatedID(let id): "the id \(id) is already in the tree"
        case .invalidIndex(let index): "the index \(index) is out of range"
        case .invalidDepth(let depth): "the depth \(depth) is not possible here"
        case .cycle(let id): "\(id) would be inside its own subtree"
        }
    }
}
