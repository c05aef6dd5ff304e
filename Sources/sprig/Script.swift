import Commands
import Intents
import Outline
import Rendering
import Storage

/// Runs a command a line, and saves once.
final class Script {
    /// What happens after a line has failed.
    enum OnFailure {
        /// The script ends, and what the lines before did is saved.
        case stop
        case keepGoing
        /// The script ends, and neither the outline nor any file of `-o` is written.
        case saveNothing
    }

    private let host: Host
    private let onFailure: OnFailure
    /// The script's lines, whose indexes are their numbers less one.
    private let lines: ArraySlice<Substring>
    private let screen: Screen
    private var response = Response()
    private var hasStopped: Bool = false
    /// Whether a line has printed a file's contents.
    private var hasDocument: Bool = false
    /// Whether the text is notes, which go on past a bad line so that the rest are not lost. A bad command still
    /// stops them.
    private var isNotes: Bool = false

    init(_ text: String, onFailure: OnFailure, in host: Host) {
        self.host = host
        self.onFailure = onFailure
        lines = text.lines[...]
        screen = host.printer.screen()
    }

    private var isAtomic: Bool { onFailure == .saveNothing }

    func run() -> Response {
        transact { interpreter in
            var remaining = lines
            while !hasStopped, let line = remaining.popFirst() {
                let number = remaining.startIndex
                if number.isMultiple(of: 1_024) {
                    try host.surroundings.report(Activity("running line \(number) of \(lines.count)"))
                }
                guard let first = line.words.first?.lowercased(), !first.hasPrefix("#") else { continue }
                // The lines of a block are taken first, so that they never run as commands if its own command is wrong.
                let block =
                    ["capture", "scribe"].contains(first) ? remaining.prefix { !$0.isBlank } : remaining.prefix(0)
                remaining = remaining[block.endIndex...]
                attempt(line: number, command: line, with: interpreter) {
                    try run(line, followedBy: block, with: interpreter)
                }
            }
        }
    }

    /// Takes the whole text as notes.
    func run(as scribe: inout Scribe) -> Response {
        isNotes = true
        return transact { interpreter in
            var reply = take(lines, as: &scribe, with: interpreter)
            reply.wantsJSON = scribe.wantsJSON
            try present(reply)
        }
    }

    private func transact(_ work: (Interpreter) throws -> Void) -> Response {
        let ending = host.transact { transaction in
            transaction.holdsOutputs = isAtomic
            try work(host.interpreter(in: transaction))
            if isAtomic && response.status != 0 { throw SprigError("nothing was saved") }
            // A script may delete what it has exported, so its changes are saved only once the export is out.
            guard hasDocument && transaction.hasUnsavedChanges else { return }
            let status = host.printer.progress.paused {
                host.printer.print(Response(pieces: response.pieces), needsReader: true)
            }
            response.pieces = []
            if status != 0 { throw SprigError("nothing was saved") }
        }
        if case .failure(let error) = ending.result {
            response.pieces.removeAll { if case .output = $0 { true } else { false } }
            response.fail(error)
        }
        response.status = min(response.status, 1)
        response.hasSaved = ending.hasSaved
        response.add(notices: ending.news.notices)
        return response
    }

    /// Runs one line, and reports it if it fails. `command` is nil for a line of notes.
    private func attempt(
        line number: Int, command: Substring?, with interpreter: Interpreter, _ work: () throws -> Void
    ) {
        do { try host.returning(work) } catch {
            response.pieces += ((error as? PartialFailure)?.done ?? []).map(Response.Piece.notice)
            response.fail(error, prefix: "line \(number): ")
            host.store.state.cursor = nil
            // After a failed cd or use, the rest would land in the wrong place; without the file, nothing can run.
            let isZoom = ["cd", "use"].contains(command?.words.first?.lowercased())
            let goesOn = onFailure == .keepGoing || (onFailure == .stop && isNotes && command == nil)
            hasStopped = !goesOn || isZoom || interpreter.transaction.isUnavailable
            if hasStopped && lines[number...].contains(where: { !$0.isBlank }) {
                let advice = onFailure == .stop && !isZoom ? "; what the lines before it did is kept" : ""
                response.pieces.append(.error("the script stopped there" + advice))
            }
        }
    }

    private func run(_ line: Substring, followedBy block: ArraySlice<Substring>?, with interpreter: Interpreter) throws
    {
        let arguments = try Arguments(.line(line), wantsJSON: host.printsJSON)
        if arguments.replacesFile && (isAtomic || interpreter.transaction.hasUnsavedChanges) {
            throw SprigError(
                "\(arguments.commandName) needs the outline saved, so it cannot follow a change in a script or run under --atomic"
            )
        }
        let reply = try interpreter.run(arguments) { request in
            switch (request, block) {
            case (.capture(var capture, let then), let block?):
                try capture.add(scripted: block)
                return then(capture)
            case (.notes(var scribe), let block?): return take(block, as: &scribe, with: interpreter).plan
            default: return try request.unanswered()
            }
        }
        try present(reply)
    }

    /// Takes lines as notes. Each is an undo step, and the one reply is for them all.
    private func take(_ block: ArraySlice<Substring>, as scribe: inout Scribe, with interpreter: Interpreter) -> Reply {
        var notices: [String] = []
        host.store.state.cursor = scribe.point.heading(in: host.store.state.outline)
        for (index, line) in zip(block.indices, block) where !hasStopped && !line.isBlank {
            let command = TypedLine.command(in: line)
            attempt(line: index + 1, command: command, with: interpreter) {
                if let command {
                    guard response.status == 0 || onFailure == .keepGoing else {
                        throw SprigError("a command does not run after a line that failed")
                    }
                    return try run(command, followedBy: nil, with: interpreter)
                }
                let reply = try scribe.take(line, with: interpreter)
                notices += reply.allNotices(in: host.store.state)
            }
        }
        var reply = scribe.takeSummary(in: host.store.state.outline)
        reply.notices = notices
        return reply
    }

    private func present(_ reply: Reply) throws {
        let presenter = PlainPresenter(isSingleCommand: false)
        let said = try presenter.present(reply, in: &host.store.state, on: screen)
        response.pieces += said.pieces
        if case .document = reply.body { hasDocument = true }
        response.quits = said.quits || response.quits
        hasStopped = hasStopped || said.quits
    }
}
