extension Dialect {
    /// Small inputs that each stand for one of a program's rules.
    static let awkward = [
        (
            "md", "- Sales were flat\n- [ ] Send the report\n- Call due:2027-01-08",
            "•Sales were flat,Send the report,Call 2027-01-08"
        ),
        ("md", "- a\n- [x] b", "a,b done"),
        ("md", "- reply to:bob\n- meet at:14:00 length:60", "reply to:bob,meet at:14:00 length:60"),
        ("txt", "reply to:bob\nmeet at:noon kind:remark", "reply to:bob,•meet at:noon"),
        ("taskpaper", "- Reply @to(bob) @at(14:00)", "Reply @to(bob) @at(14:00)"),
        (
            "md", "- [ ] Pay rent ⏫ 🔁 every month 📅 2027-01-08\n- [x] Old ✅ 2026-10-01\n- [/] Begun",
            "Pay rent 2027-01-08 p1 month,Old done,Begun"
        ),
        (
            "md",
            "- [ ] A 🆔 a1 🗓️2027-01-08 #home ⌛ 2027-01-04\n- [ ] B ⛔ a1 🔁 every week on Monday, Thursday when done",
            "A #home from 2027-01-04 2027-01-08,B needs A #home mon,thu/done"
        ),
        (
            "md", "- [ ] A  [priority:: low]  [repeat:: every 2 weeks], (due:: 2027-01-08)\n- [ ] 🔺 trend ✅ ok",
            "A 2027-01-08 p3 2w,🔺 trend ✅ ok"
        ),
        ("md", "- [ ] A 🔁 every month on the last Friday", "A last-fri"),
        ("taskpaper", "- A @repeat-rule(FREQ=MONTHLY;BYDAY=2TU)", "A second-tue"),
        ("taskpaper", "- A @repeat-rule(FREQ=MONTHLY;BYDAY=FR;BYSETPOS=-1)", "A last-fri"),
        (
            "md", "- [ ] A 🔁 every month on the 2nd last Friday",
            "A {Not kept up by sprig: every month on the 2nd last Friday}"
        ),
        ("md", "- a\n<!--\n- [ ] b\n-->\n%% x\n- [ ] c %%\n- d", "a {<!--\n- [ ] b\n-->\n%% x\n- [ ] c %%},d"),
        ("md", "# A\nB\n==\n<h2 id=\"c\">C</h2>\n> - [ ] d", "A:,B:[C:[d]]"),
        ("md", "- It was\n  1986. A good year\n\n2027. Next", "It was 1986. A good year,2027. Next"),
        ("md", "1. a\n2. b\n   1. c\n   2. d", "a,b[c,d]"),
        (
            "txt", "● Budget\n  ○ Travel\n    ■ Trains\n  o\tHotel\n\u{F0B7}\tStaff\n  a.\tHire",
            "Budget[Travel[Trains],Hotel],Staff[Hire]"
        ),
        (
            "org",
            "* TODO Rent\n- State \"DONE\"       from \"TODO\"       [2026-12-25 Fri 15:34] \\\\\n  - paid\n- [ ] Ask",
            "Rent {- State \"DONE\"       from \"TODO\"       [2026-12-25 Fri 15:34] \\\\\n- paid}[Ask]"
        ),
        (
            "org", "* Old :ARCHIVE:\n** TODO x\n* COMMENT Draft\n** TODO y\n* TODO z",
            "Old #ARCHIVE: archived[x dropped {Open in Org, but archived or commented out}],COMMENT Draft:[y dropped {Open in Org, but archived or commented out}],z"
        ),
        (
            "org",
            "* TODO a\nDEADLINE: <2026-11-30 Mon ++1w>\n* TODO b\nDEADLINE: <2026-11-30 Mon .+1w>\n* TODO c\nSCHEDULED: <2027-01-08 Fri +1w>\n* TODO d\nDEADLINE: <2027-01-08 Fri +2h>",
            "a 2026-11-30 week/skip,b 2026-11-30 week/done,c from 2027-01-08 week,d 2027-01-08 {Not kept up by sprig: DEADLINE: <2027-01-08 Fri +2h>}"
        ),
        (
            "org",
            "* P\n:PROPERTIES:\n:ORDERED: t\n:END:\n** TODO a\n:PROPERTIES:\n:ID: one\n:END:\n** TODO b\n* TODO c\n:PROPERTIES:\n:BLOCKER: ids(one)\n:END:",
            "P:[a {ID: one},b needs a],c needs a"
        ),
        (
            "todotxt", "Haircut rec:4w due:2026-10-01\nAudit rec:+3b t:2027-01-04 due:2027-01-08\nMove id:1\nPack p:1",
            "Haircut 2026-10-01 4w/done,Audit from 2027-01-04 2027-01-08 3weekdays,Move needs Pack,Pack"
        ),
        (
            "taskwarrior",
            """
            {"uuid":"r","description":"Rent","status":"recurring","recur":"P1W","due":"20261201T000000Z"}
            {"uuid":"1","description":"Rent","status":"pending","recur":"P1W","parent":"r","due":"20261208T000000Z"}
            {"uuid":"2","description":"Rent","status":"pending","recur":"P1W","parent":"r","due":"20261215T000000Z"}
            {"uuid":"a","description":"A","status":"waiting","wait":"20270104T000000Z"}
            {"uuid":"b","description":"B","status":"pending","scheduled":"20270105T000000Z","depends":"a"}
            """, "Rent 2026-12-08 {recur: P1W},Rent 2026-12-15 week,A from 2027-01-04,B from 2027-01-05 needs A"
        ),
        ("taskpaper", "Home:\n\t- Paint @done\n\tIdeas\n\t\t- Buy shelf", "Home:[Paint done,Ideas:[Buy shelf]]"),
        (
            "taskpaper",
            "- Bins @defer(2027-01-04) @repeat-method(start-after-completion) @repeat-rule(FREQ=WEEKLY;INTERVAL=2)",
            "Bins from 2027-01-04 2w/done"
        ),
        (
            "opml",
            opml(
                "<outline text=\"Fish &amp;amp; chips &lt;em&gt;now&lt;/em&gt;\"/><outline text=\"a\" isComment=\"true\"/>"
            ), "Fish & chips now,•a"
        ),
        (
            "opml",
            opml(
                """
                <outline _note="a&#10;" text="Ask &lt;mention id=&quot;1&quot;&gt; &lt;/mention&gt; at &lt;a href=&quot;https://example.org&quot;&gt;&lt;/a&gt; \
                &lt;time startYear=&quot;2027&quot; startMonth=&quot;1&quot; startDay=&quot;4&quot; endYear=&quot;2027&quot; endMonth=&quot;1&quot; \
                endDay=&quot;8&quot;&gt;Mon - Fri&lt;/time&gt;"/>
                """), "Ask at https://example.org from 2027-01-04 2027-01-08 {a}"
        ),
    ].enumerated().map { Dialect("\($1.0) \($0)", $1.0, $1.1, $1.2) }
}
