import Glibc
import Outline

/// New contents for a file, already on disk beside it. Dropped without ``commit()``, it leaves nothing behind.
package final class Replacement {
    private let target: String
    private let file: OpenFile
    private var isCommitted: Bool = false

    package convenience init(of target: String, with bytes: [UInt8], newMode: mode_t = 0o600) throws {
        try self.init(of: target, newMode: newMode) { try $0.write(bytes, named: target) }
    }

    /// Writes the new contents under a temporary name. That name is fixed, so that files left by crashes do not pile
    /// up.
    init(of target: String, newMode: mode_t = 0o600, _ fill: (OpenFile) throws -> Void) throws {
        let old = FileMetadata(of: target)
        // A rename would get past the file's own permissions.
        if let old, old.mode & 0o222 == 0 || access(target, W_OK) != 0 {
            throw SprigError("cannot write \(target): the file is read-only")
        }
        let temporary = Self.sibling(of: target, ending: "tmp")
        unlink(temporary)
        self.target = target
        file = try OpenFile(
            temporary, flags: O_RDWR | O_CREAT | O_EXCL, mode: old == nil ? newMode : 0o600,
            toDo: "write \(target) through")
        try old?.apply(to: file, named: target)
        try fill(file)
        guard fsync(file.descriptor) == 0 else { throw SprigError.system("write", target) }
    }

    /// The stamp that the file will have, since a rename does not change it.
    var stamp: FileStamp { FileStamp(file.status) }

    deinit { if !isCommitted { unlink(file.path) } }

    /// A hidden file beside `path`. A very long name is shortened so that the result is still a legal one.
    static func sibling(of path: String, ending: String) -> String {
        let name = path.fileName.utf8.count > 200 ? UID.derived(from: path.fileName) : path.fileName
        return "\(path.folder)/.\(name).sprig-\(ending)"
    }

    /// Puts the new file in place. Returns it, still open, with anything to tell the user. It throws only if the old
    /// file still stands.
    package func commit() throws -> (file: OpenFile, notices: [String]) {
        guard rename(file.path, target) == 0 else { throw SprigError.system("replace", target) }
        isCommitted = true
        do { try flushFolder() } catch {
            return (file, ["\(target) is saved, but a power failure just now could undo that: \(error)"])
        }
        return (file, [])
    }

    private func flushFolder() throws {
        let folder = try OpenFile(target.folder, flags: O_RDONLY, toDo: "flush the folder")
        // Some network file systems cannot flush a folder, and say so with EINVAL.
        guard withExtendedLifetime(folder, { fsync(folder.descriptor) == 0 || errno == EINVAL }) else {
            throw SprigError.system("flush the folder", target.folder)
        }
    }
}
