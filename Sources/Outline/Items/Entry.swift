/// An item as the tree holds it, with its text folded for searching.
///
/// It never changes: an edit puts a new entry in its place. So identity tells a cache that an item is as it was.
package final class Entry: Identifiable, Equatable, Sendable {
    package let id: Int
    package let item: Item
    let searchText: SearchText

    package init(_ item: Item) {
        id = item.id
        self.item = item
        searchText = SearchText(title: item.title, note: item.note)
    }

    package static func == (left: Entry, right: Entry) -> Bool { left === right || left.item == right.item }
}
