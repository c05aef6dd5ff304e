import Outline

/// One word of a command, without its quotes.
struct Word: Equatable {
    let text: String
    var isQuoted: Bool = false

    /// The word in lower case, or nil if quotes say that it is only text.
    var keyword: String? { isQuoted ? nil : text.lowercased() }
    var number: Int? { isQuoted ? nil : text.digitsValue }
    var isNumeral: Bool { !isQuoted && !text.isEmpty && text.utf8.allSatisfy { (0x30...0x39).contains($0) } }
    /// Whether it is one word of a title, with nothing to mark where it ends.
    var isPlainText: Bool { !isQuoted && !isNumeral && text != "." && text.words.count == 1 }

    /// The two parts of a word such as `team:12` or `team:2-4`, whether or not there is such an outline.
    var qualified: (name: String, ids: Word)? {
        guard !isQuoted, let last = text.last, last.isNumber, let colon = text.firstIndex(of: ":") else { return nil }
        let ids = Word(text: String(text[colon...].dropFirst()))
        return ids.isNumeral || ids.idRanges != nil ? (String(text[..<colon]), ids) : nil
    }

    /// The name in a word such as `team:12` or `team:`, whether or not there is such an outline.
    var outlineName: String? { qualified?.name ?? (!isQuoted && text.hasSuffix(":") ? String(text.dropLast()) : nil) }

    /// The first and last id of each part of `2,4-6`. It is nil for any other word, and for a plain number.
    var idRanges: [(first: Int, last: Int)]? {
        guard !isQuoted, let first = text.first, first.isNumber, !isNumeral else { return nil }
        let parts = text.split(separator: ",").map {
            $0.split(separator: "-", omittingEmptySubsequences: false).map(\.digitsValue)
        }
        guard parts.allSatisfy({ $0.count <= 2 && !$0.contains(nil) }) else { return nil }
        return parts.map { $0.compactMap { $0 } }.map { ($0[0], $0[$0.count - 1]) }
    }
}

/// The words of a command: still on one typed line, or already split by a shell.
package enum WordSource {
    case line(Substring)
    case split(ArraySlice<String>)

    /// The next word as it stands, quotes and all.
    var upcoming: Substring? {
        switch self {
        case .line(let line): line.isBlank ? nil : Substring(line.trimmedStart.unicodeScalars.prefix { !$0.isSpace })
        case .split(let words): words.first?[...]
        }
    }

    var rest: String {
        switch self {
        case .line(let line): String(line.trimmed)
        case .split(let words): words.joined(separator: " ")
        }
    }

    mutating func next() throws -> Word? {
        guard let word = upcoming else { return nil }
        switch self {
        case .split(let words):
            self = .split(words.dropFirst())
        case .line(let line):
            // The value of `--where="a b"` is quoted too.
            let start =
                word.hasPrefix("--")
                ? word.firstIndex(of: "=").map(word.index(after:)) ?? word.endIndex : word.startIndex
            if let quote = word[start...].first, quote == "\"" || quote == "'" {
                let inside = line[start...].dropFirst()
                // A quote closes only at the end of a word, so 'Ana's bike' is one phrase.
                let closes = { (index: String.Index) in
                    inside[index] == quote && inside[index...].dropFirst().prefix(1).allSatisfy(\.isWhitespace)
                }
                guard let end = inside.indices.first(where: closes) else {
                    throw SprigError.usage("the quote in \(line[start...].excerpt()) is never closed")
                }
                self = .line(inside[end...].dropFirst())
                return Word(text: word[..<start] + String(inside[..<end]), isQuoted: true)
            }
            self = .line(line[word.endIndex...])
        }
        return Word(text: String(word))
    }
}
