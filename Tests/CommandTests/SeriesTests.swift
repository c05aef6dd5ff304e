import Intents
import Outline
import Testing

/// Today is Friday 18 December 2026.
@Suite struct SeriesTests {
    private func days(_ desk: Desk) -> String {
        desk.state.outline.descendants(of: nil).compactMap { $0.date?.short(near: $0.date) }.joined(separator: ", ")
    }

    @Test(arguments: [
        ("meeting M every:2w;next;next 2", "Fri 18 Dec, Fri 1 Jan, Fri 15 Jan"),
        ("meeting --on 2026-11-02 M every:week;next", "Mon 2 Nov, Mon 21 Dec"),
        ("meeting --on 2026-11-06 M every:week;next", "Fri 6 Nov, Fri 18 Dec"),
        ("meeting M every:mon,thu;next;next 2", "Fri 18 Dec, Mon 21 Dec, Thu 24 Dec"),
        ("meeting M every:first-mon;next;next 2", "Fri 18 Dec, Mon 4 Jan, Mon 1 Feb"),
        ("meeting M every:last-fri;next;next 2", "Fri 18 Dec, Fri 25 Dec, Fri 29 Jan"),
        ("meeting --on 31jan M every:month;next;next 2", "Sun 31 Jan, Sun 28 Feb, Wed 31 Mar"),
        ("meeting M every:week;postpone 1 mon;next", "Mon 21 Dec, Fri 25 Dec"),
        ("meeting M every:week;postpone 1 10d;next", "Mon 28 Dec, Fri 1 Jan"),
        ("meeting M every:week;postpone 1 yesterday;next", "Thu 17 Dec, Fri 25 Dec"),
        ("meeting M every:week;next --on 23dec;next 2", "Fri 18 Dec, Wed 23 Dec, Fri 1 Jan"),
        ("meeting M every:week;set 1 date:mon;next", "Mon 21 Dec, Mon 28 Dec"),
        ("meeting M;next;postpone 2 3d;next 2;next 3", "Fri 18 Dec, Mon 28 Dec, Fri 1 Jan, Fri 8 Jan"),
        ("meeting M;meeting --on 22dec m;next 1", "Fri 18 Dec, Tue 22 Dec"),
        ("meeting M every:week;meeting --on 1jun M;next 1", "Fri 18 Dec, Fri 25 Dec, Tue 1 Jun"),
    ])
    func aSeriesKeepsItsSchedule(commands: String, expected: String) throws {
        #expect(try days(Desk(commands)) == expected)
    }

    @Test func aMeetingIsNotPostponedPastTheNext() throws {
        var desk = try Desk("meeting M;next")
        #expect(desk.refusal("postpone 1 1w").contains("must stay before the next meeting"))
    }

    @Test(arguments: [(true, "Mon 21 Dec"), (false, "Mon 9 Nov"), (nil, "Mon 9 Nov")] as [(Bool?, String)])
    func theComingDayIsOfferedWhenTheUsualOneIsPast(answer: Bool?, day: String) throws {
        var desk = try Desk("meeting --on 2026-11-02 M")
        desk.answer = { request in
            guard case .confirmation(let asked) = request else { return try request.unanswered() }
            #expect(asked.question == "The usual day, Mon 9 Nov, is past. Make it Mon 21 Dec instead?")
            return asked.then(answer)
        }
        #expect(try desk.message("next").contains("M on \(day)"))
    }

    @Test func aNewMeetingOfTheSameTitleTakesOverWhatIsOpen() throws {
        let start = "meeting Sync;topic Release;add -u 2 Runbook;topic Hiring;cd /"
        var told = try Desk(start)
        #expect(
            try told.notices("meeting --on 23dec Sync") == [
                "Sync on Fri 18 Dec still has 1 open task; `next 1` carries it"
            ])
        #expect(try told.message("topic release;next 1").contains("was already there; carried 1 task to it"))
        #expect(told.state.outline.sketch == "Sync[Release[Runbook>],Hiring],Sync[release[Runbook],Hiring]")

