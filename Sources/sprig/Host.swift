import Commands
import FullScreen
import Glibc
import Intents
import Outline
import Session
import Storage

/// What every front end works with: the outline's file, the process's surroundings and its streams.
struct Host {
    let library: Library
    let surroundings: Surroundings
    let printer: Printer
    let drafts: DraftKeeper
    /// The way to ask the person, or nil when nobody is at a terminal.
    let keyboard: Keyboard?
    let printsJSON: Bool
    let isDemo: Bool
    let onFailure: Script.OnFailure
    /// Whether a command may read standard input, which it may not when commands come from there.
    let takesStandardInput: Bool

    /// Sets up a run of the program. `environment` is the process's, and `isTerminal` says whether both input and
    /// output are a terminal.
    init(for invocation: Invocation, environment: [String: String], printer: Printer, isTerminal: Bool) throws {
        surroundings = Surroundings(environment: environment, report: printer.progress.report)
        let locations = surroundings.locations
        let path =
            try invocation.isDemo
            ? Demo.workingCopy(in: surroundings)
            : invocation.file.map(locations.outline) ?? locations.defaultOutline
        let store = OutlineStore(path: path, state: EditorState(today: try surroundings.today()), locations: locations)
        if let seconds = surroundings.setting("SPRIG_LOCK_WAIT")?.digitsValue {
            store.file.lockPatience = Double(seconds)
        }
        store.file.report = surroundings.report
        // Someone who opens the REPL or the full screen sees that the outline is empty, and may mean to start one.
        let isOpened = isatty(STDIN_FILENO) == 1 && invocation.command.first ?? "ui" == "ui"
        store.isExpected =
            !isOpened && FileStamp(path: path) == nil && (invocation.file != nil || !store.file.backups.all.isEmpty)
        if surroundings.setting("SPRIG_NOW") != nil { store.state.now = try surroundings.now() }
        store.state.me = surroundings.me
        store.state.isAttended = isTerminal
        library = Library(home: store, locations: locations)
        self.printer = printer
        drafts = DraftKeeper(folder: locations.unsaved, printer: printer)
        keyboard = isTerminal ? Keyboard(printer: printer, locations: locations, drafts: drafts) : nil
        printsJSON = invocation.printsJSON
        isDemo = invocation.isDemo
        onFailure = invocation.onFailure ?? .stop
        takesStandardInput = !invocation.command.isEmpty
    }

    /// The outline that is being worked on.
    var store: OutlineStore { library.current }

    /// The keys in force on the full screen and in a drag.
    var keys: KeyTable { KeyTable(overrides: surroundings.setting("SPRIG_KEYS") ?? "") }

    /// The completer for Tab, which knows the outline as it is now.
    var completer: Completer { Completer(in: library, locations: surroundings.locations) }

    /// Runs one transaction, and shows its progress if it is slow.
    func transact<Value>(_ body: (Transaction) throws -> Value) -> Transaction.Ending<Value> {
        printer.progress.during(on: printer.screen(STDERR_FILENO)) { store.transact(body) }
    }

    func interpreter(in transaction: Transaction) -> Interpreter {
        Interpreter(in: transaction, library: library, surroundings: surroundings)
    }

    /// Runs a command and shows its reply, and then ends any visit that it paid to another outline.
    func returning<Value>(_ work: () throws -> Value) rethrows -> Value {
        let (current, inUse) = (library.current, library.inUse)
        defer { library.visit(library.inUse === inUse ? current : library.inUse) }
        return try work()
    }

    /// Runs one command as one transaction. Nothing is printed before it is saved.
    func respond(to words: WordSource, with presenter: some Presenter, asking answer: Interpreter.Answer? = nil)
        -> Response
    {
        respond(with: presenter) { interpreter in
            try interpreter.run(Arguments(words, wantsJSON: printsJSON)) { request in
                if let answer { return try answer(request) }
                // The person should know what became of the file before they spend time on an answer.
                for notice in presenter.notices(of: interpreter.transaction.takeNews()) {
                    printer.complain(notice, role: .detail)
                }
                return try ask(request)
            }
        }
    }

    func respond(with presenter: some Presenter, _ work: (Interpreter) throws -> Reply) -> Response {
        let ending = transact { transaction in
            try returning {
                let reply = try work(interpreter(in: transaction))
                return try presenter.present(reply, in: &store.state, on: printer.screen())
            }
        }
        var response = Response()
        do { response = try ending.result.get() } catch {
            let done = (error as? PartialFailure)?.done ?? []
            response.pieces = done.isEmpty ? [] : [.output(done.flatMap { printer.screen().prose($0) }.terminated)]
            response.fail(error)
        }
        response.add(notices: presenter.notices(of: ending.news) + drafts.finish(isUsed: response.status == 0))
        response.hasSaved = ending.hasSaved
        return response
    }
}
