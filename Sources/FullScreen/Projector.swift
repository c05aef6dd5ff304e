import Input
import Intents
import Outline
import Rendering

/// The view for a shared screen: read-only, with no ids, hints or private items, following the latest change.
package final class Projector {
    private let board: Board
    private let keys: KeyTable
    /// The uid of what it shows; nil for the whole outline.
    private let root: String?
    private var pane: OutlinePane = OutlinePane(style: .projector)
    private var page: Int = 1

    package init(_ backend: any Backend, keys: KeyTable) {
        board = Board(backend)
        self.keys = keys
        root = board.state.zoom.flatMap { backend.state.outline[$0]?.uid }
        board.state.endSearch()
        board.state.omissions.privateItems = true
        board.selectMeetingInHand()
        board.settleSelection()
        zoomToSelection()
    }

    /// Returns the effect of a key that leaves it or stops it. No key changes the outline.
    package func handle(_ event: InputEvent) -> ScreenController.Effect? {
        if case .mouse(let mouse) = event, mouse.kind == .wheelUp || mouse.kind == .wheelDown {
            pane.scroll(by: mouse.kind == .wheelUp ? -3 : 3, on: board)
        }
        guard case .key(let key) = event else { return nil }
        guard case .action(let action, _) = keys.meaning(of: key, whileTyping: false) else {
            return key == "ctrl-z" ? .stop : nil
        }
        if [.down, .up, .pageDown, .pageUp, .first, .last].contains(action) {
            Moving(on: board).perform(action, index: 0, page: page)
        }
        return action == .quit ? .quit : nil
    }

    /// Goes to the newest item in view, or else to the first that is not as it was in `old`.
    package func follow(from old: Outline) {
        if root == nil { board.state.zoom = nil }
        let rows = board.projection.all
        let added = rows.filter { old.id(ofUID: $0.entry.item.uid) == nil }.map(\.id).max()
        let changed =
            rows.first { old.tree[$0.id] != $0.entry } ?? Self.moved(among: rows, since: old, to: board.outline)
        if let id = added ?? changed?.id { board.state.current = id }
        board.settleSelection()
        zoomToSelection()
    }

    /// With no root of its own, it keeps to the meeting that is being worked on, if earlier ones would crowd it.
    private func zoomToSelection() {
        guard root == nil, let meeting = board.state.current.flatMap(board.outline.meeting(around:)),
            meeting.follows != nil
        else { return }
        board.state.zoom = meeting.id
        board.settleSelection()
    }

    package func frame(on screen: Screen, size: (columns: Int, rows: Int)) -> Frame {
        let canvas = Canvas(screen, size: size)
        let zoom = board.state.zoom
        // If it has gone or turned private, nothing else may take its place.
        guard root == nil || zoom.map({ board.outline.withholder(of: $0) == nil }) == true else {
            return canvas.frame(body: [StyledText(" There is nothing to show.", .detail)])
        }
        let header = zoom == nil ? [] : canvas.header(of: board.state, showsPath: false)
        let body = pane.draw(
            .rows(of: board), of: board, on: canvas, height: canvas.height - header.count, top: header.count)
        page = body.map.rowCount
        return canvas.frame(header: header, body: body.lines)
    }

    private static func moved(among rows: [Row], since old: Outline, to new: Outline) -> Row? {
        rows.first { old.parent(of: $0.id) != $0.parent }
            ?? rows.first { old.tree.position(of: $0.id) != new.tree.position(of: $0.id) }
    }
}
