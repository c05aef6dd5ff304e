import Glibc
import Outline

/// Typed text that is written to a file as it comes, so that it outlives a process that ends without warning.
///
/// Its owner holds a lock on the file, which the system releases however the process ends. So a draft that is not
/// locked has been abandoned.
package final class Draft {
    private static let prefix: String = "draft-"

    private let file: OpenFile

    package init(in folder: String) throws {
        try Files.makeFolder(folder)
        let path = "\(folder)/\(Self.prefix)\(UID.random()).txt"
        file = try OpenFile(path, flags: O_WRONLY | O_CREAT | O_EXCL, toDo: "create")
        // Where there are no locks, nothing can claim the draft either.
        while flock(file.descriptor, LOCK_EX) != 0 && errno == EINTR {}
    }

    package func append(_ text: String) throws { try file.write(Array(text.utf8)) }

    /// Returns a file for an editor to work on, which a later run announces in place of the draft. The draft itself
    /// will not do, since many editors replace their file, and the lock would be lost with it.
    package func fileForEditor() throws -> String {
        try append("\n")
        return Self.editedPath(of: file.path)
    }

    private static func editedPath(of path: String) -> String {
        "\(path.folder)/note-\(path.fileName.dropFirst(prefix.count))"
    }

    /// Deletes the draft, once its text is safe elsewhere.
    package func discard() { unlink(file.path) }

    /// Leaves the text on disk for good, and returns where. No later run will announce it.
    package func keepForGood() -> String {
        let keptPath = Self.keptPath(of: file.path)
        return rename(file.path, keptPath) == 0 ? keptPath : file.path
    }

    private static func keptPath(of path: String) -> String {
        "\(path.folder)/\(path.fileName.dropFirst(prefix.count))"
    }

    /// The paths of the abandoned drafts. Each is renamed, so that only one caller ever hears of it.
    package static func claimAbandoned(in folder: String) -> [String] {
        Files.names(in: folder).filter { $0.hasPrefix(prefix) }.sorted().compactMap { name in
            let keptPath = keptPath(of: "\(folder)/\(name)")
            let editedPath = editedPath(of: "\(folder)/\(name)")
            guard claim("\(folder)/\(name)", as: keptPath) else { return nil }
            rename(editedPath, keptPath)
            return keptPath
        }
    }

    private static func claim(_ path: String, as keptPath: String) -> Bool {
        guard let file = try? OpenFile(path, flags: O_RDWR | O_NONBLOCK, toDo: "read") else { return false }
        return withExtendedLifetime(file) {
            // An empty one may be so new that its owner has yet to lock it.
            file.status.st_size > 0 && flock(file.descriptor, LOCK_EX | LOCK_NB) == 0 && rename(path, keptPath) == 0
        }
    }
}
