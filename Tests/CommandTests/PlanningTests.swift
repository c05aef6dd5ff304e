import Harness
import Intents
import Outline
import Rendering
import Testing

/// Today is Friday 18 December 2026.
@Suite struct PlanningTests {
    private func days(_ item: Item?) -> String {
        [item?.start, item?.due].map { $0?.description.dropFirst(5) ?? "" }.joined(separator: "..")
    }

    @Test(arguments: [
        ("add A due:mon..wed", "12-21..12-23"), ("add A due:wed..mon", "12-23..12-28"), ("add A due:mon..", "12-21.."),
        ("add A due:..+1w", "..12-25"), ("add --start 4jan A", "01-04.."),
        ("add A due:mon..tue;set 1 start:none", "..12-22"),
        ("add A due:mon..wed;postpone 1w", "12-28..12-30"), ("add A due:mon..;postpone 1 +2d", "12-23.."),
        ("add A due:2026-12-01;postpone --where is:overdue 3weekdays", "..12-04"),
        ("add A due:29dec..31dec;postpone 2m", "02-26..02-28"),
    ])
    func daysAreTypedAndShifted(commands: String, expected: String) throws {
        #expect(days(try Desk(commands).state.outline[1]) == expected)
    }

    @Test func whatWaitsIsOutOfSightButNeverWhenOverdue() throws {
        var desk = try Desk(
            "meeting M;topic --start 4jan Parked;add -u 2 Idea;add -u 2 Late @me due:yesterday;add Now;next;next 6;cd /"
        )
        #expect(
            try desk.ids("find is:waiting kind:task").last == 3
                && desk.rows("find is:ready").count { $0["match"] as? Bool == true } == 2)
        #expect(
            [3, 4, 5].map { desk.state.outline[$0]?.carries } == [0, 2, 2]
                && desk.state.outline.meeting(around: 3)?.id == 11)
        #expect(
            try !desk.ids("review 11").contains(3) && desk.ids("today") == [1, 4]
                && desk.screen("show 3").contains("waits until Mon 4 Jan"))
        desk.state.today = Day(numeric: "2027-01-04")!
        #expect(
            try desk.rows("set 3 pri:1;edit 3 Idea @me;today").map { $0["section"] as? String } == [
                "overdue", "starts",
            ])
    }

    @Test(arguments: ["done 1", "drop 1", "delete 1"]) func closingWhatIsNeededFreesATask(command: String) throws {
        var desk = try Desk("add Build;add Sign;add --needs build,2 Ship;add -u 3 Tell;done 2")
        #expect(
            try desk.rows("show").map { $0["blocked"] as? Bool } == [nil, nil, true, true]
                && desk.rows("info 3")[0]["needs"] as? [Int] == [1, 2])
        #expect(try desk.screen("show 4").contains("blocked by 1 \"Build\"") && desk.ids("find is:blocked") == [3, 4])
        #expect(try desk.message(command).hasSuffix("ready now: 3 \"Ship\"") && desk.ids("find is:blocked") == [])
    }

    @Test(arguments: [
        ("set 1 needs:2", "makes a cycle, in which 1 needs 2, which needs 1"), ("set 1 needs:1", "1 needs 1"),
        ("set 1 needs:3", "1 needs 3, which is part of 2, which needs 1"), ("move 1 under 3", "cycle"),
        ("set 2 needs:4", "recurs"), ("set 1 every:day", "recurs"), ("set 2 needs:5", "only a task can be needed"),
        ("set 5 needs:1", "only a task can need"), ("set 2 needs:9", "there is no item 9"),
        ("set 2 needs:", "cannot be empty"),
        ("add X due:+3d..+1d", "before it starts"), ("postpone 1 1d", "no start or due day"),
        ("postpone 4 soon", "not a period"),
    ])
    func whatCannotBeIsRefusedWithTheReason(command: String, reason: String) throws {
        var desk = try Desk("add Build;add --needs 1 Ship;add -u 2 Tell;add Water every:day;topic T")
        let message = desk.refusal(command)
        #expect(message.contains(reason), "\(message)")
    }

    @Test func linksSurviveNextAreRemappedByCopyAndWarnWhenPassedOver() throws {
        var desk = try Desk("add Outside;meeting M;add Build;add --needs 1,3 Ship;next;cd /;copy 5")
        #expect(try [4, 10].map { try desk.rows("info \($0)")[0]["needs"] as? [Int] } == [[1, 3], [1, 9]])
        #expect(try desk.notices("done 4") == ["4 \"Ship\" was still blocked by 1 \"Outside\" and 3 \"Build\""])
    }

    @Test func aCycleThatAMergeMakesIsBrokenAndReported() throws {
        let base = try Desk.run("add A;add B;add C", on: Outline())
        let merge = try OutlineMerge(
            base: base, ours: Desk.run("set 1 needs:2", on: base),
            theirs: Desk.run("set 2 needs:1;set 1 needs:3", on: base))
        #expect(
            merge.remarks.count == 1 && merge.remarks[0].lines[0].contains("no longer needs")
                && merge.outline.flaws == [])
        #expect(merge.outline.descendants(of: nil).flatMap(\.needs).count == 2)
    }

    @Test(arguments: [
        ("due:2026-12-01 every:week", "..12-08"), ("due:2026-12-01 every:week/skip", "..12-22"),
        ("due:2026-12-01 every:week/done", "..12-25"), ("due:2026-12-11 every:week/skip", "..12-25"),
        ("due:2027-01-01 every:week/skip", "..01-08"), ("due:0001-01-01 every:day/skip", "..12-19"),
        ("due:2026-08-31 every:month/skip", "..12-31"), ("due:today every:3weekdays", "..12-23"),
        ("due:sat every:weekday", "..12-21"),
        ("due:mon every:Thu,mon", "..12-24"), ("every:mon,thu", "..12-24"),
        ("due:2026-11-02 every:mon,fri/skip", "..12-21"),
        ("due:2026-12-14..2026-12-16 every:2w", "12-28..12-30"), ("due:2026-12-15.. every:week", "12-22.."),
    ])
    func aTaskRecursByItsRule(fields: String, expected: String) throws {
        var desk = try Desk("add A " + fields)
        let message = try desk.message("done 1")
        #expect(days(desk.state.outline[1]) == expected && message.contains("/skip") == (expected == "..12-08"))
    }

    @Test(arguments: [
        ("done 2 3;done 1", "Pack✓[Socks✓[Wool✓]]"), ("done 3;done 1", "Pack✓[Wool✓]"),
        ("done --all 1", "Pack✓[Socks✓[Wool✓],Map✓]"),
    ])
    func subtasksComeRoundAndTheFinishedCopyKeepsWhatWasDone(commands: String, copy: String) throws {
        let outline = try Desk(
            "add Pack due:today every:week;add -u 1 Socks due:yesterday;add -u 2 Wool;add -u 1 Map;" + commands
        ).state.outline
        #expect(outline.sketch == copy + ",Pack[Socks[Wool],Map]" && days(outline[2]) == "..12-24")
    }

    @Test func myDayHasMyTasksAndThoseNobodyOwns() throws {
        var desk = try Desk(
            "add Loose due:today;add Hers @ana due:today;add -u 2 Step due:yesterday;meeting M;add Nobody due:today;add Mine @ME due:today..;"
                + "add --needs 2 Stuck @me due:today;add Later @me due:tomorrow;topic Budget due:mon;next")
        #expect(
            try desk.rows("today").map { "\($0["id"]!) \($0["section"]!)" } == [
                "4 meetings", "1 today", "5 noOwner", "6 starts",
            ])
        #expect(
            try desk.screen("today").hasSuffix("Due, but blocked: 7 \"Stuck @me\"")
                && desk.ids("today @ana") == [4, 3, 2])
        #expect(try desk.ids("agenda @ana") == [3, 2] && desk.ids("agenda kind:topic") == [15])
        desk.state.me = "ana"
        #expect(try desk.ids("today") == [4, 3, 1, 2, 5])
    }

    @Test func myDayFitsOneScreen() throws {
        var desk = try Desk(String(repeating: "add Late due:yesterday;", count: 40) + "add Now due:today")
        var screen = Screen(width: 40, theme: .plain)
        screen.height = 12
        let lines = try #require(try OutcomeView(on: screen).content(of: desk.run("today"), in: &desk.state))
        #expect(lines.count == 9 && lines[6].contains("35 more") && lines[8].contains("Now"))
    }

    @Test func theFullScreenTicksAndPostponesOnTheDay() throws {
        let stage = try Stage(
            try Desk(
                "topic Home;add -u 1 Late due:yesterday;add -u 1 Bins due:today;add -u 1 Call due:today;collapse 1"))
        #expect(stage.type("T").text.contains(" Overdue\n›") && stage.text.contains("Home") && stage.selected == "Late")
        #expect(stage.type("+").text.contains("postponed 2") && stage.type("x").outline == "Home[Late,Bins✓,Call]")
        #expect(
            days(stage.state.outline[2]) == "..12-19" && stage.type("\r").selected == "Call"
                && stage.text.contains("▾ Home"))
    }

    @Test(arguments: [
        ("show --open", [1, 3, 4, 5]), ("sort 1 by owner;show", [1, 4, 2, 3, 5]),
        ("sort --reverse 1 by start;show", [1, 4, 3, 2, 5]),
        ("sort --reverse 1 by title;show", [1, 5, 4, 3, 2]),
    ])
    func viewsHideAndSort(commands: String, expected: [Int]) throws {
        var desk = try Desk(
            "topic T;add -u 1 a @Ben;add -u 1 b @cy due:mon..;add -u 1 c @ana due:tue..;add -u 1 d;done 2")
        #expect(try desk.ids(commands) == expected)
    }

    @Test func aCommandForTasksPassesOverARemark() throws {
        var desk = try Desk("add Send the offer;meeting M;remark Offer accepted")
        #expect(try desk.ids("done offer") == [1])
        #expect(try desk.ids("delete offer") == [3])
    }

    @Test func aRepeatGivesWayInAMeetingOfNoSeries() throws {
        var desk = try Desk("meeting M;decide D;add -u 2 a;next;cd /;meeting Other")
        let other = try #require(desk.state.root)
        let repeated = try #require(desk.state.outline.descendants(of: nil) { $0.repeats != nil }.first)
        try desk.run("move \(repeated.id) under \(other);move 2 under \(other)")
        #expect(desk.state.outline.flaws == [] && desk.state.outline[repeated.id] == nil)
    }

    @Test(arguments: 0..<(isStress ? 400 : 30)) func everyCommandKeepsTheRulesAndCanBeUndone(seed: Int) throws {
        var random = SeededRandom(seed: seed)
        var desk = try Desk("meeting M;topic T;add -u 2 a;add -u 3 b;cd /;add c due:today;add -u 5 d;add e")
        var steps: [(before: [Outline.Meaning], edits: [Edit])] = []
        for _ in 0..<60 {
            let ids = desk.state.outline.descendants(of: nil).map(\.id)
            let (id, other) = ids.isEmpty ? (0, 0) : (random.pick(ids), random.pick(ids))
            let commands = [
                "mirror \(id) -u \(other)", "mirror \(id) -a \(other)", "set \(id) needs:\(other)",
                "set \(id) start:mon",
                "set \(id) every:week/skip", "postpone --all \(id) 2d", "done \(id)", "done --all \(id)",
                "reopen \(id)", "next",
                "delete \(id)", "move \(id) under \(other)", "copy \(id)", "add -u \(id) x", "edit \(id) y\(other)",
                "archive \(id)",
            ]
            let command = ids.isEmpty ? "add x" : random.pick(commands)
            let before = desk.state.outline.meaning
            if let outcome = try? desk.run(command) {
                steps.append((before, outcome.edits))
            } else {
                #expect(desk.state.outline.meaning == before)
            }
            try #require(desk.state.outline.flaws == [], "\(command) in \(desk.state.outline.sketch)")
        }
        for step in steps.reversed() {
            _ = try desk.state.perform(Replay(step.edits, label: "it", undoing: true))
            try #require(desk.state.outline.meaning == step.before)
        }
        #expect(steps.count { !$0.edits.isEmpty } >= 20)
    }
}
