import Codec
import Glibc
import Outline
import Storage

/// What git runs to merge two versions of an outline.
package enum MergeDriver {
    package typealias Report = (remarks: [Notice], notices: [String])

    /// The start of the names of the files in which git hands over the versions.
    static let scratchPrefix: String = ".merge_file_"

    /// Merges three versions of an outline file into `ours`, and returns the merge's remarks.
    package static func merge(base: String, ours: String, theirs: String, environment: [String: String], today: Day)
        throws
        -> Report
    {
        let target = Files.realPath(of: ours)
        let lock = try FileLock(for: target) { false }
        defer { withExtendedLifetime(lock) {} }
        guard target.fileName.hasPrefix(scratchPrefix) else {
            let backups = Backups(of: target, in: Locations(environment: environment))
            return try merge(base: base, sides: [ours, theirs], into: target, backups: backups, today: today)
        }
        let filtered = environment[GitMerge.markerVariable].flatMap { $0.isEmpty ? nil : $0 }
        let git = try filtered.map { try GitRepository(around: $0, environment: environment) }
        for path in [base, ours, theirs] { try git?.smudge(path) }
        let sides = isReplaying(environment) ? [theirs, ours] : [ours, theirs]
        let remarks = try merge(base: base, sides: sides, into: target, backups: nil, today: today)
        try git?.clean(target)
        return remarks
    }

    private static func merge(base: String, sides: [String], into target: String, backups: Backups?, today: Day) throws
        -> Report
    {
        // When both sides created the file, git's base is empty.
        let original = FileStamp(path: base)?.size == 0 ? Outline() : try OutlineFile.read(base)
        let merge = try OutlineMerge(
            base: original, ours: OutlineFile.read(sides[0]), theirs: OutlineFile.read(sides[1]), today: today)
        let bytes = merge.outline.json
        guard bytes.count <= Limits.fileBytes else {
            throw SprigError("the merged outline would be over the limit of 256 MB")
        }
        try? backups?.record(OpenFile(target, flags: O_RDONLY, toDo: "read"), as: .found)
        let saved = try Replacement(of: target, with: bytes).commit()
        try? backups?.record(saved.file, as: .merged)
        return (merge.remarks, saved.notices)
    }

    /// Whether git is putting the user's own change on top of HEAD, as a rebase and `stash pop` do. It then calls the
    /// published side ours. `git merge` names what it merges in a variable, and so does `sync`.
    private static func isReplaying(_ environment: [String: String]) -> Bool {
        !environment.keys.contains { $0.hasPrefix("GITHEAD_") || $0 == GitMerge.markerVariable }
    }
}
