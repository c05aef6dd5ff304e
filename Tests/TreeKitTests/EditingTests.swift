import Harness
import Testing
import TreeKit

@Suite struct EditingTests {
    @Test(arguments: 0..<12) func randomEditsMatchTheReference(seed: Int) throws {
        var (tree, editor) = (Tree<Value>(), RandomEditor(random: SeededRandom(seed: seed)))
        for _ in 0..<80 {
            let before = tree
            let change = try editor.edit(&tree)
            try check(tree, against: editor.reference)
            var undone = tree
            let inverse = try undone.revert(change)
            #expect(undone == before)
            try undone.revert(inverse)
            #expect(undone == tree)
        }
    }

    private func check(_ tree: Tree<Value>, against reference: ReferenceTree) throws {
        try #require(tree.entries == reference.entries)
        let rows = reference.rows
        #expect(tree.rows.map(\.id) == rows.map(\.element.id))
        #expect(tree.rows.indices.map { tree.rows[$0].indentationLevel } == rows.map(\.depth))
        #expect(tree.rows.dropFirst(2).prefix(3).map(\.id) == rows.dropFirst(2).prefix(3).map(\.element.id))
        #expect(tree.breadthFirst.map(\.id) == reference.entries.sorted { $0.depth < $1.depth }.map(\.element.id))
        for id in reference.ids.prefix(8) {
            let node = try #require(tree.node(id))
            let (siblings, children) = (reference.children(reference.parent(id)), reference.children(id))
            let index = try #require(siblings.firstIndex(of: id))
            #expect(node.ancestors.map(\.id) == reference.ancestors(id))
            #expect(node.indentationLevel == reference.ancestors(id).count)
            #expect(node.isRoot == (reference.parent(id) == nil) && node.isChild != node.isRoot)
            #expect(node.children.map(\.id) == children && node.numberOfChildren == children.count)
            #expect(node.hasChildren == !children.isEmpty && node.lastChild?.id == children.last)
            #expect(node.isFirstChild == (index == 0) && node.isLastChild == (id == siblings.last))
            #expect(node.previousSibling?.id == siblings[..<index].last)
            #expect(node.numberOfDescendants == reference.span(id).count - 1)
            #expect(tree.position(of: id) == TreePosition(parent: reference.parent(id), index: index))
            #expect(tree.child(at: index, of: reference.parent(id))?.id == id)
            #expect(tree.indexPath(of: id).flatMap(tree.node(at:))?.id == id)
            #expect(tree.rows.index(of: id) == rows.firstIndex { $0.element.id == id })
            #expect(tree.sectionPath(of: id).flatMap(tree.node(at:))?.id == tree.rows.index(of: id).map { _ in id })
        }
    }

    @Test func aRefusedEditChangesNothing() throws {
        let original = try tree(depths: [0, 1, 2, 0])
        let edits: [(TreeError, (inout Tree<Value>) throws -> TreeChange<Value>)] = [
            (.unknownID("9"), { try $0.addChild(Value(id: 5), to: 9) }),
            (.unknownID("9"), { try $0.insert(Value(id: 5), after: 9) }),
            (.unknownID("9"), { try $0.remove(9) }),
            (.repeatedID("2"), { try $0.addChild(Value(id: 2), to: nil) }),
            (
                .repeatedID("5"),
                { try $0.insert(contentsOf: [5, 5].map { TreeEntry(Value(id: $0)) }, at: .init(parent: 1, index: 0)) }
            ),
            (
                .invalidDepth(1),
                { try $0.insert(contentsOf: [TreeEntry(Value(id: 5), depth: 1)], at: .init(parent: 1, index: 0)) }
            ),
            (.invalidIndex(2), { try $0.addChild(Value(id: 5), to: 1, at: 2) }),
            (.invalidIndex(-1), { try $0.removeChild(at: -1, of: 1) }),
            (.invalidIndex(1), { try $0.removeChild(at: 1, of: 1) }),
            (.invalidIndex(2), { try $0.move(1, to: .init(parent: nil, index: 2)) }),
            (.cycle("1"), { try $0.move(1, under: 1) }),
            (.cycle("1"), { try $0.move(1, under: 3) }),
            (.cycle("1"), { try $0.move(1, before: 2) }),
        ]
        for (error, edit) in edits {
            var tree = original
            #expect(throws: error) { try edit(&tree) }
            #expect(tree == original && tree.count == 4 && tree.rows.count == 4)
        }
    }

    @Test func placesByNeighbourAndByComparator() throws {
        var tree = try tree(depths: [0, 0, 0])
        try tree.insert(Value(id: 4), before: 2)
        try tree.insert(Value(id: 5), after: 3)
        try tree.move(1, after: 2)
        try tree.move(5, before: 4)
        #expect(tree.roots.map(\.id) == [5, 4, 2, 1, 3])
        for (id, version) in [(6, 2), (7, 1), (8, 2), (9, 0)] {
            try tree.insert(Value(id: id, version: version), under: 1) { $0.version < $1.version }
        }
        #expect(tree.node(1)?.children.map(\.id) == [9, 7, 6, 8])
        #expect(
            tree.numberOfSections == 5 && tree.numberOfRows(inSection: 3) == 4 && tree.numberOfRows(inSection: 9) == 0)
        #expect(
            tree.node(at: [3, 9]) == nil && tree.node(at: [-1]) == nil
                && tree.node(at: SectionPath(section: 3, row: 4)) == nil)
    }

    @Test func linkingTakesAnyOrderAndRefusesCycles() throws {
        let link = { (pairs: [(Int, Int?)]) in try Tree(linking: pairs.map { (Value(id: $0), $1, false) }) }
        #expect(try link([(3, 2), (2, 1), (1, nil)]) == tree(depths: [0, 1, 2]))
        #expect(throws: TreeError.cycle("2")) { try link([(1, nil), (3, 2), (2, 2)]) }
        #expect(throws: TreeError.unknownID("7")) { try link([(1, 7)]) }
    }

    @Test(arguments: [true, false]) func aHundredThousandLevelsOrSiblings(isDeep: Bool) throws {
        let count = 100_000
        var tree = try tree(depths: (0..<count).map { isDeep ? $0 : min($0, 1) })
        #expect(tree.rows[count - 1].id == count && tree.rows.index(of: count) == count - 1)
        #expect(tree.filter { $0.id == count }.count == (isDeep ? count : 2))
        try tree.move(count, before: 1)
        tree.collapseAll()
        #expect(tree.rows.map(\.id) == [count, 1])
        try tree.remove(1)
        #expect(tree.count == 1)
    }
}
