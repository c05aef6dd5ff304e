import Harness
import Outline
import Testing

/// What two sides each made for one thing is one item after a merge.
@Suite struct TwinTests {
    private let base = try! Desk.run("meeting W;add -u 1 Old", on: Outline())

    /// Merges both ways round, which must give the same items, with no conflict and nothing unsound.
    private func merged(_ one: String, _ other: String) throws -> Outline {
        let sides = try [one, other].map { try Desk.run($0, on: base) }
        let merges = try [true, false].map {
            try OutlineMerge(base: base, ours: sides[0], theirs: sides[1], keepingTheirIDs: $0).outline
        }
        for outline in merges {
            #expect(outline.flaws == [] && outline.descendants(of: nil, where: \.isInDispute).isEmpty)
        }
        #expect(foldedForSearch(merges[0].sketch) == foldedForSearch(merges[1].sketch))
        return merges[0]
    }

    @Test(arguments: [
        ("Budget", "Budget", "Budget"), ("BUDGET", "budget", "budget"), ("Café plan", "cafe  plan", "cafe  plan"),
        ("Budget @ana", "Budget", "Budget @ana"), ("Budget", "Budget #q1", "Budget #q1"),
    ])
    func aTopicThatBothTypedIsOne(ours: String, theirs: String, title: String) throws {
        let outline = try merged("topic -u 1 \(ours);remark -u . A", "topic -u 1 \(theirs);remark -u . B")
        let topics = outline.descendants(of: nil) { $0.kind == .topic }
        #expect(
            topics.map(\.title.words) == [title.words] && outline.children(of: topics[0].id).map(\.title) == ["A", "B"])
    }

    @Test(arguments: [
        ("topic -u 1 T @ana", "topic -u 1 T @ben"), ("topic -u 1 T;set . private:yes", "topic -u 1 T"),
        ("topic -u 1 T", "topic -u 2 T"), ("meeting T", "meeting T"),
    ])
    func thingsThatOnlyLookAlikeStayApart(ours: String, theirs: String) throws {
        #expect(try merged(ours, theirs).descendants(of: nil) { $0.title.hasPrefix("T") }.count == 2)
    }

    @Test(arguments: ["", ";next 1", ";next 1;next"], ["", ";next 1", ";next 1;next"])
    func itStaysOneInEachMeetingThatFollows(ours: String, theirs: String) throws {
        let typed = { (task: String) in "topic -u 1 Budget;topic -u . Q1;add -u . \(task)" }
        let outline = try merged(typed("A") + ours, typed("B") + theirs)
        let meetings = outline.descendants(of: nil) { $0.kind == .meeting }
        for meeting in meetings {
            #expect(
                outline.descendants(of: meeting.id) { $0.kind == .topic }.map(\.title) == ["Budget", "Q1"],
                "\(outline.sketch)")
        }
        #expect(
            outline.descendants(of: meetings.last?.id, where: \.isOpenTask).map(\.title).sorted() == ["A", "B", "Old"])
    }

    @Test func aTopicThatNextBringsJoinsOneThatWasTypedThere() throws {
        var desk = try Desk(on: merged("topic -u 1 Budget;add -u . A", "next 1;topic -u . Budget;remark -u . B"))
        let first = try #require(desk.state.outline.descendants(of: 1) { $0.kind == .topic }.first)
        try desk.run("add -u \(first.id) C;next 1")
        #expect(desk.state.outline.sketch == "W[Old>,Budget[A>,C>]],W[Old,Budget[A,B,C]]")
    }

    @Test(arguments: ["topic -u 3 Sub", "next 1;next;remark -u . Hi", "delete 3;topic -u 1 Budget"])
    func itStaysOneWhenTheOtherSideHasGoneOnMeanwhile(later: String) throws {
        let published = try Desk.run("topic -u 1 Budget", on: base)
        let ours = try OutlineMerge(
            base: base, ours: Desk.run("topic -u 1 Budget;add -u . A;next 1", on: base), theirs: published)
        let outline = try OutlineMerge(base: published, ours: Desk.run(later, on: published), theirs: ours.outline)
            .outline
        for meeting in outline.descendants(of: nil, where: \.kind.isMeeting) {
            #expect(outline.children(of: meeting.id).count { $0.title == "Budget" } == 1, "\(outline.sketch)")
        }
        #expect(outline.flaws == [] && outline.descendants(of: nil, where: \.isInDispute).isEmpty)
    }

    @Test func aPrivateNamesakeDoesNotKeepPublicTwinsApart() throws {
        let outline = try merged("topic -u 1 T", "topic -u 1 T;set . private:yes;topic -u 1 T")
        #expect(outline.descendants(of: nil) { $0.title == "T" }.count == 2)
    }

    @Test(arguments: ["weekly SYNC", "Wéekly  sync"]) func everyCommandAgreesOnTheSeries(title: String) throws {
        var desk = try Desk(
            "meeting Weekly sync;add Job;cd /;meeting --on 25dec \(title);cd /;topic --next weekly Point")
        #expect(desk.state.outline.allSeries(below: nil).count == 1)
        try desk.run("next 1")
        #expect(desk.state.outline.descendants(of: 3).map(\.title) == ["Job", "Point"])
    }
}
