import Foundation
import Harness
import Testing

@Suite struct SyncTests {
    private static let file = "our plan*.json"
    private let sandbox = try! Sandbox()

    init() throws {
        try sandbox.shell("git init -q --bare -b main hub; for clone in a b c; do git clone -q hub $clone; done")
    }

    @discardableResult
    private func sprig(_ clone: String, _ script: String) throws -> Sandbox.Run {
        try sandbox.sprig("-f", "\(clone)/\(Self.file)", input: script)
    }

    private func shape(_ clone: String) throws -> String { try sandbox.shape(of: "\(clone)/\(Self.file)") }

    private func share(_ script: String) throws {
        try sprig("a", script)
        for clone in ["a", "b"] { try #require(try sprig(clone, "sync").errors == "") }
    }

    @Test func mergesAndLeavesOtherWorkAlone() throws {
        try sandbox.shell(
            "cd b; echo 1 >staged; echo 1 >edited; git add .; git commit -qm files; git push -qu origin main")
        try share("add A")
        try sandbox.shell("cd b; echo 2 >staged; git add staged; echo 2 >edited; echo 2 >untracked")
        try sprig("a", "add from a")
        try sprig("a", "sync")
        try sprig("b", "add from b")
        #expect(try sprig("b", "sync").output.contains("\"from b\" was 2 and is now 3"))
        #expect(try shape("b") == "A,from b,from a")
        #expect(
            try sandbox.shell("cd b; git status --short; git show origin/main:staged; stat -c %a *.json").output
                == " M edited\nM  staged\n?? untracked\n1\n600\n")
    }

    @Test func nextOnTwoMachinesMakesOneMeeting() throws {
        try share("meeting M\nadd -u . task")
        for clone in ["a", "b"] { try sprig(clone, "next") }
        for clone in ["a", "b", "a"] { try sprig(clone, "sync") }
        #expect(try shape("a") == "M[task],M[task]" && shape("b") == shape("a"))
    }

    @Test(arguments: [
        ("mv hub gone", "cannot reach origin"), ("git -C b branch --unset-upstream", "no upstream"),
        ("rm -rf b/.git", "not in a git work tree"),
        ("printf '#!/bin/sh\\nexit 1' >hub/hooks/pre-receive; chmod +x hub/hooks/pre-receive", "rejected the push"),
        ("git -C b checkout -q --detach", "not on a branch"),
        ("cd a; echo junk >our*; git commit -qam junk; git push -q", "cannot be merged"),
        (
            "for c in a b; do echo $c >$c/other; git -C $c add other; git -C $c commit -qm x; done; git -C a push -q",
            "other cannot be merged"
        ),
        (
            "echo a >a/other; git -C a add other; git -C a commit -qm x; git -C a push -q; echo b >b/other",
            "cannot bring in"
        ),
    ])
    func saysWhatWentWrongAndKeepsTheOutline(sabotage: String, cause: String) throws {
        try share("add A")
        try sprig("b", "add B")
        try sandbox.shell(sabotage)
        let run = try sprig("b", "sync")
        #expect(run.status == 1 && run.errors.contains(cause), "\(run.errors)")
        #expect(try shape("b") == "A,B" && !FileManager.default.fileExists(atPath: sandbox.path("b/.git/MERGE_HEAD")))
    }

    @Test func aConflictedCopyFoldsInAsOneStep() throws {
        try sandbox.sprig(input: "add A\nadd gone")
        try sandbox.shell("cp outline.json copy.json; sprig copy.json add theirs; sprig delete 2; sprig add ours")
        #expect(try sandbox.sprig("merge", "copy.json").output.contains("\"theirs\" was 3 and is now 4"))
        #expect(try sandbox.shape() == "A,ours,theirs")
        #expect(try sandbox.sprig("undo").status == 0 && sandbox.shape() == "A,ours")
    }

    @Test(arguments: ["minutes", "invite"]) func nothingIsSentWithAConflictUntilItIsSettled(command: String) throws {
        try sandbox.sprig(input: "meeting Sync\nadd -u 1 Runbook due:2027-01-04")
        try sandbox.shell("cp outline.json copy.json; sprig copy.json set 2 due:2027-01-05; sprig set 2 due:none")
        try sandbox.sprig("merge", "copy.json")
        #expect(try sandbox.sprig(command, "1").errors.contains("2 \"Runbook\" has a conflict"))
        try sandbox.sprig("set", "2", "due:2027-01-06")
        #expect(try sandbox.sprig(command, "1").errors.isEmpty)
    }

    @Test(arguments: 0..<(isStress ? 5 : 1)) func threeClonesEndTheSame(seed: Int) throws {
        var random = SeededRandom(seed: seed)
        var (expected, log) = (Set<String>(), [String]())
        for step in 0..<(isStress ? 200 : 40) {
            let clone = random.pick(["a", "b", "c"])
            let rows = try sandbox.rows(in: "\(clone)/\(Self.file)")
            guard !random.oneIn(3) else {
                try #require(try sprig(clone, "sync").errors == "")
                continue
            }
            let (title, choice) = ("<\(step)>", rows.isEmpty ? 0 : random.below(7))
            guard choice > 0 else {
                try sprig(clone, "add \(title)")
                expected.insert(title)
                continue
            }
            let (id, other) = (random.pick(rows).id, random.pick(rows).id)
            let commands = [
                "add -u \(id) \(title)", "edit \(id) \(title)", "move \(id) under \(other)",
                "move \(id) before \(other)", "done \(id)", "delete \(id)",
            ]
            try sprig(clone, commands[choice - 1])
            // Text survives unless someone who could see it overwrote or deleted it.
            let words = { (rows: [JSONRow]) in
                let lines = rows.flatMap { [$0.title, $0.note ?? ""] + ($0.conflict ?? [:]).values.joined() }
                return Set(lines.flatMap { $0.matches(of: /<\d+>/).map { String($0.output) } })
            }
            log.append(
                "\(clone) \(commands[choice - 1]) \(rows.filter { $0.id == id }.map { [$0.title, $0.note ?? ""] })")
            let after = words(try sandbox.rows(in: "\(clone)/\(Self.file)"))
            expected = expected.subtracting(words(rows).subtracting(after)).union(after.intersection([title]))
        }
        for clone in ["a", "b", "c", "a", "b"] { try #require(try sprig(clone, "sync").errors == "") }
        let files = try ["a", "b", "c"].map { try sandbox.read("\($0)/\(Self.file)") }
        #expect(Set(files).count == 1 && !expected.isEmpty)
        for text in expected { #expect(files[0].contains(text), "\(text): \(log.filter { $0.contains(text) })") }
    }
}
