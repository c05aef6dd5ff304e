import Outline
import Testing

@Suite struct MirrorTests {
    /// The task 2 with its subtask 3, and its mirror 6 in the meeting 4.
    private var desk = try! Desk(
        "topic Plan;add -u 1 Runbook @ana due:2026-12-17;add -u 2 Rollback;meeting Sync;topic Release;mirror 2 -u 5;cd /"
    )

    @Test mutating func itShowsTheOriginalAndItsSubtasks() throws {
        #expect(try desk.view() == "Plan[Runbook @ana[Rollback]],Sync[Release[Runbook @ana[Rollback]]]")
        #expect(
            try desk.run("collapse 6").edits.isEmpty
                && desk.view() == "Plan[Runbook @ana[Rollback]],Sync[Release[Runbook @ana]]")
        #expect(
            try desk.ids("show") == [1, 2, 3, 4, 5, 6] && desk.ids("show 4") == [4, 5, 6, 3]
                && desk.ids("show 6") == [6, 3])
        let row = try desk.rows("set 2 pri:1;info 6")[0]
        #expect(row["mirrors"] as? Int == 2 && row["pri"] as? Int == 1 && row["due"] as? String == "2026-12-17")
        #expect(
            try desk.screen("info 2").contains("also in  Sync › Release, Fri 18 Dec (6)")
                && desk.screen("show 5").contains("⇄ mirror of 2"))
    }

    @Test(arguments: [
        ("done 6", "Plan[Runbook✓[Rollback]],Sync[Release[Runbook✓⇄]]"),
        ("done --all 6", "Plan[Runbook✓[Rollback✓]],Sync[Release[Runbook✓⇄]]"),
        ("edit 6 Guide;done guide", "Plan[Guide✓[Rollback]],Sync[Release[Guide✓⇄]]"),
        ("add -u 6 --at 1 First", "Plan[Runbook[First,Rollback]],Sync[Release[Runbook⇄]]"),
        ("add -a 6 New;indent", "Plan[Runbook[Rollback,New]],Sync[Release[Runbook⇄]]"),
        ("move 6 top", "Plan[Runbook[Rollback]],Sync[Release],Runbook⇄"),
        ("delete 6", "Plan[Runbook[Rollback]],Sync[Release]"), ("delete 2 6", "Plan,Sync[Release]"),
        ("mirror 6;delete 2", "Plan,Sync[Release[Runbook[Rollback]]],Runbook⇄"),
        ("delete 1", "Sync[Release[Runbook[Rollback]]]"),
        ("add -u 1 Other;mirror 7 -u 3;delete 1", "Sync[Release[Runbook[Rollback[Other]]]]"),
        ("copy 1", "Plan[Runbook[Rollback]],Sync[Release[Runbook⇄]],Plan[Runbook[Rollback]]"),
        ("next 4;done 2", "Plan[Runbook✓[Rollback]],Sync[Release[Runbook>]],Sync[Release[Runbook✓⇄]]"),
        ("done 2;archive 4;reopen 2", "Plan[Runbook[Rollback]],Sync[Release[Runbook⇄]]"),
    ])
    mutating func changesGoToTheOriginalAndPlacesAreTheMirrors(commands: String, expected: String) throws {
        try desk.run(commands)
        #expect(desk.state.outline.sketch == expected && desk.state.outline.flaws == [])
    }

    @Test mutating func zoomingOutOfAMirrorLeadsBackToIt() throws {
        #expect(try desk.run("cd 6").subjects == [2] && desk.run("cd ..").subjects == [5] && desk.state.cursor?.id == 6)
    }

    @Test mutating func nothingCanLoop() throws {
        try desk.run("mirror 2 -u 3;cd 4")
        #expect(try desk.view() == "Sync[Release[Runbook @ana[Rollback[Runbook @ana]]]]")
        #expect(
            desk.refusal("move 2 under 6").contains("its own subtree")
                && desk.refusal("mirror 5").contains("only a task"))
        #expect(desk.refusal("set 6 kind:topic").contains("has a mirror"))
    }

    @Test mutating func itIsOwedOnceAndEachMeetingReportsIt() throws {
        try desk.run("meeting Ana;mirror 3;mirror 3;cd /")
        #expect(try desk.ids("owners") == [2, 3] && desk.ids("agenda") == [2] && desk.ids("agenda in:release") == [2])
        #expect(
            try desk.ids("today ana") == [4, 7, 2] && desk.ids("review 4") == [6, 3]
                && desk.screen("show 4").contains("Fri 18 Dec  0/1"))
        let minutes = try [4, 7].map {
            try Minutes(of: desk.state.outline.item($0), in: desk.state.outline, today: Desk.friday).actions
        }
        #expect(
            minutes.map { $0.map(\.owner) } == [["ana"], ["ana"]]
                && minutes.map { $0[0].actions.map(\.item.id) } == [[2, 3], [3]])
    }

    @Test mutating func aMirrorFollowsACarriedOriginalAndKeepsItPrivate() throws {
        try desk.run("add -u 5 Offer;mirror 7 -u 1;next 4;done 8")
        #expect(desk.state.outline[7]?.status == .done && desk.state.outline.meeting(around: 7)?.id == 9)
        try desk.run("set 1 private:yes")
        #expect(
            try [4, 9].map {
                try Minutes(of: desk.state.outline.item($0), in: desk.state.outline, today: Desk.friday).privateCount
            } == [2, 2])
    }

    @Test(arguments: [
        ("delete 3", "mirror 3 -u 4", "Plan[Runbook],Sync[Release[Runbook⇄],Rollback]"),
        ("delete 6", "edit 2 Guide", "Plan[Guide[Rollback]],Sync[Release]"),
        ("delete 2", "done 6", "Plan,Sync[Release[Runbook✓[Rollback]]]"),
        ("edit 2 Guide", "mirror 2", "Plan[Guide[Rollback]],Sync[Release[Guide⇄]],Guide⇄"),
    ])
    func aMergeLeavesNoEmptyOrStaleRow(ours: String, theirs: String, expected: String) throws {
        let sides = try [ours, theirs].map { try Desk.run($0, on: desk.state.outline) }
        for pair in [sides, sides.reversed()] {
            #expect(
                try OutlineMerge(base: desk.state.outline, ours: pair[0], theirs: pair[1]).outline.sketch == expected)
        }
    }

    @Test func theFullScreenWorksInsideAMirror() throws {
        let stage = try Stage(desk).type("G")
        #expect(stage.selected == "Rollback" && stage.mirror == 6)
        #expect(stage.type("o[] New\r\rx").outline == "Plan[Runbook @ana[Rollback,New✓]],Sync[Release[Runbook @ana]]")
        #expect(
            stage.mirror == 6
                && stage.type("<").outline == "Plan[Runbook @ana[Rollback]],Sync[Release[Runbook @ana,New✓]]")
        #expect(stage.type(">").mirror == 6 && stage.type("h").state.cursor?.id == 6)
        #expect(stage.type("o\u{1B}[ZSaid\r\r").outline.hasSuffix("Release[Runbook @ana,Said]]"))
    }

    @Test func theFullScreenPastesMirrorsAndACutKeepsItsLinks() throws {
        try #require(
            try Stage(desk).type("jjyyggm").state.outline.sketch
                == "Plan[Rollback⇄,Runbook[Rollback]],Sync[Release[Runbook⇄]]")
        var desk = desk
        try desk.run("add --needs 2 Ship")
        let stage = try Stage(desk).type("jddGp")
        #expect(stage.state.outline.sketch == "Plan,Sync[Release[Runbook⇄]],Ship,Runbook[Rollback]")
        #expect(
            stage.state.outline[7]?.needs.first == stage.state.outline[2]!.uid
                && stage.state.outline.original(of: 6) == 2)
    }
}
