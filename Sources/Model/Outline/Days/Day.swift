/// A day of the Gregorian calendar, with no time or zone, so no clock change can shift it.
package struct Day: Hashable, Comparable, Sendable, CustomStringConvertible {
    package let year: Int16
    package let month: Int8
    package let dayOfMonth: Int8

    package static let weekdayNames: [String] = [
        "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday",
    ]
    package static let monthNames: [String] = [
        "January", "February", "March", "April", "May", "June", "July", "August", "September", "October", "November",
        "December",
    ]

    /// Makes a day, and fails unless it exists and its year is from 1 to 9999.
    package init?(year: Int, month: Int, day: Int) {
        guard (1...9999).contains(year), (1...12).contains(month), day >= 1,
            day <= Self.length(ofMonth: month, in: year)
        else { return nil }
        self.year = Int16(year)
        self.month = Int8(month)
        dayOfMonth = Int8(day)
    }

    /// Reads `2027-01-08`, `2027-1-8` or `2027/1/8`.
    package init?(numeric text: some StringProtocol) {
        var text = String(text)
        guard let day = text.withUTF8(Day.init(utf8:)) else { return nil }
        self = day
    }

    private init?(utf8 text: UnsafeBufferPointer<UInt8>) {
        var year = 0
        var month = 0
        var number = 0
        var separators = 0
        var digits = 0
        for byte in text {
            if (0x30...0x39).contains(byte) && digits < 4 {
                number = number * 10 + Int(byte - 0x30)
                digits += 1
            } else if (byte == UInt8(ascii: "-") || byte == UInt8(ascii: "/")) && (separators > 0 || digits == 4) {
                (year, month, number) = (month, number, 0)
                separators += 1
                digits = 0
            } else {
                return nil
            }
        }
        guard separators == 2 else { return nil }
        self.init(year: year, month: month, day: number)
    }

    private init?(ordinal: Int) {
        guard (0..<Self.daysBefore(year: 10_000)).contains(ordinal) else { return nil }
        var year = ordinal / 366 + 1
        while Self.daysBefore(year: year + 1) <= ordinal { year += 1 }
        var month = 1
        var remaining = ordinal - Self.daysBefore(year: year)
        while remaining >= Self.length(ofMonth: month, in: year) {
            remaining -= Self.length(ofMonth: month, in: year)
            month += 1
        }
        self.init(year: year, month: month, day: remaining + 1)
    }

    /// The number of days since 1 January of year 1, a Monday.
    private var ordinal: Int {
        (1..<Int(month)).reduce(Self.daysBefore(year: Int(year)) + Int(dayOfMonth) - 1) {
            $0 + Self.length(ofMonth: $1, in: Int(year))
        }
    }

    private static func daysBefore(year: Int) -> Int {
        let past = year - 1
        return past * 365 + past / 4 - past / 100 + past / 400
    }

    private static func length(ofMonth month: Int, in year: Int) -> Int {
        switch month {
        case 2: year % 4 == 0 && (year % 100 != 0 || year % 400 == 0) ? 29 : 28
        case 4, 6, 9, 11: 30
        default: 31
        }
    }

    /// The day of the week, from 0 for Monday.
    package var weekday: Int { ordinal % 7 }

    package func adding(days: Int) -> Day? { Day(ordinal: ordinal + days) }

    /// The same day of the month, or the month's last day when it is shorter.
    package func adding(months: Int) -> Day? {
        let total = monthOrdinal + months
        let year = total / 12
        let month = total % 12 + 1
        return Day(year: year, month: month, day: min(Int(dayOfMonth), Self.length(ofMonth: month, in: year)))
    }

    package func days(since other: Day) -> Int { ordinal - other.ordinal }

    var monthOrdinal: Int { Int(year) * 12 + Int(month) - 1 }

    package static func < (left: Day, right: Day) -> Bool {
        (left.year, left.month, left.dayOfMonth) < (right.year, right.month, right.dayOfMonth)
    }

    /// The day as `2027-01-08`.
    package var description: String {
        String(unsafeUninitializedCapacity: 10) { buffer in
            var digits = Int(year) * 10_000 + Int(month) * 100 + Int(dayOfMonth)
            for index in (0..<10).reversed() {
                let isDash = index == 4 || index == 7
                buffer[index] = isDash ? UInt8(ascii: "-") : 0x30 + UInt8(digits % 10)
                if !isDash { digits /= 10 }
            }
            return 10
        }
    }

    /// The day as `Fri 8 Jan`, with the year unless `today` is given and at most half a year away.
    package func short(near today: Day?) -> String {
        let text = "\(Self.weekdayNames[weekday].prefix(3)) \(dayOfMonth) \(Self.monthNames[Int(month) - 1].prefix(3))"
        guard let today, abs(days(since: today)) <= 182 else { return "\(text) \(year)" }
        return text
    }

    /// The day as `Friday 8 January 2027`.
    package var long: String {
        "\(Self.weekdayNames[weekday]) \(dayOfMonth) \(Self.monthNames[Int(month) - 1]) \(year)"
    }
}

extension Day? {
    /// Whether this day is before another. Having no day comes before any day.
    func precedes(_ other: Day?) -> Bool {
        guard let other else { return false }
        guard let self else { return true }
        return self < other
    }

    /// Whether there is a day, and it is today or earlier.
    func hasCome(by today: Day) -> Bool { map { $0 <= today } ?? false }
}
