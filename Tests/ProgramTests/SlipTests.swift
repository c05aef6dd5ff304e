import Foundation
import Harness
import Testing

/// Words that could be read in two ways, and scripts that fail halfway.
@Suite struct SlipTests {
    private let sandbox = try! Sandbox(outline: "Kept #keep\nCleanup\nCall Bob\nRooms 2-4\n- [x] Finished\n")
    private let whole = "Kept #keep,Cleanup,Call Bob,Rooms 2-4,Finished"

    @Test(arguments: [
        ("-(#keep)", "Kept #keep"), ("-(is:open)", "Kept #keep,Cleanup,Call Bob,Rooms 2-4"),
        ("-((#keep))", "Kept #keep"), ("(call)(bob)", "Kept #keep,Cleanup,Rooms 2-4,Finished"),
        ("-(re:^(k|c))", "Kept #keep,Cleanup,Call Bob"), ("-\"call bob\"", "Call Bob"),
    ])
    func parenthesesGroup(query: String, left: String) throws {
        #expect(try sandbox.sprig("delete", "--where", query).status == 0 && sandbox.shape() == left)
    }

    @Test(arguments: [
        ("is:done -closed:>=mnday", "closed:>=mnday"), ("-status:open", "status:open"), ("-tag:keep", "tag:keep"),
        ("-on:someday", "on:someday"), ("-is: open", "is:"), ("-(#keep", "never closed"), ("-#keep)", "closes nothing"),
        ("-[#keep]", "[#keep]"), ("!#keep", "!#keep"), ("not #keep", "not"), ("-is=open", "is=open"),
        ("-is.open", "is.open"), ("-#kep", "-#keep"),
        ("-()", "no term"),
        ("-\"call bob", "never closed"), ("is:done \"\"", "empty"), ("-#keep,#other", "#keep,#other"),
    ])
    func aTermThatCannotBeReadIsRefused(query: String, cause: String) throws {
        let run = try sandbox.sprig("delete", "--where", query)
        #expect(try run.status != 0 && run.errors.contains(cause) && sandbox.shape() == whole, "\(run.errors)")
    }

    @Test func aQueryDeletesNothingThatItLeavesOutOrFindsInsideAWord() throws {
        let run = try sandbox.sprig(input: "delete --where lean\nmove 1 under 2\ndelete --where '-(#keep)'")
        #expect(try run.errors.contains("kept 1 item") && sandbox.shape() == "Cleanup[Kept #keep]")
    }

    @Test(arguments: ["export >/dev/full", "export --format md -o /dev/full"], ["", "--atomic"])
    func nothingIsDeletedAfterAnExportThatCannotBeWritten(export: String, option: String) throws {
        let parts = export.split(separator: ">")
        let run = try sandbox.shell(
            "printf '\(parts[0])\\ndelete 1' | sprig \(option) >\(parts.dropFirst().first ?? "out")")
        #expect(try run.status == 1 && sandbox.shape() == whole)
    }

    @Test func quotesMakeATermText() throws {
        try sandbox.sprig("add", "status:open (draft)")
        #expect(try sandbox.sprig("delete", "--where", "\"status:open\" \"(draft)\"").status == 0)
        #expect(try sandbox.shape() == whole)
    }

    @Test func idsComeBeforeTitles() throws {
        #expect(try sandbox.sprig("edit", "2-4", "New").errors.contains("several ids"))
        #expect(try sandbox.sprig("delete", "2-4").status == 0 && sandbox.shape() == "Kept #keep,Finished")
    }

    @Test(arguments: [
        "delete lean", "done lean", "edit lean X", "move 1 under lean", "add -u lean X", "set lean pri:1",
    ])
    func aChangeMatchesFromTheStartOfAWord(command: String) throws {
        let before = try sandbox.read()
        let run = try sandbox.sprig(input: "info lean\n" + command)
        #expect(try run.errors.contains("line 2: no title has a word that starts with") && sandbox.read() == before)
    }

