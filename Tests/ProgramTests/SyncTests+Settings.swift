import Foundation
import Harness
import Testing

/// Clones that are set up in unusual ways, and git commands that people run between syncs.
@Suite struct GitSettingsTests {
    private static let newGit = projectRoot + "/.build/new-git/bin"
    private let team = try! Team()

    @Test(arguments: [
        "git commit -qam mine; git pull -q --rebase", "git commit -qam mine; git pull -q --no-rebase",
        "git stash -q; git pull -q --ff-only; git stash pop -q",
    ])
    func thePublishedItemKeepsItsID(commands: String) throws {
        try team.diverge()
        try team.run("cd b; " + commands)
        let rows = try team.sandbox.rows(in: "b/plan.json")
        #expect(rows.map { "\($0.id) \($0.title)" } == ["1 A", "3 Ours", "2 Theirs"])
        try team.run("sprig b/plan.json delete 2")
        try team.sync("b")
        #expect(try team.published() == "A,Ours")
    }

    @Test(arguments: [
        "config branch.main.mergeOptions '-s ours'", "config pull.twohead ours",
        "config core.safecrlf true; git -C b config core.autocrlf true",
    ])
    func aSettingLosesNothing(setting: String) throws {
        try team.run("git -C b " + setting)
        try team.sync("a", adding: "First")
        try team.sync("b")
        try team.diverge()
        try team.sync("b")
        #expect(try team.published() == "A,First,Ours,Theirs")
    }

    @Test(arguments: ["assume-unchanged", "skip-worktree"]) func aFileThatGitOverlooksIsRefused(flag: String) throws {
        try team.run("git -C b update-index --\(flag) plan.json; sprig b/plan.json add Ours")
        try team.expectRefusal(in: "b", saying: "--no-" + flag)
    }

    @Test func aFilteredOutlineIsMergedAndStaysFiltered() throws {
        try team.run(
            """
            for c in a b; do git -C $c config filter.coded.clean base64; git -C $c config filter.coded.smudge 'base64 -d'; done
            cd a; echo 'plan.json filter=coded' >.gitattributes; git add .gitattributes; git add --renormalize .
            git commit -qm filter; git push -q; git -C ../b pull -q
            """)
        try team.diverge()
        try team.sync("b")
        try team.sync("a")
        #expect(try team.sandbox.shape(of: "a/plan.json") == "A,Ours,Theirs")
        #expect(try team.run("git -C hub show main:plan.json | base64 -d") == team.sandbox.read("a/plan.json"))
    }

    @Test(arguments: ["", "sprig b/plan.json add Ours"]) func aShallowFetchIsNoRewrite(change: String) throws {
        try team.sync("a", adding: "First")
        try team.run("sprig a/plan.json delete 1; sprig a/plan.json sync; git -C b fetch -q --depth 1; " + change)
        try team.sync("b")
        #expect(try team.published() == (change.isEmpty ? "First" : "Ours,First"))
    }

    @Test(.enabled(if: FileManager.default.fileExists(atPath: newGit + "/git")))
    func aRevertUnderWayInAReftableCloneIsRefused() throws {
        let run = try team.sandbox.shell(
            """
            set -e; PATH=\(Self.newGit):$PATH; git clone -q --ref-format=reftable hub c; cd c
            echo 1 >other; git add other; git commit -qm other; git revert --no-commit HEAD
            test ! -e .git/REVERT_HEAD; sprig plan.json sync
            """)
        #expect(run.status == 1 && run.errors.contains("revert"), "\(run.errors)")
    }

    @Test func anUpgradeWhileTheREPLIsOpenLeavesAWorkingDriver() throws {
        try team.diverge()
        try team.run(
            """
            mkdir bin; cp "$(command -v sprig)" bin/sprig; cp bin/sprig bin/new; mkfifo lines
            bin/sprig b/plan.json <lines & exec 3>lines
            until [ "$(readlink /proc/$!/exe)" = $PWD/bin/sprig ]; do sleep 0.01; done
            mv bin/new bin/sprig; echo sync >&3; exec 3>&-; wait $!
            """)
        #expect(try team.run("git -C b config merge.sprig.driver").contains("bin/sprig' merge"))
        #expect(try team.published() == "A,Ours,Theirs")
    }

    @Test func theNextSyncClearsWhatAKilledOneLeft() throws {
        try team.diverge()
        // This git kills its whole process group at the moment that it would run the driver.
        try team.sandbox.write(
            """
            #!/bin/sh
            case "$*" in *merge-tree*) set -- -c merge.sprig.driver='kill -9 0' "$@";; esac
            PATH=${PATH#*:} exec git "$@"

            """, to: "wrapper")
        try team.run("install -D wrapper bin/git; PATH=$PWD/bin:$PATH setsid -w sprig b/plan.json sync || true")
        #expect(try team.run("ls -A b").contains(".merge_file_"))
        try team.sync("b")
        #expect(try team.run("ls -A b") == ".git\nplan.json\n" && team.published() == "A,Ours,Theirs")
    }

    @Test(arguments: [["a", "b"], ["b", "a"]], ["done --all 2", "done 2"])
    func aStepThatWasTickedThisWeekIsOpenNextWeek(order: [String], tick: String) throws {
        try team.run("printf 'add Weekly every:week\\nadd -u . Step' | sprig a/plan.json")
        for clone in ["a", "b"] { try team.sync(clone) }
        try team.run("sprig a/plan.json \(tick); sprig b/plan.json done 3")
        for clone in order { try team.sync(clone) }
        #expect(try team.published() == "A,Weekly[Step],Weekly[Step]")
        #expect(try team.sandbox.rows(in: "published.json").map(\.status) == ["open", "done", "done", "open", "open"])
    }

    @Test(arguments: ["week", "week/skip", "week/done"]) func twoTicksADayApartAreOne(period: String) throws {
        try team.sync("a", adding: "Weekly every:\(period)")
        try team.sync("b")
        try team.run("sprig a/plan.json done 2; SPRIG_TODAY=2026-12-19 sprig b/plan.json done 2")
        for clone in ["a", "b"] { try team.sync(clone) }
        #expect(try team.published() == "A,Weekly,Weekly")
    }
}
