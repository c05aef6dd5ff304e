import Outline
import Testing

/// What a merge sets aside, and how that is seen and settled.
@Suite struct ConflictTests {
    private func merged(_ ours: String, _ theirs: String) throws -> Desk {
        let base = try Desk.run("meeting W;add -u 1 Call;topic -u 1 Here;topic -u 1 There", on: Outline())
        let merge = try OutlineMerge(base: base, ours: Desk.run(ours, on: base), theirs: Desk.run(theirs, on: base))
        return try Desk(on: merge.outline)
    }

    @Test(arguments: [
        ("set 2 due:mon", "set 2 due:tue", "their due day: Tuesday 22", ["set 2 due:mon", "postpone 2 1d"]),
        ("edit 2 Ring", "edit 2 Phone", "their title: Phone", ["edit 2 Ring", "edit 2 Dial"]),
        ("note 2 Ours", "note 2 Theirs", "their note: Theirs", ["note 2 Ours", "note --clear 2"]),
        ("done 2", "drop 2", "their status: dropped", ["done 2", "reopen 2"]),
        ("move 2 under 3", "move 2 under 4", "their place: under 4 \"There\"", ["move 2 under 3", "move 2 top"]),
    ])
    func itIsShownAndFoundUntilItIsSettled(ours: String, theirs: String, shown: String, ways: [String]) throws {
        for way in ways + ["set 2 conflict:none"] {
            var desk = try merged(ours, theirs)
            try desk.run("set 2 pri:1;note --append 2 More")
            #expect(try desk.screen("info 2").contains(shown) && desk.screen("show").contains(shown))
            #expect(try desk.ids("find #conflict").contains(2) && desk.refusal("minutes 1").contains("has a conflict"))
            try desk.run(way)
            #expect(try !desk.state.outline.item(2).isInDispute && desk.ids("find #conflict").isEmpty, "\(way)")
        }
    }

    @Test func eachFieldIsSettledByItself() throws {
        var desk = try merged("set 2 due:mon pri:1", "set 2 due:tue pri:2")
        try desk.run("set 2 due:mon")
        #expect(try desk.state.outline.item(2).conflict == ["pri": ["2"]])
    }

    @Test func aThirdValueIsKeptTooAndASettlementReachesTheOthers() throws {
        let base = try Desk.run("add Call", on: Outline())
        let sides = try ["A", "B", "C"].map { try Desk.run("edit 1 \($0)", on: base) }
        let all = try sides.dropFirst().reduce(sides[0]) { try OutlineMerge(base: base, ours: $0, theirs: $1).outline }
        #expect(try all.item(1).conflict == ["title": ["B", "C"]])
        let merge = try OutlineMerge(
            base: all, ours: Desk.run("set 1 pri:1", on: all), theirs: Desk.run("edit 1 D", on: all))
        #expect(try !merge.outline.item(1).isInDispute && merge.remarks.isEmpty)
    }

    @Test func theSameWordsOfTheUsersOwnAreOnlyText() throws {
        var desk = try Desk(
            "meeting W;add Talk #conflict;note 2 Their place: under the stairs;set 2 due:mon;move 2 top;move 2 under 1")
        #expect(try desk.minutes(1).contains("Their place: under the stairs") && desk.ids("find #conflict").contains(2))
        #expect(try !desk.state.outline.item(2).isInDispute)
    }

    @Test func theirPlaceIsNotPublished() throws {
        var desk = try merged("move 2 under 3", "move 2 under 4")
        try desk.run("set 4 private:yes")
        #expect(try !desk.state.outline.published().contains("There"))
    }
}
