import Commands
import Intents
import Outline
import Rendering
import Testing

@Suite struct IntentTests {
    @Test(arguments: [
        ("add -b 3 New", "added 5 under A", "A[b,New,c],D"),
        ("move 4 under 1 at 1", "moved 4 \"D\" to position 1 under A", "A[D,b,c]"),
        ("outdent 2 3", "moved 2 items to position 2 at the top level", "A,b,c,D"),
        ("indent 3", "moved 3 \"c\" to position 1 under b", "A[b[c]],D"),
        ("done --all 1", "finished 3 items", "A✓[b✓,c✓],D"),
        ("done 1", "finished 1 \"A\"; 2 tasks below stay open", "A✓[b,c],D"),
        ("delete 1", "deleted 3 items: 1 \"A\" and what was below it, including 2 open tasks", "D"),
        ("done 2;archive", "archived 1 item; `find is:archived` shows it", "A[b✓~,c],D"),
        ("copy 1 -u 4", "copied 1 to 5 under D", "A[b,c],D[A[b,c]]"),
        ("set --where c due:mon", "changed 1 item, due Mon 21 Dec", "A[b,c],D"),
        ("edit 2 z;sort 1 by title", "sorted 2 items under A by title", "A[c,z],D"),
    ])
    func wordsBecomeEditsThatCanBeTakenBack(commands: String, message: String, result: String) throws {
        var desk = try Desk(outline: "A\n  b\n  c\nD")
        let lines = commands.split(separator: ";")
        try desk.run(lines.dropLast().joined(separator: ";"))
        let before = desk.state.outline.tree
        let outcome = try desk.run(String(lines.last!))
        #expect(desk.wording(of: outcome).message == [message] && desk.state.outline.sketch == result)
        _ = try desk.state.perform(Replay(outcome.edits, label: "it", undoing: true))
        #expect(desk.state.outline.tree == before)
    }

    @Test func aFailureHalfWayChangesNothing() throws {
        var desk = try Desk(outline: "A\n  b\n  c\nD\n  e")
        #expect(throws: SprigError("5 \"e\" is already first")) { try desk.run("up 3 5") }
        #expect(desk.state.outline.sketch == "A[b,c],D[e]")
    }

    @Test func whatNeedsAPersonComesBackAsARequest() throws {
        var desk = try Desk(outline: "Pay \\due:soon\nB")
        #expect(throws: SprigError("edit needs the new title here: edit ID TEXT")) { try desk.run("edit 1") }
        desk.answer = { [state = desk.state] request in
            switch request {
            case .title(let offered, let then): return then(offered + " rent")
            case .note(_, let then): return then("typed")
            case .drag(let selection, let then):
                var drag = try Drag(selection, in: state)
                drag.move(.levels(1))
                return then(drag)
            default: return try request.unanswered()
            }
        }
        try desk.run("edit 1;note 2;drag 2")
        #expect(try desk.view() == "Pay due:soon rent[B]" && desk.state.outline[2]?.note == "typed")
    }

    @Test func aNewMeetingIsEnteredAndTheNextGoesBesideIt() throws {
        var desk = try Desk("meeting One;topic T;meeting --on mon Two")
        #expect(try desk.state.outline.sketch == "One[T],Two" && desk.view() == "Two")
        #expect(try desk.screen("info 3").contains("day      Monday 21 December 2026"))
    }
}
