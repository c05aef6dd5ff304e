/// How often a task recurs.
package struct Period: Hashable, Sendable, CustomStringConvertible {
    package enum Unit: String, CaseIterable, Sendable {
        case day, weekday, week, month, year
    }

    package let unit: Unit
    package let count: Int16

    /// Reads a unit's name, or a count and a unit's initial, such as `2w`.
    package init?(_ text: some StringProtocol) {
        let word = text.lowercased()
        let counted = Unit.allCases.first { $0 != .weekday && $0.rawValue.first == word.last }
        if let unit = Unit(rawValue: word) {
            (self.unit, count) = (unit, 1)
        } else if let counted, let count = word.dropLast().digitsValue, (1...999).contains(count) {
            (unit, self.count) = (counted, Int16(count))
        } else {
            return nil
        }
    }

    package var description: String { count == 1 ? unit.rawValue : "\(count)\(unit.rawValue.prefix(1))" }

    /// The occurrence after `day`. Months count from `anchor`, so the 31st survives February.
    package func day(after day: Day, anchor: Day) -> Day? {
        switch unit {
        case .day: return day.adding(days: Int(count))
        case .week: return day.adding(days: 7 * Int(count))
        case .weekday: return day.adding(days: day.weekday >= 4 ? 7 - day.weekday : 1)
        case .month, .year:
            let elapsed = day.monthOrdinal - anchor.monthOrdinal
            let step = Int(count) * (unit == .year ? 12 : 1)
            // An anchor that does not lead to `day` is left over from before the day was changed.
            return anchor.adding(months: elapsed) == day
                ? anchor.adding(months: elapsed + step) : day.adding(months: step)
        }
    }
}
