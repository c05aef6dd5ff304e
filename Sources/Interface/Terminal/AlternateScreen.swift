import Glibc
import Input

/// The whole terminal, with events as they happen and only changed lines repainted.
package final class AlternateScreen {
    /// The escapes that switch to the alternate screen, with no cursor, no wrapping, and pastes marked.
    private static let entering: String = "\u{1B}[?1049h\u{1B}[?25l\u{1B}[?7l\u{1B}[?2004h"
    private static let leaving: String = "\u{1B}[?2004l\u{1B}[?7h\u{1B}[?25h\u{1B}[?1049l"

    /// The work to do just before a signal, or the loss of the terminal, ends the program.
    package var rescue: () -> Void = {}
    /// Whether mouse events are sprig's. While they are, the terminal's own selection of text does not work.
    package var capturesMouse: Bool = false {
        didSet { if capturesMouse != oldValue { Console.draw(Self.mouseMode(capturesMouse)) } }
    }

    private let decoder = InputDecoder()
    private var original: termios = termios()
    /// The lines on the screen, or nil when nothing is known of it.
    private var shown: [String]?
    private var shownCursor: String = ""

    /// Runs `body` on the alternate screen. Afterwards the terminal is as it was.
    package static func run<Value>(_ body: (AlternateScreen) -> Value) -> Value {
        SignalQueue.holding {
            let screen = AlternateScreen()
            screen.enter()
            defer { screen.leave() }
            return body(screen)
        }
    }

    /// Gives the terminal back for a while, as for an editor.
    package func suspended<Value>(_ body: () throws -> Value) rethrows -> Value {
        leave()
        defer { enter() }
        return try body()
    }

    /// Stops the program, as Ctrl-Z does.
    package func stop() { suspended { SignalQueue.suspend() } }

    /// Whether the window has changed, or been used by something else, since it was last drawn.
    package var needsDrawing: Bool { shown == nil }

    package func forgetWhatIsShown() { shown = nil }

    /// Paints the lines that have changed. With no `cursor`, it is hidden.
    package func show(_ lines: [String], cursor: (column: Int, line: Int)? = nil) {
        let isKnown = shown?.count == lines.count
        var output = isKnown ? "" : "\u{1B}[2J"
        for (index, line) in lines.enumerated() where line != (isKnown ? shown?[index] ?? "" : "") {
            output += "\u{1B}[\(index + 1);1H\(line)\u{1B}[K"
        }
        let placing = cursor.map { "\u{1B}[\($0.line + 1);\($0.column + 1)H\u{1B}[?25h" } ?? ""
        guard !output.isEmpty || placing != shownCursor else { return }
        // A terminal that knows synchronized output shows the whole paint at once.
        Console.draw("\u{1B}[?2026h\u{1B}[?25l" + output + placing + "\u{1B}[?2026l")
        shown = lines
        shownCursor = placing
    }

    /// The next event, or nil when the time is up or the screen must be drawn again. With no limit, it waits for as
    /// long as it takes.
    package func nextEvent(within milliseconds: Int32? = nil) -> InputEvent? {
        while true {
            if let event = decoder.next() { return event }
            answerSignals()
            if needsDrawing { return nil }
            let pause = decoder.timeout
            guard SignalQueue.waitForSignalOrInput(within: pause ?? milliseconds) else {
                guard pause != nil else { return nil }
                decoder.flush()
                return decoder.next()
            }
            if Console.hasInput(within: 0) && !readInput() { end(by: SIGHUP) }
        }
    }

    /// Returns an event whose bytes have all arrived already. It never waits, and leaves signals for later.
    package func waitingEvent() -> InputEvent? {
        while true {
            if let event = decoder.next() { return event }
            guard Console.hasInput(within: 0), readInput() else { return nil }
        }
    }

    /// Feeds the decoder, and returns false if the terminal has gone.
    private func readInput() -> Bool {
        // Outside a paste it reads one byte at a time, so that what is typed ahead stays for whatever reads next.
        guard let bytes = Console.readInput(upTo: decoder.isInPaste ? 4_096 : 1) else { return false }
        if !bytes.isEmpty { decoder.feed(bytes) }
        return true
    }

    /// Acts on the signals that are waiting. After any of them, the screen must be drawn again.
    private func answerSignals() {
        while let number = SignalQueue.take() {
            switch number {
            case SIGWINCH: break
            case SIGTSTP: stop()
            // After a stop that gave no warning, the shell has put the terminal in its own mode.
            case SIGCONT: takeTerminal()
            default: end(by: number)
            }
            shown = nil
        }
    }

    private func end(by number: Int32) -> Never {
        leave()
        rescue()
        SignalQueue.die(of: number)
    }

    private func enter() {
        tcgetattr(STDIN_FILENO, &original)
        TerminalRestorer.armAndWatch(undoingWith: Self.mouseMode(false) + Self.leaving)
        takeTerminal()
    }

    private func takeTerminal() {
        var raw = original
        cfmakeraw(&raw)
        tcsetattr(STDIN_FILENO, TCSADRAIN, &raw)
        Console.draw(Self.entering + (capturesMouse ? Self.mouseMode(true) : ""))
        shown = nil
    }

    private func leave() {
        Console.draw((capturesMouse ? Self.mouseMode(false) : "") + Self.leaving)
        tcsetattr(STDIN_FILENO, TCSADRAIN, &original)
        TerminalRestorer.disarm()
    }

    /// The escapes that start or stop reports of presses, and of movement while a button is down, in the SGR encoding.
    private static func mouseMode(_ isOn: Bool) -> String {
        isOn ? "\u{1B}[?1002h\u{1B}[?1006h" : "\u{1B}[?1006l\u{1B}[?1002l"
    }
}
