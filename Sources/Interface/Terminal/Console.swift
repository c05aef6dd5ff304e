import CEditLine
import FoundationEssentials
import Glibc
import Platform

/// Facts about the terminal that the process is on.
package enum Console {
    /// The window's size, or nil when the descriptor is not a terminal.
    package static func size(of descriptor: Int32) -> (columns: Int, rows: Int)? {
        var size = winsize()
        guard sprig_window_size(descriptor, &size) == 0 else { return nil }
        return (size.ws_col > 0 ? Int(size.ws_col) : 80, size.ws_row > 0 ? Int(size.ws_row) : 24)
    }

    /// The size of the window that standard output goes to, or the usual size if it goes elsewhere.
    package static var windowSize: (columns: Int, rows: Int) { size(of: STDOUT_FILENO) ?? (80, 24) }

    package static var isDumb: Bool { getenv("TERM").map { String(cString: $0) == "dumb" } ?? false }

    package static func erase(linesAbove count: Int) {
        if !isDumb { draw("\u{1B}[\(count)A\r\u{1B}[J") }
    }

    /// How many rows of the window a line took when it was entered.
    package static func rows(takenBy prompt: String, and line: String) -> Int {
        let size = windowSize
        let layout = LineLayout(prompt: prompt, line: Array(line.unicodeScalars), cursorIndex: 0, columns: size.columns)
        return min(max(layout.end - 1, 0) / layout.columns + 1, size.rows)
    }

    /// The escape that has the terminal mark the start and end of pasted text, or stop doing so.
    static func bracketedPaste(_ isOn: Bool) -> String { isDumb ? "" : isOn ? "\u{1B}[?2004h" : "\u{1B}[?2004l" }

    /// Offers text to the terminal's clipboard, with OSC 52. A terminal may ignore that without saying so.
    package static func sendToClipboard(_ text: String) {
        draw("\u{1B}]52;c;\(Data(text.utf8).base64EncodedString())\u{7}")
    }

    /// Whether input is waiting. It is also true when the terminal has gone, which a read then shows.
    static func hasInput(within milliseconds: Int32) -> Bool {
        var request = pollfd(fd: STDIN_FILENO, events: Int16(POLLIN), revents: 0)
        return poll(&request, 1, milliseconds) > 0
    }

    /// Reads the input that is waiting. It returns nil if the terminal has gone.
    static func readInput(upTo limit: Int) -> ArraySlice<UInt8>? {
        var bytes = [UInt8](repeating: 0, count: limit)
        let count = read(STDIN_FILENO, &bytes, limit)
        guard count > 0 else { return count < 0 && (errno == EINTR || errno == EAGAIN) ? [] : nil }
        return bytes.prefix(count)
    }

    /// Writes to the terminal. If that has gone, the next read says so.
    package static func draw(_ text: String) {
        writeAll(text, to: STDOUT_FILENO)
    }
}
