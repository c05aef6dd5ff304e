/// A time on the local clock, to the minute.
package struct TimeOfDay: Hashable, Comparable, Sendable, CustomStringConvertible {
    package static let minutesInDay: Int = 24 * 60

    private let sinceMidnight: Int16

    /// The time that the clock shows so many minutes after a midnight.
    package init(minutes: Int) {
        sinceMidnight = Int16((minutes % Self.minutesInDay + Self.minutesInDay) % Self.minutesInDay)
    }

    /// Reads `14:00`, `9:30`, `9.30`, `2pm` or `2:30pm`.
    package init(typed text: some StringProtocol) throws {
        let word = text.lowercased()
        let half = ["am", "pm"].firstIndex(where: word.hasSuffix)
        let parts = word.dropLast(half == nil ? 0 : 2).trimmed.split(omittingEmptySubsequences: false) {
            ":.".contains($0)
        }
        guard let hour = parts[0].digitsValue, (half == nil ? 0...23 : 1...12).contains(hour),
            parts.count == 2 ? parts[1].count == 2 : parts.count == 1 && half != nil,
            let minute = parts.count == 2 ? parts[1].digitsValue : 0, minute < 60
        else { throw SprigError("\(text.quoted) is not a time; use 14:00, 9:30 or 2pm") }
        self.init(minutes: (half.map { hour % 12 + 12 * $0 } ?? hour) * 60 + minute)
    }

    /// The minutes since midnight.
    package var minutes: Int { Int(sinceMidnight) }

    package func adding(minutes: Int) -> TimeOfDay { TimeOfDay(minutes: self.minutes + minutes) }

    package static func < (left: TimeOfDay, right: TimeOfDay) -> Bool { left.minutes < right.minutes }

    /// The time as `09:30`.
    package var description: String { "\(minutes / 600)\(minutes / 60 % 10):\(minutes % 60 / 10)\(minutes % 10)" }
}

/// How a number of minutes is typed and shown.
package enum Length {
    /// The lengths that are allowed. The longest is a week, for a meeting that goes on for days.
    package static let range: ClosedRange<Int> = 1...7 * TimeOfDay.minutesInDay

    /// Reads `45m`, `45`, `1h` or `1h30`.
    package static func minutes(typed text: some StringProtocol) throws -> Int {
        let parts = text.lowercased().wholeMatch(
            of: #/(?:([0-9]{1,3}) ?h(?:ours?|rs?)? ?)?(?:([0-9]{1,5}) ?(?:m|mins?|minutes?)?)?/#)
        let total = (parts?.1?.digitsValue ?? 0) * 60 + (parts?.2?.digitsValue ?? 0)
        guard range.contains(total) else { throw SprigError("\(text.quoted) is not a length; use 45m, 1h or 1h30") }
        return total
    }

    /// The minutes as `45m`, `1h` or `1h30`.
    package static func words(for minutes: Int) -> String {
        guard minutes >= 60 else { return "\(minutes)m" }
        return "\(minutes / 60)h" + (minutes % 60 == 0 ? "" : "\(minutes % 60 / 10)\(minutes % 10)")
    }
}
