import Codec
import Foundation
import Intents
import Outline
import Testing

/// Which meeting's minutes something is in.
@Suite struct SaidInTests {
    private static let start = "meeting W;add -u 1 Job;meeting Pair;mirror 2 -u 3;meeting Board;mirror 2 -u 5;cd /"

    /// The titles of the meetings whose minutes have the word, in either layout.
    private func meetings(with word: String, at desk: Desk) throws -> [String] {
        try desk.state.outline.descendants(of: nil) { $0.kind == .meeting }.filter { meeting in
            try desk.minutes(meeting.id).contains(word) || desk.minutes(meeting.id, by: .topic).contains(word)
        }.map(\.title)
    }

    @Test(
        arguments: ["remark", "decide"],
        ["", "next 3", "next 1", "next 1;next 3;next 5", "delete 4", "delete 2", "add -u 7 Sub;next 1"])
    func whatIsSaidThroughAMirrorIsInThatMeetingAlone(verb: String, afterwards: String) throws {
        for days in [0, 1] {
            var desk = try Desk(Self.start)
            desk.wait(days: days)
            try desk.run("\(verb) -u 4 Aloud;remark -u 7 Reply;remark -u 6 Aside;remark -u 2 Home;cd /;" + afterwards)
            #expect(
                try ["Aloud", "Reply", "Aside"].map { try meetings(with: $0, at: desk) } == [
                    ["Pair"], ["Pair"], ["Board"],
                ])
            #expect(try afterwards == "delete 2" || meetings(with: "Home", at: desk) == ["W"])
        }
    }

    @Test func theZoomSaysThroughWhichMirrorASubtaskIsMeant() throws {
        var desk = try Desk(Self.start + ";add -u 2 Sub;cd 3;remark -u 7 Aloud;cd 6;decide Agreed;cd /")
        #expect(try meetings(with: "Aloud", at: desk) == ["Pair"] && meetings(with: "Agreed", at: desk) == ["Board"])
        #expect(try desk.screen("decisions").hasPrefix("Board"))
        try desk.run("move 8 under 2")
        #expect(try meetings(with: "Aloud", at: desk) == ["Pair"])
        try desk.run("move 8 under 5")
        #expect(try meetings(with: "Aloud", at: desk) == ["Board"])
    }

    @Test func aWriteUpIsNotGivenToAMeetingOfThatDay() throws {
        var desk = try Desk("meeting W;add -u 1 Job")
        desk.wait(days: 1)
        try desk.run("remark -u 2 Before;meeting Pair;mirror 2 -u 4;cd /;remark -u 2 After")
        #expect(try meetings(with: "Before", at: desk) == ["W"] && meetings(with: "After", at: desk) == ["W"])
    }

    @Test(arguments: [
        ("add Plan;add -u 1 Job;meeting Pair;mirror 2 -u 3", ["Pair"]),
        ("meeting --on yesterday W;add -u 1 Job;meeting Pair;mirror 2 -u 3", ["Pair"]),
        ("add Plan;add -u 1 Job;meeting Pair;mirror 2 -u 3;meeting Board;mirror 2 -u 5", []),
        ("meeting W;add -u 1 Job;meeting Pair;mirror 2 -u 3", ["W"]),
    ])
    func anOlderFileIsReadByItsDaysOnlyWhereThoseAreUnambiguous(setUp: String, expected: [String]) throws {
        let text = String(decoding: try Desk(setUp + ";remark -u 4 Aloud").state.outline.json, as: UTF8.self)
        let old = try Outline(
            json: Data(
                text.replacing(/"saidIn":"\w+",/, with: "").replacing(#""version":4"#, with: #""version":2"#).utf8))
        #expect(try meetings(with: "Aloud", at: Desk(on: old)) == expected)
    }

    @Test func aTaskThatIsAddedAfterwardsIsListedApart() throws {
        var desk = try Desk("meeting --on yesterday W;add Agreed @ana")
        desk.wait(days: 3)
        try desk.run("add Extra @ana")
        try desk.scribe("[] Written up @ana", in: 1)
        #expect(
            try desk.minutes(1).hasSuffix(
                "- [ ] Agreed\n- [ ] Written up\n\n## Added since\n\n### ana\n\n- [ ] Extra (added Mon 21 Dec)\n\n---\n\nCorrected on Monday 21 December 2026\n"
            ))
        #expect(try desk.rows("show").map { $0["late"] as? Bool } == [nil, nil, true, nil])
        try desk.run("next")
        #expect(try desk.minutes(1).contains("Added since") && !desk.minutes(5).contains("Added since"))
    }
}
