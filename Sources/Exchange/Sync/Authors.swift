import Outline

/// Who changed the items of an outline in some commits, as far as git knows.
package struct Authors {
    /// The most commits whose changes are read. Earlier ones go without names.
    private static let commitLimit: Int = 50

    /// Everyone who made one of the commits, with the latest first.
    package private(set) var everyone: [String] = []
    private var byUID: [String: String] = [:]

    /// Who last changed an item.
    package func author(of item: Item) -> String? { everyone.count == 1 ? everyone[0] : byUID[item.uid] }

    /// These authors, together with those of some more commits.
    func adding(commits: [String], in git: GitRepository) throws -> Authors {
        let log = ["log", "--no-merges", "--full-history", "--no-show-signature", "--format=%x00%aN"]
        let names = try git.run(log + commits + ["--", git.pathspec]).text.lines.filter { $0.hasPrefix("\0") }.map {
            String($0.dropFirst())
        }
        var authors = self
        authors.everyone = (names + everyone).eachNameOnce
        guard authors.everyone.count > 1 else { return authors }
        // The file has one item a line, so a commit's lines are the items that it changed.
        let patch = [
            "--patch", "--unified=0", "--no-ext-diff", "--no-textconv", "--no-color", "--reverse",
            "-\(Self.commitLimit)",
        ]
        var author = ""
        var removed: [String: Substring] = [:]
        for line in try git.run(log + patch + commits + ["--", git.pathspec]).text.lines {
            if line.hasPrefix("\0") {
                author = String(line.dropFirst())
                removed = [:]
            }
            guard let uid = Self.uid(in: line) else { continue }
            // The last line gains a comma when another is added after it, which is no change.
            let item = line.dropFirst().droppingLast { $0 == "," || $0.isSpace }
            if line.hasPrefix("-") {
                removed[uid] = item
                continue
            }
            if removed.removeValue(forKey: uid) != item { authors.byUID[uid] = author }
        }
        return authors
    }

    private static func uid(in line: Substring) -> String? {
        guard line.hasPrefix("+{") || line.hasPrefix("-{"), let key = line.utf8.ranges(of: "\"uid\":\"".utf8).last
        else { return nil }
        return String(line[key.upperBound...].prefix { $0 != "\"" })
    }
}
