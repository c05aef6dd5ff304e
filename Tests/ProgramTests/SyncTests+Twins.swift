import Harness
import Testing

extension SyncTests {
    @Test(arguments: ["", "meeting --on 11dec Board\nadd -u . Old"])
    func twoPeopleWhoReadOneInvitationHaveOneMeetingAndOneOfEachTopic(history: String) throws {
        let team = try Team()
        try team.sandbox.write(
            """
            BEGIN:VCALENDAR\nVERSION:2.0\nBEGIN:VEVENT\nUID:one@example.org\nDTSTART:20261218T140000\nSUMMARY:Board
            DESCRIPTION:- Hiring\\n- Plans\nEND:VEVENT\nEND:VCALENDAR\n
            """, to: "invite.ics")
        try team.run("echo '\(history)' | sprig a/plan.json; sprig a/plan.json sync; sprig b/plan.json sync")
        for clone in ["a", "b"] {
            let script = "meeting --from invite.ics\ncd .\nscribe\nHiring:\nHire-\(clone)\nBudget:\nSpend-\(clone)"
            try team.run("echo '\(script)' | sprig \(clone)/plan.json")
        }
        let replies = try team.sync("a") + team.sync("b") + team.sync("a")
        #expect(!replies.contains { $0.contains("conflict") })
        #expect(try team.published().hasSuffix(",Board[Hiring[Hire-b,Hire-a],Plans,Budget[Spend-b,Spend-a]]"))
        #expect(try team.sandbox.rows(in: "a/plan.json").count { $0.title == "Board" } == (history.isEmpty ? 1 : 2))
        try team.run(
            "cmp a/plan.json b/plan.json; sprig b/plan.json meeting --from invite.ics; cmp a/plan.json b/plan.json")
    }

    @Test(arguments: [
        ("", "18dec 25dec", "25dec", 2), ("", "18dec 25dec", "18dec 25dec 1jan", 3), ("18dec", "25dec", "8jan", 3),
        ("18dec", "8jan", "8jan", 2),
    ])
    func eachOccurrenceOfAnEventIsOneMeeting(shared: String, ours: String, theirs: String, count: Int) throws {
        let team = try Team()
        try team.sandbox.write(
            """
            BEGIN:VCALENDAR\nVERSION:2.0\nBEGIN:VEVENT\nUID:one@example.org\nDTSTART:20261218T140000\nSUMMARY:Board
            RRULE:FREQ=WEEKLY\nDESCRIPTION:- Hiring\\n- Plans\nEND:VEVENT\nEND:VCALENDAR\n
            """, to: "invite.ics")
        let read = { (clone: String, days: String) in
            try team.run("for day in \(days); do sprig \(clone)/plan.json meeting --from invite.ics --on $day; done")
        }
        _ = try read("a", shared)
        _ = try team.sync("a") + team.sync("b") + [read("a", ours), read("b", theirs)]
        #expect(try !(team.sync("a") + team.sync("b")).contains { $0.contains("conflict") })
        #expect(try team.published() == "A" + String(repeating: ",Board[Hiring,Plans]", count: count))
    }
}
