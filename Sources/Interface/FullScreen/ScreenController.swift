import Input
import Intents
import Outline
import Rendering

/// The full screen without the terminal. Events go in, the mode in hand answers them, and frames come out.
package final class ScreenController {
    private let board: ScreenState
    private var mode: any Mode = OutlineMode()
    /// The first of two characters that make one key.
    private var pendingKey: String = ""

    /// Opens the full screen. `history` has earlier commands, oldest first.
    package init(_ backend: any Backend, keys: KeyTable, history: [String] = []) {
        board = ScreenState(backend, keys: keys)
        board.history = history
        board.say(keys.problems)
        // Reading every title now keeps the first `@` as quick as any other key.
        _ = board.state.vocabulary()
        board.state.startAtMeetingInHand()
        mode.settle(on: board)
    }

    /// What would be lost if the program ended now.
    package var unsavedText: String? { mode.unsavedText }

    /// The rows that a command is for.
    package var selection: [Path] { mode.view.selection(on: board) }

    /// Whether `tick()` should be called many times a second.
    package var isScrolling: Bool { mode.isScrolling }

    package func tick() { mode.tick() }

    package func handle(_ event: InputEvent) -> Effect? {
        switch event {
        case .key("ctrl-z"): return .stop
        case .key("ctrl-l"): return .redraw
        case .key(let name):
            board.status = nil
            press(name)
        case .paste(let text):
            board.status = nil
            advance { $0.paste(text, on: board) }
        case .stalledPaste: board.status = ScreenState.Status(text: "waiting for the rest of the paste; Esc ends it")
        case .mouse(let mouse): advance { $0.point(mouse, on: board) }
        }
        mode.settle(on: board)
        return board.effect.take()
    }

    /// Call at the end of a burst of events, before the save.
    package func catchUp() { mode.catchUp(on: board) }

    /// Call after each save. If it failed, text that was typed for it is on the line again.
    package func saveEnded(failure: (any Error)?, notices: [String]) {
        if let typing = board.unconfirmed.take(), failure != nil { mode = typing }
        if let failure { board.fail(failure) } else { board.say(notices) }
    }

    /// Call when something other than a key has changed the outline or the zoom.
    package func outlineChanged() {
        advance { $0.outlineChanged(on: board) }
        mode.settle(on: board)
    }

    /// Call when another outline has come into use.
    package func startAfresh() {
        board.startAfresh()
        mode = OutlineMode()
        mode.settle(on: board)
    }

    /// Reads any other outlines that are on show. Returns whether one has changed.
    package func refreshOthers() -> Bool {
        guard let day = mode.view as? DayMode, day.refresh(on: board) else { return false }
        outlineChanged()
        return true
    }

    /// Adds to the line of news.
    package func say(_ lines: [String]) { board.say(lines) }

    /// Leaves any view that cannot show the zoom or the search that a command has just set.
    package func showZoom() { advance { $0.showZoom(on: board) } }

    /// Shows what a command did: in the line of news, or in a pager if it has a report or much to say.
    package func show(_ outcome: Outcome, of command: String, notices: [String]) {
        if outcome.wasForCurrent && !outcome.edits.isEmpty { board.lastEdit = .command(command) }
        let wording = OutcomeWording(outcome, in: board.state)
        let lines = wording.isEvident ? [] : [wording.headline].compactMap { $0 } + mode.view.details(of: wording)
        switch outcome.content {
        case nil, .matches:
            show(lines, of: command, notices: notices)
        case .outline, .item, .columns, .report, .decisions, .minutes, .invite, .preview, .history, .arrivals,
            .everywhere:
            page(titled: command, notices: notices) { [state = board.state] screen in
                var snapshot = state
                let content = try? OutcomeView(on: screen).content(of: outcome, in: &snapshot)
                return lines.flatMap { screen.prose($0) } + (content ?? [])
            }
        }
    }

    /// Shows the text that a command printed.
    package func show(_ lines: [String], of command: String, notices: [String]) {
        guard lines.count > 3 else { return board.say(lines + notices) }
        page(titled: command, notices: notices) { screen in lines.flatMap { screen.prose($0) } }
    }

    /// Opens a pager, in which `draw` is asked again for each width. Typing that it interrupts is not resumed.
    package func page(titled title: String, notices: [String], _ draw: @escaping (Screen) -> [String]) {
        mode = PagerMode(titled: title, over: mode.view) { screen in
            notices.flatMap { screen.prose($0, .detail) } + draw(screen)
        }
    }

    /// Puts a command that failed back on the line, to be mended.
    package func retry(command: String, because reason: String) {
        mode = mode.retrying(command)
        board.fail(SprigError(reason))
    }

    package func frame(on screen: Screen, size: (columns: Int, rows: Int)) -> Frame {
        let frame = mode.frame(on: Canvas(screen, size: size), of: board)
        board.map = frame.map
        board.map.cursor = frame.cursor
        return frame
    }

    private func press(_ name: String) {
        let earlier = pendingKey
        pendingKey = ""
        let key = board.keys.key(named: earlier + name, whileTyping: mode.takesText)
        if key.action == nil {
            if !earlier.isEmpty { return press(name) }
            if !mode.takesText && board.keys.startsPair(name) {
                pendingKey = name
                return
            }
            if name == "ctrl-j" { return press("enter") }
            // An Esc and the key straight after it arrive as one. Amid text, that must not make commands of what follows.
            if name == "alt-esc" || (name.hasPrefix("alt-") && !mode.takesText) {
                press("esc")
                return press(String(name.dropFirst(4)))
            }
        }
        advance { $0.press(key, on: board) }
    }

    /// Lets the mode take something, and goes on in the mode that it returns, if any.
    private func advance(_ take: (inout any Mode) -> (any Mode)?) {
        if let next = take(&mode) { mode = next }
    }
}
