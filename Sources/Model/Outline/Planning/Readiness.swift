/// Tells what holds an item back: its own start day and needs, and those of the open items above it.
///
/// It remembers its walks, so many deep items cost one walk up. Do not keep it across an edit.
package final class Readiness {
    package struct Standing {
        /// The start day that it waits for, if that is still to come.
        package fileprivate(set) var waitsUntil: Day?
        /// The ids of the open tasks that it needs, or else that the nearest blocked item above it does.
        package fileprivate(set) var blockers: [Int] = []

        package var isWaiting: Bool { waitsUntil != nil }
        package var isBlocked: Bool { !blockers.isEmpty }

        fileprivate func below(_ outer: Standing) -> Standing {
            let days = [waitsUntil, outer.waitsUntil].compactMap { $0 }
            return Standing(waitsUntil: days.max(), blockers: isBlocked ? blockers : outer.blockers)
        }
    }

    package let outline: Outline
    private let today: Day
    private let isAnythingHeld: Bool
    /// What each parent hands down.
    private var known: [Int: Standing] = [:]

    package init(of outline: Outline, today: Day) {
        self.outline = outline
        self.today = today
        isAnythingHeld = outline.counts.startCount > 0 || !outline.counts.dependents.isEmpty
    }

    /// What holds an item back. A mirror is held back by what is above either place. What is overdue never waits.
    package func standing(of item: Item) -> Standing {
        guard isAnythingHeld && item.status == .open else { return Standing() }
        var standing = own(item).below(inherited(from: outline.parent(of: item.id)))
        if item.isMirror {
            standing = standing.below(inherited(from: outline.parent(of: outline.original(of: item.id))))
        }
        if item.isOverdue(on: today) { standing.waitsUntil = nil }
        if !item.isOpenTask { standing.blockers = [] }
        return standing
    }

    /// Whether an item is an open task that nothing holds back.
    package func isReady(_ item: Item) -> Bool {
        guard item.isOpenTask else { return false }
        let standing = standing(of: item)
        return !standing.isWaiting && !standing.isBlocked
    }

    private func own(_ item: Item) -> Standing {
        guard item.status == .open else { return Standing() }
        let needed = item.isOpenTask ? item.needs.compactMap(outline.id) : []
        return Standing(
            waitsUntil: item.start.flatMap { $0 > today ? $0 : nil },
            blockers: needed.filter { outline.contains($0, where: \.isOpenTask) })
    }

    private func inherited(from parent: Int?) -> Standing {
        guard let parent else { return Standing() }
        if let standing = known[parent] { return standing }
        let unknown = Array(sequence(first: parent, next: outline.parent).prefix { self.known[$0] == nil })
        var standing = unknown.last.flatMap(outline.parent).flatMap { known[$0] } ?? Standing()
        for id in unknown.reversed() {
            standing = outline.tree[id].map { own($0.item).below(standing) } ?? standing
            known[id] = standing
        }
        return standing
    }
}

extension Outline {
    /// The tasks that are ready because `edits` closed or deleted the last one that they needed.
    package func tasksFreed(by edits: [Edit], today: Day) -> [Int] {
        var candidates: Set<Int> = []
        var released: [Item] = []
        var gone: Set<String> = []
        for case .update(let old, let new) in edits where old.item.isOpenTask && !old.item.isMirror {
            if !new.item.isOpenTask { candidates.formUnion(counts.dependents[new.item.uid] ?? []) }
            if new.item.needs != old.item.needs { released.append(old.item) }
            if !new.item.isOpenTask && !counts.dependents.isEmpty { gone.insert(new.item.uid) }
        }
        for case .remove(let entries, _) in edits where !released.isEmpty {
            gone.formUnion(entries.lazy.filter(\.element.item.isOpenTask).map(\.element.item.uid))
        }
        candidates.formUnion(released.filter { $0.needs.contains(where: gone.contains) }.map(\.id))
        guard !candidates.isEmpty else { return [] }
        let readiness = Readiness(of: self, today: today)
        return candidates.sorted().filter { contains($0, where: readiness.isReady) }
    }
}
