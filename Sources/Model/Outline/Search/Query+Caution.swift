// What makes a query safe to change or delete by.
extension Query {
    /// The same query, in which the text that an item must have counts only from the start of a word.
    package var fromWordStarts: Query {
        let narrowed = Self.mapTests(in: clauses) { test, isNegated in
            if case .text(let needle) = test, !isNegated { .word(needle) } else { test }
        }
        return Query(text: text, clauses: narrowed, oddWords: oddWords)
    }

    /// A query for what this one's minus signs leave out, in the archive too. It is nil if there are none.
    package var exclusions: Query? {
        let terms = Self.excludingTerms(in: clauses)
        guard !terms.isEmpty else { return nil }
        return Query(text: text, clauses: [terms], oddWords: [], searchesArchive: true)
    }

    /// Refuses an unused tag or name after a minus if it is a slip away from one in use, since it would match all.
    package func requireKnownMentions(in outline: Outline) throws {
        let typed = allTests.compactMap { if case .mention(let name) = $0 { name } else { nil } }
        let wanted = wantedTests.compactMap { if case .mention(let name) = $0 { name } else { nil } }
        let negated = Set(typed).subtracting(wanted).map { String(decoding: $0, as: UTF8.self) }.sorted()
        guard !negated.isEmpty else { return }
        let mentions = outline.descendants(of: nil).flatMap { item in
            Mention.all(in: item.title).map { String(decoding: foldedForSearch(item.title[$0.range]), as: UTF8.self) }
        }
        let known = Set(mentions)
        for name in negated where !known.contains(name) {
            guard let meant = nearest(to: name, among: known.filter { $0.first == name.first }.sorted()) else {
                continue
            }
            throw SprigError("nothing has \(name), so -\(name) leaves nothing out; write -\(meant), or -\(name.quoted)")
        }
    }

    /// For each clause that has a minus, a term that holds where the clause does not.
    private static func excludingTerms(in clauses: [[Term]]) -> [Term] {
        clauses.flatMap { clause -> [Term] in
            if clause.count == 1, !clause[0].isNegated, case .group(let inner) = clause[0].test {
                return excludingTerms(in: inner)
            }
            return clause.contains(where: \.isNegated) ? [Term(test: .group([clause]), isNegated: true)] : []
        }
    }
}
