/// How often a task recurs, or how far something is put off.
package struct Period: Hashable, Sendable, CustomStringConvertible {
    package enum Unit: String, CaseIterable, Sendable {
        case day, weekday, week, month, year
    }

    /// What the next occurrence is counted from.
    package enum Rule: String, Sendable {
        /// It is one step from the last, however late that was done.
        case plain = ""
        /// It is the first step after today.
        case skip = "/skip"
        /// It is one step from the day that the task was done.
        case done = "/done"
    }

    /// One weekday of each month, such as its first Monday.
    package struct MonthlyDay: Hashable, Sendable {
        fileprivate static let weekNames: [Int: String] = [
            1: "first", 2: "second", 3: "third", 4: "fourth", -1: "last",
        ]

        /// The week of the month, from 1 to 4, or -1 for the last.
        package let week: Int8
        /// The day of the week, from 0 for Monday.
        package let weekday: Int8

        package init?(week: Int, weekday: Int) {
            guard Self.weekNames[week] != nil else { return nil }
            self.week = Int8(week)
            self.weekday = Int8(weekday)
        }

        /// Reads `first-mon`, `2nd-tuesday` or `last-fri`.
        fileprivate init?(_ word: Substring) {
            let parts = word.split(separator: "-", omittingEmptySubsequences: false).map(String.init)
            let week =
                Self.weekNames.first { $1 == parts[0] }?.key ?? ["1st": 1, "2nd": 2, "3rd": 3, "4th": 4][parts[0]]
            guard parts.count == 2, let week, let weekday = Day.index(of: parts[1][...], in: Day.weekdayNames) else {
                return nil
            }
            self.init(week: week, weekday: weekday)
        }

        /// The week as `first` or `last`.
        package var weekName: String { Self.weekNames[Int(week), default: ""] }

        package func includes(_ day: Day) -> Bool { self.day(inMonthOf: day) == day }

        fileprivate func day(inMonthOf day: Day) -> Day? {
            let days = (1...31).compactMap { Day(year: Int(day.year), month: Int(day.month), day: $0) }
                .filter { $0.weekday == weekday }
            return week < 0 ? days.last : days[Int(week) - 1]
        }
    }

    package let unit: Unit
    package let count: Int32
    package let rule: Rule
    /// The days of a period such as `mon,thu`, as a bit for each from Monday on. Other periods have none.
    private let namedDays: UInt8
    /// The day of a period such as `first-mon`.
    package let monthlyDay: MonthlyDay?

    /// Reads a unit's name, a count and a unit such as `2w` or `3weekdays`, or days such as `mon,thu` or `first-mon`;
    /// then any rule.
    package init?(_ text: some StringProtocol) {
        let whole = text.lowercased()
        let word = whole.prefix { $0 != "/" }
        let digits = word.prefix(while: \.isNumber)
        let name = word.dropFirst(digits.count)
        monthlyDay = MonthlyDay(word)
        let unit =
            monthlyDay != nil
            ? .month
            : Unit.allCases.first { unit in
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
        self.count = Int32(count)
        self.rule = rule
        namedDays = days.compactMap { $0 }.reduce(0) { $0 | 1 << $1 }
    }

    /// Makes a period of so many of a unit, by the plain rule.
    package init(_ count: Int, _ unit: Unit) {
        self.unit = unit
        self.count = Int32(count)
        rule = .plain
        namedDays = 0
        monthlyDay = nil
    }

    /// The days of a period such as `mon,thu`, from 0 for Monday.
    package var weekdays: [Int] { (0..<7).filter { namedDays & 1 << $0 != 0 } }

    package var description: String {
        let name = { (weekday: Int) in Day.weekdayNames[weekday].prefix(3).lowercased() }
        let names = monthlyDay.map { [$0.weekName + "-" + name(Int($0.weekday))] } ?? weekdays.map(name)
        let step =
            count == 1 ? unit.rawValue : unit == .weekday ? "\(count)weekdays" : "\(count)\(unit.rawValue.prefix(1))"
        return (names.isEmpty ? step : names.joined(separator: ",")) + rule.rawValue
    }

    /// Whether it names its days, as `fri` and `first-mon` do, instead of counting them.
    package var namesDays: Bool { namedDays != 0 || monthlyDay != nil }

    /// The first occurrence of a series that starts today.
    func firstDay(from today: Day) -> Day? {
        guard namesDays || (unit == .weekday && today.weekday > 4) else { return today }
        let steps = namesDays ? self : Period(1, .weekday)
        return today.adding(days: -1).flatMap { steps.day(after: $0, anchor: $0) }
    }

    /// The occurrence after the one that was planned for `planned` and fell on `day`, when that is done on `today`.
    func occurrence(after planned: Day, fallenOn day: Day, anchor: Day, today: Day) -> Day? {
        guard rule != .done else { return self.day(after: today, anchor: today) }
        return (rule == .skip ? max(day, today) : day).adding(days: 1).flatMap {
            self.day(after: planned, anchor: anchor, from: $0)
        }
    }

    /// The first of the steps after `day` that is not before `earliest`.
    func day(after day: Day, anchor: Day, from earliest: Day) -> Day? {
        var next = self.day(after: day, anchor: anchor)
        // Whole cycles are passed at once, since a task may be centuries late.
        if let cycle = daysInCycle, let first = next, first < earliest {
            next = first.adding(days: earliest.days(since: first) / cycle * cycle)
        }
        while let early = next, early < earliest { next = self.day(after: early, anchor: anchor) }
        return next
    }

    /// The day one step after `day`. Months count from `anchor`, so the 31st survives February.
    package func day(after day: Day, anchor: Day) -> Day? {
        if let monthlyDay {
            return [day, day.adding(months: 1)].compactMap { $0.flatMap(monthlyDay.day) }.first { $0 > day }
        }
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
