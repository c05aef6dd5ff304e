import FoundationEssentials
import Glibc
import Outline
import Platform

/// A path such as `/dev/stdout` or `/dev/fd/3`, which names an open descriptor and not the file behind it.
package struct DescriptorLink {
    private let path: String
    /// The descriptor's number, or nil if it is another process's.
    private let descriptor: Int32?

    /// Follows a path, and fails unless it leads to a descriptor.
    package init?(_ path: String) {
        var current = path.utf8.first == UInt8(ascii: "/") ? path : "./" + path
        for _ in 0..<SystemPaths.linkLimit {
            let folder = Files.realPath(of: current.folder)
            if let process = SystemPaths.process(withDescriptorsIn: folder), let number = Int32(current.fileName) {
                self.path = path
                descriptor = process == Files.realPath(of: SystemPaths.ownProcess) ? number : nil
                return
            }
            guard let target = try? FileManager.default.destinationOfSymbolicLink(atPath: current) else { break }
            current = target.hasPrefix("/") ? target : folder + "/" + target
        }
        return nil
    }

    package var isStandardOutput: Bool { descriptor == STDOUT_FILENO }

    func write(_ bytes: [UInt8]) throws {
        guard let descriptor else { return try OpenFile(path, flags: O_WRONLY | O_APPEND, toDo: "write").write(bytes) }
        // What sprig opened for itself closes on exec, which a descriptor that it was handed cannot.
        guard fcntl(descriptor, F_GETFD) == 0 else { throw SprigError.system("write", path, code: EBADF) }
        try Files.write(bytes, descriptor: descriptor, named: path)
    }
}
