import Harness
import Intents
import Outline
import Testing

@Suite struct LookingBackTests {
    @Test func aLifeHasEachMeetingWithWhatWasSaidThere() throws {
        var desk = try Desk("meeting W;add Runbook @ana;remark -u 2 Needs steps;next;cd /")
        desk.wait(days: 7)
        try desk.run("decide -u 2 Ship it")
        desk.wait(days: 3)
        let life = try desk.screen("done 2;history 2").lines.dropFirst().map { $0.words.joined(separator: " ") }
        #expect(
            life == [
                "Fri 18 Dec made", "Fri 18 Dec W carried on", "[ ] Runbook @ana", "• Needs steps", "Fri 25 Dec W",
                "[ ] Runbook @ana", "◆ Ship it",
                "Mon 28 Dec done",
            ])
    }

    @Test func aRecurringTasksLifeHasItsOccurrences() throws {
        var desk = try Desk("add Bins every:week due:today;done 1")
        desk.wait(days: 8)
        let life = try desk.screen("done 1;history 1")
        #expect(life.lines.count { $0.contains("done") } == 2 && life.contains("Sat 26 Dec"), "\(life)")
    }

    @Test func closedTakesWhatOnTakes() throws {
        var desk = try Desk("add Old @ben;add New @ben;add Open @ben;add closed:door;done 1")
        desk.wait(days: 5)
        try desk.run("drop 2")
        #expect(try desk.ids("find @ben closed:>=mon") == [2])
        #expect(try desk.ids("find closed:dec") == [1, 2])
        #expect(try desk.ids("find \"closed:door\"") == [4] && desk.refusal("find closed:door").contains("closed:door"))
    }

    @Test func aSearchCountsWhatTheArchiveHas() throws {
        var desk = try Desk("add Budget one;add Budget two;add Budget three;done 1 2;archive")
        let notices = try desk.notices("find budget")
        #expect(notices.count == 1 && notices[0].contains("2 ") && notices[0].contains("is:archived"), "\(notices)")
        #expect(try desk.notices("find three") == [])
    }

    @Test func reviewListsATaskOnce() throws {
        var desk = try Desk("meeting W;add Unloved")
        let review = try desk.screen("review")
        #expect(review.lines.count { $0.contains("Unloved") } == 1, "\(review)")
        #expect(review.lowercased().contains("no owner") && review.lowercased().contains("no due day"), "\(review)")
    }

    @Test func todayTheSearchAndOwnersAgreeOnWhatIsMine() throws {
        var compared = 0
        for seed in 0..<30 {
            var random = SeededRandom(seed: seed)
            var desk = try Desk("meeting W;cd /;topic Plan")
            desk.state.me = "ana"
            for id in 3..<15 {
                let place = random.pick([""] + (1..<id).map { "-u \($0)" })
                try desk.run("add \(place) Task \(random.pick(["", "", "@ana", "@Ana @ben", "@ben"])) due:today")
            }
            let found = try desk.rows("find is:mine").filter { $0["match"] as? Bool == true }.compactMap {
                $0["id"] as? Int
            }
            let mine = try desk.rows("today").filter { $0["section"] as? String == "today" }.map { $0["id"] as! Int }
            #expect(mine.sorted() == found.sorted(), "seed \(seed)")
            #expect(try desk.ids("owners me").sorted() == found.sorted(), "seed \(seed)")
            compared += found.count
        }
        #expect(compared > 100)
    }

    @Test func aHistoryHasItsOwnFinishedCopiesAndNoNamesake() throws {
        var desk = try Desk(
            "add Bins due:mon;done 1;add Bins every:week due:fri;done 2;edit 2 Bins out now;split 2 now;done 4")
        try desk.run("edit 2 Bins")
        #expect(
            try desk.ids("history 2") == [2, 3] && desk.ids("history 3") == [2, 3] && desk.ids("history 1") == [1])
        #expect(try desk.state.outline.item(4).copiedFrom == desk.state.outline.item(2).uid)
    }
}
