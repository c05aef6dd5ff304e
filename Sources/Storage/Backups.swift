import Foundation
import Outline

/// Dated copies of one outline. Every save makes one, and older ones are thinned out.
package struct Backups {
    package static let recentCount: Int = 3
    package static let hourCount: Int = 8
    package static let dayCount: Int = 14
    package static let byteLimit: Int = 512 << 20

    package struct Backup {
        package let path: String
        package let time: Date
        package let size: Int
    }

    package let folder: String

    package init(of realPath: String, in locations: Locations) { folder = locations.state(for: realPath) + "/backups" }

    /// Every backup, newest first.
    package var all: [Backup] {
        Files.names(in: folder).filter { $0.hasSuffix("Z.json") }.sorted(by: >).compactMap { name in
            let path = "\(folder)/\(name)"
            return FileStamp(path: path).map {
                Backup(path: path, time: Date(timeIntervalSince1970: TimeInterval($0.seconds)), size: $0.size)
            }
        }
    }

    func add(copyOf file: OpenFile) throws {
        try Files.makeFolder(folder)
        let temporary = folder + "/incoming"
        let path = "\(folder)/\(Self.nameForNow()).json"
        try Files.write(to: temporary) { try $0.write(copyOf: file) }
        guard rename(temporary, path) == 0 else { throw SprigError.system("write", path) }
        let backups = all
        let kept = Self.worthKeeping(backups.map { (time: $0.time, size: $0.size) })
        for (index, backup) in backups.enumerated() where !kept.contains(index) { unlink(backup.path) }
    }

    /// The newest few, and the newest of each recent hour and day that has any. `backups` is newest first.
    package static func worthKeeping(_ backups: [(time: Date, size: Int)]) -> Set<Int> {
        var kept = Set(backups.indices.prefix(recentCount))
        for (seconds, count) in [(3_600, hourCount), (86_400, dayCount)] {
            var periods: Set<Int> = []
            let firsts = backups.indices.filter {
                periods.insert(Int(backups[$0].time.timeIntervalSince1970) / seconds).inserted
            }
            kept.formUnion(firsts.prefix(count))
        }
        var total = 0
        return Set(
            kept.sorted().prefix { index in
                total += backups[index].size
                return index == 0 || total <= byteLimit
            })
    }

    /// Such as `20270108T143000.250117Z`, which sorts by time.
    static func nameForNow() -> String {
        var now = timeval()
        var parts = tm()
        gettimeofday(&now, nil)
        gmtime_r(&now.tv_sec, &parts)
        var text = [UInt8](repeating: 0, count: 32)
        let length = strftime(&text, text.count, "%Y%m%dT%H%M%S.", &parts)
        return String(decoding: text[..<length], as: UTF8.self) + String(1_000_000 + now.tv_usec).dropFirst() + "Z"
    }
}
