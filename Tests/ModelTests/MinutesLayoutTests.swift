import Foundation
import Harness
import Markup
import Outline
import Testing

/// However a list of actions is headed, laid out and followed, it has the same actions.
@Suite struct MinutesLayoutTests {
    private static let tops = [
        "# Team meeting 2027-01-05\n\nPresent: Ana Ruiz, Ben Oduya\n\n", "# Sync, 5 January 2027\n\n",
        "**Attendees:** Ana, Ben\n\n",
    ]
    private static let names = [
        "Action items", "ACTION ITEMS", "Action Points", "Actions", "Next steps", "To-dos", "TODO", "Follow-ups",
        "Tasks",
        "Action items for next week", "Action items (by Friday 8th)", "Action items & owners", "Agreed actions",
        "Next steps / action items", "Tasks before the next meeting", "New action items",
    ]
    private static let numbers = [
        "", "", "5. ", "5) ", "(5) ", "5.2 ", "V. ", "e. ", "📌 ", "Item 5: ", "Agenda item 5 - ", ":memo: ",
    ]
    private static let headings = [
        "## %", "### %:", "## **%**", "## % ##", "## <u>%</u>", "## % {#list}", "**%**", "**%:**", "**%**:", "%:",
        "<h3>%</h3>",
        "<b>%</b>", "__%__", "***%***",
    ]
    private static let markers = ["- ", "* ", "+ ", "1. ", "1) ", "• ", "- [ ] ", "  - ", "-\t", "– "]
    private static let owners = [
        "# to %", "#: %", "**#**: %", "**#:** %", "% (#)", "[#] %", "**[#]** %", "@# %", "% - #", "# will %", "# – %",
    ]
    private static let endings = [
        "", "\n## Next meeting\n- Friday", "\nThanks for coming!", "\n---\n\nWritten up afterwards",
        "\n**Links**\n- The plan",
        "\nNext meeting: Friday", "\nOpen questions:\n- Who pays", "\n[Back](index.md)", "\nMeeting closed at 5pm.",
    ]

    @Test(arguments: 1...4) func aListHasTheSameActionsHoweverItIsLaidOut(seed: Int) throws {
        var random = SeededRandom(seed: seed)
        var compared = 0
        for _ in 0..<150 {

            let top = random.pick(Self.tops)
            let heading = random.pick(Self.headings).replacing(
                "%", with: random.pick(Self.numbers) + random.pick(Self.names))
            let (marker, owner, gap) = (random.pick(Self.markers), random.pick(Self.owners), random.pick(["", "\n"]))
            let list = [("Ana", "book the hall"), ("Ben", "pay the bill")].map {
                marker + owner.replacing("#", with: $0).replacing("%", with: $1) + "\n"
            }
            let text =
                top + "## Roof\n- Ben will retire in June\n\n" + heading + "\n" + gap + list.joined(separator: gap)
                + random.pick(Self.endings)
            let items = try imported(Data(text.utf8), as: "md", today: day("2027-01-06")).branch.map(\.element)
            let marked = items.filter { $0.kind == .task || $0.kind == .decision }
            #expect(
                marked.map { $0.title.contains("book the hall") ? 1 : $0.title.contains("pay the bill") ? 2 : 0 } == [
                    1, 2,
                ], "\(text)")
            if top.contains("Ana") {
                #expect(marked.flatMap(\.owners).map { $0.lowercased() } == ["ana", "ben"], "\(text)")
            }
            compared += marked.count
        }
        #expect(compared == 300)
    }
}
