import Harness
import Testing

extension SyncTests {
    /// Sync's commits pass the checks that a clone sets for any other.
    @Suite struct Hooks {
        private let team: Team

        init() throws {
            team = try Team()
            try team.diverge()
        }

        /// Has `clone` sign its commits. Every clone trusts a signature as much as the file `trust` says.
        private func sign(in clone: String) throws {
            // A stand-in for gpg, which speaks as much of its status protocol as git reads.
            try team.sandbox.write(
                """
                #!/bin/sh
                cat >/dev/null
                case "$*" in
                *--verify*) printf '\\n[GNUPG:] GOODSIG 1 Test\\n[GNUPG:] TRUST_%s 0\\n' "$(cat ~/trust)" ;;
                *) printf '\\n[GNUPG:] SIG_CREATED \\n' >&2
                   printf '%s\\n' '-----BEGIN PGP SIGNATURE-----' x '-----END PGP SIGNATURE-----' ;;
                esac
                """, to: "signer.txt")
            // It is copied for the same reason as a hook is.
            try team.run(
                """
                install signer.txt signer; echo FULLY >trust
                git config --global gpg.program ~/signer; git -C \(clone) config commit.gpgsign true
                """)
        }

        @Test func signsItsMerge() throws {
            try sign(in: "b")
            try team.sync("b")
            #expect(try team.run("git -C hub log -1 --format='%G? %s'") == "G Merge plan.json from origin/main\n")
        }

        @Test func mergesOnlyATrustedTipWhenAskedTo() throws {
            try team.run("git -C b config merge.verifySignatures true")
            try sign(in: "b")
            try team.expectRefusal(in: "b", saying: "no trusted signature")
            try sign(in: "a")
            try team.sync("a", adding: "Signed")
            try team.run("echo UNDEFINED >trust")
            try team.expectRefusal(in: "b", saying: "no trusted signature")
            try team.run("echo FULLY >trust; git -C b config commit.gpgsign false")
            #expect(try team.sync("b").last == "pushed to origin/main")
        }

        @Test(arguments: ["pre-merge-commit", "prepare-commit-msg", "commit-msg"])
        func aHookCanRefuseTheMerge(hook: String) throws {
            try team.run("git -C b commit -qam ours")
            try team.installHook(hook, in: "b", "echo not today; exit 1")
            try team.expectRefusal(in: "b", saying: "the \(hook) hook refused")
            #expect(try team.run("cd b; git status --short; find .git -iname '*merge*' ! -path '*/hooks/*'") == "")
        }

        @Test func hooksSeeTheMergeAndMayEditItsMessage() throws {
            try team.installHook("pre-merge-commit", in: "b", "git show :plan.json >../staged.json; git add -A")
            try team.installHook("commit-msg", in: "b", "sed -i '1s/^/[team] /' \"$1\"")
            #expect(try team.sync("b").last == "pushed to origin/main")
            #expect(try team.sandbox.shape(of: "staged.json") == "A,Ours,Theirs")
            #expect(try team.published() == "A,Ours,Theirs")
            #expect(try team.run("git -C hub log -1 --format=%s") == "[team] Merge plan.json from origin/main\n")
        }

        @Test(arguments: ["", "GIT_LITERAL_PATHSPECS=1", "GIT_NOGLOB_PATHSPECS=1"])
        func patternsWorkInHooks(inherited: String) throws {
            try team.installHook("pre-commit", in: "b", "git diff --cached --name-only -- '*.json' >../seen")
            try team.run("\(inherited) sprig b/plan.json sync")
            #expect(try team.sandbox.read("seen") == "plan.json\n")
        }

        @Test func aHookThatAddsEverythingLeavesTheLockOut() throws {
            try team.installHook("pre-commit", in: "b", "git add -A")
            try team.run("touch b/.other.json.sprig-tmp b/notes")
            #expect(try team.sync("b").last?.hasSuffix("\"Update plan.json\"") == true)
            #expect(try team.run("git -C hub ls-tree --name-only main") == "notes\nplan.json\n")
        }

        @Test(arguments: [("post-commit", "add X"), ("post-merge", "sync"), ("pre-push", "sync")])
        func aHookThatRunsSprigIsNotLeftWaiting(hook: String, command: String) throws {
            try team.installHook(
                hook, in: "b",
                """
                test -e ../said && exit
                sprig plan.json show >../shown; sprig plan.json \(command) 2>../said; true
                """)
            #expect(try team.sync("b").last == "pushed to origin/main")
            #expect(try team.sandbox.read("shown").contains("Ours"))
            #expect(try team.sandbox.read("said").replacing("\n", with: " ").contains("sync that runs this git hook"))
        }
    }
}
