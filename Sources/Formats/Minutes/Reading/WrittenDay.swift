import Foundation
import Outline

/// A day inside a title, a line or a file's name.
struct WrittenDay {
    private static let month: String =
        "(?<month>" + Day.monthNames.map { "\($0.prefix(3))(?:\($0.dropFirst(3)))?" }.joined(separator: "|")
        + "|Sept)(?![a-z])\\.?"
    private static let weekday: String =
        "(?:(?:" + Day.weekdayNames.map { "\($0)|\($0.prefix(3))" }.joined(separator: "|") + ")\\.?,? (?:the )?)?"
    private static let day: String = "(?<day>\\d{1,2})(?:st|nd|rd|th)?"
    private static let year: String = "(?<year>(?:19|20)\\d\\d)"
    /// The likeliest to be meant first. In the last, the day and the month may be the other way round.
    private static let patterns: [NSRegularExpression] = [
        "\(year)[-/._ ](?<month>\\d{1,2})[-/._ ](?<day>\\d{1,2})(?: (?:Mon|Tue|Wed|Thu|Fri|Sat|Sun)(?![a-z]))?",
        "\(year)(?<month>\\d\\d)(?<day>\\d\\d)", "\(year)[-_ ]\(month)[-_ ]\(day)",
        "\(day)(?: of)?[-_ /]?\(month),?[-_ /]?\(year)", "\(month)[-_ ]?\(day),?[-_ ]{1,2}\(year)",
        "\(day)(?: of)? \(month)(?<year>)", "\(month) \(day)(?<year>)",
        "(?<day>\\d{1,2})[-/.](?<month>\\d{1,2})[-/.](?<year>(?:19|20)\\d\\d|(?<=/)\\d\\d)",
    ].compactMap {
        try? NSRegularExpression(pattern: "(?<![a-z0-9])" + weekday + $0 + "(?![0-9])", options: .caseInsensitive)
    }

    /// The day, or nil if it could be read two ways.
    let day: Day?
    let hasYear: Bool
    let written: String
    /// The text without it, and without the marks that set it off.
    let rest: String

    /// A day with no year is the one nearest to `reference`.
    init?(in text: String, near reference: Day) {
        guard text.utf8.count <= 300, text.utf8.contains(where: { (0x30...0x39).contains($0) }) else { return nil }
        let source = NSString(string: text)
        for (index, pattern) in Self.patterns.enumerated() {
            guard let match = pattern.firstMatch(in: text, range: NSRange(location: 0, length: source.length)) else {
                continue
            }
            let parts = ["year", "month", "day"].map { source.substring(with: match.range(withName: $0)) }
            let month =
                Int(parts[1]) ?? Day.monthNames.firstIndex { $0.lowercased().hasPrefix(parts[1].lowercased()) }.map {
                    $0 + 1
                } ?? 0
            let number = Int(parts[2]) ?? 0
            let years = Int(parts[0]).map { [$0 < 100 ? $0 + 2_000 : $0] } ?? (-1...1).map { Int(reference.year) + $0 }
            let orders =
                index == Self.patterns.count - 1 ? Set([[month, number], [number, month]]) : [[month, number]]
            let days = orders.compactMap { order in
                years.compactMap { Day(year: $0, month: order[0], day: order[1]) }.min {
                    abs($0.days(since: reference)) < abs($1.days(since: reference))
                }
            }
            guard !days.isEmpty else { continue }
            day = days.count == 1 ? days[0] : nil
            hasYear = !parts[0].isEmpty
            written = source.substring(with: match.range)
            let sides = [source.substring(to: match.range.location), source.substring(from: match.range.upperBound)]
            rest = Self.joined(sides[0], sides[1])
            return
        }
        return nil
    }

    private static func joined(_ before: String, _ after: String) -> String {
        let isSeparator = { (scalar: Unicode.Scalar, brackets: String) in
            scalar.isSpace || ("-–—:,|/_·" + brackets).unicodeScalars.contains(scalar)
        }
        var head = before.droppingLast { isSeparator($0, "([<") }
        if ["on", "of", "for"].contains(head.lastWord) { head = head[..<head.lastWord.startIndex].trimmedEnd }
        let tail = Substring(after.unicodeScalars.drop { isSeparator($0, ")]>") })
        return [head, tail].filter { !$0.isEmpty }.joined(separator: " ")
    }
}