    @Test(arguments: [
        ("買牛乳する", "牛乳", true), ("ซื้อนม", "นม", true), ("Fix CI/CD", "cd", true), ("Ask @zed", "zed", true),
        ("Voir l'école", "ecole", true), ("Zed's van", "s", false), ("Перевод", "вод", false),
        ("Año2027", "2027x", false),
    ])
    func wordsStartAsTheirLanguageHasIt(title: String, piece: String, isFound: Bool) throws {
        try sandbox.sprig("add", title)
        #expect(try (sandbox.sprig("delete", piece).status == 0) == isFound && (sandbox.shape() == whole) == isFound)
    }

    @Test(arguments: ["edit", "note"]) func aNameThatRunsIntoTheTextIsRefused(command: String) throws {
        let run = try sandbox.sprig(command, "call", "bob", "tomorrow")
        #expect(try run.errors.contains("\(command) \"call bob\" tomorrow") && sandbox.shape() == whole)
        #expect(try sandbox.sprig(input: "add Write the report\n\(command) write report by friday\n").status == 1)
        #expect(try sandbox.sprig(input: "\(command) \"call bob\" tomorrow\n\(command) clean a cupboard").status == 0)
    }

    @Test func aFlagAfterTheTextIsRefused() throws {
        let run = try sandbox.sprig(
            "--keep-going", input: "note 1 First\nnote 1 Second --append\nadd -- Try the -u flag")
        #expect(try run.errors.contains("line 2: --append comes after the text") && sandbox.rows()[0].note == "First")
        #expect(try sandbox.shape() == whole + ",Try the -u flag")
    }

    @Test func aFieldThatIsAlsoInATitleIsRefused() throws {
        let run = try sandbox.sprig(input: "add His @ben\nadd Mine\nset @ben pri:1")
        #expect(try run.errors.contains("set . @ben") && !sandbox.read().contains("\"pri\""))
    }

    @Test func aScriptStopsAtItsFirstFailure() throws {
        let script = "add Before\nexport -o nodir/x.md\ndelete 1"
        let run = try sandbox.sprig(input: script)
        #expect(try run.status == 1 && run.errors.contains("line 2") && sandbox.shape() == whole + ",Before")
        #expect(try sandbox.sprig("--keep-going", input: script).status == 1 && !sandbox.shape().contains("Kept"))
        #expect(try sandbox.sprig("--keep-going", "--atomic").status == 2)
    }

    @Test func pipedNotesGoOnPastABadLineButTheirCommandsDoNot() throws {
        let run = try sandbox.sprig("scribe", "1", input: "Bad due:never\nSaid\n:delete 2\n")
        #expect(try run.status == 1 && sandbox.shape().hasPrefix("Kept #keep[Said],Cleanup"))
    }

