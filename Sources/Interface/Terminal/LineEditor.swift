import CEditLine
import Glibc

/// Reads lines, with libedit for the editing keys and the history.
package final class LineEditor {
    private let editor: OpaquePointer
    private let history: OpaquePointer
    private let historyFile: HistoryFile?
    private let hiddenScreen = HiddenScreen()
    private let keyMap: KeyMap
    /// The prompt that libedit is given. It only borrows that, so it must outlive the callback.
    private let emptyPrompt: UnsafeMutablePointer<CChar>? = strdup("")
    private var reading: LineReading?

    package init(historyPath: String?) {
        let hidden = hiddenScreen.stream
        editor = el_init_fd(
            "sprig", fdopen(STDIN_FILENO, "r"), hidden, hidden, STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO)
        history = history_init()
        historyFile = historyPath.map(HistoryFile.init)
        sprig_history_configure(history, Int32(HistoryFile.capacity))
        for line in historyFile?.load() ?? [] { sprig_history_add(history, line) }
        sprig_configure(editor, history)
        keyMap = KeyMap(for: editor, printingTo: hiddenScreen) { editor, _ in
            LineEditor.owner(of: editor).reading?.runPendingAction()
            return UInt8(CC_REFRESH)
        }
        sprig_attach(
            editor, Unmanaged.passUnretained(self).toOpaque(), { LineEditor.owner(of: $0).prepareToDraw() },
            { LineEditor.owner(of: $0).readKey(into: $1) })
    }

    deinit {
        el_end(editor)
        history_end(history)
        free(emptyPrompt)
    }

    /// The faults in the user's `~/.editrc`, in libedit's words.
    package var complaints: [String] { keyMap.complaints.split(separator: "\n").map(String.init) }

    /// Reads a line. If a signal or the loss of the terminal ends the program, it calls `LineRequest.rescue` first.
    package func read(_ request: LineRequest) -> LineResult {
        let reading = LineReading(request, buffer: buffer, keyMap: keyMap)
        self.reading = reading
        defer { self.reading = nil }
        hiddenScreen.forgetSize()
        return SignalQueue.holding { reading.run() }
    }

    /// The earlier lines from every window, oldest first.
    package var earlierLines: [String] { historyFile?.load() ?? [] }

    /// Adds a line to the history. Returns false if later runs will not have it.
    @discardableResult
    package func remember(_ line: String) -> Bool {
        sprig_history_add(history, line)
        return historyFile?.append(line) ?? false
    }

    private var buffer: EditBuffer { EditBuffer(editor: editor) }

    private static func owner(of editor: OpaquePointer?) -> LineEditor {
        Unmanaged.fromOpaque(sprig_owner(editor)).takeUnretainedValue()
    }

    /// Makes room on the hidden screen, and returns the prompt, which libedit asks for whenever it is about to draw.
    private func prepareToDraw() -> UnsafeMutablePointer<CChar>? {
        hiddenScreen.makeRoom(for: buffer.characters, in: editor)
        return emptyPrompt
    }

    /// Gives libedit its next key, and returns the number of characters read.
    private func readKey(into character: UnsafeMutablePointer<wchar_t>?) -> Int32 {
        if hiddenScreen.takeOutput().utf8.contains(0x07) { Console.draw("\u{7}") }
        buffer.keepCursorOnLine()
        hiddenScreen.keepRoom(for: buffer.characters, in: editor)
        guard let key = reading?.nextKey() else { return 0 }
        character?.pointee = wchar_t(key.value)
        return 1
    }
}
