/// That one task needs another, by their ids.
struct Need: Hashable {
    let task: Int
    let needed: Int
}

/// Finds needs that would have a task wait for itself. A task waits for what it needs, and for what its parent does.
struct CycleSearch {
    private struct Hop {
        let id: Int
        /// Whether it was reached by a need, and not as a parent.
        let isNeeded: Bool
        var onward: [(id: Int, isNeeded: Bool)]
    }

    private var givenUp: Set<Need>
    private var cleared: Set<Int> = []

    init(ignoring needs: [Need]) { givenUp = Set(needs) }

    /// One need of each cycle that can be reached from an item, with the reason. Without them there is none.
    mutating func cycles(from start: Int, in outline: Outline) -> [(need: Need, reason: String)] {
        var found: [(need: Need, reason: String)] = []
        var path = cleared.contains(start) ? [] : [hop(to: start, isNeeded: false, in: outline)]
        var positions: [Int: Int] = [start: 0]
        while let id = path.last?.id {
            guard let next = path[path.count - 1].onward.popLast() else {
                cleared.insert(path.removeLast().id)
                positions[id] = nil
                continue
            }
            guard !cleared.contains(next.id) else { continue }
            let beginning = positions[next.id]
            if beginning == nil { positions[next.id] = path.count }
            path.append(hop(to: next.id, isNeeded: next.isNeeded, in: outline))
            guard let beginning, let culprit = path[(beginning + 1)...].firstIndex(where: \.isNeeded) else { continue }
            let need = Need(task: path[culprit - 1].id, needed: path[culprit].id)
            found.append((need, Self.reason(for: path[beginning...])))
            givenUp.insert(need)
            for hop in path[culprit...].dropLast() { positions[hop.id] = nil }
            path.removeSubrange(culprit...)
        }
        return found
    }

    private func hop(to id: Int, isNeeded: Bool, in outline: Outline) -> Hop {
        let needed = (outline.tree[id]?.item.needs ?? []).compactMap(outline.id).filter {
            !givenUp.contains(Need(task: id, needed: $0))
        }
        return Hop(
            id: id, isNeeded: isNeeded,
            onward: needed.map { ($0, true) } + (outline.parent(of: id).map { [($0, false)] } ?? []))
    }

    private static func reason(for cycle: ArraySlice<Hop>) -> String {
        let links = cycle.dropFirst().prefix(6).map { ($0.isNeeded ? "needs " : "is part of ") + String($0.id) }
        let rest = cycle.count - 1 > links.count ? ", and so on" : ""
        return
            "that makes a cycle, in which \(cycle[cycle.startIndex].id) \(links.joined(separator: ", which "))\(rest)"
    }
}
