import FoundationEssentials
import Outline
import Storage

/// Commits a merged tree as `git merge` would: past the same hooks, and signed if the clone signs its commits.
struct MergeCommit {
    let git: GitRepository
    let tree: String
    let parents: [String]
    /// The name of the branch that is merged in, such as `origin/main`.
    let source: String

    /// Writes the commit and returns it. No branch has it yet.
    func write() throws -> String {
        // The name is fixed, so that a folder left by a crash is replaced instead of piling up.
        let folder = git.internalPath("sprig-merge-" + UID.derived(from: git.file))
        try? FileManager.default.removeItem(atPath: folder)
        try Files.makeFolder(folder)
        defer { try? FileManager.default.removeItem(atPath: folder) }

        let messagePath = folder + "/MERGE_MSG"
        try Files.write(Array("\(SyncSubject(file: git.file).merge(from: source))\n".utf8), to: messagePath)
        try runHooks(indexPath: folder + "/index", messagePath: messagePath)
        guard try !String(decoding: Files.read(messagePath), as: UTF8.self).isBlank else {
            throw SprigError("a git hook emptied the merge's message, so nothing was merged")
        }
        return try git.commit(tree, onto: parents, message: ["-F", messagePath])
    }

    /// Runs the hooks, which find the merge staged in an index of their own. As in `git merge`, what they stage is not
    /// committed.
    private func runHooks(indexPath: String, messagePath: String) throws {
        let staging = git.setting("GIT_INDEX_FILE", to: indexPath).setting("GIT_EDITOR", to: ":")
        try staging.require(["read-tree", tree], else: "cannot stage the merge, so nothing was merged")
        let hooks: KeyValuePairs<String, [String]> = [
            "pre-merge-commit": [], "prepare-commit-msg": [messagePath, "merge"], "commit-msg": [messagePath],
        ]
        for (hook, arguments) in hooks {
            try staging.require(
                ["hook", "run", "--ignore-missing", hook, "--"] + arguments,
                else: "the \(hook) hook refused the merge with \(source), so nothing was merged")
        }
    }
}
