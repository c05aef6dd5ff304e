// The rules for mirrors and needs; see `Outline+Mending.swift`.
extension Outline {
    /// Mends the links that `edits` can have broken. A need that can never be met is an error.
    mutating func mendLinks() throws -> [Notice] {
        guard hasMirrors || !counts.dependents.isEmpty else { return [] }
        let touched = linked(by: edits)
        _ = try mendNeeds(of: touched.needing, cyclesFrom: touched.onPaths, refusing: true)
        // Mending needs has changed originals too.
        return try mendMirrors(linked(by: edits).mirrors)
    }

    /// Mends every link of an outline of which nothing is known. A need that can never be met is given up.
    mutating func mendAllLinks() throws -> [Notice] {
        var remarks = try mendAllMirrors()
        guard !counts.dependents.isEmpty else { return remarks }
        let needing = descendants(of: nil) { !$0.needs.isEmpty && !$0.isMirror }.map(\.id)
        remarks += try mendNeeds(of: needing, cyclesFrom: needing, refusing: false)
        return try remarks + (remarks.isEmpty && edits.isEmpty ? [] : mendAllMirrors())
    }

    mutating func mendAllMirrors() throws -> [Notice] { try mendMirrors(counts.mirrors.values.joined().sorted()) }

    /// Names the links between some items and the rest of the outline, which moving those items away would cut.
    package mutating func links(crossingOutOf items: [Item]) -> [Notice] {
        indexLinks()
        let inside = Set(items.map(\.uid))
        let fields = ["needs", "mirrors", "follows", "carriedTo", "occurrenceOf"].compactMap(Field.withKey)
        let ids = items.flatMap { referrers(to: $0.uid).map(\.id) + (counts.dependents[$0.uid] ?? []) }
        let outside = Set(ids).sorted().compactMap { self[$0] }.filter { !inside.contains($0.uid) }
        return fields.flatMap { field in
            (items + outside).filter { !$0.isMirror || field.key == "mirrors" }.flatMap { source in
                field.targets(in: source).filter { inside.contains($0) != inside.contains(source.uid) }
                    .compactMap(item(uid:)).map {
                        .cutLink(field.key, from: source, to: $0, hasLeft: inside.contains(source.uid))
                    }
            }
        }
    }

    private func linked(by edits: [Edit]) -> (mirrors: [Int], needing: [Int], onPaths: [Int]) {
        var changed: Set<String> = []
        var placed: Set<Int> = []
        var parents: Set<Int> = []
        for edit in edits {
            switch edit {
            case .insert(let entries, let anchored):
                placed.formUnion(
                    entries.lazy.filter { $0.element.item.isMirror || !$0.element.item.needs.isEmpty }.map(\.element.id)
                )
                parents.formUnion([anchored.parent].compactMap { $0 })
            case .remove(let entries, _): changed.formUnion(entries.lazy.map(\.element.item.uid))
            case .update(let old, let new):
                changed.insert(new.item.uid)
                if new.item.isMirror || new.item.needs != old.item.needs { placed.insert(new.id) }
            case .move(let id, _, let from, let to) where from.parent != to.parent:
                placed.insert(id)
                parents.formUnion([to.parent].compactMap { $0 })
            case .move, .setKey: break
            }
        }
        let mirrors = placed.union(parents).filter { contains($0, where: \.isMirror) }
        // A cycle can pass only through an item that something leads to.
        let onPaths = placed.filter { id in
            contains(id) { counts.dependents[$0.uid] != nil || tree.numberOfChildren(of: id) > 0 }
        }
        return (
            mirrors.union(changed.flatMap { counts.mirrors[$0] ?? [] }).sorted(),
            placed.union(changed.flatMap { counts.dependents[$0] ?? [] }).sorted(), onPaths.sorted()
        )
    }

    private mutating func mendMirrors(_ ids: [Int]) throws -> [Notice] {
        var heirs: [String: String] = [:]
        var remarks: [Notice] = []
        for id in ids {
            guard let mirror = self[id], let uid = mirror.mirrors else { continue }
            let named = item(uid: heirs[uid] ?? uid)
            guard let original = item(uid: named?.mirrors) ?? named, !original.isMirror, !original.isStandIn,
                !tree.subtree(id, contains: original.id)
            else {
                try update(id) { $0.mirrors = nil }
                heirs[uid] = mirror.uid
                remarks.append(.lostOriginal(mirror))
                continue
            }
            try update(id) { $0.reflect(original) }
            try move(children(of: id).map(\.id), under: original.id, before: nil)
        }
        return remarks
    }

    private mutating func mendNeeds(of ids: [Int], cyclesFrom starts: [Int], refusing: Bool) throws -> [Notice] {
        var hopeless: [(need: Need, reason: String)] = []
        for id in ids {
            guard let task = self[id], !task.isMirror, !task.needs.isEmpty else { continue }
            let needed = task.needs.compactMap(item(uid:))
            try update(id) { $0.needs = needed.map(\.uid) }
            hopeless += needed.filter { $0.every != nil }.map {
                (Need(task: id, needed: $0.id), "that recurs, and so never closes")
            }
        }
        var search = CycleSearch(ignoring: hopeless.map(\.need))
        hopeless += starts.flatMap { search.cycles(from: $0, in: self) }
        return try hopeless.map { need, reason in
            let task = try item(need.task)
            let needed = try item(need.needed)
            if refusing { throw SprigError("\(task.label) cannot need \(needed.label): \(reason)") }
            try update(task.id) { $0.needs.removeAll { $0 == needed.uid } }
            return .gaveUpNeed(of: task, for: needed, because: SprigError(reason))
        }
    }
}
