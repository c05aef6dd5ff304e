/// People as they are typed in a list, as in `ana ben` or `Dana Roy (Chair) <dana@example.org>, Tom Hale`.
package struct TypedNames {
    /// One person, with the role that they have this time.
    package struct Entry: Sendable {
        package var person: Person
        package var role: String?
    }

    /// The small words that can stand inside a name.
    private static let particles: Set<String> = Set(
        "al bin da de del della den der di do dos du el la le ten ter van von zu".words.map(String.init))
    /// The most words that a name can have if no commas part the list, apart from titles and small words.
    private static let longestName: Int = 3

    package private(set) var entries: [Entry] = []

    /// Reads a list. Capitalised words in a row are one name, unless they are people who are `known` one by one. Any
    /// other word is a name by itself.
    package init(_ text: String, known: People) throws {
        let tokens = text.matches(of: #/\([^)]*\)?|<[^>]*>?|[,;]|[^\s(<,;]+/#).map { String($0.output) }
        let hasCommas = tokens.contains { $0 == "," || $0 == ";" }
        var words: [String] = []
        for token in tokens + [","] {
            let isAddress = token.hasPrefix("<") || MailAddress.isValid(token)
            guard isAddress || "(,;".contains(token.prefix(1)) || ["and", "&"].contains(token) else {
                guard !token.contains(":") else { throw SprigError("\(token.quoted) is not a name") }
                words.append(token)
                continue
            }
            let wasBare = words.isEmpty
            take(words[...], known: known, isOneName: hasCommas || isAddress || token.hasPrefix("("))
            words = []
            let inside = String(token.filter { !"()<>".contains($0) }.trimmed)
            if isAddress {
                guard MailAddress.isValid(inside) else { throw SprigError("\(token.quoted) is not a mail address") }
                if entries.isEmpty || (wasBare && entries.last?.person.address != nil) {
                    entries.append(Entry(person: Person(String(inside.prefix { $0 != "@" }))))
                }
                entries[entries.count - 1].person.address = inside
            } else if token.hasPrefix("(") {
                guard !entries.isEmpty else { throw SprigError("the role \(token.quoted) needs a name before it") }
                entries[entries.count - 1].role = inside
            }
        }
        for entry in entries { try Limits.check(title: entry.person.name) }
    }

    private mutating func take(_ words: ArraySlice<String>, known: People, isOneName: Bool) {
        var rest = words
        // A long run of capitalised words is a list of first names, to its end.
        let isList =
            !isOneName && words.count { $0.first?.isUppercase ?? false && !Person.isHonorific($0) } > Self.longestName
        while let first = rest.first {
            let spelling = { (count: Int) in rest.prefix(count).joined(separator: " ") }
            let count =
                (2...5).reversed().first { $0 <= rest.count && !known.fitting(spelling($0)).isEmpty }
                ?? (isList ? 1 : Self.lengthOfName(atStartOf: rest, known: known, isOneName: isOneName))
            let name = count == 1 ? String(first.drop { $0 == "@" }) : spelling(count)
            if !name.isEmpty { entries.append(Entry(person: Person(name))) }
            rest = rest.dropFirst(count)
        }
    }

    private static func lengthOfName(atStartOf words: ArraySlice<String>, known: People, isOneName: Bool) -> Int {
        let isCapitalised = { (word: String) in word.first?.isUppercase ?? false }
        var run = words.prefix(12).prefix { isCapitalised($0) || particles.contains($0) }
        while let last = run.last, !isCapitalised(last) { run.removeLast() }
        guard run.count > 1, let first = run.first, isCapitalised(first) else { return 1 }
        let names = run.filter { isCapitalised($0) && !Person.isHonorific($0) }
        let isList = names.dropFirst().contains { !known.fitting($0).isEmpty }
        return isOneName || !isList || Person.isHonorific(first) ? run.count : 1
    }
}
