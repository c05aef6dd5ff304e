/// How often a task recurs, or how far something is put off.
package struct Period: Hashable, Sendable, CustomStringConvertible {
    package enum Unit: String, CaseIterable, Sendable {
        case day, weekday, week, month, year
    }

    /// What the next occurrence is counted from.
    package enum Rule: String, Sendable {
        /// One step from the last, however late that was done.
        case plain = ""
        /// The first step after today.
        case skip = "/skip"
        /// One step from the day it was done.
        case done = "/done"
    }

    package let unit: Unit
    package let count: Int16
    package let rule: Rule
    /// The days of a period such as `mon,thu`, as a bit for each from Monday on. Other periods have none.
    private let namedDays: UInt8

    /// Reads a unit's name, a count and a unit such as `2w` or `3weekdays`, or days such as `mon,thu`; then any rule.
    package init?(_ text: some StringProtocol) {
        let whole = text.lowercased()
        let word = whole.prefix { $0 != "/" }
        let digits = word.prefix(while: \.isNumber)
        let name = word.dropFirst(digits.count)
        let unit = Unit.allCases.first { unit in
            let isInitial = unit != .weekday && name == unit.rawValue.prefix(1)
            return name == unit.rawValue || (!digits.isEmpty && (isInitial || name == unit.rawValue + "s"))
        }
        let days = word.split(separator: ",", omittingEmptySubsequences: false).map {
            Day.index(of: $0, in: Day.weekdayNames)
        }
        guard let rule = Rule(rawValue: String(whole.dropFirst(word.count))), unit != nil || !days.contains(nil),
            let count = digits.isEmpty ? 1 : digits.digitsValue, (1...999).contains(count)
        else { return nil }
        self.unit = unit ?? .week
        self.count = Int16(count)
        self.rule = rule
        namedDays = days.compactMap { $0 }.reduce(0) { $0 | 1 << $1 }
    }

    /// The days of a period such as `mon,thu`, from 0 for Monday.
    package var weekdays: [Int] { (0..<7).filter { namedDays & 1 << $0 != 0 } }

    package var description: String {
        let names = weekdays.map { Day.weekdayNames[$0].prefix(3).lowercased() }
        let step =
            count == 1 ? unit.rawValue : unit == .weekday ? "\(count)weekdays" : "\(count)\(unit.rawValue.prefix(1))"
        return (names.isEmpty ? step : names.joined(separator: ",")) + rule.rawValue
    }

    /// The first version of the file that has it.
    package var firstVersion: Int { rule == .plain && namedDays == 0 && (unit != .weekday || count == 1) ? 1 : 2 }

    /// The occurrence after the one on `day`, when that is done on `today`.
    package func occurrence(after day: Day, anchor: Day, today: Day) -> Day? {
        guard rule != .done else { return self.day(after: today, anchor: today) }
        var next = self.day(after: day, anchor: anchor)
        // Whole cycles are passed at once, since a task may be centuries late.
        if rule == .skip, let cycle = daysInCycle, let first = next, first < today {
            next = first.adding(days: today.days(since: first) / cycle * cycle)
        }
        while rule == .skip, let late = next, late <= today { next = self.day(after: late, anchor: anchor) }
        return next
    }

    /// One step after `day`. Months count from `anchor`, so the 31st survives February.
    package func day(after day: Day, anchor: Day) -> Day? {
        switch unit {
        case .day: return day.adding(days: Int(count))
        case .week:
            let nearest = (1...7).first { namedDays & 1 << ((day.weekday + $0) % 7) != 0 }
            return day.adding(days: nearest ?? 7 * Int(count))
        case .weekday:
            // From a weekend it counts as from the Friday before.
            let steps = min(day.weekday, 4) + Int(count)
            return day.adding(days: steps / 5 * 7 + steps % 5 - day.weekday)
        case .month, .year:
            let elapsed = day.monthOrdinal - anchor.monthOrdinal
            let step = Int(count) * (unit == .year ? 12 : 1)
            // An anchor that does not lead to `day` is left over from before the day was changed.
            return anchor.adding(months: elapsed) == day
                ? anchor.adding(months: elapsed + step) : day.adding(months: step)
        }
    }

    /// The number of days after which the occurrences come round again, or nil where months make that vary.
    private var daysInCycle: Int? {
        switch unit {
        case .day: Int(count)
        case .week, .weekday: 7 * Int(count)
        case .month, .year: nil
        }
    }
}
