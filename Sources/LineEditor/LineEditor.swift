import CEditLine
import Foundation

/// Reads lines through libedit's native interface.
package final class LineEditor {
    private let editor: OpaquePointer
    private let history: OpaquePointer
    private let historyFile: HistoryFile?
    /// libedit borrows the prompt, so it must outlive the callback.
    private var promptBytes: UnsafeMutablePointer<CChar>?
    private(set) var request: LineRequest = LineRequest { "> " }
    /// Set by a key that ends the read with something other than a line.
    var outcome: LineResult?

    package init(historyPath: String?) {
        editor = el_init("sprig", fdopen(STDIN_FILENO, "r"), fdopen(STDOUT_FILENO, "w"), fdopen(STDERR_FILENO, "w"))
        history = history_init()
        historyFile = historyPath.map(HistoryFile.init)
        sprig_history_configure(history, Int32(HistoryFile.capacity))
        for line in historyFile?.load() ?? [] { sprig_history_add(history, line) }
        sprig_configure(
            editor, history, { LineEditor.owner(of: $0).renderPrompt() }, Unmanaged.passUnretained(self).toOpaque())
        Self.bindKeys(editor)
    }

    deinit {
        el_end(editor)
        history_end(history)
        free(promptBytes)
    }

    static func owner(of editor: OpaquePointer?) -> LineEditor {
        Unmanaged.fromOpaque(sprig_owner(editor)).takeUnretainedValue()
    }

    package func read(_ request: LineRequest) -> LineResult {
        (self.request, outcome) = (request, nil)
        defer { self.request = LineRequest { "> " } }
        // The window may have changed while a command ran.
        el_resize(editor)
        if !request.text.isEmpty { el_push(editor, Self.prefillKeys) }
        let bracketedPaste =
            Console.isDumb
            ? TerminalMode(enter: "", leave: "") : TerminalMode(enter: "\u{1B}[?2004h", leave: "\u{1B}[?2004l")
        let line: String? = bracketedPaste.whileActive {
            var count: Int32 = 0
            defer { fflush(nil) }
            return el_gets(editor, &count).map { String(cString: $0) }
        }
        // Just before libedit takes over the keys, Ctrl-C is still a signal, and ends the read as if input had.
        if line == nil && Interrupt.take() {
            Console.draw("\n")
            return .cancelled("")
        }
        return outcome ?? line.map { .line(String($0.unicodeScalars.dropLast($0.utf8.last == 0x0A ? 1 : 0))) }
            ?? .endOfInput
    }

    package func remember(_ line: String) {
        sprig_history_add(history, line)
        historyFile?.append(line)
    }

    /// libedit drops an escape at the very end of a prompt, so the reset goes before the last space.
    private func renderPrompt() -> UnsafeMutablePointer<CChar>? {
        let text = request.prompt()
        free(promptBytes)
        promptBytes = strdup(
            request.promptColour.map { "\u{1}\($0)\u{1}\(text.dropLast())\u{1}\u{1B}[0m\u{1} " } ?? text)
        return promptBytes
    }
}
