import Harness

/// The same six-word titles, as a sprig outline, a Taskwarrior database and an Org file.
struct Sample {
    enum Shape: String, CaseIterable {
        /// Eight children a parent.
        case bushy
        /// One parent.
        case wide
        /// One chain.
        case deep
    }

    /// In exactly one title.
    static let rareWord: String = "zeppelin"
    private static let words: [String] = """
        review draft budget launch invoice schedule contract design migrate survey onboard vendor roadmap report deploy \
        meeting archive customer feedback quarterly update policy training office network backup hiring forecast audit \
        renewal demo release support metrics partner testing estimate workshop travel pricing café Zürich 会議 @ana @ben #ops
        """.split(separator: " ").map(String.init)

    let shape: Shape
    /// In outline order. An item's id is its index plus one.
    private(set) var items: [(title: String, parent: Int?, depth: Int)] = []
    /// An item with at most 72 below it.
    private(set) var meeting: Int = 1

    init(count: Int, shape: Shape) {
        self.shape = shape
        var random = SeededRandom(seed: 1)
        // Numbered level by level, node n has the children 8n + 1 to 8n + 8.
        var pending: [(node: Int, parent: Int?, depth: Int)] = (1...8).reversed().map { ($0, nil, 0) }
        for index in 0..<count {
            var title = (0..<6).map { _ in random.pick(Self.words) }
            if index == (shape == .deep ? 20 : count / 2) { title[3] = Self.rareWord }
            var place = (
                parent: index == 0 ? nil : shape == .wide ? 1 : index, depth: shape == .wide ? min(index, 1) : index
            )
            if shape == .bushy, let (node, parent, depth) = pending.popLast() {
                place = (parent, depth)
                pending += (1...8).reversed().map { (node * 8 + $0, index + 1, depth + 1) }.filter { $0.0 <= count }
                if node == count / 64 - 2 { meeting = index + 1 }
            }
            items.append((title.joined(separator: " "), place.parent, place.depth))
        }
        if shape != .bushy { meeting = shape == .wide ? 2 : count - 72 }
    }

    var outline: String { file(lines: items.indices.map { line(at: $0) }) }

    /// With a meeting at the end that mirrors a twentieth of the items. Another twentieth is blocked by one of its tasks.
    var plannedOutline: String {
        let count = items.count
        let own = items.indices.map { index in
            let needs = index % 20 == 19 ? "\"needs\":[\"n\(index / 20 % 10)\"]," : ""
            return line(at: index, adding: needs + (index % 5 == 4 ? "\"due\":\"2026-12-\(10 + index % 19)\"," : ""))
        }
        let meeting = "{\"date\":\"2026-12-18\",\"id\":\(count + 1),\"kind\":\"meeting\",\"title\":\"Sync\"}"
        let needed = (0..<10).map {
            "{\"id\":\(count + 2 + $0),\"parent\":\(count + 1),\"title\":\"Needed\",\"uid\":\"n\($0)\"}"
        }
        let mirrors = stride(from: 10, to: count, by: 20).filter { $0 + 1 != self.meeting }.map { index in
            "{\"id\":\(count + 12 + index),\"mirrors\":\"\(uid(at: index))\",\"parent\":\(count + 1),\"title\":\"\(items[index].title)\"}"
        }
        return file(lines: own + [meeting] + needed + mirrors)
    }

    private func uid(at index: Int) -> String { String((1 << 60) + index, radix: 32) }

    private func line(at index: Int, adding keys: String = "") -> String {
        let kind = index + 1 == meeting ? "\"kind\":\"meeting\"," : ""
        let parent = items[index].parent.map { "\"parent\":\($0)," } ?? ""
        return
            "{\"created\":\"2026-12-01\",\"id\":\(index + 1),\(keys)\(kind)\(parent)\"title\":\"\(items[index].title)\",\"uid\":\"\(uid(at: index))\"}"
    }

    private func file(lines: [String]) -> String {
        "{\"format\":\"sprig\",\"version\":4,\"nextID\":\(lines.count + 1),\"items\":[\n\(lines.joined(separator: ",\n"))\n]}\n"
    }

    var org: String { items.map { String(repeating: "*", count: $0.depth + 1) + " TODO \($0.title)\n" }.joined() }

    /// Taskwarrior 2's `pending.data`.
    var taskwarrior: String {
        items.enumerated().map { index, item in
            let uuid = "00000000-0000-4000-8000-\(100_000_000_000 + index)"
            return "[description:\"\(item.title)\" entry:\"1796000000\" status:\"pending\" uuid:\"\(uuid)\"]\n"
        }.joined()
    }
}
