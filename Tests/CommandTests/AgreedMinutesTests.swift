import Handouts
import Harness
import Intents
import Outline
import Testing

/// Minutes stay as they were agreed, and corrections show.
@Suite struct AgreedMinutesTests {
    @Test(arguments: ["delete 5", "move 6 under 1", "copy 2 -a 2"])
    func whatWasSaidElsewhereDoesNotComeWithItsTask(command: String) throws {
        var desk = try Desk(
            "meeting W;add Migrate @ben;decide -u 2 Postgres;topic Late;cd /;topic Project;add -u 5 Ship;remark -u 6 Outside;mirror 6 -u 1"
        )
        desk.wait(days: 2)
        try desk.run(command)
        let minutes = try desk.minutes(1)
        #expect(!minutes.contains("Outside") && minutes.ranges(of: "Postgres").count == 1)
    }

    @Test(arguments: ["postpone 1 +1w", "set 1 date:+3d", "set 1 kind:topic"])
    func aMeetingThatWasHeldStaysOver(command: String) throws {
        var desk = try Desk("meeting W;present ana;add Migrate @ben")
        desk.wait(days: 2)
        #expect(desk.refusal(command).contains("has been held"))
    }

    @Test func aHandleIsRefusedWhereOnlyItsNamesakeCame() throws {
        var desk = try Desk("meeting W;present Ben Ott;meeting Other;present Ben Zed")
        #expect(desk.refusal("add Call @ben").contains("@ben.zed"))
    }

    /// The meeting is 3, and its tasks are 5 with its step 6, the routine 9, and 1 through the mirror 10.
    private static let meeting = """
        add Elsewhere @cy;add -u 1 Substep;meeting --at 10:00 W;topic Release;add -u 4 Migrate the database @ben due:fri;\
        add -u 5 Back up;remark -u 5 It may be slow;decide -u 4 Ship;add Water every:week;mirror 1 -u 3;topic Quiet;cd /;topic Other
        """

    private func held(thenRunning command: String = "") throws -> Desk {
        var desk = try Desk(Self.meeting + command)
        desk.wait(days: command.isEmpty ? 2 : 0)
        return desk
    }

    private func everyForm(_ desk: inout Desk) throws -> [String] {
        try MinutesLayout.allCases.map { try desk.minutes(3, by: $0) } + [
            Outcome(
                content: .minutes(
                    Minutes(of: desk.state.outline.item(3), in: desk.state.outline, today: desk.state.today))
            ).json(in: desk.state)
        ]
    }

