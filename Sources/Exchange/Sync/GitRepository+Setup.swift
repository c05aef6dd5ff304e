import Glibc
import Outline
import Storage

// These prepare a clone for syncing. They change nothing that is committed.
extension GitRepository {
    /// Makes `program` merge the outline in this clone.
    func registerDriver(program: String) throws {
        guard access(program, X_OK) == 0 else {
            throw SprigError("\(program) has been removed since it was started, and git needs it; start sprig again")
        }
        let quoted = "'" + program.replacing("'", with: "'\\''").replacing("%", with: "%%") + "'"
        // Sent to standard error, the driver's remarks stay apart from what merge-tree prints.
        try require(
            ["config", "merge.sprig.driver", "\(quoted) merge %O %A %B >&2"], else: "cannot register the merge driver")
        let pattern = file.map { "*?[\\".contains($0) ? "\\\($0)" : "\($0)" }.joined()
        let escaped = pattern.replacing("\\", with: "\\\\").replacing("\"", with: "\\\"").replacing("\n", with: "\\n")
        try add(rule: "\"/\(escaped)\" merge=sprig", to: "info/attributes")
    }

    /// Has git ignore sprig's lock, temporary and set-aside files, which a hook that runs `git add -A` would commit.
    func ignoreScratchFiles() throws {
        try add(rule: ".*.sprig-lock", to: "info/exclude")
        try add(rule: ".*.sprig-tmp", to: "info/exclude")
        try add(rule: "*.set-aside-*Z", to: "info/exclude")
    }

    /// Runs a merge, during which git keeps the versions of a file in the work tree.
    func whileMerging<Value>(_ body: () throws -> Value) throws -> Value {
        try withExtendedLifetime(FileLock(for: internalPath("merging"), patience: 60) { false }, body)
    }

    /// Removes the versions that a merge left in the work tree when it was killed. They hold the whole outline.
    func removeLeftoversOfMerges() throws {
        let pattern = #/\.merge_file_\w{6}|\.\.merge_file_\w{6}\.sprig-(lock|tmp)/#
        let names = Files.names(in: root).filter {
            $0.contains(MergeDriver.scratchPrefix) && $0.wholeMatch(of: pattern) != nil
        }
        guard !names.isEmpty else { return }
        try whileMerging { for name in names { unlink("\(root)/\(name)") } }
    }

    /// Whether git tracks the outline. It refuses if git has been told not to look at its changes.
    func tracksOutline() throws -> Bool {
        guard let mark = try answer("ls-files", "-v", "--", pathspec)?.first else { return false }
        guard mark.isLowercase || mark == "S" else { return true }
        let flag = mark.isLowercase ? "assume-unchanged" : "skip-worktree"
        throw SprigError(
            "\(file) is marked \(flag), so git would not send its changes; run `git update-index --no-\(flag) \(file)`")
    }

    private func add(rule: String, to name: String) throws {
        let path = internalPath(name)
        // The user's own rules are kept byte for byte, since a file name need not be UTF-8.
        let rules = access(path, F_OK) == 0 ? Array(try Files.read(path)) : []
        guard !String(decoding: rules, as: UTF8.self).lines.contains(rule[...]) else { return }
        let separator = rules.isEmpty || rules.last == UInt8(ascii: "\n") ? "" : "\n"
        try Files.makeFolder(path.folder)
        try Files.export(rules + Array("\(separator)\(rule)\n".utf8), to: path)
    }
}
