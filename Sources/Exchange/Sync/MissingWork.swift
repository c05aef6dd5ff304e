import Intents
import Outline
import Storage

/// The check that `sync` makes before it commits: has the file grown from what this clone last merged?
///
/// If it has, whatever it lacks was taken out on purpose. If not, it is an older file or another one, however that came
/// about, and committing it would delete other people's work. So that work is merged back in first.
struct MissingWork {
    private let git: GitRepository
    private let transaction: any SyncTransaction
    private let lineage: Lineage

    /// Prepares the check. The lock must be held.
    init(in transaction: any SyncTransaction, git: GitRepository) {
        self.git = git
        self.transaction = transaction
        try? transaction.file.recordFile(as: .found)
        lineage = Lineage(of: transaction.file.backups, endingWith: transaction.file.stamp)
    }

    private var file: OutlineFile { transaction.file }

    /// Merges back what is missing, as one undo step, and returns the lines of the reply. `lastMerged` finds the newest
    /// commit that this clone shares with the upstream.
    func restore(head: String, lastMerged: () throws -> String?) throws -> [String] {
        guard try !hasOnlyBeenSaved(since: head) else { return [] }
        var lines: [String] = []
        var found: Outline?
        if let committed = try outline(in: head),
            let start = try file.exists
                ? trail(to: committed).start(of: transaction.outline) : .init(outline: Outline())
        {
            lines += try merge(committed, from: start)
            found = committed.outline
        }
        // An older file may have been committed by hand since the last sync, and then HEAD lacks the work too.
        if !lineage.entries.contains(where: { $0.origin == .synced(commit: head) }), let commit = try lastMerged(),
            try !hasRevert(in: [head, "--not", commit]), let shared = try outline(in: commit),
            let start = try start(lacking: shared, head: head, givenThatTheFileHas: found)
        {
            lines += try merge(shared, from: start)
        }
        try transaction.saveSoFar()
        return lines
    }

    private func start(lacking shared: CommittedOutline, head: String, givenThatTheFileHas restored: Outline?) throws
        -> Trail.Start?
    {
        if let restored { return try trail(to: shared).start(asFound: restored) }
        if shared.commit != head, let start = try trail(to: shared).start(of: transaction.outline) { return start }
        // If git has pulled new work into an older file, the file must be held against what came before that pull.
        guard let synced = lineage.lastSyncedCommit, let commit = try git.answer("merge-base", synced, shared.commit),
            commit != shared.commit, let before = try outline(in: commit)
        else { return nil }
        var trail = trail(to: before)
        trail.pulled = shared.outline
        return try trail.start(of: transaction.outline)
    }

    /// Whether sprig alone has changed the file since a sync, and git has not changed its version. That is the usual case.
    private func hasOnlyBeenSaved(since head: String) throws -> Bool {
        let last = lineage.entries.last { ![.saved, .merged].contains($0.origin) }
        guard file.exists, case .synced(let commit) = last?.origin else { return false }
        return try commit == head || git.answer("diff-tree", "--quiet", commit, head, "--", git.pathspec) != nil
    }

    /// Whether one of some commits was made by `git revert`, which takes work out on purpose.
    private func hasRevert(in revisions: [String]) throws -> Bool {
        try !git.run(["rev-list", "--grep=^This reverts commit "] + revisions + ["--", git.pathspec]).text.isEmpty
    }

    private func outline(in commit: String) throws -> CommittedOutline? {
        try git.outline(in: commit).map { CommittedOutline(commit: commit, outline: $0, git: git, report: file.report) }
    }

    private func trail(to target: CommittedOutline) -> Trail { Trail(lineage: lineage, git: git, target: target) }

    private func merge(_ target: CommittedOutline, from start: Trail.Start) throws -> [String] {
        var base = try target.base(for: start.outline, isRecovered: start.isRecovered)
        // The file may have a value that was saved here, and then replaced before it was ever committed.
        for backup in start.isRecovered || start.outline.tree.count == 0 ? [] : lineage.syncedBackups {
            try lineage.outline(in: backup).map { try base.takeWhatIsShared(with: $0, addingItems: false) }
        }
        let intent = MergeCopy(target.outline, named: git.file, base: base, isPublished: true)
        let outcome = try transaction.perform(intent, as: "merge back")
        guard case .merged(_, let added, let changed, let remarks) = outcome.event, !outcome.edits.isEmpty else {
            return []
        }
        let cause = file.exists ? "was older than your last sync, or another outline" : "was gone"
        return ["\(git.file) \(cause), so the missing work was merged back in: \(added) added, \(changed) changed"]
            + transaction.lines(for: remarks)
            + (file.exists ? ["if you meant to take that work out, `undo` and sync again"] : [])
    }
}
