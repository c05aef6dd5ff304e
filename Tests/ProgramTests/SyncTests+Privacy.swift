import Harness
import Testing

extension SyncTests {
    @Test func aScriptSendsNothingAndNamesTheWaysOn() throws {
        let team = try Team()
        try team.run(
            "sprig a/plan.json add Open; sprig a/plan.json add Pay private:yes; git -C a config sprig.withPrivate true")
        try team.expectRefusal(in: "a", saying: "3 Pay Run `sync` at a terminal to choose, or `move 3 to home:`")
        try team.run(
            "sprig a/plan.json sync --with-private; sprig a/plan.json add More private:yes; sprig a/plan.json sync")
        #expect(try team.published() == "A,Open,Pay,More")
    }

    @Test func markingWhatTheTeamHasNeedsNoQuestion() throws {
        let team = try Team()
        #expect(try team.run("sprig a/plan.json set 1 private:yes").contains("your team already has 1 \"A\""))
        #expect(try team.sync("a").contains { $0.contains("your team already has 1 \"A\"") })
        try team.run("sprig a/plan.json note 1 More")
        try team.expectRefusal(in: "a", saying: "1 A, changed since they got it")
    }

    @Test func aYesCoversThoseItemsAsTheyAreThen() throws {
        let team = try Team()
        try team.run("sprig a/plan.json add Pay private:yes")
        try team.sync(answering: "", until: "nothing was sent")
        #expect(try team.published() == "A")
        try team.run("mv hub away")
        try team.sync(answering: "y", until: "cannot reach")
        try team.run("mv away hub; sprig a/plan.json sync; sprig a/plan.json edit 2 Raise")
        #expect(try team.published() == "A,Pay")
        try team.expectRefusal(in: "a", saying: "2 Raise")
    }

    @Test func thePromptMovesPrivateTextToMyOwnOutline() throws {
        let team = try Team()
        try team.run("sprig a/plan.json meeting W; sprig a/plan.json add -u 2 Known; sprig a/plan.json sync")
        try team.run(
            """
            printf 'topic -u 2 SECRET private:yes\\nmove 3 under 4\\nadd -u 3 SECRET\\nnote 1 SECRET private:yes' | sprig a/plan.json
            """)
        try team.sync(answering: "m", until: "pushed to")
        #expect(try team.published() == "A,W[Known]" && !team.remoteHas("SECRET"))
        #expect(try team.sandbox.shape(of: "outline.json") == "A,W, Fri 18 Dec 2026[SECRET,SECRET]")
        try team.run("sprig a/plan.json undo")
        #expect(
            try team.sandbox.shape(of: "a/plan.json") == "A,W[SECRET[Known[SECRET]]]" && team.sandbox.rows().isEmpty)
    }

    @Test(arguments: [
        "delete 2", "move 2 to home:", "edit 2 Harmless", "set 2 private:yes; sprig a/plan.json move 2 to home:",
    ])
    func textThatWasTakenBackIsInNoCommitThatIsPushed(command: String) throws {
        let team = try Team()
        try team.sync("b", adding: "Theirs")
        try team.installHook("pre-push", in: "a", "exit 1")
        try team.run(
            """
            sprig a/plan.json add SECRET; sprig a/plan.json add Open; sprig a/plan.json sync || true
            echo code >a/code; git -C a add code; git -C a commit -qm 'Some code' --author 'Eve <e@example.org>'
            rm a/.git/hooks/pre-push; sprig a/plan.json \(command.replacing(" 2", with: " SECRET"))
            """)
        try team.sync("b", adding: "Later")
        try team.sync("a")
        #expect(try !team.remoteHas("SECRET") && ["Open", "Theirs", "Later"].allSatisfy(team.published().contains))
        #expect(
            try team.run("git -C hub log --format='%an %s' main -- code; git -C a status --short") == "Eve Some code\n")
        #expect(try team.sync("a") == ["in step with origin/main"])
    }

    @Test(arguments: [
        "sprig a/two.json add SECRET; git -C a add -A; git -C a commit -qm Two; sprig a/two.json delete 1",
        "sprig a/two.json add SECRET private:yes; echo code >a/code; git -C a add -A; git -C a commit -qm Two",
        "sprig a/plan.json add SECRET private:yes; sprig a/plan.json recover 2; git -C a add -A; git -C a commit -qm All || true",
        """
        sprig a/plan.json add SECRET; git -C a mv plan.json old.json; git -C a commit -qam One
        git -C a mv old.json plan.json; git -C a commit -qm Two; sprig a/plan.json delete 2
        """,
    ])
    func noOtherOutlineInTheCommitsTakesTextAlong(commands: String) throws {
        let team = try Team()
        try team.run(commands)
        try team.sync("a", adding: "Open")
        #expect(try !team.remoteHas("SECRET") && team.published() == "A,Open")
    }

    @Test func anItemThatAMergeBringsBackIsPrivateIfItWas() throws {
        let team = try Team()
        try team.run(
            "sprig b/plan.json set 1 due:fri; sprig b/plan.json sync; sprig a/plan.json set 1 private:yes; sprig a/plan.json delete 1"
        )
        try team.run("sprig a/plan.json sync; sprig b/plan.json sync")
        #expect(try team.published() == "A" && team.run("sprig b/plan.json export") == "")
    }

    @Test func aPlaceThatATeammateMadePrivateMeanwhileIsAskedAbout() throws {
        let team = try Team()
        try team.run("sprig b/plan.json set 1 private:yes; sprig b/plan.json sync; sprig a/plan.json add -u 1 SECRET")
        #expect(try team.sandbox.sprig("a/plan.json", "sync").status == 1)
        try team.sync(answering: "move", until: "pushed to")
        #expect(try !team.remoteHas("SECRET"))
    }
}

extension Team {
    fileprivate func sync(answering answer: String, until ending: String) throws {
        let terminal = try PseudoTerminal(in: sandbox, running: [Sandbox.program, "a/plan.json", "sync"])
        try terminal.expect("number (3)? ")
        terminal.send(answer + "\r")
        try terminal.expect(ending)
        _ = terminal.child.wait()
    }

    fileprivate func remoteHas(_ word: String) throws -> Bool {
        try sandbox.shell("git -C hub cat-file --batch-all-objects --batch | grep -aq \(word)").status == 0
    }
}
