/// The lines of a meeting's minutes by uid, in a form that can be put together from several lists.
struct LineTree {
    /// This stands for the meeting where a parent's uid is expected.
    static let top: String = ""

    private(set) var lines: [String: Agreed.Line] = [:]
    private(set) var parents: [String: String] = [:]
    /// The uids in the order that they were added.
    private(set) var order: [String] = []

    init(_ lines: [Agreed.Line] = []) {
        var path: [String] = []
        for line in lines {
            path.removeLast(max(path.count - line.depth, 0))
            add(line, under: path.last ?? Self.top)
            path.append(line.item.uid)
        }
    }

    /// Adds a line. One that is there already moves.
    mutating func add(_ line: Agreed.Line, under parent: String) {
        let uid = line.item.uid
        if lines.updateValue(line, forKey: uid) == nil { order.append(uid) }
        parents[uid] = parent
    }

    /// Weaves in some lines of another tree. Each goes after the nearest sibling before it there that is here too.
    func weaving(in other: LineTree, where isTaken: (Agreed.Line) -> Bool) -> [Agreed.Line] {
        let taken = other.lines.filter { isTaken($1) }
        // A line whose parent has gone takes that one's place.
        var homes: [String: String] = [Self.top: Self.top]
        var anchors: [String: String] = [:]
        var followers: [[String]: [String]] = [:]
        for uid in other.order {
            let parent = homes[other.parents[uid] ?? Self.top] ?? Self.top
            homes[uid] = taken[uid] != nil || lines[uid] != nil ? uid : parent
            if taken[uid] != nil {
                followers[[parent, anchors[parent] ?? Self.top], default: []].append(uid)
            } else if parents[uid] == parent {
                anchors[parent] = uid
            }
        }
        let own = Dictionary(grouping: order.filter { taken[$0] == nil }) { parents[$0] ?? Self.top }
        func children(of parent: String) -> [String] {
            followers[[parent, Self.top], default: []]
                + own[parent, default: []].flatMap { [$0] + followers[[parent, $0], default: []] }
        }
        var result: [Agreed.Line] = []
        var seen: Set<String> = []
        // The two trees can make a circle, whose lines then go last.
        var pending = (children(of: Self.top) + order + other.order).reversed().map { (uid: $0, depth: 0) }
        while let (uid, depth) = pending.popLast() {
            guard var line = taken[uid] ?? lines[uid], seen.insert(uid).inserted else { continue }
            line.depth = depth
            result.append(line)
            pending += children(of: uid).reversed().map { ($0, depth + 1) }
        }
        return result
    }
}
