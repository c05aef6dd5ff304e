import Harness
import Testing

/// What needs a real file among the rules of a sound outline, merging and scripts.
@Suite struct SoundnessTests {
    @Test func aFileThatHidesAnOpenTaskShowsItAndCanStillBeUndone() throws {
        let sandbox = try Sandbox(outline: "Old:\n  [x] Pay @ben\n")
        try sandbox.sprig("archive", "1")
        try sandbox.write(sandbox.read().replacing("\"status\":\"done\",", with: ""))
        let run = try sandbox.sprig("owners", "ben")
        #expect(run.output.contains("Pay") && run.errors.contains("restored 1 \"Old\" from the archive"))
        #expect(try sandbox.sprig("undo").status == 0 && !sandbox.read().contains("archived"))
    }

    @Test(arguments: ["", "add B"]) func aMergedTopLevelKeyIsSavedAndUndone(edit: String) throws {
        let sandbox = try Sandbox(outline: "A\n")
        try sandbox.write(sandbox.read().replacing("\"items\"", with: "\"team\":null,\"items\""), to: "copy.json")
        try sandbox.sprig("-f", "copy.json", input: edit)
        for (command, hasKey) in [("merge copy.json", true), ("undo", false), ("redo", true)] {
            #expect(try sandbox.sprig(input: command).status == 0 && sandbox.read().contains("\"team\":null") == hasKey)
        }
    }

    @Test func aScriptThatRepeatsATitleSeesEveryChange() throws {
        let sandbox = try Sandbox(outline: "Water every:day\n")
        let run = try sandbox.sprig(
            "--keep-going",
            input: "done wat\ndone wat\nadd Water bill\ndone wat\ndelete 4\ndone wat\nedit 1 Feed\ndone wat")
        #expect(run.errors.contains("line 4: \"wat\" fits 2") && run.errors.contains("line 8: \"wat\" fits 3"))
        #expect(try sandbox.shape() == "Water,Water,Water,Feed")
    }
}
