import Commands
import Intents
import Outline
import Terminal

/// Reads commands at the terminal, one after another, with a view that follows the work.
struct REPL {
    /// The command that each Alt-arrow stands for.
    private static let nudges: [Arrow: String] = [.up: "up .", .down: "down .", .left: "outdent .", .right: "indent ."]

    let host: Host
    let keyboard: Keyboard

    private var printer: Printer { host.printer }

    /// Runs until the person leaves, and returns the exit status.
    func run() -> Int32 {
        guard printer.print(greet()) == 0 else { return 1 }
        printer.isInREPL = true
        host.drafts.announceAbandoned()
        var carriedText = ""
        // The height of the last reply, if it came from an Alt-arrow. The next such reply is drawn over it.
        var nudgeHeight = 0
        while true {
            Interrupt.watch()
            let result = keyboard.editor.read(request(startingWith: carriedText))
            let previousHeight = nudgeHeight
            carriedText = ""
            nudgeHeight = 0
            var response: Response?
            switch result {
            case .cancelled: break
            case .endOfInput: return 0
            case .line(let line) where line.isBlank: break
            case .line(let line):
                keyboard.editor.remember(line)
                response = respond(to: line)
            case .paste(let text, let typed):
                (response, carriedText) = offer(text, after: typed)
            case .altArrow(let key):
                response = Self.nudges[key].map(respond)
                Console.erase(linesAbove: previousHeight + 1)
                if response?.pieces.count == 1, case .output(let text) = response?.pieces[0] {
                    nudgeHeight = text.count { $0 == "\n" }
                }
            }
            guard let response else { continue }
            printer.print(response)
            if response.quits { return 0 }
        }
    }

    private func greet() -> Response {
        host.respond(with: WatchingPresenter()) { interpreter in
            let store = host.store
            try interpreter.transaction.refresh()
            // What the greeting offers must be about the meeting that it shows.
            if host.isDemo, let meeting = store.state.latestMeeting {
                store.state.cursor = try store.state.outline.path(to: meeting.id)
            }
            let screen = printer.screen()
            let greeting = try Prompt(screen: screen).greeting(
                for: &store.state, height: screen.height ?? 24, isDemo: host.isDemo)
            return Reply(.document(host.printsJSON ? "" : greeting.terminated))
        }
    }

    private func respond(to line: String) -> Response {
        host.respond(to: .line(line[...]), with: WatchingPresenter())
    }

    private func request(startingWith text: String) -> LineRequest {
        let prompt = Prompt(screen: printer.screen()).text(for: host.store.state)
        var request = LineRequest { prompt }
        request.text = text
        request.reportsGestures = true
        request.rescue = rescue
        request.promptColour = printer.screen().theme.escape(for: .prompt)
        request.tab = { line, _ in keyboard.fitted(host.completer.complete(line)) }
        return request
    }

    /// Keeps a half-typed command in the history, or in a file if the history cannot hold it.
    private func rescue(_ typed: String) {
        if !typed.isBlank && !keyboard.editor.remember(typed) { host.drafts.keep(typed + "\n") }
    }

    /// Asks what to do with several pasted lines. Returns what was done, and the typed text if it was not used.
    private func offer(_ text: String, after typed: String) -> (Response?, String) {
        let isNote = typed.words.count >= 2 && typed.words[0] == "note"
        keyboard.say(Keyboard.preview(text))
        let choices = isNote ? "(n) make them the note" : "(a) add them as items, (r) run them as commands"
        Console.draw(printer.screen().prose("You pasted several lines: \(choices), or Enter to leave them.").terminated)
        var question = LineRequest { isNote ? "note? " : "add or run? " }
        question.rescue = { _ in host.drafts.keep(typed + text.lines.joined(separator: "\n") + "\n") }
        guard case .line(let answer) = keyboard.editor.read(question) else { return (nil, typed) }
        switch answer.trimmed.lowercased() {
        case "a", "add": return (add(pasted: text), typed)
        case "r", "run": return (Script(typed + text, onFailure: host.onFailure, in: host).run(), "")
        case "n" where isNote, "note" where isNote:
            return (respond(to: typed + text.lines.joined(separator: "\n")), "")
        default: return (nil, typed)
        }
    }

    private func add(pasted text: String) -> Response {
        host.respond(with: WatchingPresenter()) { interpreter in
            try interpreter.run(as: "capture") { _ in
                var capture = Capture(at: .inside(host.store.state.zoom), in: host.store.state)
                try capture.add(pasted: text)
                return .apply(capture.intent)
            }
        }
    }
}
