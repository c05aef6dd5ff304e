import Commands
import FoundationEssentials
import Glibc
import Outline
import Storage
import Terminal

/// The program. It picks a front end: one command, a script or the REPL.
@main
enum Sprig {
    static func main() {
        let streams = Result { try StandardStreams.occupyClosed() }
        _ = useUTF8
        // A closed pipe or a file size limit should be an error to report, not a sudden death.
        signal(SIGPIPE, SIG_IGN)
        signal(SIGXFSZ, SIG_IGN)
        let environment = ProcessInfo.processInfo.environment
        let printer = Printer(environment: environment)
        do {
            try streams.get()
            try run(Invocation(Array(CommandLine.arguments.dropFirst())), environment: environment, printer: printer)
        } catch {
            var response = Response()
            response.fail(error)
            exit(printer.print(response))
        }
    }

    /// Runs the front end that was asked for. It exits with the outline still alive, since freeing a large one is slow.
    private static func run(_ invocation: Invocation, environment: [String: String], printer: Printer) throws -> Never {
        let isTerminal = isatty(STDIN_FILENO) == 1 && isatty(STDOUT_FILENO) == 1
        let host = try Host(for: invocation, environment: environment, printer: printer, isTerminal: isTerminal)
        host.store.state.isCancelled = { Interrupt.isPending }
        host.store.state.listsTasksOnce = isatty(STDOUT_FILENO) == 1
        let isScript = invocation.command.isEmpty && (isatty(STDIN_FILENO) == 0 || invocation.onFailure != nil)
        if invocation.command.isEmpty && !isScript, let keyboard = host.keyboard {
            exit(REPL(host: host, keyboard: keyboard).run())
        }
        host.drafts.announceAbandoned()
        if isScript {
            // The whole script is read first, so that the lock is never held while waiting for input.
            let text = try String(utf8Text: Files.read(descriptor: STDIN_FILENO, named: "the script"))
            exit(printer.print(Script(text, onFailure: host.onFailure, in: host).run()))
        }
        guard !invocation.command.isEmpty else { exit(readLinesPlainly(in: host)) }
        exit(
            printer.print(
                host.respond(to: .split(invocation.command[...]), with: PlainPresenter(isSingleCommand: true))))
    }

    /// Runs commands as they are typed. This stands in for the REPL when the output is piped.
    private static func readLinesPlainly(in host: Host) -> Int32 {
        while let line = readLine() {
            guard !line.isBlank else { continue }
            let response = host.respond(to: .line(line[...]), with: WatchingPresenter())
            if response.quits { break }
            host.printer.print(response)
        }
        return 0
    }
}
