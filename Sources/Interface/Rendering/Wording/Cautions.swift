import Outline

extension Day {
    /// A warning if the text names no year and lands so far ahead that last year's day was probably meant.
    package static func caution(about text: some StringProtocol, today: Day) -> String? {
        if case let ends = String(text).split(separator: ".."), ends.first?.count != text.count {
            return ends.first.flatMap { caution(about: $0, today: today) }
        }
        guard lacksYear(text), let day = try? Day(typed: text, today: today), let limit = today.adding(months: 10),
            day > limit
        else { return nil }
        return "\(text.quoted) is \(day.short(near: nil)), over ten months ahead; for an earlier day, give the year"
    }
}

extension TypedText {
    /// Warnings about days in the text that may not be the ones meant.
    package static func cautions(about text: some StringProtocol, today: Day) -> [String] {
        guard text.utf8.contains(UInt8(ascii: ":")) else { return [] }
        let words = text.words
        return words.indices.compactMap { index in
            guard let (_, value) = FieldChange.split(words[index], among: ["due", "date", "start"]) else { return nil }
            let following = words.dropFirst(index + 1).prefix(2).map { $0.droppingLast(while: isPunctuation) }
            guard let last = value.last, last.isLetter || last.isNumber, Day.isSpelled(by: following) else {
                return Day.caution(about: value.droppingLast(while: isPunctuation), today: today)
            }
            let rest = following.joined(separator: " ")
            return
                "the title seems to go on with the day: \(rest.quoted) is not part of \(words[index].quoted); write a day as one word, such as 19mar"
        }
    }

    /// Warnings about a title: those about its days, and one for any field that stays text since only `set` takes it.
    package static func cautions(aboutTitle text: some StringProtocol, today: Day) -> [String] {
        let fields = text.words.filter {
            FieldChange.split($0, among: ["at", "length", "start"]) != nil
                && (try? FieldChange($0, today: today)) != nil
        }
        let advice =
            "\(fields.joined(separator: " ").quoted) stayed in the title as text; only `set` takes such a field"
        return cautions(about: text, today: today) + (fields.isEmpty ? [] : [advice])
    }
}
