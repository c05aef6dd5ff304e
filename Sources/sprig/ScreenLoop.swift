import Commands
import Foundation
import FullScreen
import Input
import Intents
import Outline
import Rendering
import Storage
import Terminal

/// Runs the full screen on the terminal. Keys that are waiting are applied together, saved once, and only then drawn.
final class ScreenLoop: Backend {
    /// How often the file is looked at for changes from elsewhere, in milliseconds.
    private static let pollInterval: Int32 = 400
    private static let scrollInterval: Int32 = 60
    /// Other writers get a turn after so many keys.
    private static let batchLimit: Int = 500
    /// Ctrl-C is a key here, so a search that may never end, or a wait for the lock, is given up after this long.
    private static let patience: Duration = .seconds(3)

    private let host: Host
    private let keyboard: Keyboard
    private var interpreter: Interpreter?
    private var lastSeen: FileStamp?
    private var deadline: ContinuousClock.Instant = .now

    /// Refuses where there is no terminal to draw on.
    init(in host: Host) throws {
        guard let keyboard = host.keyboard, !Console.isDumb else { throw Self.refusal }
        self.host = host
        self.keyboard = keyboard
    }

    static var refusal: SprigError {
        SprigError("ui needs a terminal for both input and output; `show` prints the outline")
    }

    var state: EditorState {
        _read { yield host.store.state }
        _modify { yield &host.store.state }
    }

    func run(as verb: String, _ plan: @escaping Plan) throws -> Reply {
        deadline = .now + Self.patience
        guard let reply = try interpreter?.run(as: verb, asking: { try $0.unanswered() }, plan) else {
            throw SprigError("nothing can be changed just now")
        }
        return reply
    }

    /// Returns whether the whole program is to end.
    func run(_ request: ScreenRequest) -> Bool {
        let before = state.isCancelled
        state.isCancelled = { [unowned self] in .now > deadline }
        defer {
            state.isCancelled = before
            state.omissions = Omissions()
            state.showsDay = false
        }
        state.me = host.surroundings.me
        if let root = request.root { state.enter(root) }
        let keys = KeyTable(overrides: host.surroundings.setting("SPRIG_KEYS") ?? "")
        // Before the screen is taken, since libedit sets the terminal's mode when it is first used.
        let history = keyboard.editor.earlierLines
        return AlternateScreen.run { screen in
            screen.capturesMouse = true
            guard request.isProjector else { return edit(on: screen, keys: keys, history: history) }
            project(on: screen, keys: keys)
            return false
        }
    }

    private func edit(on screen: AlternateScreen, keys: KeyTable, history: [String]) -> Bool {
        host.store.prepareToSave()
        deadline = .now + Self.patience
        let controller = ScreenController(self, keys: keys, locations: host.surroundings.locations)
        controller.history = history
        screen.rescue = { [drafts = host.drafts] in drafts.keep(controller.unsavedText.map { $0 + "\n" } ?? "") }
        while true {
            deadline = .now + Self.patience
            let frame = controller.frame(on: host.printer.screen(), size: screen.size)
            screen.show(frame.lines, cursor: frame.cursor)
            guard let event = nextEvent(on: screen, for: controller) else { continue }
            switch handleBurst(from: event, on: screen, with: controller) {
            case .quit: return false
            case .command(let line): if run(command: line, on: screen, with: controller) { return true }
            case .setAside(let text):
                host.drafts.keep(text + "\n")
                controller.add(notices: host.drafts.finish(isUsed: false))
            case .toggleMouse:
                screen.capturesMouse.toggle()
                controller.add(notices: [
                    screen.capturesMouse
                        ? "the mouse is sprig's again" : "the mouse is the terminal's, for selecting text"
                ])
            case .stop: screen.stop()
            case .redraw: screen.forgetWhatIsShown()
            case .save, nil: break
            }
        }
    }

