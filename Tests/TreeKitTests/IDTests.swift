import Harness
import Testing
import TreeKit

@Suite struct IDTests {
    private struct Node: Identifiable {
        let id: Int
    }

    /// An id can be too large for the array when it is added, and within it later.
    @Test(arguments: 0..<4) func idsOfAnySizeAreFoundOnce(seed: Int) throws {
        var random = SeededRandom(seed: seed)
        var tree = Tree<Node>()
        var present: Set<Int> = []
        let ids = Array(-5..<400) + [.min, .max, 1 << 40]
        for step in 0..<3_000 {
            let id = random.pick(ids)
            if present.contains(id) {
                #expect(throws: TreeError.repeatedID("\(id)")) { try tree.addChild(Node(id: id), to: nil) }
                try tree.remove(id)
                present.remove(id)
            } else if step / 750 % 2 == 0 {
                try tree.addChild(Node(id: id), to: nil)
                present.insert(id)
            }
            try #require(tree.count == present.count && tree[id]?.id == (present.contains(id) ? id : nil))
        }
        #expect(Set(ids.filter(tree.contains)) == present)
    }
}
