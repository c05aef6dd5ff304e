import Commands
import Input
import Intents
import Outline
import Rendering
import Terminal

/// Takes notes at the terminal. Each line is saved when it is entered, and is then redrawn as what it became.
final class ScribeLoop {
    private let host: Host
    private let keyboard: Keyboard
    private var scribe: Scribe
    /// The last line, if it failed. The next one starts out with it, so that it can be mended.
    private var carriedText: String = ""

    init(_ scribe: Scribe, in host: Host, at keyboard: Keyboard) {
        self.scribe = scribe
        self.host = host
        self.keyboard = keyboard
    }

    private var state: EditorState { host.store.state }
    private var printer: Printer { host.printer }

    /// Takes lines until a blank one, and returns the reply that ends the command.
    func run() -> Reply {
        host.store.state.enter(scribe.point.agenda)
        keyboard.say(
            "Text is a remark, `[] text` a task, `! text` a decision, `Title:` a topic and `:done 4` a command. Tab indents. A blank line ends."
        )
        while true {
            Interrupt.watch()
            // A signal that comes after Enter waits until the line is saved.
            let (command, isOver) = SignalQueue.holding { readAndTake() }
            if let command, runCommand(command) { return Reply(.shown(hasFailed: false), quits: true) }
            // As JSON, each line has had its own reply.
            if isOver {
                return scribe.wantsJSON ? Reply(.shown(hasFailed: false)) : scribe.takeSummary(in: state.outline)
            }
        }
    }

    /// Reads one line and takes it as a note. A line that is a command is returned instead.
    private func readAndTake() -> (command: String?, isOver: Bool) {
        let request = request()
        carriedText = ""
        switch keyboard.editor.read(request) {
        case .endOfInput: return (nil, true)
        case .cancelled(let typed): return (nil, typed.isBlank)
        case .line(let line) where line.isBlank:
            eraseEcho(of: line)
            return (nil, true)
        case .line(let line) where TypedLine.command(in: line) != nil: return (line, false)
        case .line(let line):
            eraseEcho(of: line)
            if !take(line[...]) { carriedText = line }
        case .paste(let text, let typed):
            eraseEcho(of: typed)
            // A paste is text, so a line of it is never run. Those that fail are kept in a file.
            let failed = (typed + text).lines.filter { !$0.isBlank && !take($0, isPasted: true) }
            host.drafts.keep(failed.map(String.init).terminated)
            for notice in host.drafts.finish(isUsed: false) { printer.complain(notice, role: .detail) }
        case .altArrow(let key):
            eraseEcho(of: "")
            scribe.shift(by: key == .right ? 1 : key == .left ? -1 : 0)
        }
        return (nil, false)
    }

    /// Adds a line of notes, and returns whether it was saved.
    private func take(_ line: Substring, isPasted: Bool = false) -> Bool {
        var advanced = scribe
        let response = host.respond(with: NotePresenter(level: { advanced.point.depth })) {
            try advanced.take(line, isPasted: isPasted, with: $0)
        }
        printer.print(response)
        if response.status == 0 { scribe = advanced }
        return response.status == 0
    }

    /// Runs a line such as `:done 4`, and returns whether the whole program is to end.
    private func runCommand(_ line: String) -> Bool {
        let response = host.respond(to: .line(TypedLine.command(in: line) ?? ""), with: WatchingPresenter()) {
            [self] request in
            switch request {
            case .notes: keyboard.say("scribe is running already")
            case .screen: keyboard.say("a blank line ends scribe, and then `ui` opens the full screen")
            default: return try host.ask(request)
            }
            return Reply(.shown(hasFailed: false)).plan
        }
        printer.print(response)
        if response.status != 0 { carriedText = line }
        return response.quits
    }

    private var prompt: String {
        let screen = printer.screen()
        let title = scribe.point.heading(in: state.outline)?.entry.item.title ?? "notes"
        let indent = String(repeating: "  ", count: min(scribe.level, screen.width / 8))
        return Theme.plain.paint(screen.clip(StyledText(title), to: max(screen.width / 4, 4))) + indent + "> "
    }

    private func request() -> LineRequest {
        var request = LineRequest { [unowned self] in prompt }
        request.text = carriedText
        request.reportsGestures = true
        request.promptColour = printer.screen().theme.escape(for: .prompt)
        request.rescue = { [drafts = host.drafts] in if !$0.isBlank { drafts.keep($0 + "\n") } }
        request.tab = { [unowned self] line, isShifted in
            guard isShifted || line.isBlank else {
                return keyboard.fitted(host.completer.complete(line, for: scribe))
            }
            scribe.shift(by: isShifted ? -1 : 1)
            return Completion()
        }
        return request
    }

    private func eraseEcho(of line: String) { Console.erase(linesAbove: Console.rows(takenBy: prompt, and: line)) }
}

/// Shows a line of notes as the one row that it became, and a topic that it went to with what is there already.
private struct NotePresenter: Presenter {
    let level: () -> Int

    func lines(for outcome: Outcome, in state: inout EditorState, view: OutcomeView) throws -> [String] {
        guard let id = outcome.focus?.id else { return [] }
        let projection = try state.projection(of: id)
        let rows = state.outline.tallied(projection[0..<12])
        let top = rows[0].depth - level()
        let painter = OutlineView(
            highestID: max(state.outline.nextID, 100), depths: top...(rows.map(\.depth).max() ?? top), on: view.screen,
            text: ItemText(for: state, on: view.screen))
        return rows.flatMap { painter.lines(for: $0) } + (projection.count > rows.count ? view.moreToShow : [])
    }
}
