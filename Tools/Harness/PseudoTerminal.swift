import Foundation

/// A program on a real pty, with keys going in and its output being watched.
package final class PseudoTerminal {
    /// Linux's `TIOCSPTLCK` and `TIOCGPTN`, whose macros Swift cannot import.
    private static let unlockRequest: UInt = 0x4004_5431
    private static let numberRequest: UInt = 0x8004_5430

    package let child: Child
    private let slavePath: String
    private var master: Int32
    private var unread = Data()

    package init(
        in sandbox: Sandbox, running arguments: [String] = [Sandbox.program], columns: Int = 80, rows: Int = 24,
        environment: [String: String] = [:]
    ) throws {
        let master = open("/dev/ptmx", O_RDWR | O_NOCTTY | O_CLOEXEC | O_NONBLOCK)
        var zero: Int32 = 0
        var number: Int32 = 0
        var size = winsize(ws_row: UInt16(rows), ws_col: UInt16(columns), ws_xpixel: 0, ws_ypixel: 0)
        guard ioctl(master, Self.unlockRequest, &zero) == 0, ioctl(master, Self.numberRequest, &number) == 0,
            ioctl(master, UInt(TIOCSWINSZ), &size) == 0
        else { throw HarnessError("cannot open a pty") }
        self.master = master
        slavePath = "/dev/pts/\(number)"
        child = try Child(
            arguments, folder: sandbox.folder, environment: sandbox.environment.merging(environment) { $1 },
            streams: Array(repeating: slavePath, count: 3))
    }

    deinit { hangUp() }

    package func hangUp() {
        if master >= 0 { close(master) }
        master = -1
    }

    package func send(_ keys: String) { send(bytes: Array(keys.utf8)) }

    /// Takes output meanwhile, since a program that cannot write stops reading.
    package func send(bytes: [UInt8]) {
        var rest = bytes[...]
        while !rest.isEmpty {
            let count = rest.withUnsafeBytes { write(master, $0.baseAddress, $0.count) }
            guard count > 0 || (errno == EAGAIN && state != nil) else { return }
            rest = rest.dropFirst(max(count, 0))
            if !rest.isEmpty { receive(within: 1) }
        }
    }

    /// Waits until the program has read every key and gone back to sleep, or has ended.
    package func settle() throws {
        let slave = open(slavePath, O_RDONLY | O_NOCTTY | O_CLOEXEC)
        defer { close(slave) }
        let deadline = ContinuousClock.now + .seconds(120)
        while state != nil {
            var request = pollfd(fd: slave, events: Int16(POLLIN), revents: 0)
            let isIdle = poll(&request, 1, 0) == 0 && state == "S"
            if !receive(within: 1) && isIdle { return }
            guard ContinuousClock.now < deadline else { throw HarnessError("the program never came to rest") }
        }
    }

    /// The kernel's letter for what the program is doing. Nil once it has ended.
    private var state: Character? {
        let status = try? String(contentsOfFile: "/proc/\(child.pid)/stat", encoding: .utf8)
        let letter = status?.split(separator: ") ").last?.first
        return letter == "Z" ? nil : letter
    }

    /// Whether any output came.
    @discardableResult
    private func receive(within milliseconds: Int32) -> Bool {
        var request = pollfd(fd: master, events: Int16(POLLIN), revents: 0)
        guard poll(&request, 1, milliseconds) > 0 else { return false }
        var chunk = [UInt8](repeating: 0, count: 1 << 16)
        let count = read(master, &chunk, chunk.count)
        unread.append(chunk, count: max(count, 0))
        return count > 0
    }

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
    package func expect(_ text: String, patience seconds: Int32 = 60) throws -> String {
        var searched = 0
        while true {
            // Only what is new is searched, or a long reply would take quadratic time.
            let start = max(searched - text.utf8.count, 0)
            searched = unread.count
            if let found = Data(unread[start...]).range(of: Data(text.utf8)) {
                let end = start + found.upperBound
                defer { unread = Data(unread[end...]) }
                return String(decoding: unread[..<end], as: UTF8.self)
            }
            guard receive(within: seconds * 1_000) else {
                throw HarnessError(
                    "never saw \(text.debugDescription) in \(String(decoding: unread, as: UTF8.self).debugDescription)")
            }
        }
    }

    /// Waits until sprig is reading a line, for a window that may be too small to show a prompt.
    package func awaitLine() throws { try expect("\u{1B}[?2004h") }

    /// Waits until sprig is reading a line, and returns what came before.
    @discardableResult
    package func prompt(endingIn ending: String = "> ") throws -> String {
        try expect("\u{1B}[?2004h") + expect(ending)
    }

    /// Types a line, and returns the output up to the next prompt.
    @discardableResult
    package func enter(_ line: String, until ending: String = "> ") throws -> String {
        send(line + "\r")
        return try prompt(endingIn: ending)
    }
}
