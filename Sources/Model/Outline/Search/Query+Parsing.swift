extension Query {
    /// Reads a query. `resolve` turns the ID of `under:ID` into a number. `me` is the user's name, for which `@me`
    /// stands. A strict query is one whose matches are acted on unseen, so it refuses a word that may be a mistyped
    /// term.
    package init(
        _ text: String, today: Day, me: String = "me", isStrict: Bool = false,
        resolve: (String) throws -> Int
    ) throws {
        guard Limits.fits(title: text) else { throw SprigError("the query is over the limit of 10,000 characters") }
        var tokens = QueryWord.tokens(in: text)[...]
        guard !tokens.isEmpty else { throw SprigError.usage("the query is empty") }
        var oddWords: [String] = []
        let clauses = try Self.clauses(from: &tokens, depth: 0) { word in
            let test = try Self.test(word, today: today, me: me, resolve: resolve)
            if case .mention(Array("@me".utf8)) = test { return .mention(foldedForSearch("@" + me)) }
            if word.isDoubtful && isStrict { throw Self.doubt(about: word) }
            if word.isDoubtful && !word.isQuoted { oddWords.append(String(word.text)) }
            return test
        }
        self.init(text: String(text.trimmed), clauses: clauses, oddWords: oddWords)
    }

    /// Reads up to the parenthesis that closes the group in hand, or to the end.
    private static func clauses(
        from tokens: inout ArraySlice<QueryWord.Token>, depth: Int, test: (QueryWord) throws -> Test
    ) throws -> [[Term]] {
        guard depth <= 20 else { throw SprigError("the parentheses are over the limit of 20 levels") }
        let misplacedOr = SprigError("\"or\" needs a term on each side; put it in quotes to look for the word")
        let isOneWord = depth == 0 && tokens.count == 1
        var clauses: [[Term]] = []
        var joinsClause = false
        var isClosed = false
        reading: while let token = tokens.popFirst() {
            let term: Term
            switch token {
            case .closing:
                isClosed = true
                break reading
            case .word(let word) where word.isAnd && !clauses.isEmpty && !joinsClause && !tokens.isEmpty: continue
            case .word(let word) where word.isOr && !isOneWord:
                guard !clauses.isEmpty && !joinsClause else { throw misplacedOr }
                joinsClause = true
                continue
            case .word(let word): term = Term(test: try test(word), isNegated: word.isNegated)
            case .opening(let isNegated):
                term = Term(
                    test: .group(try self.clauses(from: &tokens, depth: depth + 1, test: test)), isNegated: isNegated)
            }
            if joinsClause { clauses[clauses.count - 1].append(term) } else { clauses.append([term]) }
            joinsClause = false
        }
        guard isClosed == (depth > 0) else {
            throw SprigError(
                "a \(isClosed ? ") closes nothing" : "( is never closed"); put it in quotes to look for it")
        }
        guard !joinsClause else { throw misplacedOr }
        guard !clauses.isEmpty else { throw SprigError("() has no term in it; put it in quotes to look for it") }
        return clauses
    }

    private static func doubt(about word: QueryWord) -> SprigError {
        guard !word.isQuoted else {
            return SprigError(
                "the quotes in \(word.text.excerpt()) are \(word.value.isBlank ? "empty" : "never closed")")
        }
        let terms = listed(QueryWord.keys.map { $0 + ":" }, joiner: "and")
        let advice = word.text.contains(":") ? "the terms are \(terms)" : "`help query` has the terms"
        return SprigError(
            "\(word.text.excerpt()) is not a search term; \(advice)\nTo look for it as text, write \(word.text.quoted)")
    }

    /// The words that can follow `is:`, apart from a status and `mine`.
    private static var states: KeyValuePairs<String, Test> {
        [
            "overdue": .overdue, "archived": .archived, "ready": .ready, "waiting": .waiting, "blocked": .blocked,
            "private": .hidden,
        ]
    }

    /// The terms that take a fixed word, for completion.
    package static let keywords: [String] =
        (Item.Status.allCases.map(\.rawValue) + states.map(\.key) + ["mine"]).map { "is:" + $0 }
        + Item.Kind.allCases.map { "kind:" + $0.rawValue }

    private static func test(_ word: QueryWord, today: Day, me: String, resolve: (String) throws -> Int) throws -> Test
    {
        let value = word.value
        do {
            guard word.key == nil || !value.isBlank else {
                throw SprigError("a value must follow the colon; put the word in quotes to look for it as text")
            }
            switch word.key {
            case "is" where value.lowercased() == "mine": return .mine(me)
            case "closed": return .closed(try days(value, today: today))
            case "is": return try state(named: value.lowercased())
            case "kind": return .kind(try Item.Kind(named: value))
            case "due": return .due(try comparison(value) { try Day(searchedFor: $0, today: today) })
            case "pri": return .priority(try comparison(value, reading: { try FieldType.priority($0) }))
            case "under": return .under(try resolve(String(value)))
            case "in": return .inside(foldedForSearch(value))
            case "on": return .held(try days(value, today: today))
            case "re":
                guard let pattern = Pattern(String(value), canBeStopped: true) else {
                    throw SprigError("it is not a valid regular expression")
                }
                return .pattern(pattern)
            default:
                guard !value.isEmpty else { throw SprigError.usage("the quotes are empty") }
                let text = String(value)
                let isMention = !word.isQuoted && Mention(word: text) != nil
                return isMention ? .mention(foldedForSearch(text)) : .text(foldedForSearch(text))
            }
        } catch let error as SprigError where word.key != nil {
            throw SprigError("\(word.text.excerpt())\(value.isEmpty ? "" : ":") \(error)")
        }
    }

    private static func state(named name: String) throws -> Test {
        if let status = Item.Status(rawValue: name) { return .status(status) }
        guard let state = states.first(where: { $0.key == name }) else {
            throw SprigError("use \(listed(keywords.filter { $0.hasPrefix("is:") }))")
        }
        return state.value
    }

    /// Reads a day or a month, with or without a comparison before it.
    private static func days(_ text: Substring, today: Day) throws -> (Day) -> Bool {
        let sign = text.prefix(while: "<>=".contains)
        let span = try Day.span(searchedFor: text.dropFirst(sign.count), today: today)
        switch sign {
        case "", "=": return span.contains
        case "<": return { $0 < span.lowerBound }
        case "<=": return { $0 <= span.upperBound }
        case ">": return { $0 > span.upperBound }
        case ">=": return { $0 >= span.lowerBound }
        default: throw SprigError("compare with <, <=, > or >=")
        }
    }

    private static func comparison<Value: Comparable>(
        _ text: Substring, reading read: (Substring) throws -> Value
    ) throws -> (Value?) -> Bool {
        if text.lowercased() == "none" { return { $0 == nil } }
        if text.lowercased() == "any" { return { $0 != nil } }
        let operators: [(sign: String, holds: (Value, Value) -> Bool)] = [
            ("<=", { $0 <= $1 }), (">=", { $0 >= $1 }), ("<", { $0 < $1 }), (">", { $0 > $1 }), ("=", { $0 == $1 }),
        ]
        let (sign, holds) = operators.first { text.hasPrefix($0.sign) } ?? ("", { $0 == $1 })
        let limit = try read(text.dropFirst(sign.count))
        return { value in value.map { holds($0, limit) } ?? false }
    }
}
