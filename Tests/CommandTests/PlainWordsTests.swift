import Outline
import Testing

@Suite struct PlainWordsTests {
    private static let start = "topic Hiring;add -u 1 A;add -u 1 B;add -u 1 C;add Other"

    @Test(arguments: [
        ("4 first", "C,A,B"), ("2 last", "B,C,A"), ("3 up", "B,A,C"), ("2 down", "B,A,C"), ("4 at 2", "A,C,B"),
        ("4 to first", "C,A,B"),
        ("3 4 first", "B,C,A"),
    ])
    func aMoveInPlainWordsStaysAmongSiblings(words: String, expected: String) throws {
        #expect(try Desk(Self.start + ";move " + words).state.outline.sketch == "Hiring[\(expected)],Other")
    }

    @Test func theTopLevelIsNotTakenForFirst() throws {
        var desk = try Desk(Self.start)
        #expect(try desk.notices("move 4 top").joined().contains("`move 4 first`"))
    }

    @Test(arguments: [
        ("add under hiring Post the ad", "`add --under hiring Post the ad`"),
        ("add Post the ad under hiring", "`add --under hiring Post the ad`"),
        ("add after 2 Post", "`add --after 2 Post`"), ("add Post --due fri", "due:fri"),
        ("rename 2 New words", "`edit 2 New words`"),
        ("find a --everywher", "no flag"), ("decisions --all", "no flag"), ("move 2 5 first", "not siblings"),
        ("add Under hiring Post", "--under hiring"), ("add Pay under:hiring", "--under hiring"),
        ("add to other Pay", "--under other"), ("edit 2 Post --under 1", "no flag"),
        ("rename hiring Jobs", "`edit hiring Jobs`"),
    ])
    func aLikelySlipIsRefused(command: String, advice: String) throws {
        var desk = try Desk(Self.start)
        #expect(desk.refusal(command).contains(advice))
    }

    @Test(arguments: [
        "add -- under hiring Post", "add under budget by May", "add Keep costs under 5", "add Try push --force",
        "find \"--force\"",
    ])
    func ordinaryWordsAreNot(command: String) throws {
        #expect(throws: Never.self) { try Desk(Self.start + ";" + command) }
    }

    @Test func aMarkIsPartOfAWordInAPattern() throws {
        var desk = try Desk("add किताब")
        #expect(try desk.ids(#"find re:^\w+$"#) == [1] && desk.ids(#"find re:\bताब"#) == [])
    }

    @Test func aSearchWithNoMatchEnds() throws {
        var desk = try Desk(Self.start + ";search zebra")
        #expect(try desk.ids("list").count == 5)
    }
}
