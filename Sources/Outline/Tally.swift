/// What lies below an item, leaving out what is archived.
package struct Tally: Equatable, Sendable {
    package var items: Int = 0
    /// Open and done tasks. Dropped and carried ones no longer count toward progress.
    package var tasks: Int = 0
    package var done: Int = 0

    package init() {}

    package mutating func add(_ item: borrowing Item) {
        items += 1
        guard item.isLiveTask && item.status != .dropped else { return }
        tasks += 1
        if item.status == .done { done += 1 }
    }

    fileprivate mutating func subtract(_ earlier: Tally) {
        items -= earlier.items
        tasks -= earlier.tasks
        done -= earlier.done
    }
}

extension Outline {
    /// A tally for each of `ids`, which are in outline order. No item is visited twice, however they nest.
    package func tallies(of ids: [Int]) -> [Tally] {
        var tallies = [Tally](repeating: Tally(), count: ids.count)
        var next = 0
        while next < ids.count {
            var running = Tally()
            var entered: [(index: Int, depth: Int, start: Tally)] = [(next, -1, running)]
            func leave(to depth: Int) {
                while let last = entered.last, last.depth >= depth {
                    tallies[last.index] = running
                    tallies[last.index].subtract(last.start)
                    entered.removeLast()
                }
            }
            next += 1
            tree.scan(below: ids[next - 1]) { entry, point in
                leave(to: point.depth)
                let isListed = next < ids.count && ids[next] == entry.id
                if entry.item.isArchived && !isListed { return false }
                running.add(entry.item)
                if isListed {
                    entered.append((next, point.depth, running))
                    next += 1
                }
                return true
            }
            leave(to: -1)
        }
        return tallies
    }
}
