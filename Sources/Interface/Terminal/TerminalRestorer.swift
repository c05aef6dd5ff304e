import Glibc

/// Puts the terminal back when the program dies while it has changed the terminal's modes.
enum TerminalRestorer {
    /// The signals that end a program at once, and that `SignalQueue` does not hold.
    private static let signals: [Int32] = [
        SIGILL, SIGTRAP, SIGABRT, SIGBUS, SIGFPE, SIGSEGV, SIGSYS, SIGUSR1, SIGUSR2, SIGALRM, SIGVTALRM, SIGPROF,
        SIGXCPU,
    ]
    // A handler can reach only what is global, and may not allocate. Only the main thread sets these.
    private nonisolated(unsafe) static var mode: termios = termios()
    private nonisolated(unsafe) static var undoingEscapes: UnsafeMutablePointer<CChar>?
    private nonisolated(unsafe) static var watcher: UnsafeMutablePointer<FILE>?
    private nonisolated(unsafe) static let previous: UnsafeMutablePointer<sigaction> = .allocate(capacity: Int(NSIG))

    /// Remembers the terminal's mode. Call it just before changing that. `escapes` undo what will have been drawn.
    static func arm(undoingWith escapes: String) {
        _ = installation
        disarm()
        tcgetattr(STDIN_FILENO, &mode)
        undoingEscapes = strdup(escapes)
    }

    /// Arms for raw mode, where even SIGKILL must be outlived. No handler sees that, so a shell waits for a line from
    /// this process, and acts if the pipe closes without one. It leaves a mode that the user's shell has set by then.
    static func armAndWatch(undoingWith escapes: String) {
        arm(undoingWith: escapes)
        let script = """
            trap '' HUP INT QUIT TERM TSTP TTOU
            read -r line && exit
            printf %s '\(escapes)'
            exec 3<&1 2>/dev/null
            case $(stty -a <&3) in *-opost*) stty sane <&3;; esac
            """
        watcher = popen(script, "we")
    }

    /// Stops guarding the terminal. Call it once the terminal is as it was.
    static func disarm() {
        free(undoingEscapes.take())
        dismissWatcher()
        if let watcher = watcher.take() { pclose(watcher) }
    }

    private static func dismissWatcher() {
        var newline = UInt8(ascii: "\n")
        if let watcher { _ = write(fileno(watcher), &newline, 1) }
    }

    private static let installation: Void = {
        // After a stack overflow, the handler needs a stack of its own.
        let size = 1 << 16
        var stack = stack_t(ss_sp: .allocate(byteCount: size, alignment: 16), ss_flags: 0, ss_size: size)
        sigaltstack(&stack, nil)
        var action = sigaction()
        action.sa_flags = SA_ONSTACK
        action.__sigaction_handler.sa_handler = { TerminalRestorer.die(of: $0) }
        for number in signals { sigaction(number, &action, previous + Int(number)) }
    }()

    private static func die(of number: Int32) {
        if let undoingEscapes {
            _ = write(STDOUT_FILENO, undoingEscapes, strlen(undoingEscapes))
            tcsetattr(STDIN_FILENO, TCSANOW, &mode)
            dismissWatcher()
        }
        sigaction(number, previous + Int(number), nil)
        raise(number)
    }
}