    @Test(
        arguments: [
            "edit 5 Evaluate the database @cy", "done --all 5", "drop 6", "postpone 5 1w", "reassign @ben @dee",
            "split 5 the", "join 6",
            "move 5 top", "move 5 under 12;delete 12", "move 6 under 11", "delete 5", "delete 1", "delete 2",
            "delete 10", "done 9;done 9",
            "done --all 5;archive 5", "note 5 Later", "edit 1 Changed @dee", "add -u 1 Another", "move 2 top",
            "set 5 kind:remark",
            "next 3", "next 3;delete 5", "next 3;next 13;edit 5 Other", "next 3;delete 13", "outdent 6", "copy 5 -u 12",
            "meeting Later;present Ben Okafor", "next 3;set 13 date:+30d", "next 3;set 13 private:yes",
        ], ["", ";next 3"])
    func nothingThatHappensToATaskChangesThem(commands: String, ending: String) throws {
        var desk = try held(thenRunning: ending)
        let agreed = try everyForm(&desk)
        for line in commands.split(separator: ";") {
            _ = try? desk.run(String(line))
            #expect(try everyForm(&desk) == agreed, "\(line)")
        }
        #expect(
            agreed[0].contains("- [ ] Migrate the database (due") && agreed[0].contains("Substep")
                && agreed[0].contains("It may be slow"))
    }

    @Test(arguments: [
        ("edit 7 It will be slow", "It will be slow"), ("decide -u 4 Wait", "2. Wait"), ("present ana", "Present: ana"),
        ("rename @ben @bo", "### bo"), ("edit 5 Evaluate @cy;amend 5", "- [ ] Evaluate"),
        ("done 6;amend 3", "- [x] Back up"),
        ("edit 7 Tidied;delete 5", "Tidied"), ("move 5 top;edit 7 Tidied", "Tidied"),
        ("set 7 kind:task", "- [ ] It may be slow"),
        ("split 5 the;amend 5", "- [ ] the database"),
    ])
    func aCorrectionShows(commands: String, shown: String) throws {
        var desk = try held()
        try desk.run("cd 3;" + commands)
        let minutes = try desk.minutes(3)
        #expect(
            minutes.contains(shown) && minutes.hasSuffix("Corrected on Sunday 20 December 2026\n")
                && !minutes.contains("Added since"), "\(minutes)")
    }

    @Test func theReplyNamesAmendWhileTheMeetingIsTheLatestHeld() throws {
        var desk = try held()
        #expect(
            try desk.message("edit 5 Evaluate").hasSuffix(
                "the minutes of Fri 18 Dec keep it as agreed; `amend 5` corrects them"))
        #expect(try desk.message("delete 9").contains("`amend 9`") && desk.minutes(3).contains("Water"))
        #expect(try desk.message("amend 9").hasPrefix("corrected 1 action") && !desk.minutes(3).contains("Water"))
        try desk.run("next 3")
        desk.wait(days: 5)
        #expect(try !desk.message("edit 5 Again").contains("amend"))
        #expect(try desk.screen("history 5").contains("Migrate the database @ben  due Fri 18 Dec"))
        #expect(
            try desk.screen("find migrate").contains("agreed on Fri 18 Dec as: Migrate")
                && desk.ids("find migrate is:open").contains(5))
    }

    @Test func aTaskThatIsAddedAfterwardsStaysUnderAddedSince() throws {
        var desk = try held()
        try desk.run("add -u 4 Typo;edit . Late")
        desk.wait(days: 1)
        try desk.run("edit . Reworded;next 3")
        let minutes = try desk.minutes(3)
        #expect(
            minutes.split(separator: "## Added since").last?.contains("Late (added Sun 20 Dec") == true
                && !minutes.contains("Corrected"))
    }

    @Test(arguments: [
        "set 5 private:yes", "set 5 private:yes;delete 5", "next 3;set 5 private:yes;delete 5",
        "done 5;set 4 private:yes;delete 4",
        "split 5 database;set . private:yes", "set 12 private:yes;move 5 under 12;delete 12",
        "next 3;set 5 private:yes;delete 13",
    ])
    func aPrivateActionIsWithdrawn(commands: String) throws {
        var desk = try held()
        try desk.run(commands)
        #expect(try !desk.state.outline.published().contains("database") && desk.minutes(3).contains("Water"))
    }

    @Test(arguments: ["delete 5", "done --all 5", "edit 5 Other", "move 5 top", "done 9", "delete 1"])
    func aTeammateWhoHasNotSeenNextChangesNothing(theirs: String) throws {
        let base = try Desk(Self.meeting).state.outline
        let sides = try ["next 3", theirs].map { try Desk.run($0, on: base) }
        for pair in [sides, sides.reversed()] {
            let merged = try OutlineMerge(base: base, ours: pair[0], theirs: pair[1]).outline
            #expect(try Desk(on: merged).minutes(3) == Desk(on: sides[0]).minutes(3))
        }
    }

    @Test func whatTheScribeDidInTheMeetingCountsHoweverLateItArrives() throws {
        let base = try Desk(Self.meeting).state.outline
        var absentee = try Desk(on: base)
        absentee.wait(days: 1)
        try absentee.run("done 9")
        let sides = try [absentee.state.outline, Desk.run("done 6;add -u 4 Announce", on: base)]
        for pair in [sides, sides.reversed()] {
            let merged = try OutlineMerge(base: base, ours: pair[0], theirs: pair[1]).outline
            #expect(try Desk(on: merged).minutes(3) == Desk(on: sides[1]).minutes(3))
        }
    }

    @Test func aPointForNextTimeDoesNotEndTheMeeting() throws {
        var desk = try Desk("meeting W;add Job;remark Said;topic --next W Holidays;add Later;edit 2 Better job")
        #expect(
            try desk.state.outline.sketch == "W[Better,Said,Later],W[Holidays]"
                && desk.minutes(1).contains("Better job"))
        desk.wait(days: 7)
        try desk.run("cd /;next")
        #expect(
            desk.state.outline.sketch == "W[Better>,Said,Later>],W[Holidays,Better>,Later>],W[Holidays,Better,Later]")
    }

    @Test func deletingTheNewMeetingPutsItsTasksBack() throws {
        var desk = try Desk("meeting W;topic T;add -u 2 Job;add -u 3 Step;remark -u 3 Said;next 1;remark -u 3 Later")
        #expect(try desk.message("delete 6").contains("1 carried task went back"))
        #expect(desk.state.outline.sketch == "W[T[Job[Step,Said]]]" && desk.state.outline[3]?.carries == 0)
    }

    @Test func aPlainShowGivesEarlierMeetingsALineEach() throws {
        var desk = try Desk("meeting W;add Job;next 1;next 3;cd /")
        #expect(
            try desk.screen("show").lines.count == 4 && desk.screen("show --all").contains("[>]")
                && desk.ids("show").count == 6)
    }

    @Test(arguments: [
        ("present Lea Kim, Dana Roy;absent dana", "Present: Lea Kim  \nAbsent: Dana Roy"),
        ("absent Joan Ash", "Absent: Joan Ash"),
        ("present Dr. Sam Lee, Tom Hale (Treasurer);add Pay @tom;add Call @SL", "Dr. Sam Lee, Tom Hale (Treasurer)"),
        ("present Dr. Sam Lee;add Call @SL", "### Dr. Sam Lee\n\n- [ ] Call\n"),
        ("present dana;present Dana Roy", "Present: Dana Roy\n"),
        ("present ana ben;absent Ana Ben", "Absent: ana, ben"),
        ("present Tom Hale;present Tom Webb;add Pay @tom.hale", "### Tom Hale"),
    ])
    func aPersonHasOneIdentity(commands: String, shown: String) throws {
        let minutes = try Desk("meeting W;" + commands).minutes(1)
        #expect(minutes.contains(shown), "\(minutes)")
    }

    @Test func aNameThatTwoPeopleFitIsRefused() throws {
        var desk = try Desk("meeting W;present Tom Hale (Chair) <tom@example.org>, Tom Webb")
        for command in ["add Pay @tom", "absent tom", "owners tom"] {
            #expect(desk.refusal(command).contains("@tom.hale for Tom Hale or @tom.webb"))
        }
        try desk.run("next 1;present --meeting 3 TH")
        #expect(
            try desk.minutes(3).contains("Present: Tom Hale\n")
                && desk.state.outline[3]?.recipients == ["tom@example.org"])
    }

    @Test func aLineThatGivesSomeoneAJobIsATask() throws {
        var desk = try Desk("meeting W")
        try desk.scribe(
            "@cy to load-test the gateway\n@cy to @ana: the bus is late\n@cy will retire\n[] Renew due:5jun 2029", in: 1
        )
        let items = desk.state.outline.children(of: 1)
        #expect(items.map(\.kind) == [.task, .remark, .remark, .task] && items[3].due == Day(numeric: "2029-06-05"))
    }

    @Test func theNewsSaysThatATaskWentToSomeoneElse() throws {
        let before = try Desk.run("add Pay @ben", on: Outline())
        #expect(
            try Arrivals(from: before, to: Desk.run("set 1 @cy", on: before), me: "ana").news[.reassigned]?.count == 1)
    }

    @Test func withNoDayTheMeetingIsTheLatestHeld() throws {
        let sandbox = try Sandbox()
        try sandbox.script("meeting --on 2026-12-11 W\nremark -u 1 First\nnext 1\nremark -u 3 Second\nnext")
        let shown = try ["minutes", "minutes w", "minutes --on 11dec"].map { try sandbox.sprig(input: $0).output }
        #expect(shown[0].contains("Second") && shown[1] == shown[0] && shown[2].contains("First"))
        #expect(try sandbox.sprig("next").output.contains("was already there"))
    }
}
