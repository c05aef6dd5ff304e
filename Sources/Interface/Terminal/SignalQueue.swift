import Glibc

/// Holds signals until the program is ready to act on them, since a handler can safely do next to nothing.
package enum SignalQueue {
    private static let signals: [Int32] = [SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGCONT, SIGWINCH]
    // Only the main thread sets these, and a handler can take no other route to the pipe.
    private nonisolated(unsafe) static var readEnd: Int32 = -1
    private nonisolated(unsafe) static var writeEnd: Int32 = -1
    private nonisolated(unsafe) static var isHolding: Bool = false

    /// Holds signals while `body` runs. Calls may nest. A signal that nothing took has its usual effect when the
    /// outermost one returns.
    package static func holding<Value>(_ body: () -> Value) -> Value {
        guard !isHolding && openPipe() else { return body() }
        let previous = signals.map(divert)
        isHolding = true
        defer {
            isHolding = false
            for (number, var action) in zip(signals, previous) { sigaction(number, &action, nil) }
            while let number = take() { raise(number) }
        }
        return body()
    }

    /// Takes the oldest signal that is waiting.
    static func take() -> Int32? {
        var number: UInt8 = 0
        return read(readEnd, &number, 1) == 1 ? Int32(number) : nil
    }

    /// Returns true when there is a signal to take or something to read from the terminal, and false when time is up.
    @discardableResult
    static func waitForSignalOrInput(within milliseconds: Int32? = nil) -> Bool {
        var requests = [readEnd, STDIN_FILENO].map { pollfd(fd: $0, events: Int16(POLLIN), revents: 0) }
        return poll(&requests, nfds_t(requests.count), milliseconds ?? -1) != 0
    }

    /// Stops the program as Ctrl-Z does, and returns when it goes on.
    static func suspend() {
        signal(SIGTSTP, SIG_DFL)
        raise(SIGTSTP)
        _ = divert(SIGTSTP)
    }

    /// Ends the program so that its parent can see which signal did it.
    static func die(of number: Int32) -> Never {
        signal(number, SIG_DFL)
        raise(number)
        exit(128 + number)
    }

    private static func openPipe() -> Bool {
        guard readEnd < 0 else { return true }
        var ends: [Int32] = [0, 0]
        guard pipe(&ends) == 0 else { return false }
        for end in ends {
            _ = fcntl(end, F_SETFD, FD_CLOEXEC)
            _ = fcntl(end, F_SETFL, O_NONBLOCK)
        }
        readEnd = ends[0]
        writeEnd = ends[1]
        return true
    }

    /// Sends a signal to the pipe, and returns its earlier action. One that is ignored, as under `nohup`, stays so.
    private static func divert(_ number: Int32) -> sigaction {
        var previous = sigaction()
        sigaction(number, nil, &previous)
        let handler = unsafeBitCast(previous.__sigaction_handler.sa_handler, to: Int.self)
        guard handler != unsafeBitCast(SIG_IGN, to: Int.self) else { return previous }
        signal(number) { number in
            let interruptedError = errno
            var byte = UInt8(truncatingIfNeeded: number)
            _ = write(SignalQueue.writeEnd, &byte, 1)
            errno = interruptedError
        }
        return previous
    }
}
