import Foundation

/// A parsed search: every clause must hold, and a clause holds when one of its terms does.
package struct Query {
    enum Test {
        case text([UInt8])
        /// Folded, with its sign.
        case mention([UInt8])
        case status(Item.Status)
        case overdue
        case archived
        case kind(Item.Kind)
        case due((Day?) -> Bool)
        case priority((Int?) -> Bool)
        case under(Int)
        case pattern(NSRegularExpression)
    }

    struct Term {
        let test: Test
        let isNegated: Bool
    }

    package let text: String
    let clauses: [[Term]]

    var wantedTests: [Test] { clauses.joined().filter { !$0.isNegated }.map(\.test) }

    /// Archived items are searched only when asked for.
    package var includesArchived: Bool { wantedTests.contains { if case .archived = $0 { true } else { false } } }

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
                if let range = match.flatMap({ Range($0, in: text) }) { ranges.append(range) }
            default: break
            }
        }
        return ranges
    }
}

extension NSRegularExpression {
    /// Checks `isCancelled` while it works, since a pattern can backtrack for years.
    func firstMatch(in text: String, isCancelled: () -> Bool) throws -> NSRange? {
        var outcome: Result<NSRange?, SprigError> = .success(nil)
        let whole = NSRange(location: 0, length: text.utf16.count)
        withoutActuallyEscaping(isCancelled) { isCancelled in
            enumerateMatches(in: text, options: [.reportProgress, .reportCompletion], range: whole) {
                match, flags, stop in
                guard case .success(nil) = outcome else { return }
                if let match {
                    outcome = .success(match.range)
                } else if isCancelled() {
                    outcome = .failure(SprigError("the search was interrupted"))
                } else if flags.contains(.internalError) {
                    outcome = .failure(SprigError("the pattern \(self.pattern.quoted) needs too much memory"))
                } else {
                    return
                }
                stop.pointee = true
            }
        }
        return try outcome.get()
    }
}
