import Codec
import Harness
import Outline
import Testing

@Suite struct MeetingTests {
    /// A title's first letter gives its kind: M, T for a topic, D, x for a done task, and any other an open one.
    private func meeting(_ shape: String) throws -> Outline {
        try Outline(shape).changed { outline in
            for item in outline.items {
                try outline.update(item.id) {
                    $0.kind = ["M": .meeting, "T": .topic, "D": .decision][$0.title.first] ?? .task
                    if $0.kind == .meeting { $0.date = friday }
                    if $0.title.first == "x" { $0.status = .done }
                }
            }
        }
    }

    @discardableResult
    private func next(_ outline: inout Outline, from id: Int = 1, on day: Day? = nil) throws -> NextMeetingResult {
        try outline.carryOver(from: outline.item(id), on: day, today: friday)
    }

    private func marked(_ outline: Outline) throws -> String {
        try outline.branch(nil).shape { $0.title + ($0.isRecord ? ">" : $0.repeats != nil ? "=" : "") }
    }

    @Test(arguments: [
        ("M[T1[a,x,D],T2[x2],b]", "M[T1[a>,x,D],T2[x2],b>],M[T1[a],T2,b]"),
        ("M[a[x,b[c],D]]", "M[a>[x>,b>[c>],D]],M[a[x,b[c]]]"),
        ("M[x[a,x2],D[b],x3[T]]", "M[x[a>,x2],D[b>],x3[T]],M[x=[a],D=[b]]"),
        ("M[a[D[b,x],c]]", "M[a>[D[b>,x],c>]],M[a[D=[b],c]]"),
        ("M[T[T2],M2[a]],z", "M[T[T2],M2[a]],M[T[T2]],z"),
    ])
    func carriesWhatIsOpen(before: String, after: String) throws {
        var outline = try meeting(before)
        let open = outline.items.filter(\.isOpenTask).map(\.id)
        try next(&outline)
        #expect(try marked(outline) == after)
        #expect(Set(outline.items.filter(\.isOpenTask).map(\.id)) == Set(open))
        let once = outline.json
        #expect(try next(&outline).carried == 0 && outline.json == once)
    }

    @Test func aSecondRunCarriesOnlyWhatIsNew() throws {
        var outline = try meeting("M[T1[a],T2]")
        let follower = try next(&outline).meeting
        try outline.delete(outline.children(of: follower)[1].id)
        try outline.add(Item(title: "b"), at: outline.end(of: 2))
        try outline.add(Item(title: "c"), at: outline.end(of: outline.children(of: 2)[0].id))
        try outline.add(Item(title: "T3", kind: .topic), at: outline.end(of: 1))
        #expect(try next(&outline).carried == 2)
        #expect(try marked(outline) == "M[T1[a>[c>],b>],T2,T3],M[T1[a[c],b],T3]")
        #expect(outline[3]?.carries == 1)
    }

    @Test func oldMinutesOutliveTheTask() throws {
        var outline = try meeting("M[T[a @ana[b]]]")
        try next(&outline)
        let record = outline.children(of: 2)[0].id
        #expect(throws: SprigError("\(record) \"a @ana\" was carried to a later meeting; the live task is 3")) {
            try outline.setStatus(of: record, to: .done, today: friday)
        }
        #expect(outline.debts(of: "ANA").map { $0.actions.map(\.item.id) } == [[3, 4]])
        try outline.delete(3)
        #expect(
            try Minutes(of: outline.item(1), in: outline, today: friday).actions.map { $1.map(\.item.title) } == [
                ["a @ana", "b"]
            ])
    }

    @Test(arguments: [
        (["2026-12-18"], "2026-12-25"), (["2026-12-04", "2026-12-18"], "2027-01-01"),
        (["2026-11-06", "2026-11-13", "2026-11-20", "2026-12-18"], "2026-12-25"),
        (["2026-12-04", "2026-12-11", "2026-12-19"], "2026-12-26"),
        (["2026-12-31", "2027-01-31", "2027-02-28"], "2027-03-31"), (["2027-02-05", "2027-03-05"], "2027-04-02"),
    ])
    func keepsTheUsualInterval(days: [String], expected: String) throws {
        var (outline, id) = (try meeting("M"), 1)
        try outline.update(1) { $0.date = day(days[0]) }
        for text in days.dropFirst() { id = try next(&outline, from: id, on: day(text)).meeting }
        id = try next(&outline, from: id).meeting
        #expect(outline[id]?.date == day(expected))
    }

    @Test func reviewsTheSeries() throws {
        var (outline, id) = (try meeting("M[old @a,stuck @a,late @b],M2[other]"), 1)
        try outline.update(4) { $0.due = friday }
        try outline.setStatus(of: 2, to: .done, today: friday)
        for _ in 1...3 { id = try next(&outline, from: id).meeting }
        let fresh = try outline.add(Item(title: "fresh"), at: outline.end(of: id))
        try outline.setStatus(
            of: outline.add(Item(title: "quick"), at: outline.end(of: id)), to: .done, today: day("2027-01-05"))
        let review = try outline.review(of: outline.item(id), today: day("2027-01-08"))
        #expect(review.map { $0.actions.map(\.item.id) } == [[fresh + 1], [4], [3, 4], [fresh], [3, fresh]])
    }

    @Test func aNoteThatGrowsLineByLineIsSearchedAndComparedWhole() throws {
        var outline = try Outline("a")
        let lines = (0..<2_000).map { "Línea \($0)" }
        for line in lines { try outline.update(1) { $0.appendToNote(line) } }
        let query = try Query("\"linea 1999\" \"linea 7\"", today: friday) { _ in 0 }
        #expect(try outline.matches(of: query, below: nil, today: friday) == [1])
        #expect(try !outline.update(1) { $0.note = lines.joined(separator: "\n") })
    }

    @Test(arguments: 0..<50) func deferredMovesRefuseExactlyTheCycles(seed: Int) throws {
        var random = SeededRandom(seed: seed)
        var outline = try Outline("a[b[c[d[e]]]],f[g[h]],i")
        outline.defersCounts = true
        for _ in 0..<200 {
            let id = random.pick(outline.items).id
            let parent = random.pick(outline.items).id
            if random.oneIn(10) && outline.children(of: id).isEmpty && id != parent {
                try outline.delete(id)
                try outline.add(Item(title: "new"), at: outline.end(of: parent))
                continue
            }
            let isCycle = id == parent || outline.ancestors(of: parent).contains { $0.id == id }
            try #require(((try? outline.move([id], under: parent, before: nil)) == nil) == isCycle)
        }
    }

    @Test func archivesOnlyWhatIsFinished() throws {
        var outline = try meeting("x1[x2],x3[a,x4],T[x5]")
        #expect(outline.archivable(below: nil, today: friday) == [1, 5, 7])
        #expect(throws: SprigError("3 \"x3\" still has 1 open task, such as 4 \"a\"")) {
            try outline.archive(3, today: friday)
        }
    }
}
