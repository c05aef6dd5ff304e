import Input
import Intents
import Outline
import Rendering

/// The view for a shared screen: read-only, with no ids, hints or private items, following the latest change.
package final class Projector {
    private let source: any Backend
    /// It has only the public items, and a view of its own.
    private let board: ScreenState
    /// Whether it was opened on one item, and keeps to that.
    private let hasRoot: Bool
    private var view = OutlineMode(style: .projector)

    package init(_ backend: any Backend, keys: KeyTable) {
        source = backend
        board = ScreenState(PublicBackend(state: EditorState(today: backend.state.today)), keys: keys)
        hasRoot = backend.state.zoom != nil
        board.state.zoom = backend.state.zoom
        board.state.cursor = backend.state.cursor
        catchUp()
        board.state.startAtMeetingInHand()
        settle()
    }

    /// Returns the effect of a key that leaves it or stops it. No key changes the outline.
    package func handle(_ event: InputEvent) -> Effect? {
        if case .mouse(let mouse) = event, mouse.rowsScrolled != 0 { view.scroll(by: mouse.rowsScrolled, on: board) }
        guard case .key(let name) = event else { return nil }
        let key = board.keys.key(named: name, whileTyping: false)
        if let motion = key.action as? Motion { view.move(motion, on: board) }
        return key.means(ScreenAction.quit) ? .quit : name == "ctrl-z" ? .stop : nil
    }

    /// Call when the outline has changed. Goes to the newest item in view, or else to the first that is not as it was.
    package func follow() {
        let old = board.outline
        catchUp()
        if !hasRoot { board.state.zoom = nil }
        let rows = board.projection.all
        let added = rows.filter { $0.path.refreshed(in: old) == nil }.max { $0.id < $1.id }
        let changed =
            rows.first { old.tree[$0.id] != $0.entry } ?? Self.moved(among: rows, since: old, to: board.outline)
        if let row = added ?? changed { board.state.cursor = try? board.state.seenFromCursor(Path(row.entry)) }
        settle()
    }

    package func frame(on screen: Screen, size: (columns: Int, rows: Int)) -> Frame {
        let canvas = Canvas(screen, size: size)
        let root = board.state.root
        // If it has gone or turned private, nothing else may take its place.
        guard !hasRoot || (root != nil && isRootPublic) else {
            return canvas.frame { _ in Picture(lines: [StyledText(" There is nothing to show.", .detail)]) }
        }
        let listing = Listing(view, on: board)
        // The times are those of the whole meeting, in which private topics take their share.
        let countdown = source.state.countdown(at: board.state.cursor ?? board.state.zoom)
        let header =
            root == nil && countdown == nil
            ? [] : canvas.header(of: board.state, showsPath: false, countdown: countdown)
        let frame = canvas.frame(header: header) { view.list.pane.draw(listing, in: $0, of: board) }
        board.map = frame.map
        return frame
    }

    /// Whether the row that it was opened on is public. A private mirror would otherwise give way to its original.
    private var isRootPublic: Bool { source.state.zoom?.refreshed(in: board.outline) != nil }

    private func catchUp() {
        board.state.today = source.state.today
        board.state.reload((try? PublicOutline(source.state.outline))?.outline ?? Outline())
    }

    /// Keeps the cursor on a row. With no root of its own, it keeps to the meeting that is being worked on, if earlier
    /// ones would crowd it.
    private func settle() {
        view.settle(on: board)
        guard !hasRoot, let id = board.state.cursor?.id, let meeting = board.outline.meeting(around: id),
            meeting.follows != nil
        else { return }
        board.state.zoom = try? board.outline.path(to: meeting.id)
        view.settle(on: board)
    }

    private static func moved(among rows: [Row], since old: Outline, to new: Outline) -> Row? {
        rows.first { old.parent(of: $0.id) != $0.parent }
            ?? rows.first { old.tree.position(of: $0.id) != new.tree.position(of: $0.id) }
    }
}

/// A state that can be looked at, and never changed.
private final class PublicBackend: Backend {
    private static let refusal = SprigError("the projector changes nothing")

    var state: EditorState

    init(state: EditorState) { self.state = state }

    func perform(_ intent: any Intent, as verb: String) throws -> Outcome { throw Self.refusal }

    func replay(undoing: Bool) throws -> Outcome { throw Self.refusal }

    func readAll() -> (outlines: [any Source], warnings: [String]) { ([], []) }

    func visit(_ outline: (any Source)?) {}

    func stay() {}

    func query(_ text: String) throws -> Query { throw Self.refusal }

    func complete(_ command: String) -> Completion { Completion() }
}
