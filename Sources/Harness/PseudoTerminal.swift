import Foundation

/// A program on a real pty, with keys going in and its output being watched.
package final class PseudoTerminal {
    /// Linux's `TIOCSPTLCK` and `TIOCGPTN`, whose macros Swift cannot import.
    private static let unlockRequest: UInt = 0x4004_5431
    private static let numberRequest: UInt = 0x8004_5430

    package let child: Child
    private var master: Int32
    private var unread: Data = Data()

    package init(
        in sandbox: Sandbox, running arguments: [String] = [Sandbox.program], columns: Int = 80, rows: Int = 24,
        environment: [String: String] = [:]
    ) throws {
        let master = open("/dev/ptmx", O_RDWR | O_NOCTTY | O_CLOEXEC)
        var (zero, number) = (Int32(0), Int32(0))
        var size = winsize(ws_row: UInt16(rows), ws_col: UInt16(columns), ws_xpixel: 0, ws_ypixel: 0)
        guard ioctl(master, Self.unlockRequest, &zero) == 0, ioctl(master, Self.numberRequest, &number) == 0,
            ioctl(master, UInt(TIOCSWINSZ), &size) == 0
        else { throw HarnessError("cannot open a pty") }
        self.master = master
        child = try Child(
            arguments, folder: sandbox.folder, environment: sandbox.environment.merging(environment) { $1 },
            streams: Array(repeating: "/dev/pts/\(number)", count: 3))
    }

    deinit { hangUp() }

    package func hangUp() {
        if master >= 0 { close(master) }
        master = -1
    }

    package func send(_ keys: String) { _ = write(master, keys, keys.utf8.count) }

    package func resize(columns: Int, rows: Int) {
        var size = winsize(ws_row: UInt16(rows), ws_col: UInt16(columns), ws_xpixel: 0, ws_ypixel: 0)
        _ = ioctl(master, UInt(TIOCSWINSZ), &size)
    }

    /// Whether the terminal is in its ordinary mode, with line editing and echo.
    package var isCooked: Bool {
        var settings = termios()
        tcgetattr(master, &settings)
        return settings.c_lflag & tcflag_t(ICANON | ECHO) == tcflag_t(ICANON | ECHO)
    }

    /// Waits for `text`, and returns the output up to its end.
    @discardableResult
    package func expect(_ text: String, patience seconds: Int32 = 120) throws -> String {
        var chunk = [UInt8](repeating: 0, count: 1 << 16)
        while true {
            if let found = unread.range(of: Data(text.utf8)) {
                defer { unread = Data(unread[found.upperBound...]) }
                return String(decoding: unread[..<found.upperBound], as: UTF8.self)
            }
            var request = pollfd(fd: master, events: Int16(POLLIN), revents: 0)
            guard poll(&request, 1, seconds * 1_000) > 0, case let count = read(master, &chunk, chunk.count), count > 0
            else {
                throw HarnessError(
                    "never saw \(text.debugDescription) in \(String(decoding: unread, as: UTF8.self).debugDescription)")
            }
            unread.append(chunk, count: count)
        }
    }

    /// Waits until sprig is reading a line, and returns what came before.
    @discardableResult
    package func prompt(endingIn ending: String = "> ") throws -> String {
        let output = try expect("\u{1B}[?2004h") + expect(ending)
        // libedit draws the prompt a moment before it takes over the keys.
        let deadline = ContinuousClock.now + .seconds(5)
        while isCooked && ContinuousClock.now < deadline { usleep(20) }
        return output
    }

    /// Types a line, and returns the output up to the next prompt.
    @discardableResult
    package func enter(_ line: String, until ending: String = "> ") throws -> String {
        send(line + "\r")
        return try prompt(endingIn: ending)
    }
}
