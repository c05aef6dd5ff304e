import Calendars
import Codec
import Formats
import Foundation
import Harness
import Outline
import Testing

@Suite struct OtherProgramTests {
    private func items(_ text: String, as format: String) throws -> [Item] {
        try read(Data(text.utf8), as: format).map(\.element)
    }

    @Test func lettersAreMarkersWhenTheyCountOn() throws {
        let text =
            "1. Budget\n   i. Travel\n      far\n   ii) Food\n2. People\n   A. Lincoln\n   J. Adams\n(a) One\n(b) Two"
        #expect(
            try items(text, as: "txt").map(\.title) == [
                "Budget", "Travel", "far", "Food", "People", "A. Lincoln", "J. Adams", "One", "Two",
            ])
    }

    @Test func orgsOwnRangeOfPriorities() throws {
        let found = try items("#+PRIORITIES: A E C\n* TODO [#B] b\n* TODO [#C] c\n* TODO [#E] e", as: "org")
        #expect(
            found.map(\.priority) == [1, 2, 3] && found.map(\.title) == ["b", "c", "e"]
                && found[2].note == "Priority: E")
        #expect(
            try items("* TODO [#A] a\n* TODO [#D] d", as: "org").map { "\($0.priority!) \($0.note)" } == [
                "1 ", "3 Priority: D",
            ])
    }

    @Test(arguments: [
        ("+1w", "+1w", false), (".+1w", ".+1w", true), ("", "+1w", true), ("+1w", "", true), ("+1m", "+1w", true),
        ("", "", false),
    ])
    func twoDaysThatEmacsWouldMoveApartGetANotice(deadline: String, scheduled: String, isNoted: Bool) throws {
        let result = try imported(
            Data("* TODO a\nDEADLINE: <2027-03-12 Fri \(deadline)> SCHEDULED: <2027-03-10 Wed \(scheduled)>".utf8),
            as: "org")
        #expect(result.remarks.count == (isNoted ? 1 : 0) && result.branch[0].element.note.isEmpty != isNoted)
    }

    @Test func anOrderedTaskWaitsForEveryOpenOneBeforeIt() throws {
        let found = try items(
            "* P\n:PROPERTIES:\n:ORDERED: t\n:END:\n** DONE a\n*** TODO a1\n** Group\n*** TODO g\n** TODO b\n** DONE c\n** TODO d",
            as: "org")
        let needs = found.map { item in found.filter { item.needs.contains($0.uid) }.map(\.title).joined(separator: " ")
        }
        #expect(needs == ["", "", "", "", "", "a a1 g", "b", "b c"])
    }

    @Test func obsidiansFieldsBeforeAFullStopAndInAnyCase() throws {
        let found = try items("- [ ] Pay 📅 2027-03-12.\n- [ ] Call. 🏁 Keep", as: "md")
        #expect(found.map(\.title) == ["Pay", "Call."] && found[0].due == day("2027-03-12"))
    }

    @Test func logseqsKeywordInAHeading() throws {
        #expect(
            try items("- ## DONE Ship\n- ## TODO\n- ## Plan", as: "md").map { "\($0.kind) \($0.status) \($0.title)" }
                == ["task done Ship", "topic open TODO", "topic open Plan"])
        #expect(try items("## TODO list\n- TODO a", as: "md")[0].kind == .topic)
    }

    @Test func omniFocusesTagsAreNoOwners() throws {
        let item = try items(
            "- Pay @ana @parallel(true) @autodone(false) @context(Home : Desk) @estimate(5m) @flagged", as: "taskpaper")[
                0]
        #expect(item.title == "Pay @ana #Home-Desk #flagged" && item.note == "estimate: 5m")
    }

    @Test func aNumberThatNoDoubleHoldsIsKept() throws {
        let outline = try Outline(
            json: Data(#"{"format":"sprig","version":1,"items":[{"id":1,"title":"a","x":[1e999 ,-2.5E-999]}]}"#.utf8))
        #expect(String(decoding: outline.json, as: UTF8.self).contains("[1e999,-2.5E-999]"))
    }

    /// libical reads the rule, as it would an event's.
    @Test func aCalendarsRuleGivesTheDaysThatSprigGives() throws {
        var compared = 0
        for seed in 0..<150 {
            var random = SeededRandom(seed: seed)
            let due = day(
                random.pick([
                    "2027-01-31", "2027-01-30", "2027-03-29", "2028-02-29", "2027-03-01", "2027-03-04", "2027-06-15",
                ]))
            let lead = random.pick([0, 0, 1, 3, 20])
            var task = Item(title: "A")
            task.due = due
            task.start = lead == 0 ? nil : due.adding(days: -lead)
            task.every = Period(random.pick(["month", "2m", "year", "week", "weekday", "mon,thu", "3d"]))
            let dues = Array(sequence(first: due) { task.every?.day(after: $0, anchor: due) }.prefix(9))
            // Half of them are exported after a round, which may be a month that is cut short.
            let round = seed % 2
            task.anchor = due
            task.due = dues[round]
            task.start = task.start.flatMap { _ in dues[round].adding(days: -lead) }
            let text = try write([.init(task, depth: 0)], as: "ics").replacing("VTODO", with: "VEVENT")
            guard text.contains("RRULE") else { continue }
            for (earlier, later) in zip(dues.dropFirst(round), dues.dropFirst(round + 1)) {
                let reader = try CalendarReader(Data(text.utf8), on: nil, today: earlier.adding(days: 1 - lead)!) { _ in
                    (nil, TimeOfDay(minutes: 0))
                }
                #expect(try reader.appointment(titled: "").meeting.date == later.adding(days: -lead), "\(text)")
                compared += 1
            }
        }
        #expect(compared > 900)
    }
}
