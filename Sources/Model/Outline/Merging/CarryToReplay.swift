/// A run of `next` that one or both sides of a merge have made, as its traces show it.
struct CarryToReplay {
    /// The uid of the old meeting.
    let source: String
    /// The new meeting, as a side has it.
    let target: Item
    /// The uids of the tasks that left a record which one of the copies lacks.
    var tasks: Set<String> = []

    /// The carries that are news to the base or to a side, with the earlier meetings of a series first.
    static func all(base: Outline?, sides: [Outline]) -> [CarryToReplay] {
        let copies = sides + [base].compactMap { $0 }
        let isNews = { (uid: String) in base?.item(uid: uid) == nil && copies.contains { $0.item(uid: uid) == nil } }
        var targets: [String: Item] = [:]
        var meetings: [String] = []
        for side in sides {
            for target in side.descendants(of: nil, where: { $0.kind.isMeeting }) {
                guard let source = target.follows, targets[source] == nil else { continue }
                targets[source] = target
                meetings.append(source)
            }
        }
        var carries = targets.mapValues { CarryToReplay(source: $0.follows ?? "", target: $0) }
        for side in sides where !targets.isEmpty {
            var around = NearestAncestor { $0.kind.isMeeting }
            for record in side.descendants(of: nil, where: { $0.status == .carried && isNews($0.uid) }) {
                guard let task = record.carriedTo, let source = around.from(record.id, in: side)?.uid,
                    let target = targets[source], record.uid == UID.record(of: task, carriedTo: target.uid)
                else { continue }
                carries[source]?.tasks.insert(task)
            }
        }
        let followers = Set(targets.values.map(\.uid))
        var ordered: [CarryToReplay] = []
        for first in meetings where !followers.contains(first) {
            var source = first
            while let carry = carries.removeValue(forKey: source) {
                if !carry.tasks.isEmpty || isNews(carry.target.uid) { ordered.append(carry) }
                source = carry.target.uid
            }
        }
        return ordered
    }

    func record(of task: String) -> String { UID.record(of: task, carriedTo: target.uid) }

    /// Carries what `takes` picks, and returns the mover. If the outline's shape forbids it, nothing changes.
    func run(in outline: inout Outline, copiesTopics: Bool, takes: @escaping (Item) -> Bool) -> OpenTaskMover? {
        guard let old = outline.item(uid: source), let new = outline.item(uid: target.uid) else { return nil }
        var mover = OpenTaskMover(to: new, today: target.created, takes: takes) { _ in copiesTopics }
        _ = outline.takeEdits()
        do {
            try mover.carry(from: old, in: &outline)
            if !mover.carried.isEmpty { _ = try outline.foldStandIns(in: new.id) }
            return mover
        } catch {
            try? outline.rollBack()
            return nil
        }
    }
}
