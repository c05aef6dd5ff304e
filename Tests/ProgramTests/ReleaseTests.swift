import Foundation
import Harness
import Testing

/// Opens what each release stored and exported. The released binaries made the fixtures, and nothing rewrites them.
@Suite struct ReleaseTests {
    private static let folder = projectRoot + "/Tests/ProgramTests/Released"
    private static let releases = ["46b9a59", "bfb9a90", "4fe5625"]
    private let sandbox = try! Sandbox()

    /// The file as Foundation reads it, without the keys that a save may change.
    private func contents(of path: String) throws -> NSDictionary {
        var file = try #require(JSONSerialization.jsonObject(with: Data(sandbox.read(path).utf8)) as? [String: Any])
        file["nextID"] = nil
        return NSDictionary(dictionary: file)
    }

    @Test(arguments: releases) func aSaveKeepsEveryItemFieldAndKey(release: String) throws {
        try sandbox.shell("cp '\(Self.folder)/\(release)/outline.json' .")
        #expect(try sandbox.sprig(input: "add New\ndelete .").status == 0)
        #expect(try contents(of: "outline.json") == contents(of: "\(Self.folder)/\(release)/outline.json"))
    }

    @Test(arguments: releases) func itsStepsCanBeUndoneAndRedone(release: String) throws {
        let run = try sandbox.shell(
            """
            set -e; sprig add x; cp '\(Self.folder)/\(release)/outline.json' .
            for state in .local/state/sprig/outline.json-*; do rm -r $state/undo; cp -r '\(Self.folder)/\(release)/undo' $state; done
            sprig undo; cp outline.json undone.json; sprig redo
            """)
        let released = try contents(of: "\(Self.folder)/\(release)/outline.json")
        #expect(
            try run.status == 0 && contents(of: "outline.json") == released && contents(of: "undone.json") != released)
    }

    @Test(arguments: releases, ["json", "md", "opml", "org", "taskpaper", "txt"])
    func itsExportsAreImported(release: String, ending: String) throws {
        #expect(try sandbox.sprig("import", "\(Self.folder)/\(release)/exports/outline.\(ending)").status == 0)
        let stored = try sandbox.rows(in: "\(Self.folder)/\(release)/outline.json").map(\.title)
        #expect(try Set(stored).subtracting(sandbox.rows().map(\.title)) == [])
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
