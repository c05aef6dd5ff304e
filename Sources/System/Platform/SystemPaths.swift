import FoundationEssentials
import Glibc

/// The paths through which the system shows a process to itself.
package enum SystemPaths {
    /// A link to the folder that describes this process.
    package static let ownProcess: String = "/proc/self"
    /// The most links that the system follows in one path.
    package static let linkLimit: Int = 40

    /// Where the running program was started from. After an upgrade, the new program is there.
    package static var installedProgram: String {
        let path = (try? FileManager.default.destinationOfSymbolicLink(atPath: ownProcess + "/exe")) ?? ""
        let markOfRemoval = " (deleted)"
        return path.hasSuffix(markOfRemoval) && access(path, F_OK) != 0
            ? String(path.dropLast(markOfRemoval.count)) : path
    }

    /// The folder that describes a process, if `folder` is the one that lists its open descriptors.
    package static func process(withDescriptorsIn folder: String) -> String? {
        folder.wholeMatch(of: #/(/proc/\d+)(?:/task/\d+)?/fd/#).map { String($0.1) }
    }
}

extension stat {
    /// When the file's contents last changed.
    package var modified: timespec { st_mtim }
}
