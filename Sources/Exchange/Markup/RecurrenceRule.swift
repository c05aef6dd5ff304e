import Outline

/// Converts periods to and from rules such as `FREQ=WEEKLY;INTERVAL=2`, which iCalendar and OmniFocus use.
package enum RecurrenceRule {
    private static let frequencies: [Period.Unit: String] = [
        .day: "DAILY", .week: "WEEKLY", .month: "MONTHLY", .year: "YEARLY",
    ]
    private static let dayCodes: [String] = Day.weekdayNames.map { $0.prefix(2).uppercased() }

    /// The rule that gives a task's first days: its start days, or else its due days. It is nil if no rule does.
    package static func rule(for task: Item) -> String? {
        guard let period = task.every, period.rule != .done, task.planned == nil, let leading = task.due ?? task.start
        else { return nil }
        // sprig counts from the due day, and a start day keeps its distance before that.
        let first = min(task.start ?? leading, leading)
        let lead = leading.days(since: first)
        if let day = period.monthlyDay {
            return lead == 0 && day.includes(first)
                ? "FREQ=MONTHLY;BYDAY=\(day.week)\(dayCodes[Int(day.weekday)])" : nil
        }
        let frequency =
            "FREQ=" + frequencies[period.unit, default: "WEEKLY"]
            + (period.count > 1 ? ";INTERVAL=\(period.count)" : "")
        guard period.unit != .month && period.unit != .year else {
            let anchor = task.anchor.flatMap {
                $0.dayOfMonth > leading.dayOfMonth && leading.adding(days: 1)?.dayOfMonth == 1 ? $0 : nil
            }
            let days = monthDays(
                lead, before: Int((anchor ?? leading).dayOfMonth), staysLong: period.unit == .year && leading.month != 2
            )
            return days.map { frequency + ($0.isEmpty || period.unit == .month ? "" : ";BYMONTH=\(first.month)") + $0 }
        }
        let days = period.unit == .weekday ? Array(0..<5) : period.weekdays
        guard !days.isEmpty else { return frequency }
        guard period.count == 1 && days.contains(leading.weekday) else { return nil }
        return frequency + ";BYDAY=" + days.map { dayCodes[($0 + 7 - lead % 7) % 7] }.joined(separator: ",")
    }

    /// The parts of a rule for so many days before a day of the month. A month that lacks that day has its last
    /// instead.
    private static func monthDays(_ lead: Int, before day: Int, staysLong: Bool) -> String? {
        if day <= 28 || staysLong { return day > lead ? "" : lead - day < 28 ? ";BYMONTHDAY=\(day - lead - 1)" : nil }
        guard lead < 28 else { return nil }
        if lead == 0 { return ";BYMONTHDAY=\((28...day).map(String.init).joined(separator: ","));BYSETPOS=-1" }
        return day == 31 ? ";BYMONTHDAY=\(-lead - 1)" : ";BYMONTHDAY=\(day - lead),\(-lead - 1);BYSETPOS=1"
    }

    /// The values of a rule by their names, in capitals.
    package static func parts(of rule: Substring) -> [Substring: Substring] {
        Dictionary(rule.uppercased().split(separator: ";").compactMap { $0.cut(at: "=") }) { first, _ in first }
    }

    /// The period of an event that falls on `day` in its own zone. Where the series ends is left out, and so is what
    /// only says that day again.
    package static func period(ofEventRule rule: Substring, fallingOn day: Day, isOtherDayHere: Bool) -> Period? {
        var parts = parts(of: rule).filter { $0.key != "UNTIL" && $0.key != "COUNT" }
        if parts["FREQ"] == "DAILY" && parts["BYDAY"] != nil { parts["FREQ"] = "WEEKLY" }
        if parts["FREQ"] == "WEEKLY" && parts["BYDAY"] == dayCodes[day.weekday][...] { parts["BYDAY"] = nil }
        if parts["FREQ"] == "YEARLY" && parts["BYMONTH"] == "\(day.month)" { parts["BYMONTH"] = nil }
        if parts["FREQ"] != "DAILY" && parts["BYMONTHDAY"] == "\(day.dayOfMonth)" { parts["BYMONTHDAY"] = nil }
        return period(of: parts).flatMap { $0.namesDays || $0.unit == .weekday ? (isOtherDayHere ? nil : $0) : $0 }
    }

    /// The period that a rule has, or nil for a rule that says more than a period can.
    package static func period(of rule: Substring) -> Period? { period(of: parts(of: rule)) }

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
