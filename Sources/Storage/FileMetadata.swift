import CGlibcExtras
import Foundation
import Outline

/// What a file keeps when a new one takes its place: its owner, mode, ACL and other extended attributes.
struct FileMetadata {
    private static let aclName: String = "system.posix_acl_access"
    /// These vouch for the old contents, and would be false of the new.
    private static let contentSeals: Set<String> = ["security.capability", "security.evm", "security.ima"]
    /// Linux allows no longer value, and no longer list of names.
    private static let sizeLimit: Int = 1 << 16

    let mode: mode_t
    private let owner: uid_t
    private let group: gid_t
    private var attributes: [String: [UInt8]] = [:]

    /// Nil if there is no such file.
    init?(of path: String) {
        var status = stat()
        guard stat(path, &status) == 0 else { return nil }
        mode = status.st_mode & 0o7777
        owner = status.st_uid
        group = status.st_gid
        var names = [CChar](repeating: 0, count: Self.sizeLimit)
        let listSize = listxattr(path, &names, names.count)
        for bytes in names.prefix(max(listSize, 0)).split(separator: 0) {
            let name = String(decoding: bytes.map(UInt8.init(bitPattern:)), as: UTF8.self)
            guard !Self.contentSeals.contains(name) else { continue }
            var value = [UInt8](repeating: 0, count: Self.sizeLimit)
            let size = getxattr(path, name, &value, value.count)
            if size >= 0 { attributes[name] = Array(value.prefix(size)) }
        }
    }

    /// Copies what this user may set. Only the ACL is a must: without it, its mask would become the group's rights.
    func apply(to file: OpenFile, named path: String) throws {
        if fchown(file.descriptor, owner, group) != 0 { _ = fchown(file.descriptor, .max, group) }
        for (name, value) in attributes where name != Self.aclName {
            fsetxattr(file.descriptor, name, value, value.count, 0)
        }
        if let acl = attributes[Self.aclName] {
            guard fsetxattr(file.descriptor, Self.aclName, acl, acl.count, 0) == 0 else {
                throw SprigError.system("keep the access control list of", path)
            }
        } else {
            // A new file inherits the folder's default ACL.
            fremovexattr(file.descriptor, Self.aclName)
        }
        fchmod(file.descriptor, mode)
    }
}
