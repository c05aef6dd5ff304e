import Codec
import Foundation
import Platform

/// Enough of a file's metadata to tell that it has been written to or replaced.
package struct FileStamp: Equatable {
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

    init?(_ json: JSONValue) {
        guard let members = json.members, let inode = members["inode"].flatMap({ UInt64($0.text) }),
            let size = members["size"]?.wholeNumber, let seconds = members["seconds"]?.wholeNumber,
            let nanoseconds = members["nanoseconds"]?.wholeNumber
        else { return nil }
        self.inode = inode
        self.size = size
        self.seconds = seconds
        self.nanoseconds = nanoseconds
    }

    var json: JSONValue {
        .object([
            "inode": .verbatim(String(inode)), "size": .integer(size), "seconds": .integer(seconds),
            "nanoseconds": .integer(nanoseconds),
        ])
    }
}
