/// One word of a query.
struct QueryWord {
    static let keys: [String] = ["is", "kind", "due", "pri", "under", "re", "in", "on", "closed"]

    var isNegated: Bool = false
    var key: String?
    var value: Substring = ""
    var isQuoted: Bool = false
    /// The word as it was typed, without the minus.
    var text: Substring = ""
    /// Whether a parenthesis opens right after it, with no space between.
    private var touchesGroup: Bool = false

    var isOr: Bool { isBare && value.lowercased() == "or" }
    /// Whether the word is AND. It counts only in capitals, since people do look for the word.
    var isAnd: Bool { isBare && value == "AND" }

    private var isBare: Bool { !isNegated && key == nil && !isQuoted }

    enum Token {
        case word(QueryWord)
        case opening(isNegated: Bool)
        case closing
    }

    /// Splits a query. Parentheses group wherever they stand, except inside quotes or a pattern.
    static func tokens(in text: String) -> [Token] {
        var tokens: [Token] = []
        var rest = text.trimmed
        while !rest.isEmpty {
            let isNegated = rest.first == "-" && rest.dropFirst().first.map { !$0.isWhitespace && $0 != ")" } ?? false
            if isNegated { rest.removeFirst() }
            if rest.first == "(" || rest.first == ")" {
                tokens.append(rest.removeFirst() == "(" ? .opening(isNegated: isNegated) : .closing)
            } else {
                tokens.append(.word(QueryWord(takenFrom: &rest, isNegated: isNegated)))
            }
            rest = rest.drop(while: \.isWhitespace)
        }
        return tokens
    }

    /// Takes one word off the front of a query. A quote counts only where a value starts, so `3"` is plain text.
    private init(takenFrom rest: inout Substring, isNegated: Bool) {
        let start = rest
        self.isNegated = isNegated
        if let (key, value) = FieldChange.split(rest, among: Self.keys) {
            self.key = key
            rest = value
        }
        isQuoted = rest.first == "\"" && rest.count > 1
        if isQuoted {
            value = rest.dropFirst().prefix { $0 != "\"" }
        } else if key == "re" {
            value = Self.pattern(in: rest.prefix { !$0.isWhitespace })
        } else {
            value = rest.prefix { !$0.isWhitespace && $0 != "(" && $0 != ")" }
        }
        rest = rest[value.endIndex...].dropFirst(isQuoted ? 1 : 0)
        text = start[..<rest.startIndex]
        touchesGroup = rest.first == "("
    }

    /// The regular expression in a word. Unpaired parentheses at its end are left out, since they close groups.
    private static func pattern(in word: Substring) -> Substring {
        let unescaped = word.replacing(#/\\./#, with: "_")
        let surplus = unescaped.count { $0 == ")" } - unescaped.count { $0 == "(" }
        return word.dropLast(max(0, min(surplus, unescaped.reversed().prefix { $0 == ")" }.count)))
    }
}

extension QueryWord {
    /// Whether it would be looked for as text, though it looks like a term or an operator that was mistyped.
    var isDoubtful: Bool {
        guard !isQuoted else { return value.isBlank || text.last != "\"" }
        guard key == nil else { return false }
        let isTime = value.allSatisfy { $0.isNumber || $0 == ":" } && value.first != ":"
        let isBrokenMention =
            "@#".contains(value.prefix(1)) && Mention(word: String(value)) == nil
            && value.dropFirst().digitsValue == nil
        let hasOtherSeparator = Self.keys.contains {
            value.lowercased().hasPrefix($0 + ".") || value.lowercased().hasPrefix($0 + ",")
        }
        return touchesGroup || hasOtherSeparator || isBrokenMention || ["and", "not"].contains(value.lowercased())
            || (!isTime && value.contains(where: ":：;=<>[]{}（）|&*!\\\"“”„«»".contains))
            || value.prefix(1).contains(where: "-+–—−'‘’~^".contains) || value.last == ","
    }
}
