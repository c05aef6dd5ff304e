import Intents
import Outline

/// The check that `sync` makes before it commits: has the file grown from what this clone last merged?
///
/// If it has, whatever it lacks was taken out on purpose. If not, it is an older file or another one, however that came
/// about, and committing it would delete other people's work. So that work is merged back in first.
struct MissingWork {
    /// The file as it was put in place, before the changes that were then made to it on purpose.
    private struct Start {
        let outline: Outline
        var isRecovered: Bool = false
    }

    private enum Source {
        /// The commit that the file is being checked against.
        case target
        /// The version at this place in the save log.
        case version(Int)
        case unknown
    }

    private let git: GitRepository
    private let transaction: Transaction
    private let lineage: Lineage

    /// The lock must be held.
    init(in transaction: Transaction, git: GitRepository) {
        self.git = git
        self.transaction = transaction
        try? transaction.store.recordFile(as: .found)
        lineage = Lineage(of: transaction.store.backups, endingWith: transaction.store.stamp)
    }

    private var store: OutlineStore { transaction.store }

    /// Merges back what is missing, as one undo step, and returns the lines of the reply. `lastMerged` finds the newest
    /// commit that this clone shares with the upstream, which `head` may have left work out of.
    func restore(head: String, lastMerged: () throws -> String?) throws -> [String] {
        guard try !hasOnlyBeenSaved(since: head) else { return [] }
        var lines: [String] = []
        var restored: Outline?
        let isHeadChecked = lineage.entries.contains { $0.origin == .synced(commit: head) }
        for commit in [head] + (isHeadChecked ? [] : [try lastMerged()].compactMap { $0 }.filter { $0 != head }) {
            guard let target = try CommittedOutline(in: commit, of: git, report: store.report) else { continue }
            let start = try restored.map { try self.start($0, unlessGrownFrom: target) } ?? start(lacking: target)
            guard let start else { continue }
            lines += try merge(target, from: start)
            restored = target.outline
        }
        try transaction.saveSoFar()
        return lines
    }

    /// Whether sprig alone has changed the file since a sync, and git has not changed its version. That is the usual case.
    private func hasOnlyBeenSaved(since head: String) throws -> Bool {
        guard store.exists,
            case .synced(let commit) = lineage.entries.last(where: { ![.saved, .merged].contains($0.origin) })?.origin
        else {
            return false
        }
        return try commit == head || git.answer("diff-tree", "--quiet", commit, head, "--", git.pathspec) != nil
    }

    /// Follows the file back through the save log. Returns nil if that leads to the target.
    private func start(lacking target: CommittedOutline) throws -> Start? {
        guard store.exists else { return Start(outline: Outline()) }
        let fingerprint = target.fingerprint
        var latestStart: Start?
        var next = lineage.entries.indices.last
        while let index = next, index >= 0 {
            let entry = lineage.entries[index]
            guard entry.fingerprint != fingerprint else { return nil }
            next = index - 1
            switch entry.origin {
            case .saved, .merged: break
            case .new: return latestStart ?? Start(outline: Outline())
            case .synced(let commit):
                guard try !git.isAncestor(target.commit, of: commit) else { return nil }
                let synced = try git.outline(in: commit) ?? store.state.outline
                return try start(synced, unlessGrownFrom: target).map { latestStart ?? $0 }
            case .recovered(let backup):
                let recovered = lineage.outline(in: backup) ?? lineage.outline(in: entry.backup) ?? store.state.outline
                latestStart = latestStart ?? Start(outline: recovered, isRecovered: true)
                next = lineage.index(of: backup, before: index)
                if next == nil { return try start(recovered, unlessGrownFrom: target).flatMap { _ in latestStart } }
            case .found:
                let found = lineage.outline(in: entry.backup) ?? store.state.outline
                switch try source(of: found, at: index, besides: target) {
                case .target: return nil
                case .unknown: return latestStart ?? Start(outline: found)
                case .version(let earlier):
                    // An edit of the version just before is a change like any other.
                    if earlier != index - 1 { latestStart = latestStart ?? Start(outline: found) }
                    next = earlier
                }
            }
        }
        return try latestStart ?? start(store.state.outline, unlessGrownFrom: target)
    }

    /// Finds what a file that another program left there was made from, which is the version that it is nearest to.
    private func source(of found: Outline, at index: Int, besides target: CommittedOutline) throws -> Source {
        let distance = try target.distance(ifOriginOf: found)
        guard distance != 0 else { return .target }
        guard let match = lineage.match(found, among: (0..<index).reversed()),
            let version = lineage.outline(in: lineage.entries[match.newest].backup)
        else { return distance == nil ? .unknown : .target }
        if let distance {
            // After `git pull` the file is near our own last version too, but has moved from that towards the target.
            let isNearer = distance <= match.distance || distance < version.distance(from: target.outline) ?? .max
            return isNearer ? .target : .version(match.newest)
        }
        return try target.hasVersion(nearerThan: match.distance, to: found) ? .unknown : .version(match.newest)
    }

    private func start(_ outline: Outline, unlessGrownFrom target: CommittedOutline) throws -> Start? {
        try target.distance(ifOriginOf: outline) == nil ? Start(outline: outline) : nil
    }

    private func merge(_ target: CommittedOutline, from start: Start) throws -> [String] {
        let base = try target.base(for: start.outline, isRecovered: start.isRecovered)
        let intent = MergeCopy(target.outline, named: git.file, base: base, isPublished: true)
        let outcome = try transaction.perform(intent, as: "merge back")
        guard case .merged(_, let added, let changed, let remarks) = outcome.event, !outcome.edits.isEmpty else {
            return []
        }
        let cause = store.exists ? "was older than what this clone had synced, or another outline" : "was gone"
        return ["\(git.file) \(cause), so the missing work was merged back in: \(added) added, \(changed) changed"]
            + remarks + ["if you meant to take that work out, `undo` and sync again"]
    }
}
