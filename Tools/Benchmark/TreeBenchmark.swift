import Foundation
import Harness
import TreeKit

/// TreeKit through its public interface, as another package would use it.
enum TreeBenchmark {
    private struct Node: Identifiable {
        let id: Int
    }

    /// Level by level, with one `addChild` a node. The ids go up by `step`.
    private static func complete(children: Int, count: Int, step: Int = 1) throws -> Tree<Node> {
        var tree = Tree<Node>()
        for number in 1...count {
            try tree.addChild(Node(id: number * step), to: number > children ? (number - 1) / children * step : nil)
        }
        return tree
    }

    private static func nodeCount(levels: Int) -> Int { (1...levels).reduce(0) { total, _ in total * 3 + 3 } }

    static func run() throws {
        let count = nodeCount(levels: 12)
        var tree = Tree<Node>()
        var checksum = 0
        printHeader("TreeKit, 3 children by 12 levels (\(count) nodes), in ms.", ["Work", "Time", "Baseline"])
        let firstRuns = try (0..<5).map { _ in
            try Cost(of: [program, "first-tree"], in: Sandbox(), runs: 1).output.split(separator: " ")
        }
        for (index, ids) in ["that count up", "that must be hashed"].enumerated() {
            let build = median(of: 5) { Double(firstRuns[$0][index]) ?? .nan }
            printRow(["build with addChild in a new process, ids \(ids)", figure(build), ""])
        }
        tree = try complete(children: 3, count: count)
        let entries = tree.entries
        let bulk = try median(of: 5) { _ in
            tree = Tree()
            return try milliseconds { tree = try Tree(entries: entries) }
        }
        printRow(["build from entries", figure(bulk), ""])
        let list = median(of: 5) { _ in
            tree.collapseAll()
            return milliseconds {
                tree.expandAll()
                for row in tree.rows { checksum &+= row.id &+ row.indentationLevel }
            }
        }
        printRow(["expand all and list the rows", figure(list), ""])
        for (name, divisor) in [("1 in 1,000", 1_000), ("all", 1)] {
            let alone = median(of: 5) { _ in milliseconds { checksum += entries.count { $0.element.id % divisor == 0 } }
            }
            let filter = median(of: 5) { _ in milliseconds { checksum += tree.filter { $0.id % divisor == 0 }.count } }
            printRow(["filter, \(name) matching", figure(filter), "\(figure(alone)) for the predicate"])
        }
        guard checksum != 0 else { throw HarnessError("the work was optimised away") }
        try compareEdits()
        let large = try Cost(of: [program, "large-tree"], in: Sandbox(), runs: 1)
        print("\nTreeKit, 3 by 14 (\(nodeCount(levels: 14)) nodes), built, folded, expanded and filtered: \(large)")
    }

    private static var program: String { URL(fileURLWithPath: "/proc/self/exe").resolvingSymlinksInPath().path }

    /// Both trees stay alive, so that neither is built in memory that the other has used.
    static func runFirst() throws {
        var trees: [Tree<Node>] = []
        for step in [1, -1] {
            let time = try milliseconds {
                trees.append(try complete(children: 3, count: nodeCount(levels: 12), step: step))
            }
            print(time, terminator: " ")
        }
        print(trees.map(\.count))
    }

    static func runLarge() throws {
        var tree = try complete(children: 3, count: nodeCount(levels: 14))
        tree.collapseAll()
        tree.expandAll()
        print(tree.rows.count, tree.filter { $0.id % 1_000 == 0 }.count)
    }

    private static func compareEdits() throws {
        printHeader(
            "TreeKit: one edit at a random node, then reading 50 rows there, in µs.",
            ["Edit", "10,000", "1,000,000", "Ratio"])
        for (shape, children) in [("8 children a parent", 8), ("all siblings", Int.max)] {
            let costs = try [10_000, 1_000_000].map { try editCosts(children: children, count: $0) }
            for (index, name) in ["insert", "move", "toggle"].enumerated() {
                printRow([
                    "\(name), \(shape)", figure(costs[0][index]), figure(costs[1][index]),
                    figure(costs[1][index] / costs[0][index]),
                ])
            }
        }
    }

    private static func editCosts(children: Int, count: Int) throws -> [Double] {
        var tree = try complete(children: children, count: count)
        var random = SeededRandom(seed: 1)
        var checksum = 0
        let costs = try (0..<3).map { kind in
            try median(of: 1_001) { round in
                // The later half are leaves, so any move is legal and no fold hides much.
                let id = 1 + random.below(count)
                let leaf = count - random.below(count / 2)
                return try 1_000
                    * milliseconds {
                        if kind == 0 { try tree.insert(Node(id: -round), after: id) }
                        if kind == 1 { try tree.move(leaf, after: id) }
                        if kind == 2 { try tree.toggle(leaf) }
                        let start = tree.rows.index(of: kind == 0 ? id : leaf) ?? 0
                        for row in tree.rows[start...].prefix(50) { checksum &+= row.id }
                    }
            }
        }
        guard checksum != 0 else { throw HarnessError("the work was optimised away") }
        return costs
    }
}
