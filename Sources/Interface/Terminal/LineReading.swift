import CEditLine
import Foundation

/// The reading of one line: it feeds libedit its keys, acts on sprig's own, and answers signals meanwhile.
final class LineReading {
    private let request: LineRequest
    private let buffer: EditBuffer
    private let keyMap: KeyMap
    private var display: LineDisplay
    private var hasTerminal: Bool = false
    /// Decoded, but not yet given to libedit.
    private var queuedKeys: ArraySlice<Unicode.Scalar> = []
    /// The line may change only inside a key's function, so such work waits here while libedit is sent a Tab.
    private var pendingAction: (() -> Void)?
    private var needsPrefill: Bool
    /// How the read ended, if a key has ended it with something other than a line.
    private var outcome: LineResult?

    init(_ request: LineRequest, buffer: EditBuffer, keyMap: KeyMap) {
        self.request = request
        self.buffer = buffer
        self.keyMap = keyMap
        display = LineDisplay(promptColour: request.promptColour)
        needsPrefill = !request.text.isEmpty
    }

    func run() -> LineResult {
        takeTerminal()
        var count: Int32 = 0
        let isEntered = el_wgets(buffer.editor, &count) != nil
        pendingAction = nil
        if !isEntered && isatty(STDIN_FILENO) == 0 { end(by: SIGHUP) }
        let entered = String(scalars: buffer.scalars.dropLast(buffer.characters.last == 0x0A ? 1 : 0))
        let result = outcome ?? (isEntered ? .line(entered) : .endOfInput)
        if case .cancelled(let typed) = result { releaseTerminal(showing: typed + "^C") }
        releaseTerminal(showing: entered)
        return result
    }

    /// The next character for libedit, or nil to end the read.
    func nextKey() -> Unicode.Scalar? {
        pendingAction = nil
        if needsPrefill {
            needsPrefill = false
            perform { [self] in buffer.insert(request.text) }
        }
        while queuedKeys.isEmpty && outcome == nil {
            accept(KeyDecoder(nextByte: nextByte, escapeIsAKey: keyMap.isVi, isBound: keyMap.isBound).next())
        }
        return queuedKeys.popFirst()
    }

    func runPendingAction() {
        pendingAction?()
        pendingAction = nil
    }

    // MARK: Keys

    private func accept(_ input: KeyDecoder.Input) {
        switch input {
        case .characters(let keys): queuedKeys = keys[...]
        case .cancel: outcome = .cancelled(buffer.text)
        case .clearScreen: display.clearScreen()
        case .tab(let isShifted): perform { [self] in tab(isShifted: isShifted) }
        case .paste(let text): perform { [self] in paste(text) }
        case .altArrow(let key) where request.reportsGestures && buffer.characters.isEmpty: outcome = .altArrow(key)
        case .altArrow(.left): queuedKeys = ["\u{1B}", "b"]
        case .altArrow(.right): queuedKeys = ["\u{1B}", keyMap.isVi ? "w" : "f"]
        case .altArrow: break
        }
    }

    private func perform(_ action: @escaping () -> Void) {
        pendingAction = action
        queuedKeys = ["\t"]
    }

    private func tab(isShifted: Bool) {
        guard let result = request.tab?(buffer.textBeforeCursor, isShifted) else { return }
        buffer.deleteBeforeCursor(result.length)
        buffer.insert(result.replacement)
        guard !result.listing.isEmpty else { return }
        display.leave(prompt: request.prompt(), line: buffer.scalars)
        Console.draw(result.listing.map { $0 + "\n" }.joined())
    }

    private func paste(_ text: String) {
        let lines = text.split(whereSeparator: \.isNewline).filter { !$0.allSatisfy(\.isWhitespace) }
        if lines.count > 1 && request.reportsGestures {
            outcome = .paste(text, typed: buffer.text)
        } else {
            buffer.insert(lines.joined(separator: " ").replacing("\t", with: " "))
        }
    }

    // MARK: The terminal

    /// The next byte of input, or nil after SIGINT. The line is drawn only when no more keys are waiting.
    private func nextByte() -> UInt8? {
        while true {
            while let number = SignalQueue.take() {
                if number == SIGINT { return nil }
                answer(number)
            }
            takeTerminal()
            guard Console.hasInput(within: 0) else {
                display.show(prompt: request.prompt(), line: buffer.scalars, cursorIndex: buffer.cursor)
                SignalQueue.waitForSignalOrInput()
                continue
            }
            // One byte at a time, so that what is typed ahead stays for whatever reads next.
            var byte: UInt8 = 0
            let count = read(STDIN_FILENO, &byte, 1)
            if count == 1 { return byte }
            if count == 0 || (errno != EINTR && errno != EAGAIN) { end(by: SIGHUP) }
        }
    }

    private func answer(_ number: Int32) {
        switch number {
        case SIGWINCH: break
        case SIGTSTP:
            releaseTerminal(showing: buffer.text)
            SignalQueue.suspend()
        case SIGCONT:
            // After a stop that gave no warning, the shell has put the terminal in its own mode.
            guard hasTerminal else { return }
            sprig_set_raw(buffer.editor, 0)
            hasTerminal = false
            display.forget()
        default: end(by: number)
        }
    }

    private func end(by number: Int32) -> Never {
        let typed = needsPrefill ? request.text : buffer.text
        request.rescue?(typed)
        releaseTerminal(showing: typed)
        SignalQueue.die(of: number)
    }

    private func takeTerminal() {
        guard !hasTerminal else { return }
        hasTerminal = true
        LastResort.arm(undoingWith: Console.bracketedPaste(false))
        sprig_set_raw(buffer.editor, 1)
        Console.draw(Console.bracketedPaste(true))
    }

    private func releaseTerminal(showing line: String) {
        guard hasTerminal else { return }
        hasTerminal = false
        display.leave(prompt: request.prompt(), line: Array(line.unicodeScalars))
        sprig_set_raw(buffer.editor, 0)
        Console.draw(Console.bracketedPaste(false))
        LastResort.disarm()
    }
}
