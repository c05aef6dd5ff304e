import CTermPaint

/// Turns a terminal's bytes into events, through libtermpaint's parser.
package final class InputDecoder {
    private static let keyNames: [String: String] = [
        "ArrowUp": "up", "ArrowDown": "down", "ArrowLeft": "left", "ArrowRight": "right", "PageUp": "page-up",
        "PageDown": "page-down", "NumpadEnter": "enter", "Escape": "esc",
    ]

    private static let escape: UInt8 = 0x1B
    private static let interrupt: UInt8 = 0x03
    private static let pasteStart: [UInt8] = Array("\u{1B}[200~".utf8)

    private var parser: OpaquePointer = termpaint_input_new()
    /// The bytes of a character that is not whole yet.
    private var partial: [UInt8] = []
    /// Whether a paste has paused with its end still to come, and whether only an Esc has come since.
    private var stall: (isOn: Bool, hasEscape: Bool) = (false, false)
    private var events: ArraySlice<InputEvent> = []
    /// The bytes of a paste so far, or nil unless one has begun.
    private var pasted: [UInt8]?

    package init() { connect() }

    private func connect() {
        termpaint_input_handle_paste(parser, true)
        termpaint_input_set_event_cb(
            parser,
            { owner, event in
                guard let owner, let event else { return }
                Unmanaged<InputDecoder>.fromOpaque(owner).takeUnretainedValue().receive(event.pointee)
            }, Unmanaged.passUnretained(self).toOpaque())
    }

    deinit { termpaint_input_free(parser) }

    package var isInPaste: Bool { pasted != nil }

    /// The milliseconds without input after which `flush()` should be called, or nil if nothing waits for that.
    package var timeout: Int32? {
        guard !isInPaste else { return stall.hasEscape ? 30 : stall.isOn ? nil : 1_000 }
        // Only a pause tells an Esc from the start of a sequence. Giving up on a paste's start would make keys of it.
        return unparsed.isEmpty ? nil : unparsed.count > 2 && Self.pasteStart.starts(with: unparsed) ? 3_000 : 30
    }

    package func feed(_ input: some Sequence<UInt8>) {
        var bytes = Array(input)
        if stall.isOn && !stall.hasEscape && bytes == [Self.interrupt] { return cutPasteShort() }
        if stall.isOn && !stall.hasEscape && bytes == [Self.escape] {
            stall.hasEscape = true
            return
        }
        if stall.hasEscape { bytes.insert(Self.escape, at: 0) }
        // Keys that are typed into a paste whose end was lost are text too, and leave the way out open.
        stall = (stall.isOn && bytes.count <= 4, false)
        parse(wholeCharacters(in: bytes))
    }

    /// Answers a pause in the input. It makes a key of a lone Esc, and gives up any other unfinished sequence. A paste
    /// stays open, however long its rest takes, until the person ends it with Esc or Ctrl-C.
    package func flush() {
        if stall.hasEscape { return cutPasteShort() }
        if isInPaste {
            if !stall.isOn { events.append(.stalledPaste) }
            stall.isOn = true
        } else if !unparsed.isEmpty {
            // A status report ends a key. A control string would swallow it, and all that follows.
            if unparsed.count <= 2 { parse(Array("\u{1B}[0n".utf8)) }
            restart()
        }
    }

    package func next() -> InputEvent? { events.popFirst() }

    /// Decodes one byte for a line editor, which has its own meanings for most keys. If the byte ends a key or a paste,
    /// it returns the events and the characters that spelled the key. A sequence that another cuts short is left out.
    package func keystroke(endedBy byte: UInt8) -> Keystroke? {
        // Plain text in a paste skips the parser, which would double the time that a long paste takes.
        if isInPaste && byte >= 0x20 && byte < 0x7F && partial.isEmpty
            && termpaint_input_peek_buffer_length(parser) == 0
        {
            pasted?.append(byte)
            return nil
        }
        let whole = wholeCharacters(in: [byte])
        let spelling = unparsed + whole
        parse(whole)
        if let last = unparsed.last, !isInPaste, !Self.continuesKey(last) {
            // The parser would read on after Alt-P or a control character, and swallow the keys that follow.
            return unfinishedKeystroke()
        }
        let keystroke = takeKeystroke(spelled: spelling)
        return isInPaste || !unparsed.isEmpty || spelling.isEmpty ? nil : keystroke
    }

    /// Ends the sequence that has begun, and returns it as a keystroke.
    package func unfinishedKeystroke() -> Keystroke {
        let spelling = unparsed
        flush()
        return takeKeystroke(spelled: spelling)
    }

    private func takeKeystroke(spelled bytes: [UInt8]) -> Keystroke {
        defer { events = [] }
        return Keystroke(events: Array(events), spelling: String(decoding: bytes, as: UTF8.self))
    }

    /// Whether a byte can be in a key's sequence without being its last.
    private static func continuesKey(_ byte: UInt8) -> Bool { "\u{1B}[O0123456789:;<=>?".utf8.contains(byte) }

    /// The start of a sequence that the parser is holding.
    private var unparsed: [UInt8] {
        Self.bytes(termpaint_input_peek_buffer(parser), UInt32(termpaint_input_peek_buffer_length(parser)))
    }

    private func parse(_ bytes: [UInt8]) {
        termpaint_input_add_data(parser, bytes.map { CChar(bitPattern: $0) }, UInt32(bytes.count))
    }

    private func restart() {
        termpaint_input_free(parser)
        parser = termpaint_input_new()
        connect()
    }

    private func endPaste() {
        if let bytes = pasted.take() { events.append(.paste(String(decoding: bytes, as: UTF8.self))) }
        stall = (false, false)
    }

    /// Ends a paste for whose end the parser is still waiting.
    private func cutPasteShort() {
        endPaste()
        restart()
    }

    /// Leaves out bytes that are not UTF-8, some of which the parser would take for the start of a control string. In a
    /// paste, a replacement character shows where they were.
    private func wholeCharacters(in bytes: [UInt8]) -> [UInt8] {
        var whole: [UInt8] = []
        for byte in bytes {
            if !UTF8.isContinuation(byte) || partial.count == 4 {
                if isInPaste && !partial.isEmpty { whole += "\u{FFFD}".utf8 }
                partial.removeAll(keepingCapacity: true)
            }
            partial.append(byte)
            guard UTF8.isASCII(byte) || String(validating: partial, as: UTF8.self) != nil else { continue }
            whole += partial
            partial.removeAll(keepingCapacity: true)
        }
        return whole
    }

    private func receive(_ event: termpaint_event) {
        switch event.type {
        case TERMPAINT_EV_CHAR:
            let character = String(decoding: Self.bytes(event.c.string, event.c.length), as: UTF8.self)
            events.append(.key(Self.prefix(for: event.c.modifier & ~TERMPAINT_MOD_SHIFT) + character))
        case TERMPAINT_EV_KEY:
            let atom = String(decoding: Self.bytes(event.key.atom, event.key.length), as: UTF8.self)
            guard event.key.atom != termpaint_input_i_resync() else { return }
            events.append(.key(Self.prefix(for: event.key.modifier) + (Self.keyNames[atom] ?? atom.lowercased())))
        case TERMPAINT_EV_PASTE:
            if event.paste.initial { pasted = [] }
            pasted? += Self.bytes(event.paste.string, event.paste.length)
            if event.paste.final { endPaste() }
        case TERMPAINT_EV_MOUSE:
            guard let kind = Self.kind(ofButton: event.mouse.button, action: event.mouse.action) else { return }
            events.append(.mouse(MouseEvent(kind, column: Int(event.mouse.x), line: Int(event.mouse.y))))
        default: break
        }
    }

    private static func kind(ofButton button: Int32, action: Int32) -> MouseEvent.Kind? {
        switch (button, action) {
        case (0, TERMPAINT_MOUSE_PRESS): .press
        case (0, TERMPAINT_MOUSE_MOVE): .drag
        case (0, TERMPAINT_MOUSE_RELEASE), (3, TERMPAINT_MOUSE_RELEASE): .release
        case (4, TERMPAINT_MOUSE_PRESS): .wheelUp
        case (5, TERMPAINT_MOUSE_PRESS): .wheelDown
        default: nil
        }
    }

    private static func prefix(for modifiers: Int32) -> String {
        let names = [(TERMPAINT_MOD_ALT, "alt-"), (TERMPAINT_MOD_CTRL, "ctrl-"), (TERMPAINT_MOD_SHIFT, "shift-")]
        return names.filter { modifiers & $0.0 != 0 }.map(\.1).joined()
    }

    private static func bytes(_ start: UnsafePointer<CChar>?, _ count: UInt32) -> [UInt8] {
        Array(UnsafeRawBufferPointer(start: start, count: start == nil ? 0 : Int(count)))
    }
}
