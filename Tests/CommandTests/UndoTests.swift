import Harness
import Intents
import Outline
import Testing

@Suite struct UndoTests {
    @Test func aCopyOfARepeatSurvivesTheUndoOfALaterNext() throws {
        let sandbox = try Sandbox()
        let before = try sandbox.script("meeting W\nadd -u 1 A\nadd -u 2 B\ndone 2\nnext 1\ncopy 5 -u 1")
        let after = try sandbox.script("next 1")
        #expect(try before.flaws == [] && sandbox.script("undo").tree == before.tree)
        #expect(try sandbox.script("undo\nredo\nredo").tree == after.tree)
    }

    @Test(arguments: 0..<(isStress ? 40 : 4)) func everyCommandLeavesTheOutlineSoundAndIsUndoneExactly(batch: Int)
        throws
    {
        var compared = 0
        for seed in batch * 25..<(batch + 1) * 25 {
            var random = SeededRandom(seed: seed)
            var desk = try Desk("meeting W;topic T;add -u 2 A;add -u 3 B;add -u 2 C every:week;done 3;next 1;cd /")
            var story = ""
            for _ in 0..<30 {
                let before = desk.state.outline
                let ids = before.descendants(of: nil).map(\.id)
                guard !ids.isEmpty && ids.count < 80 else { break }
                let template = random.pick([
                    "next %", "next 1", "next 1", "copy % -u %", "copy % -u %", "move % under %", "move % under %",
                    "done %", "reopen %",
                    "delete %", "mirror % -u %", "set % needs:%", "set % kind:meeting", "set % kind:topic",
                    "set % kind:task",
                    "set % private:yes", "archive %", "remark -u % R", "add -u % D", "postpone % 1d", "meeting -u % W",
                ])
                let line = template.map { $0 == "%" ? String(random.pick(ids)) : String($0) }.joined()
                guard let edits = try? desk.run(line).edits else { continue }
                story += line + ";"
                let after = desk.state.outline
                try #require(after.flaws == [], "\(story)")
                for (isUndoing, expected) in [(true, before), (false, after)] {
                    _ = try desk.state.perform(Replay(edits, label: "", undoing: isUndoing))
                    try #require(desk.state.outline.tree.entries == expected.tree.entries, "\(story)")
                }
                compared += 1
            }
        }
        #expect(compared > 300)
    }
}
