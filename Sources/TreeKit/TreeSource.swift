/// Supplies a tree piece by piece, for a ``TreeController`` to load on demand.
public protocol TreeSource<Element>: Sendable {
    associatedtype Element: Identifiable & Sendable

    /// How many children an element has, if that is known before they load. With 0, nothing is ever loaded for it.
    func numberOfChildren(of element: Element) -> Int?

    /// The element's children, in order.
    func children(of element: Element) async throws -> [Element]

    /// The parent of an element that is a root so far, or nil if it has none.
    func parent(of element: Element) async throws -> Element?
}

extension TreeSource {
    /// How many children an element has. By default, the count is unknown until the children load.
    public func numberOfChildren(of element: Element) -> Int? { nil }

    /// The element above a root. By default, roots stay roots.
    public func parent(of element: Element) async throws -> Element? { nil }
}

/// How far the children of a node have loaded.
public enum LoadState: Sendable {
    case notLoaded
    case loading
    case loaded
    /// Expanding the node again retries.
    case failed(any Error)
}

extension Tree {
    /// Puts loaded children in order. One that is already here, as a root or a child, keeps its subtree and fold.
    mutating func adopt(_ children: [Element], under parent: ID) throws {
        for (index, child) in children.enumerated() {
            let target = TreePosition(parent: parent, index: index)
            guard let known = position(of: child.id) else {
                try insert(contentsOf: [TreeEntry(child, isCollapsed: true)], at: target)
                continue
            }
            guard known.parent == nil || (known.parent == parent && known.index >= index) else {
                throw TreeError.repeatedID("\(child.id)")
            }
            try move(child.id, to: target)
        }
    }
}
