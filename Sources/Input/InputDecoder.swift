import CTermPaint

/// Turns a terminal's bytes into events, through libtermpaint's parser.
package final class InputDecoder {
    private static let keyNames: [String: String] = [
        "ArrowUp": "up", "ArrowDown": "down", "ArrowLeft": "left", "ArrowRight": "right", "PageUp": "page-up",
        "PageDown": "page-down", "NumpadEnter": "enter", "Escape": "esc",
    ]

    private let parser: OpaquePointer = termpaint_input_new()
    private var events: ArraySlice<InputEvent> = []
    /// The bytes of a paste so far, or nil unless one has begun.
    private var pasted: [UInt8]?

    package init() {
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
    /// It holds the start of a sequence, or an Esc, and only a pause can tell which.
    package var isUndecided: Bool { termpaint_input_peek_buffer_length(parser) > 0 }

    package func feed(_ bytes: some Sequence<UInt8>) {
        let data = bytes.map { CChar(bitPattern: $0) }
        termpaint_input_add_data(parser, data, UInt32(data.count))
    }

    /// Call after a pause. A status report ends whatever was begun, and a paste whose end was lost is ended too.
    package func flush() { feed((isInPaste ? "\u{1B}[201~" : "\u{1B}[0n").utf8) }

    package func next() -> InputEvent? { events.popFirst() }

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
            if event.paste.final, let bytes = pasted.take() {
                events.append(.paste(String(decoding: bytes, as: UTF8.self)))
            }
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
