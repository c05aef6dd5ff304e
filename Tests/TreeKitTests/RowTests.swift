import Harness
import Testing
import TreeKit

@Suite struct RowTests {
    private struct Cell: Equatable {
        let element: Value
        let depth: Int
        let isCollapsed: Bool
        let children: Int
    }

    private func cells(_ tree: Tree<Value>) -> [Cell] {
        tree.rows.map {
            Cell(
                element: $0.element, depth: $0.indentationLevel, isCollapsed: $0.isCollapsed,
                children: $0.numberOfChildren)
        }
    }

    @Test(arguments: 0..<12) func applyingTheChangesGivesTheNewRows(seed: Int) throws {
        var (tree, editor) = (Tree<Value>(), RandomEditor(random: SeededRandom(seed: seed)))
        for _ in 0..<60 {
            var old = cells(tree)
            let changes = try tree.batch { tree in
                for _ in 0...editor.random.below(6) { try editor.edit(&tree) }
            }
            let new = cells(tree)
            for row in changes.updated {
                #expect(old[row.old].element.id == new[row.new].element.id)
                old[row.old] = new[row.new]
            }
            let gone = Set(changes.removed + changes.moved.map(\.old))
            var list = old.indices.filter { !gone.contains($0) }.map { old[$0] }
            let arriving = changes.inserted.map { ($0, new[$0]) } + changes.moved.map { ($0.new, old[$0.old]) }
            for (index, cell) in arriving.sorted(by: { $0.0 < $1.0 }) { list.insert(cell, at: index) }
            try #require(list == new)
        }
    }

    @Test func oneEditReportsOnlyItsRows() throws {
        var tree = try tree(depths: [0, 1, 1, 0, 0])
        let move = try tree.batch { try $0.move(5, before: 1) }
        #expect(
            move.moved.map { [$0.old, $0.new] } == [[4, 0]] && move.inserted.isEmpty && move.removed.isEmpty
                && move.updated.isEmpty)
        let fold = try tree.batch { try $0.toggle(1) }
        #expect(fold.removed == [2, 3] && fold.updated.map(\.new) == [1])
        #expect(try tree.batch { try $0.move(3, before: 2) }.isEmpty)
    }

    @Test func aBatchThatThrowsIsTakenBack() throws {
        var (tree, editor) = (Tree<Value>(), RandomEditor(random: SeededRandom(seed: 1)))
        for _ in 0..<20 { try editor.edit(&tree) }
        let before = tree
        #expect(throws: TreeError.unknownID("-1")) {
            try tree.batch { tree in
                for _ in 0..<20 { try editor.edit(&tree) }
                try tree.remove(-1)
            }
        }
        #expect(tree == before && cells(tree) == cells(before))
    }

    private static func shapes(_ count: Int) -> [[Int]] {
        count == 1 ? [[0]] : shapes(count - 1).flatMap { shape in (0...shape.last! + 1).map { shape + [$0] } }
    }

    @Test(arguments: 1...6) func everyLegalDropOnEverySmallTree(count: Int) throws {
        for shape in Self.shapes(count) {
            let tree = try tree(depths: shape)
            for id in 1...count {
                var rest = tree
                try rest.remove(id)
                let size = count - rest.count
                var reached: Set<TreePosition<Int>> = []
                for gap in 0...count {
                    let depths = try tree.dropDepths(atGap: gap, moving: id)
                    for depth in depths {
                        var moved = tree
                        let target = try tree.dropTarget(atGap: gap, depth: depth, moving: id)
                        try moved.move(id, to: target)
                        reached.insert(target)
                        #expect(moved.rows.index(of: id) == (gap < id ? gap : max(gap - size, id - 1)))
                        #expect(moved.node(id)?.indentationLevel == depth)
                    }
                    for depth in [depths.lowerBound - 1, depths.upperBound + 1] {
                        #expect(throws: TreeError.invalidDepth(depth)) {
                            try tree.dropTarget(atGap: gap, depth: depth, moving: id)
                        }
                    }
                }
                // A place before each remaining node, and one at the end of each list of children.
                #expect(reached.count == 2 * rest.count + 1)
            }
        }
    }

    @Test func aDropInsideACollapsedRowGoesLast() throws {
        let tree = try tree(depths: [0, 1, 1, 0], collapsed: [1])
        #expect(try tree.dropTarget(atGap: 1, depth: 1, moving: 4) == TreePosition(parent: 1, index: 2))
        #expect(throws: TreeError.invalidIndex(3)) { try tree.dropDepths(atGap: 3) }
    }

    @Test func filteringKeepsParents() throws {
        // 1[2[3[4, 5[6]], 7], 8], 9
        let tree = try tree(depths: [0, 1, 2, 3, 3, 4, 2, 1, 0], collapsed: [1, 5])
        var state = FilterState<Int>()
        let rows = {
            tree.filter(state: state) { [2, 3].contains($0.id) }.map {
                "\($0.node.id) \($0.role)\($0.isCollapsed ? " +" : "")"
            }
        }
        #expect(rows() == ["1 context", "2 match", "3 match +"])
        state.folds[3] = false
        #expect(rows() == ["1 context", "2 match", "3 match", "4 content", "5 content +"])
        (state.folds[2], state.pinned) = (true, [9])
        #expect(rows() == ["1 context", "2 match +", "9 context"])
        #expect(tree.rows.map(\.id) == [1, 9])
        #expect(tree.filter(matches: [6, 99]).map(\.node.id) == [1, 2, 3, 5, 6])
    }
}
