import Glibc
import Outline
import Platform

/// What a file keeps when a new one takes its place: its owner, mode, ACL and other extended attributes.
package struct FileMetadata {
    let mode: mode_t
    private let owner: uid_t
    private let group: gid_t
    private let attributes: [String: [UInt8]]

    /// Reads a file's metadata, and fails if there is no such file.
    package init?(of path: String) {
        var status = stat()
        guard stat(path, &status) == 0 else { return nil }
        mode = status.st_mode & 0o7777
        owner = status.st_uid
        group = status.st_gid
        attributes = ExtendedAttributes.all(of: path).filter { !ExtendedAttributes.contentSeals.contains($0.key) }
    }

    /// Copies what this user may set. Only the ACL is a must: without it, its mask would become the group's rights.
    package func apply(to file: OpenFile, named path: String) throws {
        if fchown(file.descriptor, owner, group) != 0 { _ = fchown(file.descriptor, .max, group) }
        let aclName = ExtendedAttributes.accessControlList
        for (name, value) in attributes where name != aclName {
            ExtendedAttributes.set(name, to: value, on: file.descriptor)
        }
        if let acl = attributes[aclName] {
            guard ExtendedAttributes.set(aclName, to: acl, on: file.descriptor) else {
                throw SprigError.system("keep the access control list of", path)
            }
        } else {
            // A new file inherits the folder's default ACL.
            ExtendedAttributes.remove(aclName, from: file.descriptor)
        }
        fchmod(file.descriptor, mode)
    }
}
