import Foundation
import Storage
import Testing

@Suite struct BackupTests {
    /// A save every half hour for 30 days, newest first, from a quarter to midnight.
    private func kept(size: Int) -> [Int] {
        let newest = Date(timeIntervalSince1970: 86_400 * 20_000 - 900)
        let times = (0..<1_440).map { newest.addingTimeInterval(TimeInterval(-1_800 * $0)) }
        return Backups.worthKeeping(times.map { ($0, size) }).sorted()
    }

    @Test func thinsOutToRecentHoursAndDays() {
        #expect(kept(size: 1_000) == [0, 1, 2, 4, 6, 8, 10, 12, 14] + (1...13).map { $0 * 48 })
    }

    @Test func largeFilesKeepFewer() {
        #expect(kept(size: 200 << 20) == [0, 1])
    }
}
