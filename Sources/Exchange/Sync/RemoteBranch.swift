import Outline

/// A branch on a remote, and this clone's record of where it has been.
struct RemoteBranch {
    /// A remote's name, an address, or `.` for this repository.
    let remote: String
    /// Its full name on the remote.
    let ref: String
    /// Git's own remote-tracking ref. A `--single-branch` clone has none for a second branch.
    private let trackingRef: String?
    private let git: GitRepository

    init(_ ref: String, on remote: String, trackedBy trackingRef: String?, in git: GitRepository) {
        self.remote = remote
        self.ref = ref
        // A fetch overwrites this ref, so it must never be one of the user's own branches.
        self.trackingRef = trackingRef.flatMap { $0.hasPrefix("refs/remotes/") ? $0 : nil }
        self.git = git
    }

    /// The name that people know it by, such as `origin/main`.
    var name: String { isLocal ? branchName : "\(remoteName)/\(branchName)" }
    /// The remote's name, without the password that an address may hold, since this goes into commit messages.
    var remoteName: String { remote.replacing(#/://[^/]*@/#, with: "://") }
    /// Whether the ref is a branch. A review server takes pushes to refs such as `refs/for/main`, which cannot be
    /// fetched.
    var isBranch: Bool { ref.hasPrefix("refs/heads/") }

    private var isLocal: Bool { remote == "." }
    private var branchName: String { String(ref.trimmingPrefix("refs/heads/")) }
    /// The ref here whose reflog remembers the branch's tips.
    private var record: String { isLocal ? ref : trackingRef ?? "refs/sprig/" + UID.derived(from: remote, ref) }

    /// Fetches the branch, and returns its tip, or nil if the remote is still empty.
    func fetch() throws -> String? {
        let refspec = isLocal ? ref : "+\(ref):\(record)"
        let fetch = try git.run(["-c", "core.logAllRefUpdates=always", "fetch", "--quiet", "--", remote, refspec])
        if fetch.succeeded { return try git.commit(named: record) }
        guard let refs = try git.answer("ls-remote", "--", remote, ref, "refs/heads/*")?.words else {
            throw GitRepository.failure("cannot reach \(remoteName); your outline is safe here", fetch)
        }
        guard !refs.contains(ref[...]) else {
            throw GitRepository.failure("cannot fetch \(name); your outline is safe here", fetch)
        }
        guard refs.isEmpty else { throw absence }
        try requireNeverSeen()
        return nil
    }

    /// Refuses to make a branch that the remote lacks, if somebody took it away.
    func requireNeverSeen() throws {
        guard try git.commit(named: record) == nil else { throw absence }
    }

    /// Refuses if the branch once had a commit that is ours too, and `tip` no longer has it.
    func requireNothingWithdrawn(tip: String, isUpstream: Bool, mayDeepen: Bool = true) throws {
        let shared = try sharedCommits()
        let missing = try shared.first { try !git.isAncestor($0, of: tip) }
        // A shallow fetch cuts a commit off from those before it, which are still on the remote.
        if try (missing != nil || shared.isEmpty) && mayDeepen && !isLocal && git.fetchWholeHistory(from: remote) {
            return try requireNothingWithdrawn(tip: tip, isUpstream: isUpstream, mayDeepen: false)
        }
        guard let commit = missing else { return }
        let withdrawn = try git.answer("rev-parse", "--short", commit) ?? commit
        // `git pull` drops only a fork point, and looks for it only in the upstream's own tracking ref.
        let forkPoint = try git.answer("merge-base", "--fork-point", record, "HEAD")
        let pullDropsIt = isUpstream && trackingRef != nil && commit == forkPoint
        let remedy = pullDropsIt ? "git pull --rebase" : "git rebase --onto \(record) \(withdrawn)"
        throw SprigError(
            """
            \(name) was rewritten and no longer has commit \(withdrawn), which this clone holds, so nothing was sent
            To drop what was taken out and keep your unsent changes, run `\(remedy)` and sync again
            """)
    }

    /// The newest commit that HEAD shares with the branch, as it was last fetched.
    func lastMerged() throws -> String? { try git.answer("merge-base", "HEAD", record) }

    /// Records a push to a branch that has no tracking ref, since git notes a push only in those.
    func notePush(of commit: String) throws {
        guard trackingRef == nil, isBranch, !isLocal else { return }
        try git.require(["update-ref", "--create-reflog", record, commit], else: "cannot note the push to \(name)")
    }

    /// The newest commits that HEAD shares with any tip that the branch has had. `merge-base --fork-point` gives up
    /// when there are several, as after a plain `git pull`, or when we hold only part of what a tip brought.
    private func sharedCommits() throws -> [String] {
        let logged = try git.answer("rev-list", "--walk-reflogs", record, "--")?.words.map(String.init) ?? []
        // A clone's first tip is logged only as what the oldest entry replaced.
        let first = try git.commit(named: "\(record)@{\(logged.count)}")
        let tips = Set(logged + [first ?? record])
        return try git.run(["merge-base", "--all", "HEAD"] + tips).text.words.map(String.init)
    }

    private var absence: SprigError {
        SprigError(
            """
            \(remoteName) has no branch \(branchName), so nothing was sent; it may have been renamed or deleted
            Follow a new name with `git fetch`, `git branch -m NAME` and `git branch -u \(remoteName)/NAME`, \
            or make the branch with `git push`
            """)
    }
}
