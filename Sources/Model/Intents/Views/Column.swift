import Outline

/// One level of a view that puts levels side by side.
package struct Column {
    /// The column's name in JSON.
    package let name: String
    package let items: [Item]
    package let selected: Int?
}

extension Outline {
    /// An item's parent among its siblings, the item among its own, and its children.
    package func columns(around id: Int) -> [Column] {
        let above = parent(of: id)
        return [
            Column(name: "parents", items: above.map { shownChildren(of: parent(of: $0)) } ?? [], selected: above),
            Column(name: "siblings", items: shownChildren(of: above), selected: id),
            Column(name: "children", items: shownChildren(of: id), selected: nil),
        ]
    }

    package func numberOfShownChildren(of parent: Int?) -> Int {
        var count = 0
        tree.scan(below: parent.map(original)) { entry, _ in
            if !entry.item.isArchived { count += 1 }
            return false
        }
        return count
    }

    package func shownChildren(of parent: Int?) -> [Item] {
        children(of: parent.map(original)).filter { !$0.isArchived }
    }
}
