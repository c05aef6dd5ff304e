import Commands
import FullScreen
import Input
import Intents
import Outline
import Terminal

/// Runs the full screen on the terminal. Keys that are waiting are applied together, saved once, and only then drawn.
struct ScreenLoop {
    /// The milliseconds between two looks at the file for changes from elsewhere.
    private static let pollInterval: Int32 = 400
    private static let scrollInterval: Int32 = 60

    private let host: Host
    private let keyboard: Keyboard
    private let backend: ScreenBackend

    init(in host: Host, at keyboard: Keyboard) {
        self.host = host
        self.keyboard = keyboard
        backend = ScreenBackend(in: host)
    }

    /// Shows the full screen until it is left, and returns whether the whole program is to end.
    func run(at root: Path?, isProjector: Bool) -> Bool {
        let isCancelled = backend.state.isCancelled
        backend.state.isCancelled = { backend.isPastDeadline }
        defer {
            backend.visit(nil)
            backend.state.isCancelled = isCancelled
            backend.state.omissions = Omissions()
        }
        if let root = root ?? demoMeeting { backend.state.enter(root) }
        // This comes before the screen is taken, since libedit sets the terminal's mode when it is first used.
        let history = keyboard.editor.earlierLines
        return AlternateScreen.run { screen in
            screen.capturesMouse = true
            guard isProjector else { return edit(on: screen, history: history) }
            project(on: screen)
            return false
        }
    }

    /// The meeting that the sample opens on, until the person has gone somewhere else.
    private var demoMeeting: Path? {
        let state = backend.state
        guard host.isDemo, host.store === host.library.home, state.zoom == nil, let meeting = state.latestMeeting,
            state.cursor?.id ?? meeting.id == meeting.id
        else { return nil }
        return try? state.outline.path(to: meeting.id)
    }

    private func edit(on screen: AlternateScreen, history: [String]) -> Bool {
        backend.resetDeadline()
        let controller = ScreenController(backend, keys: host.keys, history: history)
        screen.rescue = { host.drafts.keep(controller.unsavedText.map { $0 + "\n" } ?? "") }
        while true {
            backend.resetDeadline()
            backend.readClock()
            let frame = controller.frame(on: host.printer.fullScreen, size: Console.windowSize)
            screen.show(frame.lines, cursor: frame.cursor)
            guard let event = nextEvent(on: screen, for: controller) else { continue }
            switch backend.handle(event, then: screen.waitingEvent, with: controller) {
            case .quit: return false
            case .command(let line): if run(command: line, on: screen, with: controller) { return true }
            case .setAside(let text):
                host.drafts.keep(text + "\n")
                controller.say(host.drafts.finish(isUsed: false))
            case .toggleMouse:
                screen.capturesMouse.toggle()
                controller.say([
                    screen.capturesMouse
                        ? "the mouse is sprig's again" : "the mouse is the terminal's, for selecting text"
                ])
            case .clipboard(let text): Clipboard.send(text, environment: host.surroundings.environment)
            case .stop: screen.stop()
            case .redraw: screen.forgetWhatIsShown()
            case .save, nil: break
            }
        }
    }

    /// Waits for the next event. It returns nil when there is none, but there is something to draw.
    private func nextEvent(on screen: AlternateScreen, for controller: ScreenController) -> InputEvent? {
        while true {
            if let event = screen.nextEvent(within: controller.isScrolling ? Self.scrollInterval : Self.pollInterval) {
                return event
            }
            controller.tick()
            if backend.refresh(controller) || backend.readClock() || controller.isScrolling || screen.needsDrawing {
                return nil
            }
        }
    }

    /// Runs a command, and returns whether the whole program is to end.
    private func run(command line: String, on screen: AlternateScreen, with controller: ScreenController) -> Bool {
        keyboard.editor.remember(line)
        let run = {
            backend.run(command: line, with: controller) { request in try screen.suspended { try host.ask(request) } }
        }
        // Git may ask for a password.
        if let arguments = try? Arguments(.line(line[...])), arguments.replacesFile { return screen.suspended(run) }
        var quits = false
        if host.printer.progress.onFullScreen({ quits = run() }) { screen.forgetWhatIsShown() }
        return quits
    }

    private func project(on screen: AlternateScreen) {
        let projector = backend.projector()
        var isStale = true
        while true {
            if isStale {
                // The times are those of the whole meeting, in which private topics take their share.
                let countdown = backend.state.countdown(at: projector.focus)
                screen.show(
                    projector.frame(on: host.printer.fullScreen, size: Console.windowSize, countdown: countdown).lines)
            }
            let event = screen.nextEvent(within: Self.pollInterval)
            let effect = event.flatMap(projector.handle)
            if effect == .quit { return }
            if effect == .stop { screen.stop() }
            let hasChanged = backend.refreshIfChanged() != nil
            if hasChanged { projector.follow(backend.publicOutline, today: backend.state.today) }
            isStale = backend.readClock() || event != nil || hasChanged || screen.needsDrawing
        }
    }
}
