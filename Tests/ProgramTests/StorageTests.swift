import Foundation
import Harness
import Testing

@Suite struct StorageTests {
    private let sandbox = try! Sandbox(outline: "A\n")

    @Test func twoREPLsKeepEachOthersWork() throws {
        let (first, second, idle) = (try sandbox.repl(), try sandbox.repl(), try sandbox.repl())
        try first.enter("add B")
        #expect(try second.enter("add C").contains("changed outside"))
        let stamp = try sandbox.shell("stat -c '%i %y' outline.json").output
        for terminal in [first, idle, second] {
            terminal.send("quit\r")
            #expect(terminal.child.wait() == 0)
        }
        #expect(try sandbox.shape() == "A,B,C" && sandbox.shell("stat -c '%i %y' outline.json").output == stamp)
    }

    @Test func linesAreKeptOnlyFromAFileThatSprigWrote() throws {
        try sandbox.shell("sprig add B; sprig add C; sprig move 3 under 1")
        // By hand, the child goes before its parent, and the file keeps its size.
        try sandbox.shell("sed -i '2{h;d};3G' outline.json")
        try sandbox.sprig("add", "D")
        try sandbox.sprig("done", "B")
        #expect(try sandbox.shape() == "A[C],B,D")
        #expect(try sandbox.shell("sprig export --format json | cmp - outline.json").status == 0)
        #expect(try sandbox.shell("cmp outline.json $(ls .local/state/sprig/*/backups/* | tail -1)").status == 0)
    }

    @Test func linesThatShiftedUnseenAreNotCopied() throws {
        let terminal = try sandbox.repl()
        try terminal.enter("add BB")
        try sandbox.shell(
            "cp -p outline.json old; sed 's/\"A\"/\"AA\"/; s/BB/B/' old >outline.json; touch -r old outline.json")
        #expect(try terminal.enter("add C").contains("another"))
        try terminal.enter("add C")
        #expect(try sandbox.shape() == "AA,B,C")
    }

