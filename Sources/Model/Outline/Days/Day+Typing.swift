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
        let readings = Self.readings(of: numbers, today: today)
        if let readings, readings.isEmpty { throw SprigError("\(text.quoted) is not in the calendar") }
        guard let day = readings?.first, readings?.count == 1 else {
            throw SprigError(
                "\(text.quoted) is ambiguous; name the month (3apr, mar4) or put the year first (2027-04-03)")
        }
        self = day
    }

    /// Whether two words are a day and a month, in either order.
    package static func isSpelled(by words: [Substring]) -> Bool {
        let isNumber = { (word: Substring) in
            let digits = word.prefix(while: \.isNumber)
            return (1...31).contains(digits.digitsValue ?? 0)
                && ["", "st", "nd", "rd", "th"].contains(word.dropFirst(digits.count))
        }
        return words.count == 2 && words.contains(where: isNumber)
            && words.contains { index(of: $0.lowercased()[...], in: monthNames) != nil }
    }

    /// The days that `25.12.2027` or `25/12` can be, with the day or the month first. It is nil if a year has too few
    /// digits to tell.
    private static func readings(of numbers: [Substring], today: Day) -> Set<Day>? {
        guard numbers.count == 2 || (numbers.count == 3 && numbers[2].count == 4),
            numbers.prefix(2).allSatisfy({ $0.count <= 2 })
        else { return nil }
        let values = numbers.compactMap(\.digitsValue)
        let days = [(values[0], values[1]), (values[1], values[0])].compactMap { day, month in
            values.count == 3 ? Day(year: values[2], month: month, day: day) : next(month: month, day: day, from: today)
        }
        return Set(days)
    }

    /// The first such day from today on. For 29 February, that can be eight years off.
    private static func next(month: Int, day: Int, from today: Day) -> Day? {
        (0...8).lazy.compactMap { Day(year: Int(today.year) + $0, month: month, day: day) }.first { $0 >= today }
    }

    /// The two sides of `mon..fri`, either of which may be empty. A name at the end means that day from the start on.
    static func ends(typed first: Substring, _ last: Substring, today: Day) throws -> (start: Day?, end: Day?) {
        let start = first.isEmpty ? nil : try Day(typed: first, today: today)
        let isName = lacksYear(last) || index(of: last.lowercased()[...], in: weekdayNames) != nil
        let end = last.isEmpty ? nil : try Day(typed: last, today: isName ? max(start ?? today, today) : today)
        if let start, let end, end < start {
            throw SprigError(
                "it would be due on \(end.short(near: today)), before it starts on \(start.short(near: today))")
        }
        return (start, end)
    }

    /// Reads a day in a search, where one with no year is the nearest, past or to come.
    init(searchedFor text: Substring, today: Day) throws {
        try self.init(typed: text, today: today)
        guard Self.lacksYear(text), let earlier = adding(months: -12), earlier.dayOfMonth == dayOfMonth else { return }
        if today.days(since: earlier) < days(since: today) { self = earlier }
    }

    /// Reads the day of a meeting. One with no year is the nearest, and a weekday is the last such unless it `looksAhead`.
    package init(nearestTo today: Day, typed text: String, looksAhead: Bool) throws {
        let isWeekday = Self.index(of: text.lowercased()[...], in: Self.weekdayNames) != nil
        self =
            try isWeekday && !looksAhead
            ? Self.span(searchedFor: text[...], today: today).lowerBound : Day(searchedFor: text[...], today: today)
    }

    /// The days that `on:` means: one day, where a weekday is the last such, or a month such as `oct` or `2026-10`.
    static func span(searchedFor text: Substring, today: Day) throws -> ClosedRange<Day> {
        let word = text.lowercased()[...]
        if let first = firstOfMonth(word, today), let last = first.adding(months: 1)?.adding(days: -1) {
            return first...last
        }
        let weekday = index(of: word, in: weekdayNames)
        let day =
            try weekday.flatMap { today.adding(days: -((today.weekday - $0 + 7) % 7)) }
            ?? Day(searchedFor: text, today: today)
        return day...day
    }

    package static func lacksYear(_ text: some StringProtocol) -> Bool {
        index(of: text.lowercased().filter(\.isLetter)[...], in: monthNames) != nil
            && text.count(where: \.isNumber) <= 2
    }

    private static func firstOfMonth(_ word: Substring, _ today: Day) -> Day? {
        if let day = Day(numeric: word + "-01") { return day }
        let name = word.prefix(while: \.isLetter)
        let year = word.dropFirst(name.count)
        guard let month = index(of: name, in: monthNames).map({ $0 + 1 }) else { return nil }
        guard year.isEmpty else {
            return year.count == 4 ? year.digitsValue.flatMap { Day(year: $0, month: month, day: 1) } : nil
        }
        let candidates = (-1...1).compactMap { Day(year: Int(today.year) + $0, month: month, day: 1) }
        return candidates.min { abs($0.monthOrdinal - today.monthOrdinal) < abs($1.monthOrdinal - today.monthOrdinal) }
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
        let parts = word.split { " -_".contains($0) }
        if parts.count == 2 && parts[0] == "next", let weekday = index(of: parts[1], in: weekdayNames) {
            // That day of next week, which starts on Monday.
            return today.adding(days: 7 - today.weekday + weekday)
        }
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
        return next(month: month, day: day, from: today)
    }

    static func index(of abbreviation: Substring, in names: [String]) -> Int? {
        abbreviation.count < 3 ? nil : names.firstIndex { $0.lowercased().hasPrefix(abbreviation) }
    }
}
