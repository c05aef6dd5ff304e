import FoundationEssentials
import Glibc
import Outline

/// A document that is ready to go to the file that a user named with `-o`. Dropped without ``commit()``, it leaves that
/// file as it was.
package final class OutputFile {
    /// How much is kept of what one file has held. Its first text and its last always are.
    private static let keptBytes: Int = 64 << 20

    package let realPath: String
    /// Where the text that the file has now will be kept, if it has any that the document does not.
    package let keptPath: String?
    private let path: String
    private let bytes: [UInt8]
    /// The new file. It is nil for a pipe or a device, which is written as it stands.
    private let replacement: Replacement?

    package init(_ bytes: [UInt8], for path: String, keepingOldTextIn folder: String) throws {
        self.path = path
        self.bytes = bytes
        realPath = Files.realPath(of: path)
        let isStream = DescriptorLink(path) != nil || Files.isSpecial(path)
        guard access(path + "/.", F_OK) != 0 else { throw SprigError.system("write", path, code: EISDIR) }
        replacement = isStream ? nil : try Replacement(of: realPath, with: bytes, newMode: 0o666)
        let old = try isStream || !Files.isOrdinary(path) ? Data() : Files.read(path)
        let name = "\(Backups.nameForNow())-\(String(realPath.fileName.unicodeScalars.suffix(40)))"
        keptPath = old.isEmpty || old == Data(bytes) ? nil : "\(folder)/\(UID.derived(from: realPath))/\(name)"
    }

    /// Whether it is a pipe or a device, for which it is not known beforehand whether the writing will succeed.
    package var isStream: Bool { replacement == nil }

    /// Writes the file, and returns anything to tell the user that is not a failure.
    package func commit() throws -> [String] {
        guard let replacement else { return try Files.export(bytes, to: path) }
        if let keptPath { try keepOldText(as: keptPath) }
        return try replacement.commit().notices
    }

    private func keepOldText(as keptPath: String) throws {
        let folder = keptPath.folder
        do {
            try Files.makeFolder(folder)
            _ = try Replacement(of: keptPath, with: Array(Files.read(path))).commit()
        } catch {
            throw SprigError("\(path) was left as it is, since its text could not be kept: \(error)")
        }
        var total = 0
        for name in Files.names(in: folder).sorted(by: >).dropFirst().dropLast() {
            total += FileStamp(path: "\(folder)/\(name)")?.size ?? 0
            if total > Self.keptBytes { unlink("\(folder)/\(name)") }
        }
    }
}
