import CGlibcExtras
import Glibc

/// The named values that a file can carry beside its contents. Its access control list is one of them.
package enum ExtendedAttributes {
    package static let accessControlList: String = "system.posix_acl_access"
    /// The attributes that vouch for a file's contents, and would be false of any other.
    package static let contentSeals: Set<String> = ["security.capability", "security.evm", "security.ima"]
    /// The most bytes that Linux allows in a value, or in the list of names.
    private static let sizeLimit: Int = 1 << 16

    /// The attributes that this user may read.
    package static func all(of path: String) -> [String: [UInt8]] {
        var attributes: [String: [UInt8]] = [:]
        var names = [CChar](repeating: 0, count: sizeLimit)
        let listSize = listxattr(path, &names, names.count)
        for bytes in names.prefix(max(listSize, 0)).split(separator: 0) {
            let name = String(decoding: bytes.map(UInt8.init(bitPattern:)), as: UTF8.self)
            var value = [UInt8](repeating: 0, count: sizeLimit)
            let size = getxattr(path, name, &value, value.count)
            if size >= 0 { attributes[name] = Array(value.prefix(size)) }
        }
        return attributes
    }

    /// Returns whether the attribute was set. If it was not, `errno` says why.
    @discardableResult
    package static func set(_ name: String, to value: [UInt8], on descriptor: Int32) -> Bool {
        fsetxattr(descriptor, name, value, value.count, 0) == 0
    }

    package static func remove(_ name: String, from descriptor: Int32) { fremovexattr(descriptor, name) }
}
