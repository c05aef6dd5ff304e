import Harness
import Testing

@Suite struct FormatVersionTests {
    private static let original = """
        {"format":"sprig","version":1,"nextID":3,"items":[
        {"id":1,"private":"ask Ana","start":3,"title":"A","uid":"a"},
        {"id":2,"title":"B","uid":"b"}
        ]}

        """
    private let sandbox = try! Sandbox()

    init() throws { try sandbox.write(Self.original) }

    @Test(arguments: [
        "set 1 private:yes", "set 2 kind:remark", "set 2 start:mon", "set 2 needs:1",
        "set 2 every:week/skip",
    ])
    func theFileIsVersionTwoOnlyWhileItMustBe(command: String) throws {
        // An export of a file that was changed this very second would wait for the next.
        try sandbox.shell("touch -d yesterday outline.json")
        #expect(try sandbox.sprig("export", "--format", "ics").output.contains("SUMMARY:A"))
        let run = try sandbox.sprig(input: command)
        #expect(!run.errors.contains("version") && run.errors.contains("\"private\" is now \"own-private\""))
        let changed = try sandbox.read()
        #expect(changed.contains("\"version\":2") && changed.contains("\"own-private\":\"ask Ana\",\"own-start\":3"))
        #expect(try sandbox.sprig("undo").status == 0 && sandbox.read() == Self.original)
        #expect(try sandbox.sprig("redo").status == 0 && sandbox.read() == changed)
        #expect(try sandbox.sprig("recover", "2").status == 0 && sandbox.read() == Self.original)
    }

    @Test(arguments: [["one.json", "two.json"], ["two.json", "one.json"]])
    func theVersionsMergeInBothDirections(sides: [String]) throws {
        try sandbox.write(Self.original.replacing("ask Ana", with: "ask Ben"), to: "one.json")
        try sandbox.shell("cp outline.json two.json; sprig two.json set 1 private:yes")
        let run = try sandbox.sprig("merge", "outline.json", sides[0], sides[1])
        #expect(run.status == 0)
        #expect(
            try sandbox.read(sides[0]).contains(
                "\"own-private\":\"ask Ben\",\"own-start\":3,\"private\":true,\"title\":\"A\""))
    }

    @Test(arguments: ["set 2 every:first-mon", "set 2 due:fri every:week\npostpone 2 1d"])
    func versionThreeKeepsItsKeysFromEarlierFiles(commands: String) throws {
        let original = Self.original.replacing("\"private\":\"ask Ana\",\"start\":3", with: "\"expected\":4")
        try sandbox.write(original)
        try sandbox.sprig("remark", "R")
        try sandbox.shell("cp outline.json two.json; cp outline.json base.json; sprig two.json edit 1 C")
        #expect(try sandbox.read().contains("\"version\":2") && sandbox.read().contains("\"expected\":4"))
        try sandbox.sprig(input: commands)
        try sandbox.shell(
            "cp outline.json three.json; sprig merge base.json three.json two.json; sprig merge base.json two.json outline.json"
        )
        let merged = try sandbox.read("two.json")
        #expect(
            try merged == sandbox.read("three.json") && merged.contains("\"version\":3")
                && merged.contains("\"own-expected\":4,\"title\":\"C\""))
        try sandbox.sprig(input: "undo\nundo\nundo")
        #expect(try sandbox.read().contains("\"version\":1") && sandbox.read().contains("\"expected\":4"))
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
