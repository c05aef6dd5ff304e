import Codec
import Commands
import FullScreen
import Harness
import Input
import Intents
import Outline
import Rendering
import Storage

@testable import sprig

/// The full screen in process. All but the terminal is real: the decoder, the interpreter, the file and its undo log.
final class Stage {
    var size = (columns: 60, rows: 12)
    let sandbox: Sandbox
    let host: Host
    let backend: ScreenBackend
    private(set) var effects: [Effect] = []
    private(set) lazy var controller = ScreenController(backend, keys: host.keys)
    private let decoder = InputDecoder()

    init(_ desk: Desk, keys: String = "") throws {
        sandbox = try Sandbox(environment: ["SPRIG_KEYS": keys])
        try sandbox.write(String(decoding: desk.state.outline.json, as: UTF8.self))
        host = try sandbox.host()
        host.store.state.zoom = desk.state.zoom
        try host.store.transact { try $0.refresh() }.result.get()
        backend = ScreenBackend(in: host)
    }

    convenience init(_ outline: String, keys: String = "") throws { try self.init(Desk(outline: outline), keys: keys) }

    var state: EditorState { backend.state }

    /// As a terminal would send them, with a pause at the end.
    @discardableResult
    func type(_ bytes: String) -> Stage {
        _ = frame
        decoder.feed(bytes.utf8)
        decoder.flush()
        while let event = decoder.next() {
            send(event)
            _ = frame
        }
        return self
    }

    func send(_ event: InputEvent) {
        guard let effect = backend.handle(event, then: { nil }, with: controller) else { return }
        effects.append(effect)
        if case .command(let line) = effect { _ = backend.run(command: line, with: controller) { try $0.unanswered() } }
    }

    /// Each is a kind, a column and a line.
    func mouse(_ events: (MouseEvent.Kind, Int, Int)...) {
        _ = frame
        for (kind, column, line) in events {
            send(.mouse(MouseEvent(kind, column: column, line: line)))
            _ = frame
        }
    }

    /// Runs commands in another window.
    func elsewhere(_ commands: String) throws {
        try sandbox.script(commands.replacing(";", with: "\n"))
        _ = backend.refresh(controller)
    }

    func undoAll() {
        _ = host.store.transact { transaction in
            while (try? host.library.replay(undoing: true, in: transaction)) != nil {}
        }
    }

    var screen: Screen { Screen(width: size.columns, theme: .plain) }
    var frame: Frame { controller.frame(on: screen, size: size) }
    var text: String { frame.lines.map { String($0.trimmedEnd) }.joined(separator: "\n") }
    var selected: String? { state.cursor?.entry.item.title }
    /// The id of the mirror that the cursor sees its item through.
    var mirror: Int? { state.cursor?.mirror(inViewOf: nil) }

    var outline: String {
        shape(
            state.outline.tree.entries.map { ($0.element.item.title + ($0.element.item.isClosed ? "✓" : ""), $0.depth) }
        )
    }
}

extension Sandbox {
    /// The program's own host for the outline here, with nobody at a terminal.
    func host() throws -> Host {
        try Host(
            for: Invocation([]), environment: environment, printer: Printer(environment: environment), isTerminal: false
        )
    }

    /// Runs a script in process, and returns the outline that it leaves. A line that fails is an error.
    @discardableResult
    func script(_ text: String) throws -> Outline {
        let host = try host()
        let response = Script(text, onFailure: .stop, in: host).run()
        guard response.status == 0 else { throw SprigError("\(response.pieces)") }
        return host.store.state.outline
    }
}
