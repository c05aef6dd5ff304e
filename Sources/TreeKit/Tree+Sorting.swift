extension Tree {
    /// Inserts a node among children that are already in order, after any equal ones. O(log²(siblings) + path).
    @discardableResult
    public mutating func insert(
        _ element: Element, under parent: ID?, orderedBy areInIncreasingOrder: (Element, Element) throws -> Bool
    ) throws -> TreeChange<Element> {
        let parentSlot = try parentSlot(parent)
        var range = 0..<skeleton.childCount(of: parentSlot)
        while !range.isEmpty {
            let middle = range.lowerBound + range.count / 2
            let sibling = elements[Int(skeleton.child(of: parentSlot, at: middle))] ?? element
            let goesBefore = try areInIncreasingOrder(element, sibling)
            range = goesBefore ? range.lowerBound..<middle : middle + 1..<range.upperBound
        }
        return try addChild(element, to: parent, at: range.lowerBound)
    }

    /// Sorts the children of `parent` (nil for the top level). Equal ones keep their order. O(n log n + path).
    @discardableResult
    public mutating func sortChildren(
        of parent: ID?, by areInIncreasingOrder: (Element, Element) throws -> Bool
    ) throws -> TreeChange<Element> {
        let children = skeleton.children(of: try parentSlot(parent)).compactMap { elements[Int($0)] }
        return try reorderChildren(of: parent, as: try children.sorted(by: areInIncreasingOrder).map(\.id))
    }

    mutating func reorderChildren(of parent: ID?, as order: [ID]) throws -> TreeChange<Element> {
        let parentSlot = try parentSlot(parent)
        let old = skeleton.children(of: parentSlot)
        let new = try order.map(slot)
        guard old.sorted() == new.sorted() else { throw TreeError.invalidIndex(order.count) }
        recorder?.willReorder(old, as: new, in: skeleton)
        let wasDeferring = skeleton.defersSums
        skeleton.defersSums = true
        for child in new {
            skeleton.detach(child)
            skeleton.attach(child, to: parentSlot, before: Skeleton.nothing)
        }
        skeleton.defersSums = wasDeferring
        return record(.reordered(parent: parent, oldOrder: old.compactMap(id(in:))))
    }
}
