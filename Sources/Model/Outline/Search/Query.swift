/// A parsed search: every clause must hold, and a clause holds when one of its terms does.
package struct Query {
    enum Test {
        case text([UInt8])
        /// The item has the text at the start of a word.
        case word([UInt8])
        /// The item has this name or tag, which is folded and has its sign.
        case mention([UInt8])
        case status(Item.Status)
        case overdue
        case archived
        case ready, waiting, blocked
        case hidden
        case kind(Item.Kind)
        case due((Day?) -> Bool)
        case priority((Int?) -> Bool)
        case under(Int)
        case pattern(Pattern)
        /// A title above the item has the text.
        case inside([UInt8])
        /// This tests the day of the item's meeting, or else the day that it was made.
        case held((Day) -> Bool)
        /// This tests the day that it was done or dropped.
        case closed((Day) -> Bool)
        /// It is a task of the user who has this name.
        case mine(String)
        case group([[Term]])
    }

    struct Term {
        let test: Test
        let isNegated: Bool
    }

    package let text: String
    let clauses: [[Term]]
    /// Words that are looked for as text, though they were probably meant as syntax.
    package let oddWords: [String]
    /// Whether archived items are searched too, though no term asks for them.
    private(set) var searchesArchive: Bool = false
    /// Whether an `@name` also finds the subtasks that have no owner of their own.
    private(set) var inheritsOwners: Bool = false

    /// The tests that an item is wanted to pass, whichever group they are in.
    var wantedTests: [Test] { Self.tests(in: clauses, includingNegated: false) }
    var allTests: [Test] { Self.tests(in: clauses, includingNegated: true) }

    /// Whether archived items are searched, which happens only on request.
    package var includesArchived: Bool {
        searchesArchive || wantedTests.contains { if case .archived = $0 { true } else { false } }
    }

    package var asksForRecords: Bool { wantedTests.contains { if case .status(.carried) = $0 { true } else { false } } }

    /// The same query over the archive too, with its words also looked for in the titles above an item.
    var reachingUp: Query {
        let widened = Self.mapTests(in: clauses) { test, _ in
            switch test {
            case .text(let needle), .mention(let needle):
                .group([[test, .inside(needle)].map { Term(test: $0, isNegated: false) }])
            default: test
            }
        }
        return Query(text: text, clauses: widened, oddWords: oddWords, searchesArchive: true)
    }

    /// The same query over the archive alone.
    package var inArchive: Query {
        Query(text: text, clauses: clauses + [[Term(test: .archived, isNegated: false)]], oddWords: [])
    }

    /// Whether it has `under:`, which names an item of one outline.
    package var namesAnItem: Bool { allTests.contains { if case .under = $0 { true } else { false } } }

    var inheritingOwners: Query {
        var query = self
        query.inheritsOwners = true
        return query
    }

    /// The clauses with each test replaced, in whichever group. `replace` is told whether the test ends up negated.
    static func mapTests(in clauses: [[Term]], isNegated: Bool = false, _ replace: (Test, Bool) -> Test) -> [[Term]] {
        clauses.map { clause in
            clause.map { term in
                let isNegated = isNegated != term.isNegated
                guard case .group(let inner) = term.test else {
                    return Term(test: replace(term.test, isNegated), isNegated: term.isNegated)
                }
                return Term(test: .group(mapTests(in: inner, isNegated: isNegated, replace)), isNegated: term.isNegated)
            }
        }
    }

    private static func tests(in clauses: [[Term]], includingNegated: Bool) -> [Test] {
        clauses.joined().filter { includingNegated || !$0.isNegated }.flatMap { term in
            if case .group(let inner) = term.test {
                tests(in: inner, includingNegated: includingNegated)
            } else {
                [term.test]
            }
        }
    }

    /// The words and mentions that every match must have, if there is nothing more to the query.
    var plainTerms: (words: [[UInt8]], mentions: [[UInt8]])? {
        var terms: (words: [[UInt8]], mentions: [[UInt8]]) = ([], [])
        for clause in clauses {
            guard clause.count == 1 && !clause[0].isNegated && !searchesArchive && !inheritsOwners else { return nil }
            switch clause[0].test {
            case .text(let word): terms.words.append(word)
            case .mention(let mention): terms.mentions.append(mention)
            default: return nil
            }
        }
        return terms
    }

    var namesKind: Bool { wantedTests.contains { if case .kind = $0 { true } else { false } } }
}

extension Query {
    /// The parts of `text` that the query looks for, to highlight them.
    package func highlights(in text: String, isCancelled: () -> Bool) -> [Range<String.Index>] {
        var folded: [UInt8] = []
        // For each folded byte, the character that it came from.
        var sources: [Range<String.Index>] = []
        for index in text.indices {
            folded += foldedForSearch(text[index...index])
            sources += repeatElement(index..<text.index(after: index), count: folded.count - sources.count)
        }
        var ranges: [Range<String.Index>] = []
        for test in wantedTests {
            switch test {
            case .text(let needle), .mention(let needle):
                var start = 0
                while !needle.isEmpty, let offset = folded[start...].withUnsafeBytes({ findBytes(needle, in: $0) }) {
                    ranges.append(
                        sources[start + offset].lowerBound..<sources[start + offset + needle.count - 1].upperBound)
                    start += offset + needle.count
                }
            case .pattern(let pattern):
                let match = try? pattern.firstMatch(in: text, isCancelled: isCancelled)
                if let found = match?.whole { ranges.append(found.startIndex..<found.endIndex) }
            default: break
            }
        }
        return ranges
    }
}
