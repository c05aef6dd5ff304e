import Harness
import Testing
import TreeKit

struct Value: Identifiable, Equatable, Sendable {
    let id: Int
    var version = 0
}

/// A tree as a flat list in outline order: slow, and plainly right.
struct ReferenceTree {
    var entries: [TreeEntry<Value>] = []

    var ids: [Int] { entries.map(\.element.id) }
    func index(_ id: Int) -> Int { entries.firstIndex { $0.element.id == id }! }

    func span(_ id: Int) -> Range<Int> {
        let start = index(id)
        return start..<(entries[(start + 1)...].firstIndex { $0.depth <= entries[start].depth } ?? entries.count)
    }

    func parent(_ id: Int) -> Int? {
        let own = index(id)
        return entries[..<own].last { $0.depth < entries[own].depth }?.element.id
    }
    func ancestors(_ id: Int) -> [Int] { Array(sequence(first: id, next: parent).dropFirst()) }
    func children(_ id: Int?) -> [Int] { ids.filter { parent($0) == id } }
    var rows: [TreeEntry<Value>] {
        entries.filter { !ancestors($0.element.id).contains { entries[index($0)].isCollapsed } }
    }

    mutating func remove(_ id: Int) -> [TreeEntry<Value>] {
        let range = span(id)
        defer { entries.removeSubrange(range) }
        return entries[range].map {
            TreeEntry($0.element, depth: $0.depth - entries[range.lowerBound].depth, isCollapsed: $0.isCollapsed)
        }
    }

    mutating func insert(_ subtree: [TreeEntry<Value>], under parent: Int?, at position: Int) {
        let siblings = children(parent)
        let offset =
            position < siblings.count ? index(siblings[position]) : parent.map { span($0).upperBound } ?? entries.count
        let depth = parent.map { entries[index($0)].depth + 1 } ?? 0
        entries.insert(
            contentsOf: subtree.map { TreeEntry($0.element, depth: $0.depth + depth, isCollapsed: $0.isCollapsed) },
            at: offset)
    }
}

/// Makes the same random edit to a tree and to its reference.
struct RandomEditor {
    var random: SeededRandom
    var reference = ReferenceTree()
    var nextID = 0

    @discardableResult
    mutating func edit(_ tree: inout Tree<Value>) throws -> TreeChange<Value> {
        let parent = reference.ids.isEmpty || random.oneIn(4) ? nil : random.pick(reference.ids)
        let choice =
            reference.ids.count < 4
            ? 0 : random.below(reference.ids.count > 20 ? 12 : 14) - (reference.ids.count > 20 ? 0 : 2)
        let id = reference.ids.isEmpty ? 0 : random.pick(reference.ids)
        switch choice {
        case ...0:
            nextID += 1
            let index = random.below(reference.children(parent).count + 1)
            reference.insert([TreeEntry(Value(id: nextID))], under: parent, at: index)
            return try tree.addChild(Value(id: nextID), to: parent, at: index)
        case 1:
            let subtree = [0, 1, 2, 0].map { depth in
                nextID += 1
                return TreeEntry(Value(id: nextID), depth: depth, isCollapsed: random.oneIn(3))
            }
            reference.insert(subtree, under: parent, at: 0)
            return try tree.insert(contentsOf: subtree, at: TreePosition(parent: parent, index: 0))
        case 2, 3:
            _ = reference.remove(id)
            return try tree.remove(id)
        case 4, 5, 6:
            let target = parent.flatMap { reference.span(id).contains(reference.index($0)) ? nil : $0 }
            let subtree = reference.remove(id)
            let index = random.below(reference.children(target).count + 1)
            reference.insert(subtree, under: target, at: index)
            return try tree.move(id, to: TreePosition(parent: target, index: index))
        case 7:
            reference.entries[reference.index(id)].element.version += 1
            return try tree.update(reference.entries[reference.index(id)].element)
        case 8:
            for (index, child) in reference.children(parent).sorted(by: { $0 % 3 < $1 % 3 }).enumerated() {
                reference.insert(reference.remove(child), under: parent, at: index)
            }
            return try tree.sortChildren(of: parent) { $0.id % 3 < $1.id % 3 }
        case 9:
            let level = random.below(5)
            for (index, entry) in reference.entries.enumerated()
            where entry.depth < level || reference.span(entry.element.id).count > 1 {
                reference.entries[index].isCollapsed = entry.depth >= level
            }
            return tree.expand(toLevel: level)
        default:
            reference.entries[reference.index(id)].isCollapsed.toggle()
            return try tree.toggle(id)
        }
    }
}

/// Ids from 1, in outline order.
func tree(depths: [Int], collapsed: Set<Int> = []) throws -> Tree<Value> {
    try Tree(
        entries: depths.enumerated().map {
            TreeEntry(Value(id: $0 + 1), depth: $1, isCollapsed: collapsed.contains($0 + 1))
        })
}
