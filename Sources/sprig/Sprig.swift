import Commands
import Foundation
import Intents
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
        let host = try host(for: invocation, environment: environment, printer: printer)
        let isScript = invocation.command.isEmpty && (isatty(STDIN_FILENO) == 0 || invocation.isAtomic)
        if invocation.command.isEmpty && !isScript, let keyboard = host.keyboard {
            exit(REPL(host: host, keyboard: keyboard).run())
        }
        host.drafts.announceAbandoned()
        if isScript {
            // All of it first, so that the lock is never held while waiting for input.
            let text = try String(utf8Text: Files.read(descriptor: STDIN_FILENO, named: "the script"))
            exit(printer.print(Script(text, isAtomic: invocation.isAtomic, in: host).run()))
        }
        exit(
            invocation.command.isEmpty ? readLinesPlainly(in: host) : runCommand(invocation.command, in: host)
        )
    }

    private static func runCommand(_ words: [String], in host: Host) -> Int32 {
        let response = host.respond(to: .split(words[...]), with: PlainPresenter(isSingleCommand: true)) {
            request in
            guard case .standardInput(let then) = request else { return try host.ask(request) }
            return then(
                try host.printer.progress.paused { try Files.read(descriptor: STDIN_FILENO, named: "the input") })
        }
        let status = max(
            host.printer.print(response), host.printer.print(host.openScreen(for: response)))
        return response.scribe.map { takeNotes($0, wantsJSON: $1, in: host) } ?? status
    }

    /// At the terminal, or else from standard input, up to a blank line.
    private static func takeNotes(_ scribe: Scribe, wantsJSON: Bool, in host: Host) -> Int32 {
        if let keyboard = host.keyboard {
            _ = ScribeLoop(scribe, wantsJSON: wantsJSON, in: host, at: keyboard).run()
            return 0
        }
        guard isatty(STDIN_FILENO) == 0 else {
            // Someone is typing, though the output goes elsewhere, so each line is still saved as it comes.
            var scribe = scribe
            while let line = readLine(), !line.isBlank {
                host.printer.print(
                    Script(line, isAtomic: false, in: host).run(as: &scribe, wantsJSON: wantsJSON))
            }
            return 0
        }
        do {
            var scribe = scribe
            let script = Script(try StandardStreams.readBlock().joined(separator: "\n"), isAtomic: false, in: host)
            return host.printer.print(script.run(as: &scribe, wantsJSON: wantsJSON))
        } catch {
            host.printer.complain("\(error)", role: .error)
            return 1
        }
    }

    /// With the output piped, the REPL's line cannot be drawn.
    private static func readLinesPlainly(in host: Host) -> Int32 {
        while let line = readLine() {
            guard !line.isBlank else { continue }
            let response = host.respond(to: .line(line[...]), with: WatchingPresenter(), asking: host.ask)
            if response.quits { break }
            host.printer.print(response)
            host.printer.print(host.openScreen(for: response))
            if let (scribe, wantsJSON) = response.scribe { _ = takeNotes(scribe, wantsJSON: wantsJSON, in: host) }
        }
        return 0
    }

    private static func host(for invocation: Invocation, environment: [String: String], printer: Printer) throws
        -> Host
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
        return Host(
            store: store,
            surroundings: surroundings, printer: printer, drafts: drafts,
            keyboard: canDraw ? Keyboard(printer: printer, locations: locations, drafts: drafts) : nil,
            printsJSON: invocation.printsJSON, isDemo: invocation.isDemo)
    }
}
