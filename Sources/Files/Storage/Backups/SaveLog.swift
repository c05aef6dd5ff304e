import FoundationEssentials
import Glibc
import Outline

/// The versions that one outline's file has had on this machine, oldest first, and how each came about.
///
/// The file itself does not say what it grew from. This log tells a change that sprig made from a file that something
/// else put in its place. It has a line for each entry, and a line that cannot be read is passed over.
package struct SaveLog {
    /// How a version came about.
    package enum Origin: Equatable {
        /// sprig made it from the version before.
        case saved
        /// sprig made it from the version before and another copy.
        case merged
        /// sprig made it when there was no file.
        case new
        /// Another program left it there, so it may have grown from any version, or from none.
        case found
        /// sprig restored it from this backup.
        case recovered(backup: String)
        /// It has all the work that is in this git commit.
        case synced(commit: String)

        /// Whether it may lack something of the version before, without anyone having chosen that.
        var isBreak: Bool {
            switch self {
            case .saved, .merged, .synced: false
            case .new, .found, .recovered: true
            }
        }
    }

    package struct Entry {
        package var origin: Origin
        /// The version's number. Versions count up by one, so a larger step shows that some are missing.
        let number: Int
        /// The name of its copy, which may have been thinned out since.
        package let backup: String
        package let fingerprint: Fingerprint
        var stamp: FileStamp
    }

    /// How many of the newest entries are kept, and how many of the newest that are not plain saves.
    private static let keptCount: Int = 200
    /// How many bytes at the end of the log are sure to hold its last line.
    private static let tailSize: Int = 512

    let path: String

    package var entries: [Entry] {
        Array((try? Files.read(path)) ?? Data()).split(separator: UInt8(ascii: "\n")).compactMap(Entry.init)
    }

    /// The newest entry, which is read without the others.
    var last: Entry? {
        guard let file = try? OpenFile(path, flags: O_RDONLY, toDo: "read") else { return nil }
        let size = Int(file.status.st_size)
        var tail: [UInt8] = []
        try? file.read(max(0, size - Self.tailSize)..<size) { tail += $0 }
        return tail.split(separator: UInt8(ascii: "\n")).last.flatMap(Entry.init)
    }

    func append(_ entry: Entry) throws {
        try OpenFile(path, flags: O_WRONLY | O_CREAT | O_APPEND, toDo: "write").write(Array(entry.line.utf8))
    }

    /// Drops old entries, except those of the backups that are kept and those next to them.
    func shorten(_ entries: [Entry], keeping backups: Set<String>) throws {
        guard entries.count > 2 * Self.keptCount else { return }
        let numbers = Set(
            entries.filter { backups.contains($0.backup) }.flatMap { [$0.number - 1, $0.number, $0.number + 1] })
        let special = Set(entries.indices.filter { entries[$0].origin != .saved }.suffix(Self.keptCount))
        let kept = entries.indices.filter {
            $0 >= entries.count - Self.keptCount || special.contains($0) || numbers.contains(entries[$0].number)
        }
        try Files.write(Array(kept.map { entries[$0].line }.joined().utf8), to: path + ".new")
        guard rename(path + ".new", path) == 0 else { throw SprigError.system("write", path) }
    }
}

extension SaveLog.Entry {
    fileprivate init?(_ line: ArraySlice<UInt8>) {
        let words = line.split(separator: UInt8(ascii: " ")).map { String(decoding: $0, as: UTF8.self) }
        guard words.count >= 5, let number = Int32(words[0]), let fingerprint = UInt64(words[2], radix: 36),
            let stamp = FileStamp(word: words[3])
        else { return nil }
        let origin: SaveLog.Origin
        switch (words[4], words.dropFirst(5).first) {
        case ("saved", nil): origin = .saved
        case ("merged", nil): origin = .merged
        case ("new", nil): origin = .new
        case ("found", nil): origin = .found
        case ("recovered", let backup?): origin = .recovered(backup: backup)
        case ("synced", let commit?): origin = .synced(commit: commit)
        default: return nil
        }
        self.init(
            origin: origin, number: Int(number), backup: words[1], fingerprint: Fingerprint(value: fingerprint),
            stamp: stamp)
    }

    fileprivate var line: String {
        let cause =
            switch origin {
            case .saved: "saved"
            case .merged: "merged"
            case .new: "new"
            case .found: "found"
            case .recovered(let backup): "recovered \(backup)"
            case .synced(let commit): "synced \(commit)"
            }
        return "\(number) \(backup) \(String(fingerprint.value, radix: 36)) \(stamp.word) \(cause)\n"
    }
}
