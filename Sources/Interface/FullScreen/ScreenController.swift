import Input
import Intents
import Outline
import Rendering

/// The full screen without the terminal. Events go in, the mode in hand answers them, and frames come out.
package final class ScreenController {
    private let state: ScreenState
    private var mode: any Mode = OutlineMode()
    /// The first of two characters that make one key.
    private var pendingKey: String = ""

    /// Opens the full screen. `history` has earlier commands, oldest first.
    package init(_ backend: any Backend, keys: KeyTable, history: [String] = []) {
        state = ScreenState(backend, keys: keys)
        state.history = history
        state.say(keys.problems)
        // Reading every title now keeps the first `@` as quick as any other key.
        _ = state.editor.vocabulary()
        state.editor.startAtMeetingInHand()
        mode.settle(on: state)
    }

    /// The text that would be lost if the program ended now.
    package var unsavedText: String? { mode.unsavedText }

    /// The rows that a command is for.
    package var selection: [Path] { mode.view.selection(on: state) }

    /// Whether `tick()` should be called many times a second.
    package var isScrolling: Bool { mode.isScrolling }

    package func tick() { mode.tick() }

    package func handle(_ event: InputEvent) -> Effect? {
        switch event {
        case .key("ctrl-z"): return .stop
        case .key("ctrl-l"): return .redraw
        case .key(let name):
            state.status = nil
            press(name)
        case .paste(let text):
            state.status = nil
            advance { $0.paste(text, on: state) }
        case .stalledPaste: state.status = ScreenState.Status(text: "waiting for the rest of the paste; Esc ends it")
        case .mouse(let mouse): advance { $0.point(mouse, on: state) }
        }
        mode.settle(on: state)
        return state.effect.take()
    }

    /// Does the work that waits for the end of a burst of events. Call it before the save.
    package func catchUp() { mode.catchUp(on: state) }

    /// Shows how a save ended. If it failed, text that was typed for it is on the line again.
    package func saveEnded(failure: (any Error)?, notices: [String]) {
        if let typing = state.typingBeingSaved.take(), failure != nil { mode = typing }
        if let failure { state.fail(failure) } else { state.say(notices) }
    }

    /// Answers a change to the outline or the zoom that no key made.
    package func outlineChanged() {
        advance { $0.outlineChanged(on: state) }
        mode.settle(on: state)
    }

    /// Starts on another outline that has come into use.
    package func startAfresh() {
        state.startAfresh()
        mode = OutlineMode()
        mode.settle(on: state)
    }

    /// Reads any other outlines that are on show. Returns whether one has changed.
    package func refreshOthers() -> Bool {
        guard let day = mode.view as? DayMode, day.refresh(on: state) else { return false }
        outlineChanged()
        return true
    }

    /// Adds to the line of news.
    package func say(_ lines: [String]) { state.say(lines) }

    /// Leaves any view that cannot show the zoom or the search that a command has just set.
    package func showZoom() { advance { $0.showZoom(on: state) } }

    /// Shows what a command did: in the line of news, or in a pager if it has a report or much to say.
    package func show(_ outcome: Outcome, of command: String, notices: [String]) {
        if outcome.wasForCurrent && !outcome.edits.isEmpty { state.lastEdit = .command(command) }
        let wording = OutcomeWording(outcome, in: state.editor)
        let lines = wording.isEvident ? [] : [wording.headline].compactMap { $0 } + mode.view.details(of: wording)
        switch outcome.content {
        case nil, .matches:
            show(lines, of: command, notices: notices)
        case .outline, .item, .columns, .report, .decisions, .minutes, .invite, .preview, .history, .arrivals,
            .everywhere:
            page(titled: command, notices: notices) { [editor = state.editor] screen in
                var snapshot = editor
                let content = try? OutcomeView(on: screen).content(of: outcome, in: &snapshot)
                return lines.flatMap { screen.prose($0) } + (content ?? [])
            }
        }
    }

    /// Shows the text that a command printed.
    package func show(_ lines: [String], of command: String, notices: [String]) {
        guard lines.count > 3 else { return state.say(lines + notices) }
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
        state.fail(SprigError(reason))
    }

    package func frame(on screen: Screen, size: (columns: Int, rows: Int)) -> Frame {
        let frame = mode.frame(on: Canvas(screen, size: size), of: state)
        state.map = frame.map
        state.map.cursor = frame.cursor
        return frame
    }

    private func press(_ name: String) {
        let earlier = pendingKey
        pendingKey = ""
        let key = state.keys.key(named: earlier + name, whileTyping: mode.takesText)
        if key.action == nil {
            if !earlier.isEmpty { return press(name) }
            if !mode.takesText && state.keys.startsPair(name) {
                pendingKey = name
                return
            }
            if name == "ctrl-j" { return press("enter") }
            // An Esc and the key straight after it arrive as one. Amid text, that must not make commands of what
            // follows.
            if name == "alt-esc" || (name.hasPrefix("alt-") && !mode.takesText) {
                press("esc")
                return press(String(name.dropFirst(4)))
            }
        }
        advance { $0.press(key, on: state) }
    }

    /// Lets the mode take something, and goes on in the mode that it returns, if any.
    private func advance(_ take: (inout any Mode) -> (any Mode)?) {
        if let next = take(&mode) { mode = next }
    }
}
