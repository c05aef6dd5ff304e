import FoundationEssentials
import Glibc
import Platform

/// Enough of a file's metadata to tell that it has been written to or replaced.
package struct FileStamp: Equatable {
    let inode: UInt64
    package let size: Int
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

    /// Reads a stamp in the form of `word`.
    init?(word: String) {
        let parts = word.utf8.split(separator: UInt8(ascii: ",")).map { String(Substring($0)) }
        guard parts.count == 4, let inode = UInt64(parts[0]), let size = UInt32(parts[1]), let seconds = Int(parts[2]),
            let nanoseconds = Int32(parts[3]), seconds.magnitude < 1 << 40
        else { return nil }
        self.inode = inode
        self.size = Int(size)
        self.seconds = seconds
        self.nanoseconds = Int(nanoseconds)
    }

    /// The stamp as the save log and the undo log keep it.
    var word: String { "\(inode),\(size),\(seconds),\(nanoseconds)" }

    /// When the file was last written to.
    var time: Date { Date(timeIntervalSince1970: TimeInterval(seconds) + TimeInterval(nanoseconds) / 1e9) }
}
