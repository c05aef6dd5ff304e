import Input
import Intents
import Outline
import Rendering

/// The view for a shared screen: read-only, with no ids, hints or private items, following the latest change.
package final class Projector {
    private let state: ScreenState
    /// The row that it was opened on and keeps to, if any.
    private let root: Path?
    private var view: OutlineMode = OutlineMode(style: .projector)

    /// Opens the projector on a row, or with nil on the whole outline.
    package init(showing shown: PublicOutline, at root: Path?, cursor: Path?, today: Day, keys: KeyTable) {
        state = ScreenState(PublicBackend(state: EditorState(outline: shown.outline, today: today)), keys: keys)
        self.root = root
        state.editor.zoom = root
        state.editor.cursor = cursor
        state.editor.startAtMeetingInHand()
        settle()
    }

    /// The row that the time which is left should be shown for.
    package var focus: Path? { state.editor.cursor ?? state.editor.zoom }

    /// Returns the effect of a key that leaves it or stops it. No key changes the outline.
    package func handle(_ event: InputEvent) -> Effect? {
        if case .mouse(let mouse) = event, mouse.rowsScrolled != 0 { view.scroll(by: mouse.rowsScrolled, on: state) }
        guard case .key(let name) = event else { return nil }
        let key = state.keys.key(named: name, whileTyping: false)
        if let motion = key.action as? Motion { view.move(motion, on: state) }
        return key.means(ScreenAction.quit) ? .quit : name == "ctrl-z" ? .stop : nil
    }

    /// Follows a change to the outline. It goes to the newest item in view, or else to the first that is not as it was.
    package func follow(_ shown: PublicOutline, today: Day) {
        let old = state.outline
        state.editor.today = today
        state.editor.reload(shown.outline)
        if root == nil { state.editor.zoom = nil }
        let rows = state.projection.all
        let added = rows.filter { $0.path.refreshed(in: old) == nil }.max { $0.id < $1.id }
        let changed =
            rows.first { old.tree[$0.id] != $0.entry } ?? Self.moved(among: rows, since: old, to: state.outline)
        if let row = added ?? changed { state.editor.cursor = try? state.editor.seenFromCursor(Path(row.entry)) }
        settle()
    }

    package func frame(on screen: Screen, size: (columns: Int, rows: Int), countdown: Timetable.Countdown? = nil)
        -> Frame
    {
        let canvas = Canvas(screen, size: size)
        // If it has gone or turned private, nothing else may take its place.
        guard root == nil || root?.refreshed(in: state.outline) != nil else {
            return canvas.frame { _ in Picture(lines: [StyledText(" There is nothing to show.", .detail)]) }
        }
        let listing = Listing(view, on: state)
        let header =
            state.editor.root == nil && countdown == nil
            ? [] : canvas.header(of: state.editor, showsPath: false, countdown: countdown)
        let frame = canvas.frame(header: header) { view.list.pane.draw(listing, in: $0, of: state) }
        state.map = frame.map
        return frame
    }

    /// Keeps the cursor on a row. With no root of its own, it keeps to the meeting that is being worked on, if earlier
    /// ones would crowd it.
    private func settle() {
        view.settle(on: state)
        guard root == nil, let id = state.editor.cursor?.id, let meeting = state.outline.meeting(around: id),
            meeting.follows != nil
        else { return }
        state.editor.zoom = try? state.outline.path(to: meeting.id)
        view.settle(on: state)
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

    func move(_ selection: Selection, to destination: Destination, in other: any OpenOutline) throws -> Outcome {
        throw Self.refusal
    }
    func otherOutline(named name: String) -> (any OpenOutline)? { nil }
    func replay(undoing: Bool) throws -> Outcome { throw Self.refusal }

    func readAll() -> (outlines: [any OpenOutline], warnings: [String]) { ([], []) }

    func visit(_ outline: (any OpenOutline)?) {}

    func useVisited() {}

    func query(_ text: String) throws -> Query { throw Self.refusal }

    func complete(_ command: String) -> Completion { Completion() }
}
