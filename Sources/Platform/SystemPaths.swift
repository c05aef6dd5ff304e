import Glibc

/// The paths through which the system shows a process to itself.
package enum SystemPaths {
    /// A link to the program that is running.
    package static let ownProgram: String = "/proc/self/exe"
    /// A link to the folder that describes this process.
    package static let ownProcess: String = "/proc/self"
    /// As many links as the system follows in one path.
    package static let linkLimit: Int = 40

    /// If `folder` lists the open descriptors of a process, this is the folder that describes that process.
    package static func process(withDescriptorsIn folder: String) -> String? {
        folder.wholeMatch(of: #/(/proc/\d+)(?:/task/\d+)?/fd/#).map { String($0.1) }
    }
}

extension stat {
    /// When the file's contents last changed.
    package var modified: timespec { st_mtim }
}
