import Foundation
import Outline
import Storage

/// The commits that a push would send. Earlier ones among them may hold text that has been taken back since.
struct UnsentCommits {
    private struct Commit {
        let name: String
        let parents: [String]
    }

    private let git: GitRepository
    private let head: String
    /// The commits, with parents before their children.
    private let commits: [Commit]

    /// Lists what `head` has beyond the commits that the remote is known to have.
    init(in git: GitRepository, head: String, beyond sent: [String]) throws {
        self.git = git
        self.head = head
        let listing = try git.require(
            ["rev-list", "--reverse", "--topo-order", "--parents", head, "--not"] + sent + ["--"],
            else: "cannot read the git history")
        commits = listing.lines.map { $0.words.map(String.init) }.filter { !$0.isEmpty }.map {
            Commit(name: $0[0], parents: Array($0.dropFirst()))
        }
    }

    /// Whether a commit, apart from the `trusted` ones, brought in text that `outline` no longer has.
    func holdText(notIn outline: Outline, trusting trusted: Set<String>) throws -> Bool {
        let last = try blob(in: head)
        var current: Set<String>?
        for commit in commits where !trusted.contains(commit.name) {
            guard let own = try blob(in: commit.name), own != last, try !commit.parents.map(blob).contains(own) else {
                continue
            }
            guard var texts = try git.outline(in: commit.name)?.texts else { return true }
            current = current ?? outline.texts
            texts.subtract(current ?? [])
            for parent in commit.parents where !texts.isEmpty {
                texts.subtract(try git.outline(in: parent)?.texts ?? [])
            }
            if !texts.isEmpty { return true }
        }
        return false
    }

    /// Makes the commits again without their changes to the outline, and one last commit with all of those. Commits that
    /// changed nothing else are left out. Returns the new head, which has the same files as the old one.
    func rewritten() throws -> String {
        var successors: [String: [String]] = [:]
        let unsent = Set(commits.map(\.name))
        var hasChanged: Set<String> = []
        for commit in commits {
            let all = commit.parents.flatMap { successors[$0] ?? [$0] }
            let parents = all.count > 1 ? try independent(among: all) : all
            // A merge brings in the team's outline, and any other commit keeps that of its parent.
            let source =
                commit.parents.last { !unsent.contains($0) }.flatMap { parents.contains($0) ? $0 : nil } ?? parents.last
            let tree = try tree(of: commit.name, withOutlineFrom: source)
            if try tree == self.tree(of: commit.name) && commit.parents.allSatisfy({ !hasChanged.contains($0) }) {
                continue
            }
            hasChanged.insert(commit.name)
            let isEmpty = try parents.count <= 1 && tree == self.tree(of: parents.first)
            successors[commit.name] = isEmpty ? parents : [try copy(commit.name, with: tree, onto: parents)]
        }
        let parents = successors[head] ?? [head]
        let tree = try tree(of: head)
        if let parent = parents.first, try tree == self.tree(of: parent) { return parent }
        return try git.commit(tree, onto: parents, message: ["-m", SyncSubject(file: git.file).update])
    }

    private func blob(in commit: String) throws -> String? {
        try git.answer("rev-parse", "--quiet", "--verify", "\(commit):\(git.file)")
    }

    /// A commit's tree, or with nil the empty one.
    private func tree(of commit: String?) throws -> String {
        try git.require(
            commit.map { ["rev-parse", $0 + "^{tree}"] } ?? ["hash-object", "-t", "tree", "/dev/null"],
            else: Self.problem)
    }

    private func independent(among commits: [String]) throws -> [String] {
        let kept = try git.require(["merge-base", "--independent"] + commits, else: Self.problem).words.map(String.init)
        return commits.eachNameOnce.filter(kept.contains)
    }

    /// A commit's tree with the outline as another commit has it, or with nil without the outline.
    private func tree(of commit: String, withOutlineFrom source: String?) throws -> String {
        let path = git.internalPath("sprig-index-" + UID.derived(from: git.file))
        defer { unlink(path) }
        let staging = git.setting("GIT_INDEX_FILE", to: path)
        try staging.require(["read-tree", commit], else: Self.problem)
        let entry = try source.flatMap { try git.answer("ls-tree", $0, "--", git.pathspec) }?.words ?? []
        let change =
            entry.count > 2
            ? ["--add", "--cacheinfo", "\(entry[0]),\(entry[2]),\(git.file)"] : ["--force-remove", "--", git.file]
        try staging.require(["update-index"] + change, else: Self.problem)
        return try staging.require(["write-tree"], else: Self.problem)
    }

    /// Commits a tree with the author and the message of another commit.
    private func copy(_ commit: String, with tree: String, onto parents: [String]) throws -> String {
        let format = "--format=%an%x00%ae%x00%aI%x00%B"
        let facts = try git.require(["show", "--no-patch", "--no-show-signature", format, commit], else: Self.problem)
            .split(separator: "\0", omittingEmptySubsequences: false).map(String.init)
        let author = zip(["NAME", "EMAIL", "DATE"], facts).reduce(git) { $0.setting("GIT_AUTHOR_" + $1.0, to: $1.1) }
        return try author.commit(tree, onto: parents, message: ["-m", facts.last ?? ""])
    }

    private static let problem: String = "cannot take text out of the unsent commits, so nothing was sent"
}
