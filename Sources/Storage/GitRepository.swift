import Foundation
import Outline

/// The git work tree around an outline file.
struct GitRepository {
    let root: String
    /// The outline's path inside the work tree.
    let file: String
    private let environment: [String: String]

    init(around realPath: String, environment: [String: String]) throws {
        // These would point git at another repository when sprig is run from a hook.
        self.environment = environment.filter { !["GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE"].contains($0.key) }
        let top = try Subprocess.capture(
            ["git", "-C", realPath.folder, "rev-parse", "--show-toplevel"], environment: self.environment)
        guard top.succeeded, realPath.hasPrefix(top.text) else {
            throw SprigError("\(realPath) is not in a git work tree\n\(top.errors)")
        }
        root = top.text
        file = String(realPath.dropFirst(root.count).drop { $0 == "/" })
    }

    func run(_ arguments: [String]) throws -> Subprocess {
        try Subprocess.capture(["git", "-C", root, "--literal-pathspecs"] + arguments, environment: environment)
    }

    /// What git prints, or nil if it fails.
    func answer(_ arguments: String...) throws -> String? {
        let result = try run(arguments)
        return result.succeeded ? result.text : nil
    }

    /// What git prints; if it fails, an error of `problem` followed by git's own words.
    @discardableResult
    func require(_ arguments: String..., else problem: String) throws -> String {
        let result = try run(arguments)
        guard result.succeeded else { throw Self.failure(problem, result) }
        return result.text
    }

    static func failure(_ problem: String, _ result: Subprocess) -> SprigError {
        let said = (result.errors.isEmpty ? result.text : result.errors).lines.filter {
            !$0.isBlank && !$0.hasPrefix("hint:")
        }
        return SprigError(([problem] + said.prefix(8).map { "  git: \($0.trimmed)" }).joined(separator: "\n"))
    }

    func commit(named name: String) throws -> String? {
        try answer("rev-parse", "--quiet", "--verify", name + "^{commit}")
    }

    func isAncestor(_ older: String, of newer: String) throws -> Bool {
        try answer("merge-base", "--is-ancestor", older, newer) != nil
    }

    /// The path of something inside `.git`.
    func internalPath(_ name: String) throws -> String {
        try require("rev-parse", "--path-format=absolute", "--git-path", name, else: "cannot find the .git folder")
    }

    /// Makes `program` merge the outline in this clone. Nothing that is committed changes.
    func registerDriver(program: String) throws {
        let quoted = "'" + program.replacing("'", with: "'\\''").replacing("%", with: "%%") + "'"
        // Sent to standard error, the driver's remarks stay apart from what merge-tree prints.
        try require(
            "config", "merge.sprig.driver", "\(quoted) merge %O %A %B >&2", else: "cannot register the merge driver")
        let pattern = file.map { "*?[\\".contains($0) ? "\\\($0)" : "\($0)" }.joined()
        let escaped = pattern.replacing("\\", with: "\\\\").replacing("\"", with: "\\\"").replacing("\n", with: "\\n")
        let (rule, path) = ("\"/\(escaped)\" merge=sprig", try internalPath("info/attributes"))
        let rules = (try? Files.read(path)).map { String(decoding: $0, as: UTF8.self) } ?? ""
        guard !rules.lines.contains(rule[...]) else { return }
        try Files.makeFolder(path.folder)
        try Files.export(
            Array((rules + (rules.isEmpty || rules.hasSuffix("\n") ? "" : "\n") + rule + "\n").utf8), to: path)
    }
}
