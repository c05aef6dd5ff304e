import Commands
import Foundation
import Outline
import Storage
import Terminal

/// What every front end works with: the outline's file, the process's surroundings and its streams.
struct Host {
    let store: OutlineStore
    let surroundings: Surroundings
    let printer: Printer
    let drafts: DraftKeeper
    /// Nil when nobody is at a terminal.
    let keyboard: Keyboard?
    let printsJSON: Bool
    let isDemo: Bool

    /// One transaction, with its progress shown if it is slow.
    func transact<Value>(_ body: (Transaction) throws -> Value) -> Transaction.Ending<Value> {
        printer.progress.during(on: printer.screen(STDERR_FILENO)) { store.transact(body) }
    }

    /// Runs one command as one transaction. Nothing is printed before it is saved.
    func respond(to words: WordSource, with presenter: some Presenter, asking answer: (Request) throws -> Plan)
        -> Response
    {
        respond(with: presenter) { try $0.run(Arguments(words, wantsJSON: printsJSON), asking: answer) }
    }

    func respond(with presenter: some Presenter, _ work: (inout Interpreter) throws -> Reply) -> Response {
        let ending = transact { transaction in
            var interpreter = Interpreter(in: transaction, surroundings: surroundings)
            let reply = try work(&interpreter)
            return try presenter.present(reply, in: &store.state, on: printer.screen())
        }
        var response = Response()
        do { response = try ending.result.get() } catch {
            let done = (error as? PartialFailure)?.done ?? []
            response.pieces = done.isEmpty ? [] : [.output(done.flatMap { printer.screen().prose($0) }.terminated)]
            response.fail(error)
        }
        let outside = presenter.noticeOfOutsideChange.flatMap { ending.wasChangedOutside ? [$0] : nil } ?? []
        response.add(notices: outside + ending.notices + drafts.finish(isUsed: response.status == 0))
        response.hasSaved = ending.hasSaved
        return response
    }

    /// Opens the full screen, if the response asks for it.
    func openScreen(for response: Response) -> Response {
        var ending = Response()
        guard let request = response.screen else { return ending }
        do { ending.quits = try ScreenLoop(in: self).run(request) } catch { ending.fail(error) }
        return ending
    }

    /// Asks the person at the terminal, or their editor, or else refuses.
    func ask(_ request: Request) throws -> Plan { try printer.progress.paused { try answer(request) } }

    private func answer(_ request: Request) throws -> Plan {
        switch (request, keyboard) {
        case (.title(let offered, let then), let keyboard?):
            return then(keyboard.edit(offered, prompt: "title> "))
        case (.capture(let capture, let then), let keyboard?):
            return then(keyboard.fill(capture))
        case (.capture(var capture, let then), nil):
            try capture.add(StandardStreams.readBlock(), numberedFrom: 1)
            return then(capture)
        case (.drag(let id, let then), let keyboard?) where !Console.isDumb:
            return then(try keyboard.drag(id, in: store.state))
        case (.note(let offered, let then), _):
            guard let editor = ExternalEditor(surroundings, hasTerminal: keyboard != nil) else {
                return try request.unanswered()
            }
            let note = try editor.edit(offered)
            if note != offered && !note.isEmpty { drafts.keep(note + "\n") }
            return then(note)
        case (.choice(let choice), let keyboard?):
            let options = choice.options(store.state)
            guard options.count > 1 else { return choice.otherwise }
            return options[try keyboard.choose(among: options.map(\.text), asking: choice.question)].plan
        case (.title, _), (.drag, _), (.standardInput, _), (.choice, _):
            return try request.unanswered()
        }
    }
}
