import CEditLine
import Foundation

extension LineEditor {
    /// No keyboard sends this. Text can be inserted only from inside a key's function, so pre-filling pushes it.
    static let prefillKeys: String = "\u{1B}[999~"

    static func bindKeys(_ editor: OpaquePointer) {
        func define(_ name: String, _ keys: [String], _ function: sprig_key_function) {
            sprig_add_function(editor, name, function)
            for key in keys { sprig_bind(editor, key, name) }
        }
        define("sprig-cancel", ["^C"]) { editor, _ in LineEditor.owner(of: editor).cancel(editor) }
        define("sprig-prefill", [prefillKeys]) { editor, _ in
            LineEditor.insert(LineEditor.owner(of: editor).request.text, editor)
        }
        define("sprig-tab", ["^I"]) { editor, _ in LineEditor.owner(of: editor).tab(isShifted: false, editor) }
        define("sprig-back-tab", ["\\e[Z"]) { editor, _ in LineEditor.owner(of: editor).tab(isShifted: true, editor) }
        define("sprig-paste", ["\\e[200~"]) { editor, _ in LineEditor.owner(of: editor).paste(editor) }
        define("sprig-alt-arrow", ["A", "B", "C", "D"].flatMap { ["\\e[1;3" + $0, "\\e\\e[" + $0, "\\e\\eO" + $0] }) {
            editor, last in
            LineEditor.owner(of: editor).altArrow([.up, .down, .right, .left][Int(last - 0x41) & 3], editor)
        }
        define(
            "sprig-ignore", ["\\e[2~", "\\e[5~", "\\e[6~", "\\e[201~", "\\e[1;5A", "\\e[1;5B", "\\e[1;2A", "\\e[1;2B"]
        ) { _, _ in UInt8(CC_NORM) }
        let builtIn = [
            "^R": "em-inc-search-prev", "^W": "ed-delete-prev-word", "\\e[3~": "ed-delete-next-char",
            "\\e[1~": "ed-move-to-beg",
            "\\e[4~": "ed-move-to-end", "\\e[7~": "ed-move-to-beg", "\\e[8~": "ed-move-to-end",
            "\\e[1;5C": "em-next-word",
            "\\e[1;5D": "ed-prev-word", "\\e[1;2C": "ed-next-char", "\\e[1;2D": "ed-prev-char",
        ]
        for (keys, function) in builtIn { sprig_bind(editor, keys, function) }
    }

    private static func text(_ editor: OpaquePointer?, toCursor: Bool = false) -> String {
        let line = el_wline(editor).pointee
        let characters = UnsafeBufferPointer(
            start: line.buffer, count: (toCursor ? line.cursor : line.lastchar) - line.buffer)
        return String(
            String.UnicodeScalarView(characters.compactMap { Unicode.Scalar(UInt32(truncatingIfNeeded: $0)) }))
    }

    /// In pieces, because libedit grows its buffer only one step for each insertion.
    private static func insert(_ text: String, _ editor: OpaquePointer?) -> UInt8 {
        var rest = text.unicodeScalars.map { wchar_t($0.value) }[...]
        while !rest.isEmpty {
            el_winsertstr(editor, Array(rest.prefix(256)) + [0])
            rest = rest.dropFirst(256)
        }
        return UInt8(CC_REFRESH)
    }

    /// Enter is pushed rather than imitated, since only libedit knows how to get below a line that has wrapped.
    private func finish(with result: LineResult, _ editor: OpaquePointer?) -> UInt8 {
        outcome = result
        el_push(editor, "\n")
        return UInt8(CC_REFRESH)
    }

    private func cancel(_ editor: OpaquePointer?) -> UInt8 {
        el_cursor(editor, Int32.max >> 8)
        let typed = Self.text(editor)
        _ = Self.insert("^C", editor)
        return finish(with: .cancelled(typed), editor)
    }

    private func tab(isShifted: Bool, _ editor: OpaquePointer?) -> UInt8 {
        guard let result = request.tab?(Self.text(editor, toCursor: true), isShifted) else { return UInt8(CC_NORM) }
        el_deletestr(editor, Int32(result.length))
        _ = Self.insert(result.replacement, editor)
        guard !result.listing.isEmpty else { return UInt8(CC_REFRESH) }
        fflush(nil)
        Console.draw("\r\n\u{1B}[J" + result.listing.map { $0 + "\r\n" }.joined())
        sprig_redraw(editor)
        return UInt8(CC_NORM)
    }

    private func altArrow(_ key: Key, _ editor: OpaquePointer?) -> UInt8 {
        if request.reportsGestures && Self.text(editor).isEmpty { return finish(with: .altArrow(key), editor) }
        if key == .left || key == .right { el_push(editor, key == .left ? "\u{1B}b" : "\u{1B}f") }
        return UInt8(CC_NORM)
    }

    private func paste(_ editor: OpaquePointer?) -> UInt8 {
        let ending = Array("\u{1B}[201~".unicodeScalars)
        var (scalars, character) = ([Unicode.Scalar](), wchar_t())
        while scalars.suffix(ending.count) != ending[...], el_wgetc(editor, &character) == 1 {
            if let scalar = Unicode.Scalar(UInt32(truncatingIfNeeded: character)), character != 0 {
                scalars.append(scalar)
            }
        }
        let pasted = String(String.UnicodeScalarView(scalars.dropLast(ending.count)))
        let lines = pasted.split(whereSeparator: \.isNewline).filter { !$0.allSatisfy(\.isWhitespace) }
        guard lines.count > 1 && request.reportsGestures else {
            return Self.insert(lines.joined(separator: " ").replacing("\t", with: " "), editor)
        }
        return finish(with: .paste(pasted, typed: Self.text(editor)), editor)
    }
}