    @Test func linksAndPermissionsStay() throws {
        #expect(try sandbox.shell("stat -c %a outline.json").output == "600\n")
        try sandbox.shell(
            "chmod 664 outline.json; ln -s outline.json link.json; mkdir d; ln -s d/new.json dangling.json")
        try sandbox.sprig("-f", "link.json", "add", "B")
        try sandbox.sprig("dangling.json", "add", "C")
        #expect(try sandbox.shape() == "A,B" && sandbox.shape(of: "d/new.json") == "C")
        #expect(
            try sandbox.shell("stat -c '%a %F' outline.json link.json").output
                == "664 regular file\n777 symbolic link\n")
        #expect(
            try sandbox.sprig("undo").output.contains("\"B\"") && sandbox.sprig("export", "-o", "link.json").status == 1
        )
    }

    @Test(arguments: ["", "{\"format\":\"sprig\",\"items\":[\n{\"id\":1,"]) func aDamagedFileIsLeftAloneAndRecovered(
        damage: String
    ) throws {
        try sandbox.sprig("add", "B")
        try sandbox.write(damage)
        let run = try sandbox.sprig("add", "C")
        #expect(run.status == 1 && run.errors.contains("outline.json") && run.errors.contains("sprig recover"))
        #expect(try sandbox.read() == damage && sandbox.sprig("backups").output.contains(" 2  "))
        #expect(try sandbox.sprig("recover").status == 0 && sandbox.shape() == "A,B")
        #expect(try sandbox.shell("cat outline.json.set-aside-*").output == damage)
        #expect(
            try sandbox.sprig("recover", "3").status == 0 && sandbox.sprig("add", "--json", "D").rows.map(\.id) == [3])
    }

    @Test func backupsAndTheUndoLogAreBounded() throws {
        for _ in 1...60 { try sandbox.sprig("add", "x") }
        try sandbox.sprig(input: String(repeating: "add y\n", count: 300))
        let count = { (folder: String) in
            try Int(sandbox.shell("ls .local/state/sprig/*/\(folder) | wc -l").output.dropLast()) ?? 0
        }
        #expect(try (30...48).contains(count("backups")) && count("steps") == 201)
    }

    @Test(arguments: ["mv outline.json away", "cp outline.json away; truncate -s 40 outline.json"])
    func aFileThatIsAwayIsNotAnEmptyOutline(command: String) throws {
        let terminal = try sandbox.repl()
        try sandbox.shell(command)
        #expect(try !terminal.enter("add lost").contains("added"))
        terminal.send("add B\r")
        try sandbox.shell("mv away outline.json")
        if try !terminal.prompt().contains("added") { try terminal.enter("add B") }
        #expect(try sandbox.shape() == "A,B")
    }

    @Test func undoRefusesWhenTheItemChangedSince() throws {
        try sandbox.sprig(input: "add -u 1 B\nedit 1 Z\ncollapse 1")
        try sandbox.write(sandbox.read().replacing("\"B\"", with: "\"By hand\""))
        #expect(try sandbox.sprig("undo").status == 0)
        #expect(try sandbox.sprig("undo").errors == "sprig: cannot undo add 2 \"B\": 2 \"B\" has changed since\n")
        #expect(try sandbox.shape() == "A[By hand]")
    }

    @Test(arguments: ["index.json", "*.step"]) func aDamagedUndoLogLosesNothing(file: String) throws {
        try sandbox.shell("for file in .local/state/sprig/*/steps/\(file); do echo junk >$file; done")
        let run = try sandbox.sprig("undo")
        #expect(run.status == 1 && run.errors.contains("damaged"))
        #expect(
            try sandbox.sprig("add", "B").status == 0 && sandbox.sprig("undo").status == 0 && sandbox.shape() == "A")
    }

    @Test func aFileSizeLimitFailsTheSave() throws {
        let before = try sandbox.read()
        let run = try sandbox.shell("ulimit -f 1; sprig add \(String(repeating: "x", count: 2_000))")
        #expect(run.status == 1 && run.errors.contains("File too large") && run.output.isEmpty)
        #expect(try sandbox.read() == before && sandbox.litter.isEmpty)
        let terminal = try PseudoTerminal(in: sandbox, running: ["bash", "-c", "ulimit -f 1; sprig"], columns: 3_000)
        try terminal.prompt()
        try terminal.enter("add " + String(repeating: "x", count: 1_500))
        #expect(try !terminal.enter("show").contains("xxx") && terminal.enter("undo").contains("undid: capture"))
    }

    private static let canMount = (try? Sandbox().shell("unshare -rm mount -t tmpfs none .").status) == 0

    @Test(.enabled(if: canMount)) func aFullDiskFailsTheSave() throws {
        let run = try sandbox.shell(
            """
            mkdir small; unshare -rm sh -c 'mount -t tmpfs -o size=16k none small; cp outline.json small/
            cat /dev/zero >small/filler 2>/dev/null; sprig small/outline.json add B; echo $?; cmp outline.json small/outline.json; ls -A small'
            """)
        #expect(run.output == "1\nfiller\noutline.json\n" && run.errors.contains("No space left"))
    }

    @Test(arguments: [
        ("a+rwx .; chmod 444 outline.json", "read-only"), ("666 outline.json; chmod 555 .", "Permission denied"),
    ])
    func readOnlyIsRefusedButReadable(modes: String, cause: String) throws {
        // Root may write anywhere, so the program runs as nobody, from a copy that nobody can reach.
        let program = (getuid() == 0 ? "setpriv --reuid=65534 --regid=65534 --clear-groups " : "") + "./program"
        let run = try sandbox.shell(
            "cp \(Sandbox.program) program; chmod \(modes); \(program) add B; echo $?; \(program) show; chmod 755 .")
        #expect(run.output == "1\n  1   [ ] A\n" && run.errors.contains(cause))
    }

    @Test func anUnwritableStateFolderCostsOnlyUndo() throws {
        let run = try sandbox.sprig("add", "B", environment: ["XDG_STATE_HOME": "/dev/null"])
        #expect(try run.status == 0 && run.errors.contains("cannot be undone") && sandbox.shape() == "A,B")
    }

    @Test func aClosedOutputLosesNothing() throws {
        let closed = "mkfifo pipe; exec 3<>pipe 4>pipe 3<&-; rm pipe; "
        let (added, shown) = (
            try sandbox.shell(closed + "sprig add B >&4"), try sandbox.shell(closed + "sprig show >&4")
        )
        #expect(
            added.status == 0 && added.errors.contains("Broken pipe; the change was saved") && shown.status == 0
                && shown.errors.isEmpty)
        #expect(try sandbox.shell("sprig show >/dev/full").status == 1)
        try sandbox.shell("sprig add C >&- 2>&-")
        #expect(try sandbox.shape() == "A,B,C")
    }

    @Test func aRecoveryWhoseReplyIsLostStillSucceeds() throws {
        let run = try sandbox.shell("sprig add B; sprig recover 2 >/dev/full")
        #expect(try run.status == 0 && run.errors.contains("the change was saved") && sandbox.shape() == "A")
    }

    @Test func aHangUpLosesNothing() throws {
        let terminal = try sandbox.repl()
        try terminal.enter("add B")
        terminal.send("add half a line")
        terminal.hangUp()
        #expect([0, 128 + SIGHUP].contains(terminal.child.wait()))
        #expect(try sandbox.shape() == "A,B" && sandbox.litter.isEmpty)
    }

    @Test func aLockHeldTooLongIsReported() throws {
        let run = try sandbox.shell("SPRIG_LOCK_WAIT=1 flock .outline.json.sprig-lock sh -c 'sprig show; sprig add B'")
        #expect(run.status == 1 && run.errors.contains("locked by another sprig") && run.output.contains("A"))
        #expect(try sandbox.shape() == "A")
    }
}
