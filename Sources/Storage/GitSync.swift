import Foundation
import Outline

/// Commits the outline, merges the upstream branch and pushes.
///
/// The merge is worked out away from the work tree and then fast-forwarded to, so a merge that fails, or is killed,
/// leaves no conflict markers and no half-done merge, and the user's other changes are never touched.
package struct GitSync {
    private static let attempts: Int = 3

    private let store: OutlineStore
    private let git: GitRepository
    private let report: (String) -> Void

    /// `report` hears of each step as it is done, since a later one may fail.
    package init(store: OutlineStore, environment: [String: String], report: @escaping (String) -> Void) throws {
        (self.store, self.report) = (store, report)
        git = try GitRepository(around: store.realPath, environment: environment)
    }

    package func run(program: String) throws {
        guard let branch = try git.answer("symbolic-ref", "--quiet", "--short", "HEAD") else {
            throw SprigError("git is not on a branch; switch to one and sync again")
        }
        for marker in ["MERGE_HEAD", "CHERRY_PICK_HEAD", "REVERT_HEAD", "rebase-merge", "rebase-apply"]
        where access(try git.internalPath(marker), F_OK) == 0 {
            throw SprigError("a git merge or rebase is under way; finish or abort it, and sync again")
        }
        try git.registerDriver(program: program)
        try store.withLock(commitOutline)
        guard let remote = try git.answer("config", "branch.\(branch).remote"),
            let target = try git.answer("config", "branch.\(branch).merge")
        else {
            throw SprigError(
                "\(branch) has no upstream branch, so nothing was sent; set one with `git push -u REMOTE \(branch)`")
        }
        for attempt in 1...Self.attempts {
            // The network may be slow or ask for a password, so the lock is not held for it.
            try git.require("fetch", "--quiet", "--", remote, else: "cannot reach \(remote); your outline is safe here")
            let upstream = try git.commit(named: "@{upstream}")
            try store.withLock {
                try commitOutline()
                if let upstream { try merge(upstream, from: remote) }
            }
            guard let head = try git.commit(named: "HEAD"), head != upstream else {
                return report("in step with \(remote)")
            }
            let push = try git.run(["push", "--quiet", "--", remote, "\(head):\(target)"])
            if push.succeeded { return report("pushed to \(remote)") }
            // Someone may have pushed in between, which another round takes care of.
            let listing = try git.answer("ls-remote", "--", remote, target)
            if attempt == Self.attempts || listing?.words.first.map(String.init) == upstream || listing == nil {
                throw GitRepository.failure("\(remote) rejected the push; your outline is safe here", push)
            }
        }
    }

    private func commitOutline() throws {
        guard store.exists else { return }
        try git.require("add", "--", git.file, else: "cannot add \(git.file) to git")
        guard try git.answer("diff", "--cached", "--quiet", "--", git.file) == nil else { return }
        try git.require(
            "commit", "--quiet", "--only", "-m", "Update \(git.file)", "--", git.file, else: "cannot commit \(git.file)"
        )
        report("committed \(git.file)")
    }

    private func merge(_ upstream: String, from remote: String) throws {
        var (result, remarks) = (upstream, [Substring]())
        if let head = try git.commit(named: "HEAD") {
            if try git.isAncestor(upstream, of: head) { return }
            if try !git.isAncestor(head, of: upstream) {
                (result, remarks) = try mergeCommit(head, upstream, from: remote)
            }
        }
        let merged = try git.run(["cat-file", "blob", "\(result):\(git.file)"])
        guard merged.succeeded || !store.exists else {
            throw SprigError(
                "\(git.file) was deleted or renamed on \(remote), so nothing was merged; settle that with git")
        }
        do { if merged.succeeded { _ = try Outline(json: merged.output) } } catch {
            throw SprigError("\(git.file) on \(remote) cannot be read, so nothing was merged: \(error)")
        }
        var before = stat()
        let mode = stat(store.realPath, &before) == 0 ? before.st_mode & 0o7777 : 0o600
        try git.require(
            "merge", "--quiet", "--ff-only", "--no-autostash", "--no-overwrite-ignore", result,
            else: "cannot bring in the changes from \(remote); your outline is safe here")
        // Git writes a new file, with its own idea of the permissions.
        chmod(store.realPath, mode)
        report("merged the changes from \(remote)")
        for remark in remarks { report(String(remark)) }
    }

    private func mergeCommit(_ head: String, _ upstream: String, from remote: String) throws -> (String, [Substring]) {
        let merge = try git.run([
            "merge-tree", "--write-tree", "--name-only", "--allow-unrelated-histories", head, upstream,
        ])
        let lines = merge.text.lines
        guard merge.succeeded else {
            let files = lines.dropFirst().prefix { !$0.isEmpty }.map(String.init)
            throw GitRepository.failure(
                merge.status == 1 && !files.isEmpty
                    ? "\(listed(files, joiner: "and")) cannot be merged with \(remote); nothing was merged, so use `git pull`"
                    : "cannot merge with \(remote); sync needs git 2.38 or later", merge)
        }
        let commit = try git.require(
            "commit-tree", "-p", head, "-p", upstream, "-m", "Merge \(git.file) from \(remote)", String(lines[0]),
            else: "cannot commit the merge")
        return (commit, merge.errors.lines.filter { !$0.isEmpty })
    }
}
