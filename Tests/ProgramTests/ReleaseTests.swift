import Foundation
import Harness
import Outline
import Testing

/// Opens what each release stored and exported. The released binaries made the fixtures, and nothing rewrites them.
@Suite struct ReleaseTests {
    private static let folder = projectRoot + "/Tests/ProgramTests/Released"
    private static let releases = ["46b9a59", "bfb9a90", "4fe5625"]
    private let sandbox = try! Sandbox()

    private func contents(of path: String) throws -> [String: Any] {
        try #require(JSONSerialization.jsonObject(with: Data(sandbox.read(path).utf8)) as? [String: Any])
    }

    @Test(arguments: releases.map { "\(folder)/\($0)/outline.json" } + [folder + "/../Fixtures/version-1.json"])
    func aSaveKeepsEveryItemFieldAndKey(path: String) throws {
        try sandbox.shell("cp '\(path)' outline.json")
        #expect(try sandbox.sprig(input: "add New\ndelete .").status == 0)
        let (old, new) = try (contents(of: path), contents(of: "outline.json"))
        let items = try [old, new].map { try #require($0["items"] as? [[String: Any]]) }
        #expect(items[0].count == items[1].count && items[0].count > 5 && new["version"] as? Int == 4)
        for (before, after) in [(old, new)] + zip(items[0], items[1]) {
            // A conflict moves out of the title and the note, which the minutes are checked for.
            let moved = after["conflict"] == nil ? ["items", "version", "nextID"] : ["title", "note"]
            for (key, value) in before where !moved.contains(key) {
                #expect(NSArray(array: [value]) == NSArray(array: [after["own-" + key] ?? after[key] ?? 0]), "\(key)")
            }
        }
    }

    /// Release 1.2 wrote `minutes.txt`, for every meeting in both layouts. Today's have another layout, but the same lines.
    @Test(arguments: releases) func itsMinutesSayWhatTheySaid(release: String) throws {
        try sandbox.shell("cp '\(Self.folder)/\(release)/outline.json' .")
        let meetings = try #require(contents(of: "outline.json")["items"] as? [[String: Any]]).filter {
            $0["kind"] as? String == "meeting"
        }
        let script = meetings.map { "minutes \($0["id"]!)\nminutes --by topic \($0["id"]!)\n" }.joined()
        let lines = { (text: String) in
            let bare = text.replacing(#/carried forward(; )?|under | ?@\w+|Decision( \d+)?: /#, with: "").replacing(
                " ()", with: ""
            ).replacing("; )", with: ")")
            return Set(bare.lines.compactMap { $0.wholeMatch(of: #/\s*(?:-|\d+\.) (\[.*|.* \(.*)/#)?.1.trimmed })
        }
        let expected = try lines(sandbox.read("\(Self.folder)/\(release)/minutes.txt"))
        for change in ["", "add New"] {
            try sandbox.sprig(input: change)
            #expect(try lines(sandbox.sprig("--keep-going", input: script).output) == expected && expected.count > 1)
        }
    }

    @Test(arguments: releases) func twoClonesThatUpgradeSeparatelyAgree(release: String) throws {
        let team = try Team()
        try team.run(
            """
            cp '\(Self.folder)/\(release)/outline.json' a/old.json; git -C a add old.json; git -C a commit -qm Old
            git -C a push -q; git -C b pull -q; sprig a/old.json add One; sprig b/old.json add Two
            """)
        let replies = try team.run("for clone in a b a; do sprig $clone/old.json sync; done; cmp a/old.json b/old.json")
        #expect(!replies.contains("conflict") && replies.contains("Two"))
        try team.run(
            "cp '\(Self.folder)/\(release)/outline.json' alone.json; sprig alone.json add One; sprig alone.json add Two"
        )
        let files = try ["alone.json", "a/old.json"].map { try team.sandbox.read($0).split(separator: "\n") }
        #expect(files[0].dropLast(3) == files[1].dropLast(3))
    }

    @Test func theReplySaysThatOldStepsCannotBeUndone() throws {
        try sandbox.shell(
            "sprig add x; cp '\(Self.folder)/4fe5625/outline.json' .; cd .local/state/sprig/outline*; mv steps undo")
        #expect(try sandbox.sprig("undo").errors.contains("starts afresh"))
        #expect(try sandbox.sprig("add", "y").errors.contains("starts afresh") && sandbox.sprig("undo").errors == "")
    }

    @Test(arguments: releases, ["json", "md", "opml", "org", "taskpaper", "txt"])
    func itsExportsAreImported(release: String, ending: String) throws {
        #expect(try sandbox.sprig("import", "\(Self.folder)/\(release)/exports/outline.\(ending)").status == 0)
        let stored = try sandbox.rows(in: "\(Self.folder)/\(release)/outline.json").map(\.title)
        #expect(try Set(stored).subtracting(sandbox.rows().map { $0.title.replacing(" #conflict", with: "") }) == [])
    }

    @Test func theSchemaDescribesEveryField() throws {
        let schema = try contents(of: projectRoot + "/Data/outline.schema.json")
        let keys = ["$defs", "item", "properties"].reduce(schema as [String: Any]?) { $0?[$1] as? [String: Any] }?.keys
        #expect(keys?.sorted() == (Field.all.map(\.key) + ["parent", "collapsed"]).sorted())
    }

    @Test func theNewestFileUsesEveryKey() throws {
        let text = try sandbox.read("\(Self.folder)/4fe5625/outline.json")
        let keys = """
            id uid parent title note kind status collapsed archived pri carries start due date created closed every \
            anchor follows carriedTo repeats present absent private needs mirrors expected at length to event planned saidIn
            """
        #expect(keys.split(separator: " ").filter { !text.contains("\"\($0)\":") } == [])
    }
}
