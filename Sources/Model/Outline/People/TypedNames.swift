/// People's names as they are typed in a list, with or without signs and commas.
package struct TypedNames {
    /// The small words that can stand inside a name.
    private static let particles: Set<String> = Set(
        "al bin da de del della der di do dos du el la le ten ter van von zu".words.map(String.init))
    /// The most words that a known name is looked for in.
    private static let longestName: Int = 4

    package private(set) var names: [String] = []

    /// Reads each word as a name. But where commas part the names, capitalised words in a row are one, and so are words
    /// that spell one of the `known` names.
    package init(_ words: [String], known: [String]) {
        var groups: [[String]] = [[]]
        for word in words {
            for (index, piece) in word.split(separator: ",", omittingEmptySubsequences: false).enumerated() {
                if index > 0 { groups.append([]) }
                if !piece.isBlank { groups[groups.count - 1].append(String(piece.trimmed)) }
            }
        }
        let folded = Set(known.map(foldedForSearch))
        for group in groups {
            if groups.count > 1 && Self.isFullName(group) {
                names.append(group.joined(separator: " "))
            } else {
                take(group[...], known: folded)
            }
        }
        names = names.map { String($0.drop { $0 == "@" }) }.filter { !$0.isEmpty }
    }

    private mutating func take(_ words: ArraySlice<String>, known: Set<[UInt8]>) {
        var rest = words
        while !rest.isEmpty {
            let spelling = { (count: Int) in rest.prefix(count).joined(separator: " ") }
            let count =
                (2...Self.longestName).reversed().first {
                    $0 <= rest.count && known.contains(foldedForSearch(spelling($0)))
                } ?? 1
            names.append(spelling(count))
            rest = rest.dropFirst(count)
        }
    }

    private static func isFullName(_ words: [String]) -> Bool {
        let isCapitalised = { (word: String?) in word?.first?.isUppercase ?? false }
        return isCapitalised(words.first) && isCapitalised(words.last)
            && words.allSatisfy { isCapitalised($0) || particles.contains($0) }
    }
}
