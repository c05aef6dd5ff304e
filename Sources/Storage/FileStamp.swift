import Foundation
import Platform

/// Enough of a file's metadata to tell that it has been written to or replaced.
package struct FileStamp: Equatable, Codable {
    let inode: UInt64
    let size: Int
    let seconds: Int
    let nanoseconds: Int

    init(_ status: stat) {
        inode = UInt64(status.st_ino)
        size = Int(status.st_size)
        seconds = status.modified.tv_sec
        nanoseconds = status.modified.tv_nsec
    }

    /// Reads a file's stamp, and fails if there is no such file.
    package init?(path: String) {
        var status = stat()
        guard stat(path, &status) == 0 else { return nil }
        self.init(status)
    }
}
