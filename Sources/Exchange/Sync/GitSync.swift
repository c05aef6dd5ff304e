import Intents
import Outline
import Storage

/// Commits the outline, merges the upstream branch and pushes.
///
/// It publishes nothing that `git push` would not, and brings back nothing that was taken off the remote.
package final class GitSync {
    private static let attempts: Int = 3

    private let transaction: any SyncTransaction
    private let git: GitRepository
    private let privateText: PrivateTextGuard
    private let report: (String) -> Void
    /// The last commit that this sync has checked the file against, and the file as it was then.
    private var synced: (commit: String?, file: FileStamp?)?
    /// The last commit that this sync made of the file, and the merges since. They hold no text that the file lacks.
    private var ownCommits: Set<String> = []
    /// The ids of the items that this sync marks private for a team that has had them already.
    package private(set) var markedLate: [Int] = []
    /// The outline before the first merge, and who changed it since.
    package private(set) var merged: (before: Outline, authors: Authors)?

    /// Prepares a sync. `report` hears of each step as it is done, since a later one may fail.
    package init(in transaction: any SyncTransaction, environment: [String: String], report: @escaping (String) -> Void)
        throws
    {
        let file = transaction.file
        self.transaction = transaction
        self.report = report
        git = try GitRepository(around: file.realPath, environment: environment)
            .setting(FileLock.holderVariable, to: file.realPath)
        privateText = PrivateTextGuard(in: git)
    }

    /// Whether a file is in a git work tree.
    package static func isPossible(for file: OutlineFile, environment: [String: String]) -> Bool {
        (try? GitRepository(around: file.realPath, environment: environment)) != nil
    }

    private var file: OutlineFile { transaction.file }

    /// Lets some private items go as they are now.
    package func agree(to unsent: UnsentText) throws { try privateText.agree(to: unsent.items) }

    /// Lets all private items go, from now on.
    package func agreeForGood() throws { try privateText.agreeForGood() }

    /// Syncs. It throws `UnagreedText` before it would commit or push private text without a yes.
    /// `beforePushing` runs without the lock once the upstream branch is merged, and what it saves goes along.
    package func run(program: String, beforePushing: (() -> Void)? = nil) throws {
        guard !FileLock.isHeldByCaller(for: file.realPath) else {
            throw SprigError("\(git.file) is being synced already, by the sync that runs this git hook")
        }
        try announce("committing \(git.file)")
        let branch = try LocalBranch(in: git)
        try git.registerDriver(program: program)
        try git.ignoreScratchFiles()
        try git.removeLeftoversOfMerges()
        try transaction.whileRewriting { try commitOutline(on: branch) }
        let upstream = try branch.upstream()
        try announce("fetching \(upstream.name)")
        // The network may be slow or ask for a password, so the lock is not held for it.
        var tip = try upstream.fetch()
        if let beforePushing {
            try transaction.whileRewriting { try catchUp(branch, with: upstream, at: tip) }
            beforePushing()
        }
        for attempt in 1...Self.attempts {
            try announce("merging \(upstream.name)")
            try transaction.whileRewriting {
                try catchUp(branch, with: upstream, at: tip)
                try prepareToPush(branch, onto: tip)
            }
            try announce("pushing")
            switch try GitPush(git: git, branch: branch, upstream: upstream, upstreamTip: tip).run() {
            case .success(let lines):
                return lines.forEach(report)
            case .failure(let failure):
                // Someone may have pushed in between, which another round takes care of.
                guard attempt < Self.attempts, let newer = try? upstream.fetch(), newer != tip else { throw failure }
                tip = newer
            }
        }
    }

    private func announce(_ step: String) throws { try file.report(Activity(step, sharesTerminal: true)) }

    private func catchUp(_ branch: LocalBranch, with upstream: RemoteBranch, at tip: String?) throws {
        guard try LocalBranch(in: git).ref == branch.ref else {
            throw SprigError("git left \(branch.name) during the sync, so nothing was merged or sent")
        }
        let head = try commitOutline(on: branch)
        guard let tip else { return }
        try upstream.requireNothingWithdrawn(tip: tip, isUpstream: true)
        let before = transaction.outline
        let lines = try GitMerge(git: git, branch: branch, file: file, tip: tip, source: upstream.name).run(
            onto: head)
        lines.forEach(report)
        guard !lines.isEmpty else { return }
        try transaction.readAgain()
        let returned = try returnedPrivateItems(missingFrom: before) {
            try head.flatMap { try git.answer("merge-base", $0, tip) }
        }
        if let merge = try noteSynced() { ownCommits.insert(merge) }
        if !returned.isEmpty {
            _ = try transaction.perform(SetFields([FieldChange(isPrivate: true)], of: Selection(returned)), as: "set")
            try transaction.saveSoFar()
            try commitOutline(on: branch)
        }
        let earlier = merged ?? (before, Authors())
        merged = (
            earlier.before, try earlier.authors.adding(commits: [tip] + (head.map { ["--not", $0] } ?? []), in: git)
        )
    }

    /// The rows that a merge has brought back, and that were private when they were deleted here.
    private func returnedPrivateItems(missingFrom before: Outline, base: () throws -> String?) throws -> [Path] {
        let arrived = transaction.outline.descendants(of: nil) {
            $0.id < before.nextID && before.id(ofUID: $0.uid) == nil
        }
        guard !arrived.isEmpty, let shared = try base().flatMap(git.outline) else { return [] }
        let marked = file.backups.lastKnownAsPrivate(arrived.filter { shared.id(ofUID: $0.uid) != nil })
        return try marked.map { try transaction.outline.path(to: $0.id) }
    }

    /// Sees that what is about to be pushed has no private text that may not go, and no text that has been taken back.
    private func prepareToPush(_ branch: LocalBranch, onto tip: String?) throws {
        guard let head = try git.commit(named: "HEAD"), head != tip else { return }
        // The merge may have made a place private in which something was written here.
        try privateText.check(transaction.outline) { tip }
        markedLate = try privateText.newlyMarked(in: transaction.outline) { tip }
        let unsent = try UnsentCommits(
            in: git, head: head, beyond: [tip, git.commit(named: "@{push}")].compactMap { $0 })
        let heldBack = try unsent.outlines.dropFirst().filter {
            try !PrivateTextGuard(in: $0).mayGoAlong(asIn: head, onto: tip)
        }
        guard try !heldBack.isEmpty || unsent.holdWithdrawnText(from: transaction.outline, trusting: ownCommits) else {
            return
        }
        let rewritten = try unsent.rewritten(holdingBack: heldBack)
        try git.require(
            ["update-ref", "-m", "commit: " + SyncSubject(file: git.file).update, branch.ref, rewritten, head],
            else: "cannot move \(branch.name), so nothing was sent")
        report("made one commit of the unsent changes to \(git.file), to leave out text that is not to be sent")
        for other in heldBack {
            try git.require(
                ["reset", "--quiet", "--", other.pathspec], else: "cannot unstage \(other.file), so nothing was sent")
            report("left out \(other.file), which has such text; its own sync sends it")
        }
        ownCommits = Set([try noteSynced()].compactMap { $0 })
    }

    /// Commits the outline, once it has all that this clone has merged. Returns the commit that git is then on.
    @discardableResult
    private func commitOutline(on branch: LocalBranch) throws -> String? {
        let head = try git.commit(named: "HEAD")
        if let synced, synced == (head, FileStamp(path: file.realPath)) { return head }
        let isTracked = try git.tracksOutline()
        if let head {
            let lines = try MissingWork(in: transaction, git: git).restore(head: head) {
                try (try? branch.upstream())?.lastMerged()
            }
            lines.forEach(report)
        }
        guard file.exists else { return head }
        try privateText.check(transaction.outline) { try (try? branch.upstream())?.lastMerged() }
        // sprig reads either line ending, so `core.safecrlf` has nothing to protect here.
        let options = ["-c", "core.safecrlf=false"]
        // A plain `add` refuses even a tracked file when its folder is ignored.
        try git.require(
            options + ["add"] + (isTracked ? ["--update"] : []) + ["--", git.pathspec],
            else: "cannot add \(git.file) to git")
        if try git.answer("diff", "--cached", "--quiet", "--", git.pathspec) == nil {
            try git.require(
                options + [
                    "commit", "--quiet", "--only", "-m", SyncSubject(file: git.file).update, "--", git.pathspec,
                ],
                else: "cannot commit \(git.file)")
            report("committed \(git.file)")
            ownCommits = Set([try git.commit(named: "HEAD")].compactMap { $0 })
        }
        return try noteSynced()
    }

    /// Notes in the save log that the file has all that HEAD has, and returns that commit.
    @discardableResult
    private func noteSynced() throws -> String? {
        guard let head = try git.commit(named: "HEAD") else { return nil }
        do { try file.recordFile(as: .synced(commit: head)) } catch {
            transaction.note("no backup was made: \(error)")
        }
        synced = (head, file.stamp)
        return head
    }
}
