import FoundationEssentials
import Glibc
import Outline

/// The right to change one outline, held until this object goes. The system releases it if the process dies.
package final class FileLock {
    /// The variable in which a sprig that holds the lock names its file to the programs that it runs, such as hooks.
    package static let holderVariable: String = "SPRIG_SYNCING"
    package static let usualPatience: TimeInterval = 10
    /// How long a git hook waits. A sync that waits for its hook never lets go, but one whose hook went into the
    /// background soon does.
    private static let patienceInAHook: TimeInterval = 1

    private let file: OpenFile

    package init(for realPath: String, patience: TimeInterval = usualPatience, isCancelled: () -> Bool) throws {
        let path = Replacement.sibling(of: realPath, ending: "lock")
        var deadline = Date(timeIntervalSinceNow: patience)
        let hookDeadline = Date(timeIntervalSinceNow: Self.patienceInAHook)
        var lastSeen = FileStamp(path: realPath)
        while true {
            let candidate = try OpenFile(
                path, flags: O_RDWR | O_CREAT, mode: 0o666, toDo: "change \(realPath), for want of")
            if flock(candidate.descriptor, LOCK_EX | LOCK_NB) == 0 {
                // The last holder may have removed the file between our opening it and locking it.
                guard FileStamp(path: path)?.inode == FileStamp(candidate.status).inode else { continue }
                file = candidate
                return
            }
            guard errno == EWOULDBLOCK || errno == EINTR else { throw SprigError.system("lock", path) }
            // While other writers are getting their turns, nobody is stuck.
            if case let current = FileStamp(path: realPath), current != lastSeen {
                lastSeen = current
                deadline = Date(timeIntervalSinceNow: patience)
            }
            if Date() >= hookDeadline && Self.isHeldByCaller(for: realPath) {
                throw SprigError("\(realPath) is locked by the sync that runs this git hook; nothing was changed")
            }
            guard Date() < deadline && !isCancelled() else {
                throw SprigError("\(realPath) is locked by another sprig, which may be stopped; nothing was changed")
            }
            usleep(.random(in: 1_000...8_000))
        }
    }

    /// Whether this process was started by one that is working on that outline.
    package static func isHeldByCaller(for realPath: String) -> Bool {
        ProcessInfo.processInfo.environment[holderVariable] == realPath
    }

    deinit { unlink(file.path) }
}