        var asked = try Desk(start)
        asked.answer = { if case .confirmation(let asked) = $0 { asked.then(true) } else { try $0.unanswered() } }
        #expect(try asked.message("meeting Sync").hasSuffix("carried 1 task there from 1"))
        #expect(asked.state.outline.sketch == "Sync[Release[Runbook>],Hiring],Sync[Release[Runbook],Hiring]")
    }

    /// Here today is Wednesday 10 March 2027.
    @Test(arguments: [
        ("add B due:sat every:week;postpone 1 1d;done 1", "2027-03-20"),
        ("add B due:sat every:week;postpone 1 1d;postpone 1 1w;done 1", "2027-03-27"),
        ("add B due:sat every:week;postpone 1 tomorrow;done 1", "2027-03-20"),
        ("add B due:sat every:week;postpone 1 1d;set 1 due:mon;done 1", "2027-03-22"),
        ("add B due:2027-01-31 every:month;postpone 1 month;done 1", "2027-03-31"),
        ("add B due:2027-02-10;postpone 1 fri", "2027-03-12"),
        ("add B due:2027-02-10;postpone 1 tomorrow", "2027-03-11"),
        ("add B due:fri;postpone 1 fri", "2027-03-19"), ("add B due:fri;postpone 1 next tue", "2027-03-16"),
        ("add B due:2027-03-01 every:first-mon;done 1", "2027-04-05"),
        ("add B due:2027-01-29 every:last-fri/skip;done 1", "2027-03-26"),
        ("add W due:sat every:week;add -u 1 B due:fri;postpone 1 1d;done 1", "2027-03-19"),
        ("add W due:sat every:week;add -u 1 B due:fri;postpone --all 1 2d;done 1", "2027-03-19"),
        ("add W due:sat;add -u 1 B due:fri;postpone --all 1 20mar", "2027-03-19"),
    ])
    func aTaskKeepsItsSchedule(commands: String, due: String) throws {
        var desk = try Desk()
        desk.state.today = Day(numeric: "2027-03-10")!
        try desk.run(commands)
        #expect(
            desk.state.outline.descendants(of: nil) { $0.title == "B" && $0.isOpenTask }.map(\.due) == [
                Day(numeric: due)
            ])
    }

    @Test func theKeysCountFromTodayAndACommandSaysWhatIsStillOverdue() throws {
        var desk = try Desk("add A due:2026-11-02")
        #expect(try desk.message("postpone 1 1d").hasSuffix("due Tue 3 Nov; it is still overdue"))
        #expect(try Stage(desk).type("+").state.outline[1]?.due == Day(numeric: "2026-12-19"))
        #expect(try Stage(desk).type("w").state.outline[1]?.due == Day(numeric: "2026-12-25"))
    }

    @Test func whatHasStartedIsListedUntilItIsClosed() throws {
        var desk = try Desk("add --start yesterday Draft;add --start tomorrow Later")
        #expect(try desk.ids("today") == [1] && desk.ids("done 1;today") == [])
    }

    @Test func aNeedOnAStepIsMetForGood() throws {
        var desk = try Desk("add Weekly every:week due:today;add -u 1 Step;add --needs 2 After;add -u 1 --needs 2 Then")
        #expect(
            try desk.message("done --all 1").contains("ready now: 3") && desk.ids("find is:blocked").suffix(1) == [4])
    }

    @Test func aFinishedCopyStaysFinishedAfterItsTaskIsRenamed() throws {
        let desk = try Desk(
            "add Weekly every:week due:today;add -u 1 Water every:day due:today;done 2;edit 2 Plants;done 1")
        #expect(desk.state.outline.sketch == "Weekly✓,Weekly[Water✓,Plants]")
    }

    @Test(arguments: [
        ("mirror 2 -u 1", [1, 0]), ("mirror 2 -u 2", [1, 0]), ("mirror 1 -u 2", [1, 1]),
        ("add C;mirror 3 -u 1;mirror 3 -u 2", [2, 1]),
    ])
    func aMirroredTaskCountsOnceInProgress(commands: String, tasks: [Int]) throws {
        let outline = try Desk("add A;add -u 1 B;" + commands).state.outline
        #expect(outline.tallies(of: [1, 2]).map(\.tasks) == tasks && outline.tallies(of: [2])[0].tasks == tasks[1])
    }
}
