/// One side of a merge, by uid.
struct MergeSide {
    /// Stands for the top level where a parent's uid is expected. No item has an empty uid.
    static let top: String = ""

    struct Node {
        let entry: Entry
        let parent: String
        let isCollapsed: Bool
        /// Its position in outline order.
        let rank: Int
        /// Whether replaying `next` made it, so that this side does not really have it.
        let isReplayed: Bool

        var item: Item { entry.item }
    }

    private(set) var nodes: [String: Node] = [:]
    private(set) var order: [String] = []
    private(set) var children: [String: [String]] = [:]

    init(_ copy: Alignment.Copy) {
        nodes.reserveCapacity(copy.outline.tree.count)
        copy.outline.tree.scan(below: nil, from: Self.top) { entry, point, parent in
            let uid = entry.item.uid
            nodes[uid] = Node(
                entry: entry, parent: parent, isCollapsed: point.isCollapsed, rank: order.count,
                isReplayed: copy.replayed[uid] != nil)
            order.append(uid)
            children[parent, default: []].append(uid)
            return uid
        }
    }

    subscript(uid: String) -> Node? { nodes[uid] }

    /// Leaves items out, so that a merge takes them as having no base.
    mutating func forget(where isDoubtful: (String) -> Bool) { nodes = nodes.filter { !isDoubtful($0.key) } }

    /// The items that are where `base` had them: under the same parent, and in the same order as most siblings.
    func unmoved(since base: MergeSide) -> Set<String> {
        var unmoved: Set<String> = []
        for (parent, siblings) in children {
            let stayed = siblings.compactMap { uid in base[uid].flatMap { $0.parent == parent ? $0.rank : nil } }
            unmoved.formUnion(stayed.longestIncreasingSubsequence.map { base.order[$0] })
        }
        return unmoved
    }
}
