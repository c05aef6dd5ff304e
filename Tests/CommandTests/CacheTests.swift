import Harness
import Intents
import Outline
import Testing

@Suite struct CacheTests {
    /// All that the state can answer from a cache.
    private func answers(of desk: inout Desk) throws -> [String] {
        let rows = try desk.state.tallied(desk.state.projection().all)
        let vocabulary = desk.state.vocabulary()
        let titled = ["budget", "call"].map { (try? desk.run("go \($0)").focus?.id).map(String.init) ?? "none" }
        let day = desk.state.dayList().plan.sections.flatMap(\.actions).map { "day \($0.entry.id)" }
        return rows.map { "\($0.id) \($0.depth) \($0.tally)" } + titled + day
            + (vocabulary.words(withSign: "@") + vocabulary.words(withSign: "#")).sorted()
    }

    private func take(_ line: Substring, at desk: inout Desk) throws -> Int? {
        let point = InsertionPoint(forNotesIn: try desk.state.outline.path(to: 1), in: desk.state.outline)
        var reader = point.reader(today: desk.state.today)
        try reader.read(typed: line)
        return try desk.state.perform(AddLines(reader.lines, at: point)).focus?.id
    }

    @Test(arguments: 0..<(isStress ? 200 : 10)) func whatIsKeptEqualsWhatIsWorkedOutAfresh(seed: Int) throws {
        var random = SeededRandom(seed: seed)
        var desk = try Desk("meeting M;topic Budget;add -u 2 Call @ana due:today;cd /;add Plan #q1;mirror 3")
        var changes = 0
        for _ in 0..<40 {
            let ids = desk.state.outline.descendants(of: nil).map(\.id).filter { $0 != 1 }
            let id = random.pick(ids + [2])
            let other = random.pick(ids + [1])
            let command = random.pick([
                "add -u \(other) Call @ben #q2 due:today", "topic -u \(other) Budget", "edit \(id) Risks @cy",
                "done \(id)",
                "delete \(id)", "move \(id) under \(other)", "archive \(id)", "toggle \(id)", "present --meeting 1 dee",
                "set \(id) kind:topic", "mirror \(id) -u \(other)", "up \(id) \(other)",
            ])
            if (try? desk.run(command)) != nil { changes += 1 }
            var fresh = try Desk(on: desk.state.outline)
            let line = random.pick(["Budget:", "Risks:"] as [Substring])
            try #require(try take(line, at: &desk) == take(line, at: &fresh), "\(command)")
            try #require(try answers(of: &desk) == answers(of: &fresh), "\(command)")
        }
        #expect(changes >= 15)
    }
}
