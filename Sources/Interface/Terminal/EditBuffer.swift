import CEditLine

/// The line that libedit is editing.
struct EditBuffer {
    let editor: OpaquePointer

    /// The characters in libedit's own buffer. They are valid until the line next changes.
    var characters: UnsafeBufferPointer<wchar_t> {
        let line = el_wline(editor).pointee
        return UnsafeBufferPointer(start: line.buffer, count: max(line.lastchar - line.buffer, 0))
    }

    /// The number of characters before the cursor.
    var cursor: Int {
        let line = el_wline(editor).pointee
        return line.cursor - line.buffer
    }

    /// The line, with the question that a search of the history puts on a row of its own.
    var scalars: [Unicode.Scalar] { characters.map { Unicode.Scalar(UInt32(truncatingIfNeeded: $0)) ?? "\u{FFFD}" } }

    /// The line, without a search's question.
    var text: String { String(scalars: scalars.prefix { $0 != "\n" }) }

    var textBeforeCursor: String { String(scalars: scalars.prefix(max(cursor, 0))) }

    /// Inserts text. It goes in pieces, because libedit grows its buffer only one step for each insertion.
    func insert(_ text: String) {
        var rest = text.unicodeScalars.map { wchar_t($0.value) }[...]
        while !rest.isEmpty {
            el_winsertstr(editor, Array(rest.prefix(256)) + [0])
            rest = rest.dropFirst(256)
        }
    }

    /// Brings a stray cursor back. vi's `$` on an empty line leaves it before the buffer, where a key would write.
    func keepCursorOnLine() {
        let stray = cursor - min(max(cursor, 0), characters.count)
        el_cursor(editor, Int32(clamping: -stray))
    }

    func deleteBeforeCursor(_ count: Int) { el_deletestr(editor, Int32(clamping: count)) }
}

extension String {
    init(scalars: some Sequence<Unicode.Scalar>) { self.init(String.UnicodeScalarView(scalars)) }
}
