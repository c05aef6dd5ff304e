extension Day {
    /// Reads a day as people type it. Names without a year mean the next such day, today included.
    package init(typed text: some StringProtocol, today: Day) throws {
        let word = text.lowercased()
        if let day = Day(numeric: word) ?? Self.relative(word, today) ?? Self.named(word, today) {
            self = day
            return
        }
        let numbers = word.split { "/-.".contains($0) }
        guard numbers.count >= 2, numbers.allSatisfy({ $0.digitsValue != nil }) else {
            throw SprigError("\(text.quoted) is not a day; try 2027-01-08, 8jan, fri, tomorrow or +3d")
        }
        if numbers.count == 3 && numbers[0].count == 4 { throw SprigError("\(text.quoted) is not in the calendar") }
        throw SprigError("\(text.quoted) is ambiguous; name the month (3apr, mar4) or put the year first (2027-04-03)")
    }

    private static func relative(_ word: String, _ today: Day) -> Day? {
        if let offset = ["yesterday": -1, "today": 0, "tomorrow": 1][word] { return today.adding(days: offset) }
        guard let sign = word.first.flatMap({ ["+": 1, "-": -1][$0] }), word.count <= 8,
            let amount = word.dropFirst().dropLast().digitsValue
        else { return nil }
        switch word.last {
        case "d": return today.adding(days: sign * amount)
        case "w": return today.adding(days: sign * amount * 7)
        case "m": return today.adding(months: sign * amount)
        case "y": return today.adding(months: sign * amount * 12)
        default: return nil
        }
    }

    private static func named(_ word: String, _ today: Day) -> Day? {
        if let weekday = index(of: word[...], in: weekdayNames) {
            return today.adding(days: (weekday - today.weekday + 7) % 7)
        }
        let leadingDigits = word.prefix(while: \.isNumber)
        let name = word.dropFirst(leadingDigits.count).prefix(while: \.isLetter)
        let trailing = word.dropFirst(leadingDigits.count + name.count)
        guard let month = index(of: name, in: monthNames).map({ $0 + 1 }),
            let day = (leadingDigits.isEmpty ? trailing : leadingDigits).digitsValue
        else { return nil }
        if !leadingDigits.isEmpty && !trailing.isEmpty {
            return trailing.count == 4 ? trailing.digitsValue.flatMap { Day(year: $0, month: month, day: day) } : nil
        }
        // 29 February can be eight years off.
        return (0...8).lazy.compactMap { Day(year: Int(today.year) + $0, month: month, day: day) }.first { $0 >= today }
    }

    private static func index(of abbreviation: Substring, in names: [String]) -> Int? {
        abbreviation.count < 3 ? nil : names.firstIndex { $0.lowercased().hasPrefix(abbreviation) }
    }
}
