import Foundation
import Harness
import Testing

/// A file that is older than what its clone has synced, or is another outline altogether.
@Suite struct OlderFileTests {
    private let team = try! Team()

    private func publishedRows() throws -> [JSONRow] {
        _ = try team.published()
        return try team.sandbox.rows(in: "published.json")
    }

    /// Leaves `a` in step with B's work, and `old.json` as `a` was before it.
    private func receive(_ work: String) throws {
        try team.run("printf 'add Second\\nadd Third' | sprig a/plan.json")
        for clone in ["a", "b"] { try team.sync(clone) }
        try team.run("cp a/plan.json old.json; printf '\(work)' | sprig b/plan.json")
        for clone in ["b", "a"] { try team.sync(clone) }
    }

    private static let waysIn = [
        "rm a/plan.json", "sprig a/plan.json recover 2", "cat old.json >a/plan.json",
        "git -C a checkout HEAD^ -- plan.json", "cp old.json a/plan.json; git -C a commit -qam 'By hand'",
        "cp old.json a/plan.json; rm -r .local/state", "sed s/Third/Third/ old.json | tr -d '\\n' >a/plan.json",
        "cp old.json a/plan.json; git -C a commit -qam 'By hand'; sprig a/plan.json recover 3",
    ]

    @Test(arguments: waysIn) func aTeammatesWorkIsMergedBackIn(way: String) throws {
        try receive("add Theirs\\ndone 1\\ndelete 2")
        try team.run(way)
        let reply = try team.sync("a", adding: "Ours")
        #expect(reply.contains { $0.contains("merged back in") }, "\(reply)")
        let rows = try publishedRows().sorted { $0.id < $1.id }
        #expect(
            rows.map { "\($0.id) \($0.title) \($0.status)" } == [
                "1 A done", "3 Third open", "4 Theirs open", "5 Ours open",
            ])
    }

    @Test(arguments: ["done 1", "edit 2 New", "delete 3", "move 3 before 1", "move 3 under 1"])
    func aChangeThatAddsNoItemIsSafeFromAnOldBufferToo(work: String) throws {
        try receive(work)
        let theirs = try publishedRows()
        try team.run("sed 's/\"title\":\"A\"/\"note\":\"typed\",&/' old.json >a/plan.json")
        try team.sync("a")
        let rows = try publishedRows()
        #expect(
            rows.map { [$0.title, $0.status, "\($0.depth)"] } == theirs.map { [$0.title, $0.status, "\($0.depth)"] })
        #expect(rows.compactMap(\.note) == ["typed"])
    }

    @Test(arguments: [
        ("rm a/plan.json", "A,Second,Third,Theirs"),
        ("sprig other.json add Other; cp other.json a/plan.json", "Other,A,Second,Third,Theirs"),
    ])
    func aFileThatIsGoneOrUnrelatedDeletesNothing(way: String, expected: String) throws {
        try receive("add Theirs")
        try team.run(way)
        try team.sync("a")
        #expect(try team.published() == expected && team.sandbox.shape(of: "a/plan.json") == expected)
    }

    @Test(
        arguments: ["cp old.json a/plan.json", "sprig a/plan.json recover 2"],
        [
            "git commit -qam x; git pull -q --no-rebase", "git commit -qam x; git pull -q --rebase",
            "git pull -q --rebase --autostash",
        ])
    func aPullDoesNotHideTheAgeOfAFile(way: String, pull: String) throws {
        try receive("add Theirs\\ndone 1")
        try team.sync("b", adding: "Later")
        try team.run("\(way); cd a; \(pull)")
        try team.sync("a")
        #expect(try team.published() == "A,Second,Third,Theirs,Later" && publishedRows()[0].status == "done")
    }

    @Test func anOldBufferIsCaughtEachTimeThatItIsSaved() throws {
        try receive("done 1")
        for edit in ["s/Third/3rd/", "s/Second/2nd/"] {
            try team.run("sed -i \(edit) old.json; cp old.json a/plan.json")
            try team.sync("a")
        }
        #expect(try team.published() == "A,2nd,3rd" && publishedRows()[0].status == "done")
    }

    @Test func aValueThatWasNeverCommittedIsNoConflict() throws {
        try team.run("sprig a/plan.json edit 1 Draft; cp a/plan.json old.json; sprig a/plan.json edit 1 Final")
        try team.sync("b", adding: "Theirs")
        try team.run("sprig a/plan.json sync; cp old.json a/plan.json; sprig a/plan.json sync")
        #expect(try team.published() == "Final,Theirs")
    }

    @Test func soIsWorkThatGitBroughtInByItself() throws {
        try team.sync("b", adding: "Theirs")
        try team.run("git -C a fetch -q; git -C a reset -q origin/main")
        try team.sync("a", adding: "Ours")
        #expect(try team.published() == "A,Ours,Theirs")
    }

    @Test(arguments: [
        ("sprig a/plan.json delete 4", "A✓,Second,Third"), ("sprig a/plan.json reopen 1", "A,Second,Third,Theirs"),
        ("printf 'reopen 1\\ndelete 4' | sprig a/plan.json", "A,Second,Third"),
        ("sed -i /Second/d a/plan.json", "A✓,Third,Theirs"), ("sed -i /Theirs/d a/plan.json", "A✓,Second,Third"),
        ("printf 'reopen 1\\ndelete 4' | sprig a/plan.json; sed -i s/Second/2nd/ a/plan.json", "A,2nd,Third"),
        ("sprig a/plan.json add X; sprig a/plan.json sync; sprig a/plan.json undo", "A✓,Second,Third,Theirs"),
        ("cd a; sprig plan.json add X; git commit -qam X; git push -q; sprig plan.json delete 5 4", "A✓,Second,Third"),
        ("sprig a/plan.json delete 2; sprig a/plan.json delete 3; sprig a/plan.json recover 2", "A✓,Third,Theirs"),
        ("git -C a revert --no-edit HEAD", "A,Second,Third"),
        (
            "sprig b/plan.json add Later; sprig b/plan.json sync; cd a; printf 'reopen 1\\ndelete 4\\nadd Mine' | sprig plan.json; git commit -qam x; git pull -q --no-rebase",
            "A,Second,Third,Mine,Later"
        ),
        ("rm -r a; git clone -q hub a; printf 'reopen 1\\ndelete 4' | sprig a/plan.json", "A,Second,Third"),
        ("cp old.json a/plan.json; sprig a/plan.json sync; sprig a/plan.json undo", "A,Second,Third"),
    ])
    func whatIsMeantGoesOut(change: String, expected: String) throws {
        try receive("add Theirs\\ndone 1")
        try team.run(change)
        #expect(try !team.sync("a").contains { $0.contains("merged back") })
        #expect(
            try publishedRows().map { $0.title + ($0.status == "done" ? "✓" : "") }.joined(separator: ",") == expected)
    }

    @Test func recoveringTakesBackOnesOwnMistakeAndNobodyElsesWork() throws {
        try receive("add Theirs")
        try team.run("ls .local/state/sprig/*/backups/* | tail -1 >name")
        try team.run("printf 'delete 2\\nedit 3 Oops\\nadd Later' | sprig a/plan.json")
        try team.sync("a")
        try team.run(
            "sprig b/plan.json done 1; sprig b/plan.json sync; sprig a/plan.json sync; sprig a/plan.json recover 3")
        try team.sync("a")
        #expect(try team.published() == "A,Second,Third,Theirs,Later" && publishedRows()[0].status == "done")
    }

    /// The oracle knows only what was typed, and what each file held when it was synced.
    @Test(arguments: 0..<(isStress ? 30 : 2)) func threeClonesLoseNothingThatNobodyDeleted(seed: Int) throws {
        var random = SeededRandom(seed: seed)
        var (sent, deleted, story) = (Set<String>(), Set<String>(), [String]())
        var copies = ["a": [String](), "b": [], "c": []]
        var mergedBack = 0
        try team.run("git clone -q hub c")
        for step in 0..<70 {
            let clone = random.pick(["a", "b", "c"])
            let file = "\(clone)/plan.json"
            let rows = try team.sandbox.rows(in: file)
            let row = rows.isEmpty ? nil : random.pick(rows)
            var command = "sprig \(file) add item\(step)"
            switch random.below(12) {
            case 0...3:
                story.append("sprig \(file) sync")
                sent.formUnion(rows.map(\.title))
                mergedBack += try team.sync(clone).count { $0.contains("merged back") }
                let missing = try sent.subtracting(deleted).subtracting(publishedRows().map(\.title))
                try #require(missing.isEmpty, "\(story.joined(separator: "; "))")
                continue
            case 4: command = "rm -f \(file)"
            case 5: command = "sprig \(file) recover \(1 + random.below(5)) || true"
            case 6 where !copies[clone]!.isEmpty: command = "cp \(random.pick(copies[clone]!)) \(file)"
            case 7 where row != nil:
                command = "sprig \(file) delete \(row!.id)"
                deleted.insert(row!.title)
            case 8 where row != nil: command = "sprig \(file) set \(row!.id) pri:1"
            default: break
            }
            if row != nil && random.oneIn(2) {
                command = "cp \(file) copy\(step).json; " + command
                copies[clone]!.append("copy\(step).json")
            }
            story.append(command)
            try team.run(command)
        }
        for clone in ["a", "b", "c", "a", "b"] { try team.sync(clone) }
        let titles = try ["a", "b", "c"].map { try team.sandbox.rows(in: "\($0)/plan.json").map(\.title) }
        #expect(Set(titles).count == 1 && sent.subtracting(deleted).isSubset(of: titles[0]))
        #expect(sent.count > 5 && mergedBack > 1)
    }
}
