import Codec
import Glibc
import Outline
import Storage

/// Brings the upstream's tip into the branch that is checked out.
///
/// The merge is worked out away from the work tree and then fast-forwarded to, so a merge that fails, or is killed,
/// leaves no conflict markers and no half-done merge, and the user's other changes are never touched.
struct GitMerge {
    /// The variable that tells the merge driver that a sync runs it. It holds the outline's path if git stores that
    /// through a filter.
    static let markerVariable: String = "SPRIG_MERGING"

    let git: GitRepository
    let branch: LocalBranch
    let file: OutlineFile
    let tip: String
    /// The upstream's name, such as `origin/main`.
    let source: String

    /// Merges, and returns the lines of the reply. There are none if there was nothing to merge.
    func run(onto head: String?) throws -> [String] {
        let done = "merged the changes from \(source)"
        if let head, try git.isAncestor(tip, of: head) { return [] }
        try requireTrustedSignature()
        guard let head, try !git.isAncestor(head, of: tip) else {
            try requireReadableOutline(in: tip)
            try fastForward(to: tip)
            return [done]
        }
        try requireJoinable(head)
        let merged = try mergeTrees(head)
        try requireReadableOutline(in: merged.tree)
        try fastForward(to: MergeCommit(git: git, tree: merged.tree, parents: [head, tip], source: source).write())
        return [done] + merged.remarks
    }

    private var mergeOptions: String { "branch.\(branch.name).mergeOptions" }

    private func requireTrustedSignature() throws {
        let options = try git.answer("config", mergeOptions)?.words ?? []
        guard try options.contains("--verify-signatures") || git.isEnabled("merge.verifySignatures") else { return }
        // Unless told otherwise, `git merge` asks for this much trust, and `git verify-commit` for none.
        let trust = try git.answer("config", "gpg.minTrustLevel") ?? "marginal"
        try git.require(
            ["-c", "gpg.minTrustLevel=\(trust)", "verify-commit", tip],
            else: "\(source) has no trusted signature, which merge.verifySignatures asks for, so nothing was merged")
    }

    /// Refuses to join unrelated histories, unless ours holds only the outline, as when two people clone an empty
    /// repository.
    private func requireJoinable(_ head: String) throws {
        guard try git.answer("merge-base", head, tip) == nil, try !git.commitsBeyondTheOutline(in: [head]).isEmpty
        else { return }
        throw SprigError(
            """
            this branch shares no history with \(source) and holds more than \(git.file), so nothing was merged or sent
            If they belong together, run `git pull --no-rebase --allow-unrelated-histories`
            """)
    }

    private func mergeTrees(_ head: String) throws -> (tree: String, remarks: [String]) {
        let merge = try git.whileMerging {
            try git.setting(Self.markerVariable, to: git.hasFilter() ? file.realPath : "").run([
                "merge-tree", "--write-tree", "--name-only", "--allow-unrelated-histories", head, tip,
            ])
        }
        let lines = merge.text.lines.map(String.init)
        guard merge.succeeded, let tree = lines.first else {
            let files = Array(lines.dropFirst().prefix { !$0.isEmpty })
            let conflict = "\(listed(files, joiner: "and")) cannot be merged with \(source)"
            throw GitRepository.failure(
                merge.status == 1 && !files.isEmpty
                    ? "\(conflict); nothing was merged, so use `git pull`"
                    : "cannot merge with \(source); sync needs git 2.38 or later", merge)
        }
        return (tree, merge.errors.lines.filter { !$0.isEmpty }.map(String.init))
    }

    private func requireReadableOutline(in tree: String) throws {
        let blob = try git.contents(in: tree)
        guard blob.succeeded else {
            guard file.exists else { return }
            throw SprigError(
                "\(git.file) was deleted or renamed on \(source), so nothing was merged; settle that with git")
        }
        do { _ = try Outline(json: blob.output) } catch {
            throw SprigError("\(git.file) on \(source) cannot be read, so nothing was merged: \(error)")
        }
    }

    private func fastForward(to commit: String) throws {
        let metadata = FileMetadata(of: file.realPath)
        // The signature that counts is the tip's, which is checked already.
        let signatureOptions = commit == tip ? [] : ["--no-verify-signatures"]
        // With the strategy `ours` in the user's settings, even `--ff-only` makes a merge that drops the other side.
        try git.setting("SPRIG_NO_OPTIONS", to: "").require(
            ["--config-env=\(mergeOptions)=SPRIG_NO_OPTIONS", "merge", "--strategy=ort"]
                + ["--quiet", "--ff-only", "--no-squash", "--no-autostash", "--no-overwrite-ignore"]
                + signatureOptions + [commit],
            else: "cannot bring in the changes from \(source); your outline is safe here")
        // Git writes a new file, with its own idea of the permissions.
        if let metadata {
            try metadata.apply(to: OpenFile(file.realPath, flags: O_RDONLY, toDo: "read"), named: file.realPath)
        } else {
            chmod(file.realPath, 0o600)
        }
    }
}