    @Test func anAtomicScriptWritesItsFilesOnlyIfItSucceeds() throws {
        try sandbox.write("mine", to: "old.md")
        let script = "export -o new.md\nadd Later\nexport -o old.md\nexport -o new.md\n"
        for failure in ["done 99", "export -o nodir/x.md", "import new.md"] {
            #expect(try sandbox.sprig("--atomic", input: script + failure).status == 1)
            #expect(
                try sandbox.read("old.md") == "mine" && (try? sandbox.read("new.md")) == nil && sandbox.litter == [])
        }
        #expect(try sandbox.sprig("--atomic", input: script).status == 0)
        #expect(try sandbox.read("new.md").contains("Later") && sandbox.read("old.md") == sandbox.read("new.md"))
    }

    @Test func anOutlineThatIsNotThereIsNotShownAsEmpty() throws {
        try sandbox.shell("mkdir team; sprig -f t.json add Ours due:today; sprig outlines --add team t.json")
        let run = try sandbox.sprig("-f", "teem.json", "today")
        #expect(run.status == 1 && run.errors.contains("no outline teem.json"))
        #expect(try sandbox.sprig("-f", "teem", "add", "Lost").errors.contains("write team"))
        #expect(try sandbox.sprig("-f", "team", "today").output.contains("Ours"))
        #expect(try sandbox.sprig("-f", "new.json", input: "add First\nshow").status == 0)
        #expect(try Sandbox().sprig("today").status == 0)
    }

    @Test(arguments: [
        ("add Water every:week", "2026-12-18"), ("add Water every:mon,thu", "2026-12-21"),
        ("add Water every:first-mon", "2027-01-04"), ("add Water\nset . every:month", "2026-12-18"),
        ("capture\nWater every:day", "2026-12-18"), ("add Water due:+3d every:day\nset . due:none", "2026-12-18"),
    ])
    func aRecurringTaskGetsItsFirstDay(script: String, day: String) throws {
        try sandbox.sprig(input: script)
        #expect(try sandbox.rows().last?.due == day)
    }

    @Test func todayShowsWhatIsDueThoughNobodyOwnsIt() throws {
        try sandbox.write("{\"format\":\"sprig\",\"items\":[{\"id\":9,\"title\":\"Dayless\",\"every\":\"week\"}]}")
        let output = try sandbox.sprig(input: "meeting Cy\nadd -u . Write it up due:today\ntoday").output
        #expect(output.contains(/Due today.*\n.*Dayless.*\n.*no owner.*\n.*Write it up/), "\(output)")
    }

    @Test func aMeetingThatIsStillToComeIsNotArchived() throws {
        try sandbox.sprig(input: "meeting -u 5 --on tomorrow Sync")
        for id in ["5", "6"] { #expect(try sandbox.sprig("archive", id).errors.contains("still to come")) }
        #expect(try sandbox.sprig("archive").output.contains("nothing to archive"))
        #expect(try sandbox.sprig(input: "drop 6\narchive 5").status == 0)
    }

    @Test func aNoteThatWasOpenInTheEditorIsAnnounced() throws {
        try sandbox.write("echo typed >\"$1\"; kill -9 0", to: "editor")
        try sandbox.shell("EDITOR='sh editor' setsid -w sprig note 1")
        let kept = try #require(sandbox.sprig("show").errors.firstMatch(of: /kept in (\S+)/)).1
        #expect(try sandbox.read(String(kept)) == "typed\n")
    }

    @Test func aBareNumberIsNoTime() throws {
        let run = try sandbox.sprig("meeting", "--at", "2", "Sync")
        #expect(try run.status == 1 && run.errors.contains("2pm") && sandbox.shape() == whole)
    }

    @Test(arguments: [("", "First\nMore"), ("a", "First\nMore"), ("r", "More")])
    func aTerminalAsksBeforeANoteIsReplaced(answer: String, note: String) throws {
        let terminal = try sandbox.repl()
        try terminal.enter("note 1 First")
        #expect(try terminal.enter("note 1 More", until: "? ").contains("replace it"))
        try terminal.enter(answer)
        #expect(try sandbox.rows()[0].note == note)
    }

    @Test func aTerminalAsksBeforeOpenTasksAreDeletedUnnamed() throws {
        let terminal = try sandbox.repl()
        try terminal.enter("move 2 3 under 1")
        for command in ["delete 1", "delete 1 2", "delete --where bob"] {
            #expect(try terminal.enter(command, until: "? ").contains("Call Bob"))
            #expect(try terminal.enter("").contains("nothing was deleted"))
        }
        try terminal.enter("delete 1", until: "? ")
        try sandbox.sprig("add", "-u", "1", "Meanwhile")
        #expect(try terminal.enter("y", until: "? ").contains("Meanwhile"))
        try terminal.enter("y")
        try terminal.enter("delete 4")
        #expect(try sandbox.shape() == "Finished")
    }

    @Test func meIsTheUserInAScriptToo() throws {
        let sandbox = try Sandbox(environment: ["SPRIG_ME": "ana"])
        try sandbox.sprig(input: "add Call @me\ndone --where @me\nmeeting Sync\ncd .\npresent me")
        let file = try sandbox.read()
        #expect(file.contains(#""status":"done","title":"Call @ana""#) && file.contains(#""present":["ana"]"#))
    }
}
