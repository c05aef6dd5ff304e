import Foundation
import Harness
import Testing

/// Files of versions 1 to 3, as they are read and first saved.
@Suite struct MigrationTests {
    private static let original = """
        {"format":"sprig","version":1,"nextID":3,"items":[
        {"conflict":[1],"id":1,"own-start":2,"private":"ask Ana","start":3,"title":"A","uid":"a"},
        {"id":2,"title":"B","uid":"b"}
        ]}

        """
    private let sandbox = try! Sandbox()

    init() throws { try sandbox.write(Self.original) }

    private func write(version: Int, _ items: [[String: Any]]) throws {
        let numbered = items.enumerated().map { $1.merging(["id": $0 + 1]) { own, _ in own } }
        let file: [String: Any] = ["format": "sprig", "version": version, "items": numbered]
        try sandbox.write(String(decoding: JSONSerialization.data(withJSONObject: file), as: UTF8.self))
    }

    @Test func onlyASaveUpgradesAndItKeepsTheOldFileAndTheUsersKeys() throws {
        #expect(try sandbox.sprig(input: "show\ninfo 1\nexport").errors == "" && sandbox.read() == Self.original)
        let errors = try sandbox.sprig("edit", "2", "C").errors
        #expect(errors.contains("version 4") && errors.contains(#""private" is now "own-private""#))
        let saved = try sandbox.read()
        #expect(saved.hasPrefix(#"{"format":"sprig","version":4"#))
        #expect(saved.contains(#""own-conflict":[1],"own-own-start":3,"own-private":"ask Ana","own-start":2"#))
        #expect(try sandbox.shell("cat .local/state/sprig/*/backups/*Z.json").output.contains(Self.original))
        #expect(try sandbox.sprig(input: "delete 1\nundo").errors == "" && sandbox.read() == saved)
    }

    @Test(arguments: [["one.json", "two.json"], ["two.json", "one.json"]])
    func anOldAndANewFileMergeInBothDirections(sides: [String]) throws {
        try sandbox.write(Self.original.replacing("ask Ana", with: "ask Ben"), to: "one.json")
        try sandbox.shell("cp outline.json two.json; sprig two.json set 1 private:yes")
        #expect(try sandbox.sprig("merge", "outline.json", sides[0], sides[1]).status == 0)
        #expect(try sandbox.read(sides[0]).contains(#""own-private":"ask Ben","own-start":2,"private":true"#))
    }

    @Test(arguments: [
        ("@ana @ben\nApologies: @eve", "Present: ana, ben|Absent: eve"),
        ("Present: @ana. Absent: @eve, @bo", "Present: ana|Absent: eve, bo"),
        ("Apologies:\n- @eve\n- @bo\n\n@ana", "Present: ana|Absent: eve, bo"),
        ("Apologies from @eve\n@ana\nRoom 4", "Present: ana|Absent: eve|Room 4"), ("Not present: @eve", "Absent: eve"),
        ("The budget is still missing @ana says", "Present: ana|The budget is still missing @ana says"),
    ])
    func theRollInANoteIsStored(note: String, expected: String) throws {
        try write(version: 1, [["title": "M", "kind": "meeting", "date": "2026-12-18", "note": note]])
        try sandbox.sprig("add", "Saved")
        let lines = try sandbox.sprig("minutes", "1").output.split(separator: "\n").dropFirst(2)
        #expect(lines.map { $0.trimmingCharacters(in: [" ", "\\"]) }.joined(separator: "|") == expected)
        #expect(try sandbox.rows()[0].note == note)
    }

    @Test func aConflictInANoteBecomesTheField() throws {
        try write(
            version: 3,
            [
                ["title": "Pay", "private": true, "uid": "pay"],
                ["title": "Mine #conflict", "note": "Their place: under the bridge\nTheir status: unknown"],
                ["title": "Plain", "note": "Their place: under the stairs"],
                ["title": "Call #conflict", "note": "Own\nTheir due day: none\nTheir place: under \"Pay\"\nLater"],
            ])
        let rows = try sandbox.rows()
        #expect(rows.map(\.conflict) == [nil, nil, nil, ["due": [""], "place": ["pay"]]])
        #expect(rows.map(\.title) == ["Pay", "Mine #conflict", "Plain", "Call"])
        #expect(
            rows.map(\.note) == [
                nil, "Their place: under the bridge\nTheir status: unknown", "Their place: under the stairs",
                "Own\nLater",
            ])
    }

    @Test func anImportedFinishedCopyIsKnownButAnUnrelatedNamesakeIsNot() throws {
        try write(
            version: 1,
            [
                ["title": "Bins", "status": "done", "closed": "2026-12-04", "due": "2026-12-04"],
                ["title": "Bins", "status": "done", "closed": "2026-12-09"],
                ["title": "Bins", "every": "week", "due": "2026-12-11"],
                ["title": "Bins", "status": "done", "closed": "2026-12-11", "due": "2026-12-11"],
            ])
        #expect(try sandbox.sprig("--json", "history", "3").output.matches(of: /"id":(\d)/).map(\.1) == ["3", "1"])
    }

    /// Today's program makes the links, and the migration must find the same ones again from the uids alone.
    @Test func linksAreFoundAsTheyWouldHaveBeenStored() throws {
        let script = """
            meeting W\ntopic -u 1 Plan\nadd -u 2 Job\ntopic -u 3 Inner\nnext 1\nnext 5\nadd Bins every:week due:fri
            add -u . Step\ndone .\ndone bins\ndone bins\nadd Rent every:month due:fri\ndone .\nedit . Lease\nset . every:none
            """
        try sandbox.shell("rm outline.json")
        #expect(try sandbox.sprig(input: script).status == 0)
        let agreed = /"agreed":\{.*\]\S*?\},/
        let stored = try sandbox.read().replacing(agreed, with: "")
        let links = /"(copiedFrom|occurrenceOf)":"\w+",/
        #expect(stored.matches(of: links).count == 8)
        try sandbox.write(
            stored.replacing(links, with: "").replacing(
                #""version":4"#, with: #""version":3"#))
        try sandbox.sprig(input: "edit 1 X\nundo")
        #expect(try sandbox.read().replacing(agreed, with: "") == stored)
    }

    @Test func aFileThatWasEditedByHandIsMendedAsItIsRead() throws {
        try sandbox.write(
            """
            {"format":"sprig","version":2,"items":[
            {"id":1,"title":"A","uid":"a","needs":["b","gone"]}, {"id":2,"title":"B","uid":"b","needs":["a"]},
            {"id":3,"title":"","mirrors":"a"}, {"id":4,"title":"Below","parent":3},
            {"id":5,"title":"Orphan","mirrors":"gone"}, {"id":6,"title":"Self","uid":"s","mirrors":"s"}
            ]}
            """)
        let run = try sandbox.sprig("show")
        #expect(run.errors.contains("makes a cycle") && run.errors.contains("\"Orphan\" is no longer a mirror"))
        #expect(try sandbox.shape() == "A[Below],B,A,Orphan,Self")
    }
}
