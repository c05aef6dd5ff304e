import Formats
import Handouts
import Intents
import Outline
import Testing

@Suite struct AroundMeetingTests {
    private func invite(_ id: Int, at desk: Desk) throws -> String {
        MinutesFormat.md.write(try Invite(to: desk.state.outline.item(id), in: desk.state.outline).handout)
    }

    @Test(arguments: [
        ("meeting Sync", "Sync[Office]"),
        ("meeting Sync;remark Said;add Call", "Sync[Said,Call],Sync[Office]"),
        ("meeting Sync;remark Said;next;next 3", "Sync[Said],Sync,Sync[Office]"),
        ("meeting Sync;remark Said;cd /;add Sync", "Sync[Said],Sync[Office],Sync"),
    ])
    func aPointGoesToTheMeetingThatIsToCome(commands: String, sketch: String) throws {
        #expect(try Desk(commands + ";topic --next sync Office").state.outline.sketch == sketch)
    }

    @Test func aMeetingThatIsMadeForAPointIsNotInThePastAndIsPartOfItsStep() throws {
        var desk = try Desk("meeting --on 2026-11-02 Sync;cd /;add Loose")
        #expect(desk.refusal("move 99 --next sync").contains("no item 99"))
        #expect(try desk.message("move 2 --next sync").contains("made 3, Sync on Mon 21 Dec"))
        try desk.run("meeting --on mon Other sync")
        #expect(
            desk.refusal("add --next syn X").contains("fits 2 series")
                && desk.refusal("add --next loose X").contains("no meeting has"))
    }

    @Test func todaysMeetingGoesOnAfterAPointIsRaised() throws {
        var desk = try Desk("meeting Sync;remark Said;cd /;topic --next sync Office")
        #expect(try desk.ids("present ana") == [1])
    }

    @Test func mirrorBringsInEachMatchThatIsNotThereYet() throws {
        var desk = try Desk(
            "add A @ben;add -u 1 Step @ben;add B @ben;topic C @ben;add D @ana;meeting W;add E @ben;mirror 3")
        try desk.run("topic Owed;mirror --where @ben -u owed")
        #expect(desk.state.outline.sketch.hasSuffix("W[E,B⇄,Owed[A⇄]]"))
        #expect(try desk.message("mirror --where @ben").contains("nothing was mirrored"))
    }

    @Test func nextTellsWhatNothingWasSaidUnder() throws {
        var desk = try Desk(
            "add Job;meeting W;topic A;remark -u 3 Said;topic B;mirror 1 -u 5;topic C;add -u 7 New;topic D")
        #expect(try desk.message("next").hasSuffix("nothing was said under \"B\" and \"D\""))
        #expect(try desk.message("next 10").hasSuffix("\"A\", \"B\", \"C\" and \"D\""))
    }

    @Test func timesAndLengthsAsTheyAreTyped() throws {
        #expect(
            try ["9:30", "2pm", "12am", "12:15PM", "23.59"].map { try TimeOfDay(typed: $0).description } == [
                "09:30", "14:00", "00:00", "12:15", "23:59",
            ])
        #expect(try ["45m", "1h", "1h30", "90", "2 hours"].map(Length.minutes) == [45, 60, 90, 90, 120])
        var desk = try Desk("meeting W;add Call")
        for wrong in [
            "1 at:24:00", "1 at:9", "1 at:9:5", "1 at:", "1 length:0", "1 length:h", "1 to:ana", "2 at:9:00",
            "2 length:5m",
        ] {
            #expect(!desk.refusal("set " + wrong).hasPrefix("not refused"), "\(wrong)")
        }
    }

    @Test func nextCarriesTheTimesAndTodayGoesByThem() throws {
        var desk = try Desk(
            "meeting --at 2pm Late;topic T;set 1 length:1h to:a@example.org;set 2 length:10m;meeting None;meeting --at 9:30 Early;meeting --before 1 First"
        )
        #expect(try desk.ids("today") == [4, 1, 5, 3])
        let made = try desk.rows("next 1")
        #expect(
            made.map { $0["length"] as? Int } == [60, 10] && made[0]["at"] as? String == "14:00"
                && made[0]["to"] as? [String] == ["a@example.org"])
    }

    @Test func theInvitationHasTrueTimesAndNothingPrivate() throws {
        var desk = try Desk(
            "meeting --at 14:00 W;present ana;add Early @ana;add Shut;done shut;next;cd 4;add -u 1 Since @ben")
        try desk.run(
            "topic Rent;topic SECRET;topic Plan;topic -u plan Sub;topic AOB;add -u secret SECRET @ana;set 4 length:30m")
        try desk.run("set rent length:10m;set 8 length:15m private:yes")
        #expect(
            try desk.notices("set sub length:10m") == [
                "the time boxes add up to 35m, which is 5m more than the meeting"
            ])
        #expect(
            try invite(4, at: desk).lines.filter { !$0.isEmpty } == [
                "# W", "Friday 25 December 2026, 14:00 to 14:30", "Expected: ana", "## Agenda", "- 14:00 Rent (10m)",
                "- 14:25 Plan (10m)",
                "  - 14:25 Sub (10m)", "- AOB", "The time boxes add up to 35m, which is 5m more than the meeting.",
                "## Open actions", "### ana",
                "- [ ] Early", "### ben", "- [ ] Since",
            ])
    }

    @Test(arguments: [("13:59", nil), ("14:00", 10), ("14:12", -2), ("15:29", -79), ("15:30", nil)])
    func theClockRunsOnlyDuringTheMeeting(now: String, left: Int?) throws {
        var desk = try Desk("meeting --at 14:00 W;set 1 length:30m;topic A;set 2 length:10m;remark -u 2 Said")
        desk.state.now = try TimeOfDay(typed: now)
        #expect(desk.state.countdown(at: desk.state.cursor)?.minutesLeft == left)
        desk.wait(days: 1)
        #expect(desk.state.countdown(at: desk.state.cursor) == nil)
    }
}
