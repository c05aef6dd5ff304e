import Harness
import Outline
import Testing

@Suite struct MistypedQueryTests {
    /// Every `key:value` that is valid among those that a slip can make. The test knows the language by itself.
    private static let days =
        "none|any|today|tomorrow|mond?a?y?|frid?a?y?|sat(u|ur)?|sun|tue|wed|thu|dec|nov|feb|may|jan|mar|jun"
    private let validTerm = try! Regex(
        "is:(open|done|dropped|overdue|ready|mine)|kind:(task|topic|decision)|pri:(<|<=|>|>=|=)?([123]|none|any)"
            + "|(due|closed|on):(<|<=|>|>=|=)?(\(Self.days))|(in|re):.+|under:.+|[#@]?[a-z0-9][a-z0-9]*|[a-z]+[#@][a-z]*"
    )
    private static let terms = [
        "is:open", "is:done", "is:overdue", "kind:task", "kind:decision", "pri:1", "pri:<=2", "due:<fri", "due:any",
        "closed:>=mon", "on:dec", "#keep", "@ana", "in:plan",
    ]
    private static let start = """
        topic Plan;add -u 1 One #keep due:yesterday;add -u 1 Two @ana pri:1;decide Three;add Four #keep pri:2;\
        add Five @ana due:+9d;add Six;done 3 7
        """

    @Test func aSlipIsRefusedOrTouchesNoMoreThanWasMeant() throws {
        let outline = try Desk.run(Self.start, on: Outline())
        let deleted = { (query: String) -> Set<Int>? in
            guard let left = try? Desk.run("delete --where '\(query)'", on: outline) else { return nil }
            return Set(outline.descendants(of: nil).map(\.id).filter { left[$0] == nil })
        }
        var compared = 0
        for seed in 0..<(isStress ? 30_000 : 1_500) {
            var random = SeededRandom(seed: seed)
            var pieces = Self.query(&random, depth: 0)
            let meant = try #require(deleted(pieces.joined()), "\(pieces.joined())")
            let index = random.pick(pieces.indices.filter { ![" ", "-", " or "].contains(pieces[$0]) })
            pieces[index] = Self.mistype(pieces[index], &random)
            guard pieces[index].wholeMatch(of: validTerm) == nil else { continue }
            compared += 1
            #expect(deleted(pieces.joined()).map(meant.isSuperset) ?? true, "seed \(seed): \(pieces.joined())")
        }
        #expect(compared > 900)
    }

    private static func query(_ random: inout SeededRandom, depth: Int) -> [String] {
        (0...random.below(3)).flatMap { index in
            let lead = (index == 0 ? [] : [random.pick([" ", " ", " or "])]) + (random.oneIn(2) ? ["-"] : [])
            return lead
                + (depth < 2 && random.oneIn(3)
                    ? ["("] + query(&random, depth: depth + 1) + [")"] : [random.pick(terms)])
        }
    }

    private static func mistype(_ piece: String, _ random: inout SeededRandom) -> String {
        guard piece.count > 1 else {
            return random.pick(["", piece + piece, "[", "]", "{", "}", piece == "(" ? ")" : "("])
        }
        var letters = Array(piece)
        let index = random.below(letters.count - 1)
        let other = random.pick(Array("aeinrst:=<()"))
        switch random.below(4) {
        case 0: letters.remove(at: index + random.below(2))
        case 1: letters.swapAt(index, index + 1)
        case 2: letters[index] = other
        default: letters.insert(other, at: index + 1)
        }
        return String(letters)
    }
}
