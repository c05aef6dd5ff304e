import Glibc

/// The paths through which the system shows a process to itself.
package enum SystemPaths {
    /// A link to the folder that describes this process.
    package static let ownProcess: String = "/proc/self"
    /// As many links as the system follows in one path.
    package static let linkLimit: Int = 40

    /// Where the running program was started from. After an upgrade, the new program is there.
    package static var installedProgram: String {
        var bytes = [UInt8](repeating: 0, count: Int(PATH_MAX))
        let length = readlink(ownProcess + "/exe", &bytes, Int(PATH_MAX))
        let path = String(decoding: bytes.prefix(max(length, 0)), as: UTF8.self)
        let markOfRemoval = " (deleted)"
        return path.hasSuffix(markOfRemoval) && access(path, F_OK) != 0
            ? String(path.dropLast(markOfRemoval.count)) : path
    }

    /// If `folder` lists the open descriptors of a process, this is the folder that describes that process.
    package static func process(withDescriptorsIn folder: String) -> String? {
        folder.wholeMatch(of: #/(/proc/\d+)(?:/task/\d+)?/fd/#).map { String($0.1) }
    }
}

extension stat {
    /// When the file's contents last changed.
    package var modified: timespec { st_mtim }
}
