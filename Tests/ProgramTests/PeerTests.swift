import Harness
import Testing

private func arePeersInstalled() throws -> Bool { try Sandbox().shell("hash task emacs pandoc").status == 0 }

/// The real programs judge what sprig writes for them and reads from them. `.ci/run` fails if this suite is skipped.
@Suite(.enabled(if: try arePeersInstalled(), "`make peer-tools` installs Taskwarrior, Emacs and pandoc"))
struct PeerTests {
    private let sandbox = try! Sandbox(environment: ["TZ": "EST5EDT,M3.2.0,M11.1.0", "LANG": "C.UTF-8"])

    private func run(_ script: String) throws -> [String] {
        let run = try sandbox.shell("set -e\n" + script)
        try #require(run.status == 0, "\(run.errors)")
        return run.output.split(separator: "\n").map(String.init)
    }

    @Test func taskwarriorHasOneSeriesThatKeepsItsWeekday() throws {
        let weekdays = try run(
            """
            unset SPRIG_TODAY; printf 'confirmation=no\\nrecurrence.confirmation=no\\nverbose=nothing\\n' >.taskrc
            sprig add Bins due:2080-07-06 every:week >log; sprig export --format taskwarrior -o tasks.json >log
            for round in 1 2; do task import tasks.json >log; task status:pending count; done
            task rc.recurrence.limit=30 rc.report.days.columns=due rc.report.days.dateformat=a status:pending days | sort | uniq -c | tr -d ' '
            """)
        #expect(weekdays == ["1", "1", "30Sat"])
    }

    @Test func emacsAndSprigAgreeOnWhatIsBlockedAndReadEachOthersNeeds() throws {
        try sandbox.write(
            "* P\n:PROPERTIES:\n:ORDERED: t\n:END:\n** DONE a\n*** TODO a1\n** TODO b\n** DONE c\n** TODO d\n",
            to: "in.org")
        let lines = try run(
            """
            sprig import in.org >log; sprig export -o out.org >log
            sprig --json find is:blocked | grep -oP '"title":"\\K\\w+(?=","kind":"task")' | xargs
            emacs -Q --batch in.org --eval "(progn (add-hook 'org-blocker-hook 'org-block-todo-from-children-or-siblings-or-parent) \
            (setq org-enforce-todo-dependencies t) (org-map-entries (lambda () (when (and (org-entry-is-todo-p) (org-entry-blocked-p)) \
            (print (intern (org-get-heading t t)))))))" | xargs
            emacs -Q --batch out.org --eval "(org-map-entries (lambda () (let ((rule (org-entry-get nil \\"BLOCKER\\"))) \
            (when rule (print (seq-every-p (lambda (id) (and (stringp id) (org-find-entry-with-id id))) (read (substring rule 3))))))))" | xargs
            """)
        #expect(lines == ["b d", "b d", "t t t"])
    }

    @Test(arguments: ["gfm", "markdown", "plain"]) func minutesComeBackFromAWordFile(format: String) throws {
        try sandbox.write(
            "# Board, 4 March 2026\n\nPresent: Ana, Ben\n\n## Actions\n\n| Action | Owner |\n|--|--|\n| Book the hall | Ben |\n| Pay | Ana |\n",
            to: "in.md")
        let name = format == "plain" ? "back.txt" : "back.md"
        _ = try run(
            "pandoc -f gfm -o in.docx in.md; pandoc -t \(format) --wrap=none -o \(name) in.docx; sprig import \(name)")
        #expect(try sandbox.rows().map(\.title).suffix(2) == ["Book the hall @ben", "Pay @ana"])
    }
}
