import Foundation
import Outline
import Testing
import TreeKit

@Suite struct DialectTests {
    private func summary(_ text: String, as format: String) throws -> String {
        let branch = try read(Data(text.utf8), as: format)
        let described = branch.map { entry in
            let item = entry.element
            let parts = [
                (item.kind == .remark ? "•" : "") + item.title + (item.kind == .topic ? ":" : ""),
                item.status == .open ? nil : item.status.rawValue,
                item.start.map { "from \($0)" }, item.due?.description, item.isArchived ? "archived" : nil,
                item.needs.isEmpty
                    ? nil
                    : "needs "
                        + branch.filter { item.needs.contains($0.element.uid) }.map(\.element.title).joined(
                            separator: " "),
                item.priority.map { "p\($0)" }, item.every?.description, entry.isCollapsed ? "+" : nil,
                item.note.isEmpty ? nil : "{\(item.note)}",
            ]
            return TreeEntry(Item(title: parts.compactMap { $0 }.joined(separator: " ")), depth: entry.depth)
        }
        return described.shape()
    }

    @Test(arguments: Dialect.all + Dialect.awkward) func readsTheDialectHoweverItWasSaved(dialect: Dialect) throws {
        let text = dialect.text
        for saved in [text, text.replacing("\n", with: "\r\n"), "\u{FEFF}" + text, text + "\n\n \n"] {
            #expect(try summary(saved, as: dialect.format) == dialect.expected)
        }
    }

    @Test(arguments: ["txt", "md", "taskpaper", "org"]) func anyIndentGivesTheSameOutline(format: String) throws {
        for indents in [
            ["\t", "\t\t", "\t"], ["  ", "    ", "  "], ["    ", "        ", "    "], ["   ", "          ", "  "],
        ] {
            for gap in ["\n", "\n\n"] {
                let text = zip([""] + indents + [""], ["A", "b", "c", "d", "E"]).map { "\($0)- \($1)" }.joined(
                    separator: gap)
                #expect(try summary(gap + text, as: format) == "A[b[c],d],E")
            }
        }
    }

    @Test func opmlFollowsItsDeclaredEncoding() throws {
        let bytes =
            Array("<?xml version=\"1.0\" encoding=\"ISO-8859-1\"?><opml><body><outline text=\"caf".utf8) + [0xE9]
            + "\"/></body></opml>".utf8
        #expect(try read(Data(bytes), as: "opml").shape() == "café")
    }

    @Test(arguments: [
        "<?xml-stylesheet href=\"a\"?>", "<!DOCTYPE opml>", "<!DOCTYPE opml SYSTEM \"missing.dtd\">",
        "<!DOCTYPE opml [<!ELEMENT opml ANY>]>",
    ])
    func opmlMayHaveAProlog(prolog: String) throws {
        #expect(
            try summary(prolog + "<opml><body><outline text=\"a\" x:y=\"1\"/></body></opml>", as: "opml")
                == "a {x:y: 1}")
    }

    private static let bomb =
        "<!DOCTYPE opml [<!ENTITY e0 \"ha\">"
        + (1...12).map { "<!ENTITY e\($0) \"\(String(repeating: "&e\($0 - 1);", count: 10))\">" }.joined() + "]>"

    @Test(
        arguments: [
            ("opml", "<opml>\n<body>\n<outline text=\"a\">\n", "line 3: a tag is never closed"),
            ("opml", "<opml>\n<body>\n<outline text=\"a", "line 3"),
            ("opml", "<opml>\n<body>\n<outline text=\"a & b\"/></body></opml>", "line 3"),
            ("opml", "<html></html>", "not OPML"),
            ("opml", "<!DOCTYPE opml SYSTEM \"x.dtd\"><opml><body><outline text=\"&x;\"/></body></opml>", "&amp;"),
            ("opml", "- a\n", "line 1"), ("opml", "", "line 1: this is not OPML"),
            ("opml", bomb + "<opml><body><outline text=\"&e12;\"/></body></opml>", "entity"),
            (
                "opml",
                "<!DOCTYPE opml [<!ENTITY e SYSTEM \"secret.txt\">]><opml><body><outline text=\"a\">&e;</outline></body></opml>",
                "entity"
            ),
            ("opml", "<opml><body>" + String(repeating: "<outline text=\"a\">", count: 5_000), "250 levels"),
            (
                "txt", (0...250).map { String(repeating: " ", count: $0) + "a" }.joined(separator: "\n"),
                "line 251: the nesting is over"
            ),
            ("txt", "a\n" + String(repeating: "b", count: 10_001), "line 2: the title"),
            ("txt", "a\nb\0", "line 2: this is not UTF-8"),
            ("md", "- a\n```\n- b\n", "line 2: this code block never ends"),
            ("md", "Only prose.\n", "no headings or list items"),
            ("md", Dialect.opml(""), "looks like opml"),
            ("org", "* a\n:PROPERTIES:\n:x: 1", "line 2: there is no :END:"),
            ("taskwarrior", "[\n{\"description\":\"a\"},\n{\"desc", "line 3"),
            ("taskwarrior", "[{\"id\":1}]", "task 1: it has no \"description\""),
            ("json", "{\"format\":\"sprig\",\"items\":[\n{\"id\":1,", "line 2"),
        ].enumerated().map { Dialect("\($0)", $1.0, $1.1, $1.2) })
    func refusesWithTheLineAndTheCause(bad: Dialect) {
        let error = #expect(throws: SprigError.self) { try read(Data(bad.text.utf8), as: bad.format) }
        #expect(error?.description.contains(bad.expected) == true, "\(error as Any)")
    }
}
