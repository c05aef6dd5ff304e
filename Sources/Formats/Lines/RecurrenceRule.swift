import Outline

/// iCalendar's `FREQ=WEEKLY;INTERVAL=2`, which OmniFocus writes too.
enum RecurrenceRule {
    private static let frequencies: [Period.Unit: String] = [
        .day: "DAILY", .week: "WEEKLY", .month: "MONTHLY", .year: "YEARLY",
    ]
    private static let dayCodes: [String] = Day.weekdayNames.map { $0.prefix(2).uppercased() }

    /// The rule for a series that starts on `first`, or nil for a period that no rule has.
    static func rule(for period: Period, from first: Day) -> String? {
        if let day = period.monthlyDay {
            guard period.rule != .done && day.includes(first) else { return nil }
            return "FREQ=MONTHLY;BYDAY=\(day.week)\(dayCodes[Int(day.weekday)])"
        }
        let days = period.unit == .weekday ? Array(0..<5) : period.weekdays
        guard period.rule != .done, days.isEmpty || (period.count == 1 && days.contains(first.weekday)) else {
            return nil
        }
        // Without these, a month that lacks the day would be passed over, where sprig takes its last.
        let late = period.unit == .month && first.dayOfMonth > 28 ? (28...Int(first.dayOfMonth)).map(String.init) : []
        let parts = [
            "FREQ=" + frequencies[period.unit, default: "WEEKLY"], period.count > 1 ? "INTERVAL=\(period.count)" : nil,
            days.isEmpty ? nil : "BYDAY=" + days.map { dayCodes[$0] }.joined(separator: ","),
            late.isEmpty ? nil : "BYMONTHDAY=\(late.joined(separator: ","));BYSETPOS=-1",
        ]
        return parts.compactMap { $0 }.joined(separator: ";")
    }

    /// The values of a rule by their names, in capitals.
    static func parts(of rule: Substring) -> [Substring: Substring] {
        Dictionary(rule.uppercased().split(separator: ";").compactMap { $0.cut(at: "=") }) { first, _ in first }
    }

    /// The period of an event that falls on `day` in its own zone. Where the series ends is left out, and so is what only
    /// says that day again.
    static func period(ofEventRule rule: Substring, fallingOn day: Day, isOtherDayHere: Bool) -> Period? {
        var parts = parts(of: rule).filter { $0.key != "UNTIL" && $0.key != "COUNT" }
        if parts["FREQ"] == "DAILY" && parts["BYDAY"] != nil { parts["FREQ"] = "WEEKLY" }
        if parts["FREQ"] == "WEEKLY" && parts["BYDAY"] == dayCodes[day.weekday][...] { parts["BYDAY"] = nil }
        if parts["FREQ"] == "YEARLY" && parts["BYMONTH"] == "\(day.month)" { parts["BYMONTH"] = nil }
        if parts["FREQ"] != "DAILY" && parts["BYMONTHDAY"] == "\(day.dayOfMonth)" { parts["BYMONTHDAY"] = nil }
        return period(of: parts).flatMap { $0.namesDays || $0.unit == .weekday ? (isOtherDayHere ? nil : $0) : $0 }
    }

    /// The period that a rule has, or nil for a rule that says more than a period can.
    static func period(of rule: Substring) -> Period? { period(of: parts(of: rule)) }

    private static func period(of rule: [Substring: Substring]) -> Period? {
        var parts = rule
        let frequency = parts.removeValue(forKey: "FREQ")
        let count = parts.removeValue(forKey: "INTERVAL") ?? "1"
        let named = parts.removeValue(forKey: "BYDAY")
        let position = frequency == "MONTHLY" && named != nil ? parts.removeValue(forKey: "BYSETPOS") : nil
        let days = named?.split(separator: ",").map { dayCodes.firstIndex(of: String($0)) }
        guard parts.keys.allSatisfy({ $0 == "WKST" }),
            let unit = frequencies.first(where: { $1[...] == frequency })?.key
        else { return nil }
        guard let days else { return Period(count + unit.rawValue) }
        if unit == .month, count == "1", let named {
            // The first Monday is `BYDAY=1MO`, or `BYDAY=MO;BYSETPOS=1`.
            let week = Int((position ?? "") + named.dropLast(2))
            let weekday = dayCodes.firstIndex(of: String(named.suffix(2)))
            let day = week.flatMap { week in weekday.flatMap { Period.MonthlyDay(week: week, weekday: $0) } }
            return day.flatMap { Period("\($0.weekName)-\(Day.weekdayNames[Int($0.weekday)])") }
        }
        guard unit == .week && count == "1" else { return nil }
        return Period(
            days == [0, 1, 2, 3, 4]
                ? "weekday" : days.map { $0.map { Day.weekdayNames[$0] } ?? "?" }.joined(separator: ","))
    }
}
