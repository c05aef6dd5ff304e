import Codec
import Outline

/// What git runs to merge two versions of an outline.
package enum MergeDriver {
    /// Merges three versions of an outline file into `ours`, and returns the merge's remarks.
    package static func merge(base: String, ours: String, theirs: String) throws -> [String] {
        let target = Files.realPath(of: ours)
        let lock = try FileLock(for: target, patience: 10) { false }
        return try withExtendedLifetime(lock) {
            // When both sides created the file, git's base is empty.
            let original = FileStamp(path: base)?.size == 0 ? Outline() : try OutlineStore.read(base)
            let own = try OutlineStore.read(ours)
            let merge = try OutlineMerge(base: original, ours: own, theirs: OutlineStore.read(theirs))
            let bytes = merge.outline.json
            guard bytes.count <= Limits.fileBytes else {
                throw SprigError("the merged outline would be over the limit of 256 MB")
            }
            return try merge.remarks + Replacement(of: target, with: bytes).commit().notices
        }
    }
}
