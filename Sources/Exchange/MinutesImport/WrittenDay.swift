import Outline

/// A day inside a title, a line or a file's name.
struct WrittenDay {
    /// The patterns for days, by the name of their language.
    private static let patterns: [String: [Pattern]] = Dictionary(
        uniqueKeysWithValues: Lexicon.all.map { ($0.language, patterns(for: $0)) })

    /// The day, or nil if it could be read two ways.
    let day: Day?
    let hasYear: Bool
    let written: String
    /// The text without it, and without the marks that set it off.
    let rest: String

    /// Finds a day in a text. One with no year is the one nearest to `reference`.
    init?(in text: String, near reference: Day, lexicon: Lexicon = .english) {
        let numbers = text.utf8.split { !(0x30...0x39).contains($0) }
        // The patterns are slow, so they are tried only where there is enough for a day.
        guard text.utf8.count <= 300, let number = numbers.first,
            numbers.count > 2 || number.count > 7 || numbers.last?.count ?? 0 > 7
                || Lexicon.words(in: text).contains(where: { lexicon.has(.months, [$0]) })
        else { return nil }
        // Word processors keep a date together with spaces that do not break.
        let text = String(text.map { $0.isWhitespace ? " " : $0 })

        let patterns = Self.patterns[lexicon.language] ?? []
        for (index, pattern) in patterns.enumerated() {
            guard let match = try? pattern.firstMatch(in: text) else {
                continue
            }
            let parts = ["year", "month", "day"].map { String(pattern.group($0, of: match)) }
            let month = Int(parts[1]) ?? Self.month(named: parts[1], in: lexicon)
            let number = Int(parts[2]) ?? 0
            let years = Int(parts[0]).map { [$0 < 100 ? $0 + 2_000 : $0] } ?? (-1...1).map { Int(reference.year) + $0 }
            let usual = ["day first": [[month, number]], "month first": [[number, month]]][
                lexicon.phrases(.order).first ?? ""]
            let orders = Set(
                index < patterns.count - 1 ? [[month, number]] : usual ?? [[month, number], [number, month]])
            let days = orders.compactMap { order in
                years.compactMap { Day(year: $0, month: order[0], day: order[1]) }.min {
                    abs($0.days(since: reference)) < abs($1.days(since: reference))
                }
            }
            guard !days.isEmpty else { continue }
            day = days.count == 1 ? days[0] : nil
            hasYear = !parts[0].isEmpty
            written = String(match.whole)
            rest = Self.joined(String(text[..<match.whole.startIndex]), String(text[match.whole.endIndex...]), lexicon)
            return
        }
        return nil
    }

    /// A language's patterns, likeliest first. In the last, the day and the month may be the other way round.
    private static func patterns(for lexicon: Lexicon) -> [Pattern] {
        func choice(_ term: Lexicon.Term) -> String {
            let spellings: [Substring] = (lexicon.phrases(term) + Lexicon.english.phrases(term)).flatMap {
                $0.split(separator: "/")
            }
            return spellings.sorted { $0.count > $1.count }.joined(separator: "|")
        }
        let link = "(?: ?(?:\(choice(.dayLink)))(?!\\p{L}))*"
        let weekday = "(?:(?:\(choice(.weekdays)))\\.?,?\(link) )?"
        let month = "(?<month>\(choice(.months)))(?!\\p{L})\\.?"
        let day = "(?<day>\\d{1,2})(?!\\d)\\.?\(link)"
        let year = "(?<year>(?:19|20)\\d\\d)"
        let shortYear = lexicon.phrases(.order) == ["either"] ? "(?<=/)\\d\\d" : "\\d\\d"
        let patterns: [String] = [
            "\(year)[-‐/._ ](?<month>\\d{1,2})[-‐/._ ](?<day>\\d{1,2})(?: (?:\(choice(.weekdays)))(?!\\p{L}))?",
            "\(year)(?<month>\\d\\d)(?<day>\\d\\d)", "\(year)[-_ ]\(month)[-_ ]\(day)",
            "\(day)[-_ /]?\(month),?\(link)[-_ /]?\(year)", "\(month)[-_ ]?\(day),?[-_ ]{1,2}\(year)",
            "\(day) \(month)(?<year>)", "\(month) \(day)(?<year>)",
            "(?<day>\\d{1,2})[-/._](?<month>\\d{1,2})[-/._](?<year>(?:19|20)\\d\\d|\(shortYear))",
        ]
        return patterns.compactMap {
            Pattern("(?<![\\p{L}0-9])" + weekday + $0 + "(?![0-9])", canBeStopped: false)
        }
    }

    private static func month(named name: String, in lexicon: Lexicon) -> Int {
        let index = [lexicon, .english].lazy.compactMap {
            $0.phrases(.months).firstIndex { $0.lowercased().split(separator: "/").contains(name.lowercased()[...]) }
        }.first
        return index.map { $0 + 1 } ?? 0
    }

    private static func joined(_ before: String, _ after: String, _ lexicon: Lexicon) -> String {
        let isSeparator = { (scalar: Unicode.Scalar, brackets: String) in
            scalar.isSpace || ("-–—:,|/_·" + brackets).unicodeScalars.contains(scalar)
        }
        var head = before.droppingLast { isSeparator($0, "([<") }
        if lexicon.has(.dayLink, [head.lastWord.lowercased()]) { head = head.beforeLastWord }
        let tail = Substring(after.unicodeScalars.drop { isSeparator($0, ")]>") })
        return [head, tail].filter { !$0.isEmpty }.joined(separator: " ")
    }
}
