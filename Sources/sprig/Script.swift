import Commands
import Intents
import Outline
import Storage

/// Runs a command a line, and saves once. A failed line is reported and skipped; if the script is atomic, that ends it
/// and nothing is saved.
final class Script {
    private let host: Host
    private let isAtomic: Bool
    /// Their indexes are the lines' numbers, less one.
    private let lines: ArraySlice<Substring>
    private var response: Response = Response()
    private var hasStopped: Bool = false

    init(_ text: String, isAtomic: Bool, in host: Host) {
        self.host = host
        self.isAtomic = isAtomic
        lines = text.lines[...]
    }

    func run() -> Response {
        transact { interpreter in
            var remaining = lines
            while !hasStopped, let line = remaining.popFirst() {
                let number = remaining.startIndex
                if number.isMultiple(of: 1_024) {
                    try host.surroundings.report(Activity("running line \(number) of \(lines.count)"))
                }
                guard let first = line.words.first?.lowercased(), !first.hasPrefix("#") else { continue }
                // Taken first, so that they never run as commands when the command before them is wrong.
                let block =
                    ["capture", "scribe"].contains(first) ? remaining.prefix { !$0.isBlank } : remaining.prefix(0)
                remaining = remaining[block.endIndex...]
                attempt(line: number, with: &interpreter) { try run(line, followedBy: block, with: &$0) }
            }
        }
    }

    /// Takes the whole text as notes.
    func run(as scribe: inout Scribe, wantsJSON: Bool) -> Response {
        transact { try take(lines, as: &scribe, wantsJSON: wantsJSON, with: &$0) }
    }

    private func transact(_ work: (inout Interpreter) throws -> Void) -> Response {
        let ending = host.transact { transaction in
            var interpreter = Interpreter(in: transaction, surroundings: host.surroundings)
            try work(&interpreter)
            if isAtomic && response.status != 0 { throw SprigError("nothing was saved") }
        }
        if case .failure(let error) = ending.result {
            response.pieces.removeAll { if case .output = $0 { true } else { false } }
            response.fail(error)
        }
        response.status = min(response.status, 1)
        response.hasSaved = ending.hasSaved
        response.add(notices: ending.notices)
        return response
    }

    private func attempt(
        line number: Int, with interpreter: inout Interpreter, _ work: (inout Interpreter) throws -> Void
    ) {
        do { try work(&interpreter) } catch {
            response.pieces += ((error as? PartialFailure)?.done ?? []).map(Response.Piece.notice)
            response.fail(error, prefix: "line \(number): ")
            host.store.state.current = nil
            // After a failed cd, the rest would land in the wrong place; without the file, nothing can run.
            let isZoom = lines[number - 1].words.first?.lowercased() == "cd"
            hasStopped = isAtomic || isZoom || interpreter.transaction.isUnavailable
            if hasStopped && lines[number...].contains(where: { !$0.isBlank }) {
                response.pieces.append(.error("the script stopped there"))
            }
        }
    }

    private func run(_ line: Substring, followedBy block: ArraySlice<Substring>?, with interpreter: inout Interpreter)
        throws
    {
        let arguments = try Arguments(.line(line), wantsJSON: host.printsJSON)
        if arguments.replacesFile && (isAtomic || interpreter.transaction.hasUnsavedChanges) {
            throw SprigError(
                "\(arguments.commandName) needs the outline saved, so it cannot follow a change in a script or run under --atomic"
            )
        }
        let reply = try interpreter.run(arguments) { request in
            guard case .capture(var capture, let then) = request, let block else { return try request.unanswered() }
            try capture.add(block, numberedFrom: block.startIndex + 1)
            return then(capture)
        }
        if case .screen = reply.body { throw ScreenLoop.refusal }
        guard case .scribe(var scribe) = reply.body else { return try present(reply) }
        guard let block else { throw SprigError("scribe is running already") }
        try take(block, as: &scribe, wantsJSON: reply.wantsJSON, with: &interpreter)
    }

    /// Each line is an undo step, and there is one reply for them all.
    private func take(
        _ block: ArraySlice<Substring>, as scribe: inout Scribe, wantsJSON: Bool, with interpreter: inout Interpreter
    ) throws {
        var added: [String] = []
        var notices: [String] = []
        host.store.state.current = scribe.heading(in: host.store.state.outline)?.id
        for (index, line) in zip(block.indices, block) where !hasStopped && !line.isBlank {
            attempt(line: index + 1, with: &interpreter) { interpreter in
                if let command = Scribe.command(in: line) {
                    return try run(command, followedBy: nil, with: &interpreter)
                }
                let reply = try scribe.take(line, with: &interpreter)
                notices += reply.notices
                guard case .outcome(let outcome) = reply.body, !outcome.edits.isEmpty else { return }
                added += [outcome.focus.flatMap { host.store.state.outline[$0]?.uid }].compactMap { $0 }
            }
        }
        var reply = Reply(.outcome(.noted(added, in: host.store.state.outline)), notices: notices)
        reply.wantsJSON = wantsJSON
        try present(reply)
    }

    private func present(_ reply: Reply) throws {
        let presenter = PlainPresenter(isSingleCommand: false)
        let said = try presenter.present(reply, in: &host.store.state, on: host.printer.screen())
        response.pieces += said.pieces
        response.quits = said.quits || response.quits
        hasStopped = hasStopped || said.quits
    }
}

extension Outcome {
    /// Counts the notes that were taken and are still there.
    static func noted(_ uids: [String], in outline: Outline) -> Outcome {
        let items = uids.compactMap { outline.item(uid: $0) }
        let counts = [Item.Kind.topic, .remark, .decision, .task].compactMap { kind in
            let count = items.count { $0.kind == kind }
            return count == 0 ? nil : counted(count, kind.rawValue)
        }
        var outcome = Outcome(counts.isEmpty ? "nothing was added" : "added " + listed(counts, joiner: "and"))
        outcome.subjects = items.map(\.id)
        return outcome
    }
}