    /// Nil when there is no event, but something to draw.
    private func nextEvent(on screen: AlternateScreen, for controller: ScreenController) -> InputEvent? {
        while true {
            if let event = screen.nextEvent(within: controller.isScrolling ? Self.scrollInterval : Self.pollInterval) {
                return event
            }
            controller.tick()
            if let refresh = refreshIfChanged() {
                controller.outlineChanged(isVocabularyStale: true)
                controller.saveEnded(failure: refresh.failure, notices: refresh.notices)
                return nil
            }
            if controller.isScrolling || screen.needsDrawing { return nil }
        }
    }

    /// One transaction for the event and all that are waiting behind it, up to the first that has an effect.
    private func handleBurst(from first: InputEvent, on screen: AlternateScreen, with controller: ScreenController)
        -> ScreenController.Effect?
    {
        var effect: ScreenController.Effect?
        let ending = host.store.transact { transaction in
            interpreter = Interpreter(in: transaction, surroundings: host.surroundings)
            defer { interpreter = nil }
            deadline = .now + Self.patience
            effect = controller.handle(first)
            for _ in 0..<Self.batchLimit {
                guard effect == nil, let event = screen.waitingEvent() else { break }
                effect = controller.handle(event)
            }
            controller.catchUp()
        }
        // After a failed save, the screen must show what is on disk again.
        if ending.failure != nil { _ = host.store.transact { try $0.refresh() } }
        if ending.failure != nil || ending.wasChangedOutside {
            controller.outlineChanged(isVocabularyStale: ending.wasChangedOutside)
        }
        controller.saveEnded(failure: ending.failure, notices: ending.notices)
        return ending.failure == nil ? effect : nil
    }

    /// Nil unless the file, or the day, is not as it was.
    private func refreshIfChanged() -> (failure: (any Error)?, notices: [String])? {
        let stamp = FileStamp(path: host.store.path)
        let today = (try? host.surroundings.today()) ?? state.today
        // A file that cannot be read is not tried again until it changes.
        guard (stamp != lastSeen && !host.store.isCurrent) || today != state.today else { return nil }
        lastSeen = stamp
        state.today = today
        deadline = .now + Self.patience
        let ending = host.store.transact { try $0.refresh() }
        return (ending.failure, ending.notices)
    }

    /// Returns whether the whole program is to end.
    private func run(command line: String, on screen: AlternateScreen, with controller: ScreenController) -> Bool {
        keyboard.editor.remember(line)
        controller.history.append(line)
        deadline = .now + Self.patience
        let presenter = ScreenPresenter()
        let respond = { [host] in
            host.respond(to: .line(line[...]), with: presenter) { request in
                defer { self.deadline = .now + Self.patience }
                return try request.needsNobody(in: host.store.state)
                    ? request.unanswered() : screen.suspended { try host.ask(request) }
            }
        }
        var response = Response()
        if (try? Arguments(.line(line[...])).replacesFile) == true {
            // Git may ask for a password.
            response = screen.suspended(respond)
        } else if host.printer.progress.onFullScreen({ response = respond() }) {
            screen.forgetWhatIsShown()
        }
        if let (scribe, wantsJSON) = response.scribe {
            if screen.suspended({ ScribeLoop(scribe, wantsJSON: wantsJSON, in: host, at: keyboard).run() })
                == .quit
            {
                return true
            }
        }
        if let root = response.screen?.root { state.enter(root) }
        controller.outlineChanged(isVocabularyStale: response.hasSaved)
        presenter.show(response, to: line, in: controller)
        return response.quits
    }

    private func project(on screen: AlternateScreen, keys: KeyTable) {
        let projector = Projector(self, keys: keys)
        var isStale = true
        while true {
            if isStale { screen.show(projector.frame(on: host.printer.screen(), size: screen.size).lines) }
            let event = screen.nextEvent(within: Self.pollInterval)
            let effect = event.flatMap(projector.handle)
            if effect == .quit { return }
            if effect == .stop { screen.stop() }
            let old = state.outline
            let hasChanged = refreshIfChanged() != nil
            if hasChanged { projector.follow(from: old) }
            isStale = event != nil || hasChanged || screen.needsDrawing
        }
    }
}
