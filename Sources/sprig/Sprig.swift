import Commands
import Editor
import Foundation
import Outline
import Storage
import Terminal

@main
enum Sprig {
    static func main() {
        let streams = Result { try StandardStreams.occupyClosed() }
        Console.useUTF8()
        // A closed pipe or a file size limit should be an error to report, not a sudden death.
        signal(SIGPIPE, SIG_IGN)
        signal(SIGXFSZ, SIG_IGN)
        let environment = ProcessInfo.processInfo.environment
        let printer = Printer(environment: environment)
        do {
            try streams.get()
            try run(Invocation(Array(CommandLine.arguments.dropFirst())), environment: environment, printer: printer)
        } catch {
            printer.complain("\(error)", role: .error)
            exit((error as? SprigError)?.isUsage == true ? 2 : 1)
        }
    }

    /// Exits with the outline still alive, since freeing a large one item by item only wastes time.
    private static func run(_ invocation: Invocation, environment: [String: String], printer: Printer) throws -> Never {
        let workplace = try workplace(for: invocation, environment: environment, printer: printer)
        let isScript = invocation.command.isEmpty && (isatty(STDIN_FILENO) == 0 || invocation.isAtomic)
        if invocation.command.isEmpty && !isScript, let keyboard = workplace.keyboard {
            exit(REPL(workplace: workplace, keyboard: keyboard).run())
        }
        workplace.drafts.announceAbandoned()
        if isScript {
            // All of it first, so that the lock is never held while waiting for input.
            let text = try String(utf8Text: Files.read(descriptor: STDIN_FILENO, named: "the script"))
            exit(printer.print(Script(text, isAtomic: invocation.isAtomic, in: workplace).run()))
        }
        exit(
            invocation.command.isEmpty ? readLinesPlainly(in: workplace) : runCommand(invocation.command, in: workplace)
        )
    }

    private static func runCommand(_ words: [String], in workplace: Workplace) -> Int32 {
        let response = workplace.respond(to: .split(words[...]), with: PlainPresenter(isSingleCommand: true)) {
            request in
            guard case .standardInput(let then) = request else { return try workplace.ask(request) }
            return then(
                try workplace.printer.progress.paused { try Files.read(descriptor: STDIN_FILENO, named: "the input") })
        }
        let status = max(
            workplace.printer.print(response), workplace.printer.print(workplace.openScreen(for: response)))
        return response.scribe.map { takeNotes($0, wantsJSON: $1, in: workplace) } ?? status
    }

    /// At the terminal, or else from standard input, up to a blank line.
    private static func takeNotes(_ scribe: Scribe, wantsJSON: Bool, in workplace: Workplace) -> Int32 {
        if let keyboard = workplace.keyboard {
            _ = ScribeLoop(scribe, wantsJSON: wantsJSON, in: workplace, at: keyboard).run()
            return 0
        }
        guard isatty(STDIN_FILENO) == 0 else {
            // Someone is typing, though the output goes elsewhere, so each line is still saved as it comes.
            var scribe = scribe
            while let line = readLine(), !line.isBlank {
                workplace.printer.print(
                    Script(line, isAtomic: false, in: workplace).run(as: &scribe, wantsJSON: wantsJSON))
            }
            return 0
        }
        do {
            var scribe = scribe
            let script = Script(try StandardStreams.readBlock().joined(separator: "\n"), isAtomic: false, in: workplace)
            return workplace.printer.print(script.run(as: &scribe, wantsJSON: wantsJSON))
        } catch {
            workplace.printer.complain("\(error)", role: .error)
            return 1
        }
    }

    /// With the output piped, the REPL's line cannot be drawn.
    private static func readLinesPlainly(in workplace: Workplace) -> Int32 {
        while let line = readLine() {
            guard !line.isBlank else { continue }
            let response = workplace.respond(to: .line(line[...]), with: WatchingPresenter(), asking: workplace.ask)
            if response.quits { break }
            workplace.printer.print(response)
            workplace.printer.print(workplace.openScreen(for: response))
            if let (scribe, wantsJSON) = response.scribe { _ = takeNotes(scribe, wantsJSON: wantsJSON, in: workplace) }
        }
        return 0
    }

    private static func workplace(for invocation: Invocation, environment: [String: String], printer: Printer) throws
        -> Workplace
    {
        let surroundings = Surroundings(environment: environment, report: printer.progress.report)
        let locations = surroundings.locations
        let path =
            invocation.isDemo ? try Demo.workingCopy(in: surroundings) : invocation.file ?? locations.defaultOutline
        var state = EditorState(today: try surroundings.today())
        state.isCancelled = { Interrupt.isPending }
        state.listsTasksOnce = isatty(STDOUT_FILENO) == 1
        let patience = surroundings.setting("SPRIG_LOCK_WAIT")?.digitsValue.map(TimeInterval.init)
        let drafts = DraftKeeper(folder: locations.unsaved, printer: printer)
        let canDraw = isatty(STDIN_FILENO) == 1 && isatty(STDOUT_FILENO) == 1
        let store = OutlineStore(path: path, state: state, locations: locations, lockPatience: patience ?? 10)
        store.report = surroundings.report
        return Workplace(
            store: store,
            surroundings: surroundings, printer: printer, drafts: drafts,
            keyboard: canDraw ? Keyboard(printer: printer, locations: locations, drafts: drafts) : nil,
            printsJSON: invocation.printsJSON, isDemo: invocation.isDemo)
    }
}
