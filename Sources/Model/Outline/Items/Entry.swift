/// An item as the tree holds it.
///
/// It never changes: an edit puts a new entry in its place. So identity tells a cache that an item is as it was.
package final class Entry: Identifiable, Equatable, Sendable {
    package let item: Item

    package init(_ item: consuming Item) { self.item = item }

    package var id: Int { item.id }

    package static func == (left: Entry, right: Entry) -> Bool { left === right || left.item == right.item }
}
