import Commands
import FullScreen
import Input
import Intents
import Outline
import Rendering
import Storage

/// The full screen in process: bytes go through the real decoder, and the outline and its undo steps are in memory.
final class Stage: Backend {
    var state: EditorState
    var size = (columns: 60, rows: 12)
    private(set) var effects: [ScreenController.Effect] = []
    private(set) lazy var controller = ScreenController(self, keys: keys, locations: Locations(environment: [:]))
    private let keys: KeyTable
    private let decoder = InputDecoder()
    private var steps: (done: [[Edit]], undone: [[Edit]]) = ([], [])

    init(_ desk: Desk, keys: String = "") {
        state = desk.state
        state.current = nil
        self.keys = KeyTable(overrides: keys)
    }

    convenience init(_ outline: String, keys: String = "") throws { self.init(try Desk(outline: outline), keys: keys) }

    func run(as verb: String, _ plan: @escaping Plan) throws -> Reply {
        switch try plan(Context(state)) {
        case .apply(let intent):
            let outcome = try state.perform(intent)
            if !outcome.edits.isEmpty { steps = (steps.done + [outcome.edits], []) }
            return Reply(.outcome(outcome))
        case .replay(let isUndoing):
            guard let edits = (isUndoing ? steps.done : steps.undone).last else {
                throw SprigError("there is nothing to replay")
            }
            let outcome = try state.perform(Replay(edits, label: verb, undoing: isUndoing))
            steps =
                isUndoing
                ? (steps.done.dropLast(), steps.undone + [edits]) : (steps.done + [edits], steps.undone.dropLast())
            return Reply(.outcome(outcome))
        case .ask, .use, .reply: throw SprigError("the screen asked for more than an intent")
        }
    }

    /// As a terminal would send them, with a pause at the end.
    @discardableResult
    func type(_ bytes: String) -> Stage {
        _ = frame
        decoder.feed(bytes.utf8)
        decoder.flush()
        while let event = decoder.next() { send(event) }
        return self
    }

    func send(_ event: InputEvent) {
        effects += [controller.handle(event)].compactMap { $0 }
        controller.catchUp()
        controller.saveEnded(failure: nil, notices: [])
        _ = frame
    }

    /// Each is a kind, a column and a line.
    func mouse(_ events: (MouseEvent.Kind, Int, Int)...) {
        _ = frame
        for (kind, column, line) in events { send(.mouse(MouseEvent(kind, column: column, line: line))) }
    }

    /// Runs commands as another window would.
    func elsewhere(_ commands: String) throws {
        state.reload(try Desk.run(commands, on: state.outline))
        controller.outlineChanged(isVocabularyStale: true)
    }

    var screen: Screen {
        Screen(width: size.columns, theme: .plain) {
            $0.properties.isIdeographic ? 2 : $0.properties.isGraphemeExtend ? 0 : 1
        }
    }
    var frame: Frame { controller.frame(on: screen, size: size) }
    var text: String { frame.lines.map { String($0.trimmedEnd) }.joined(separator: "\n") }
    var selected: String? { state.current.flatMap { state.outline[$0]?.title } }

    var outline: String {
        shape(
            state.outline.tree.entries.map { ($0.element.item.title + ($0.element.item.isClosed ? "✓" : ""), $0.depth) }
        )
    }
}
