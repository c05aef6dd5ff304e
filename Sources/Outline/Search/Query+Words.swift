/// One word of a query.
struct QueryWord {
    private static let keys: [String] = ["is", "kind", "due", "pri", "under", "re", "in", "on", "closed"]

    var isNegated: Bool = false
    var key: String?
    var value: Substring = ""
    var isQuoted: Bool = false
    /// The word as it was typed, without the minus.
    var text: Substring = ""

    var isOr: Bool { isBare && value.lowercased() == "or" }
    /// Whether the word is AND. It counts only in capitals, since people do look for the word.
    var isAnd: Bool { isBare && value == "AND" }

    private var isBare: Bool { !isNegated && key == nil && !isQuoted }

    enum Token {
        case word(QueryWord)
        case opening(isNegated: Bool)
        case closing
    }

    /// Parentheses count only where they pair up in a query that has an `or`. Otherwise they are text.
    static func tokens(in text: String) -> [Token] {
        let grouped = split(text, findingGroups: true)
        var depth = 0
        var hasOr = false
        for token in grouped where depth >= 0 {
            switch token {
            case .word(let word): hasOr = hasOr || word.isOr
            case .opening: depth += 1
            case .closing: depth -= 1
            }
        }
        return depth == 0 && hasOr ? grouped : split(text, findingGroups: false)
    }

    /// A quote counts only where a value starts, so `3"` is plain text.
    private static func split(_ text: String, findingGroups: Bool) -> [Token] {
        var tokens: [Token] = []
        var rest = text.trimmed
        while !rest.isEmpty {
            var word = QueryWord()
            if rest.first == "-", rest.dropFirst().first?.isWhitespace == false {
                word.isNegated = true
                rest.removeFirst()
            }
            if findingGroups, rest.first == "(", surplus(of: "(", over: ")", in: rest.prefix { !$0.isWhitespace }) > 0 {
                tokens.append(.opening(isNegated: word.isNegated))
                rest = rest.dropFirst().trimmedStart
                continue
            }
            let start = rest.startIndex
            if let (key, value) = FieldChange.split(rest, among: keys), value.first?.isWhitespace == false {
                word.key = key
                rest = value
            }
            word.isQuoted = rest.first == "\"" && rest.count > 1
            word.value = word.isQuoted ? rest.dropFirst().prefix { $0 != "\"" } : rest.prefix { !$0.isWhitespace }
            let end = rest[word.value.endIndex...].dropFirst(word.isQuoted ? 1 : 0)
            var closings = 0
            if findingGroups && !word.isQuoted {
                closings = min(
                    word.value.reversed().prefix { $0 == ")" }.count,
                    max(surplus(of: ")", over: "(", in: word.value), 0))
                word.value = word.value.dropLast(closings)
            }
            word.text = text[start..<(word.isQuoted ? end.startIndex : word.value.endIndex)]
            if !word.value.isEmpty { tokens.append(.word(word)) }
            tokens += repeatElement(.closing, count: closings)
            rest = end.drop(while: \.isWhitespace)
        }
        return tokens
    }

    private static func surplus(of mark: Character, over other: Character, in word: Substring) -> Int {
        word.count { $0 == mark } - word.count { $0 == other }
    }
}
