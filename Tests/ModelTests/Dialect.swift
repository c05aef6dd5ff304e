import Testing

/// A small file in the manner of one program, and what it should read as.
struct Dialect: CustomTestStringConvertible {
    let testDescription: String
    let format: String
    let text: String
    /// `title:` is a topic, `•` a remark, `+` a fold and `{…}` a note.
    let expected: String

    init(_ name: String, _ format: String, _ text: String, _ expected: String) {
        (testDescription, self.format, self.text, self.expected) = (name, format, text, expected)
    }

    static func opml(head: String = "", _ body: String) -> String {
        "<?xml version=\"1.0\"?>\n<opml version=\"2.0\">\n<head>\(head)</head>\n<body>\n\(body)\n</body>\n</opml>\n"
    }

    private static let nested = """
        <outline text="A"><outline text="a"><outline text="x"/></outline></outline>
        <outline text="B"><outline text="b"><outline text="y"/></outline></outline>
        """

    static let all = [
        Dialect(
            "Workflowy", "opml",
            opml(
                """
                <outline text="&lt;b&gt;1 &amp;lt; 2&lt;/b&gt; &lt;time startYear=&quot;2024&quot; startMonth=&quot;4&quot; \
                startDay=&quot;26&quot;&gt;Fri, Apr 26&lt;/time&gt;" _complete="true" \
                _note="see &lt;a href=&quot;https://example.org&quot;&gt;this&lt;/a&gt;&#10;&#9;too"/>
                """), "1 < 2 done 2024-04-26 {see this (https://example.org)\n\ttoo}"),
        Dialect(
            "Dynalist", "opml",
            opml(
                """
                <outline text="Pack !(2024-04-26) &lt;b&gt;" collapsed="true" colorLabel="2">
                <outline text=""/><outline text="Socks" complete="true" checkbox="true"/></outline>
                """), "Pack <b> 2024-04-26 + {colorLabel: 2}[Socks done]"),
        Dialect(
            "OmniOutliner", "opml", opml(head: "<expansionState>0,3</expansionState>", nested), "A[a +[x]],B[b +[y]]"),
        Dialect(
            "OmniOutliner, first row folded", "opml",
            opml(head: "<expansionState>3</expansionState>", nested + "<outline text=\"C\" _status=\"checked\"/>"),
            "A +[a +[x]],B[b +[y]],C done"),
        Dialect("Drummer", "opml", opml(head: "<expansionState>2, 3</expansionState>", nested), "A +[a +[x]],B[b[y]]"),
        Dialect(
            "Markdown minutes", "md",
            """
            ---
            chair: Ana
            ---
            Plan
            ====
            Opening words.

            ### Actions ###
            * [X] Send the
              slides due:2027-01-08
                    - [ ] Check due:soon
               1. Print

            ```sh
            - not an item
            # nor this
            ```
            ## Budget
            | a | b |
            """,
            "Plan: {chair: Ana\n\nOpening words.}[Actions: {```sh\n- not an item\n# nor this\n```}"
                + "[Send the slides done 2027-01-08[Check due:soon,•Print]],Budget: {| a | b |}]"),
        Dialect(
            "Logseq", "md",
            """
            - ## Home
              collapsed:: true
            \t- LATER [#A] Paint
            \t  DEADLINE: <2027-01-08 Fri +1w>
            \t  the back wall
            \t- CANCELLED Move
            \t- WAITING Plumber
            \t- DONE Sweep
            """, "Home: +[Paint 2027-01-08 p1 week {the back wall},Move dropped,Plumber {State: WAITING},Sweep done]"),
        Dialect(
            "TaskPaper", "taskpaper",
            """
            Trip: @due(2027-01-08) @ana
              By train.
              - Book: both ways @done(2026-12-01 10:00) @cost(40)
              ☐ Pack C:\\new @due(soon)
                ✔ Socks
              Later:
                - Unpack @cancelled
            """,
            "Trip @ana: 2027-01-08 {By train.}[Book: both ways @cost(40) done,Pack C:\\new @due(soon)[Socks done],Later:[Unpack dropped]]"
        ),
        Dialect(
            "Org", "org",
            """
            #+TODO: TODO(t) REVIEW | SHIPPED(s!) CANCELLED
            * Work   :office:@ana:
            *** REVIEW [#B] Draft
                SCHEDULED: <2027-01-04 Mon> DEADLINE: <2027-01-08 Fri>
                :PROPERTIES:
                :Effort: 2d
                :END:
                :LOGBOOK:
                - State "REVIEW"
                :END:
            ** SHIPPED Site
            Body text.
            - [X] Logo
            - [-] Footer and
              header
            ** CANCELLED NEXT thing
            """,
            "Work #office @ana:[Draft from 2027-01-04 2027-01-08 p2 {State: REVIEW\nEffort: 2d\n:LOGBOOK:\n- State \"REVIEW\"\n:END:},"
                + "Site done {State: SHIPPED\nBody text.}[Logo done,Footer and header],NEXT thing dropped]"),
        Dialect("Org with no heading", "org", "- [ ] a\n  1. b\n- c\n", "a[•b],•c"),
        Dialect(
            "todo.txt", "todotxt",
            "(A) 2026-12-01 Call @phone +Home due:2027-01-08 rec:+2w\nx 2026-12-02 2026-12-01 Pay pri:B\n(D) xylophone due:soon +1\n",
            "Call @phone #Home 2027-01-08 p1 2w,Pay done p2,xylophone due:soon +1 p3 {priority: D}"),
        Dialect(
            "Taskwarrior", "taskwarrior",
            """
            [
            {"id":1,"uuid":"r","description":"Rent","status":"recurring","recur":"monthly","project":"Home.Bills","due":"20270101T000000Z"},
            {"id":0,"uuid":"c","description":"Rent","status":"completed","recur":"monthly","project":"Home.Bills","parent":"r"},
            {"id":0,"uuid":"d","description":"Fix","status":"deleted","project":"Home","tags":["diy"],"priority":"H","depends":["r"],
             "annotations":[{"entry":"20261201T000000Z","description":"Ask Ben"}],"size":3}
            ]
            """,
            "Home:[Bills:[Rent 2027-02-01 month,Rent done {recur: monthly}],Fix #diy dropped p1 {Ask Ben\nsize: 3\nNot kept up by sprig: depends on Rent}]"
        ),
        Dialect(
            "Taskwarrior, a line a task", "taskwarrior", "{\"description\":\"a\"}\n{\"description\":\"b\"}\n", "a,b"),
        Dialect(
            "indented text", "txt", "Agenda:\n   - [x] a\n   > why\n        b pri:1\n  • c:\nd\n",
            "Agenda:[a done {why}[b p1],c:],d"),
    ]
}
