import Harness
import Intents
import Outline
import Rendering
import Terminal
import Testing

@Suite struct RenderingTests {
    private func screen(_ width: Int, theme: Theme = .plain) -> Screen {
        return Screen(width: width, theme: theme)
    }

    @Test(arguments: ["abcd", "牛乳", "👍ok", "cafe\u{301}", "👩‍👩‍👧🇫🇷", "❤️👍🏽", "\u{1112}\u{1161}\u{11AB}ab"])
    func takesFourCells(text: String) {
        #expect(screen(80).cells(of: StyledText(text)) == 4)
    }

    @Test func wrapsUnderItsOwnStartAndNeverSplitsACharacter() {
        let lines = screen(12).hang(
            StyledText("one two 牛乳牛乳牛乳 e\u{301}e\u{301}"), after: StyledText("[ ] "), details: [StyledText("due Fri")])
        #expect(lines == ["[ ] one two", "    牛乳牛乳", "    牛乳 e\u{301}e\u{301}", "    due Fri"])
    }

    @Test(arguments: [30, 40, 80]) func aDeepOutlineFitsAndStaysSafe(width: Int) throws {
        var random = SeededRandom(seed: width)
        let rows = (0..<300).map { depth in
            var item = Item(title: "Z " + random.hostileText() + random.hostileText())
            item.id = depth + 1
            return Row(Entry(item), parent: nil, depth: depth, isCollapsed: false)
        }
        let screen = screen(width)
        let view = OutlineView(for: rows, on: screen, text: ItemText(today: friday))
        var previousStart = -1
        for row in rows {
            let lines = view.lines(for: row)
            let start = lines[0].prefix { $0 != "Z" }.count
            #expect(start <= width / 2)
            #expect(start > previousStart || lines.joined().contains("L\(row.depth + 1)"))
            #expect(
                lines.allSatisfy {
                    screen.cells(of: StyledText($0)) <= width && !$0.unicodeScalars.contains(where: \.isControl)
                })
            previousStart = start
        }
    }

    @Test func colourOverridesAreChecked() {
        let theme = Theme(overrides: "owner=bold;34:tag=none:due=\u{1B}]0;x:nope=1")
        #expect(theme.paint(StyledText("a", .owner) + StyledText("b", .tag)) == "\u{1B}[1;34ma\u{1B}[0mb")
        #expect(theme.problems.count == 2 && theme.escape(for: .due) == Theme(overrides: "").escape(for: .due))
    }

    @Test(arguments: [
        ("**Ship** _it_ `a*b*`", "‹1Ship› ‹3it› ‹36a*b*›"),
        ("snake_case_name 2*3*4 a * b", "snake_case_name 2*3*4 a * b"),
        (
            "[the **plan**](https://example.org/a_(b)/é)",
            "<https://example.org/a_(b)/%C3%A9>‹4the ›<><https://example.org/a_(b)/%C3%A9>‹1‹4plan›<>"
        ),
        ("[x](javascript:go()) https://example.org/_a_/*b*", "[x](javascript:go()) https://example.org/_a_/*b*"),
        ("[x](https://a\u{1B}]0;b)", "[x](https://a␛]0;b)"),
    ])
    func linksAndEmphasisAreDrawnOnATerminal(title: String, expected: String) {
        var text = ItemText(today: friday)
        #expect(Theme.plain.paint(text.title(Item(title: title))) == title.printable)
        text.stylesMarkup = true
        let painted = Theme(overrides: "").paint(text.title(Item(title: title))).replacing(Theme.reset, with: "›")
        #expect(
            painted.replacing(/\u{1B}\[(\d+)m/) { "‹\($0.1)" }.replacing(/\u{1B}\]8;;(.*?)\u{1B}\\/) { "<\($0.1)>" }
                == expected)
    }
}
