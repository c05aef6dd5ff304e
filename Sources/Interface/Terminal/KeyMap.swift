import CEditLine

/// libedit's key bindings: sprig's defaults, and over them the user's `~/.editrc`.
struct KeyMap {
    /// The functions for keys that libedit has no meaning for, by what follows the key's Esc.
    private static let sequences: [String: String] = [
        "[1~": "ed-move-to-beg", "[7~": "ed-move-to-beg", "[4~": "ed-move-to-end", "[8~": "ed-move-to-end",
        "[3~": "ed-delete-next-char", "[1;5C": "em-next-word", "[1;5D": "ed-prev-word",
        "[1;2C": "ed-next-char", "[1;2D": "ed-prev-char",
        "[3;5~": "em-delete-next-word", "[3;3~": "em-delete-next-word",
    ]

    let isVi: Bool
    /// The messages that libedit printed as it read `~/.editrc`.
    let complaints: String
    private let editor: OpaquePointer
    private let screen: HiddenScreen

    /// Binds the keys. Tab runs `onTab`, whatever the user has bound it to.
    init(for editor: OpaquePointer, printingTo screen: HiddenScreen, onTab: sprig_key_function) {
        self.editor = editor
        self.screen = screen
        sprig_add_function(editor, "sprig-tab", onTab)
        sprig_bind(editor, "^R", "em-inc-search-prev")
        sprig_bind(editor, "^W", "ed-delete-prev-word")
        _ = screen.takeOutput()
        el_source(editor, nil)
        complaints = screen.takeOutput()
        isVi = String(cString: sprig_key_map(editor)) == "vi"

        // The rest come afterwards, because `bind -e` and `bind -v` clear every binding.
        sprig_bind(editor, "^I", "sprig-tab")
        if isVi { sprig_bind_vi_command(editor, "^I", "sprig-tab") }
        for (sequence, function) in Self.sequences {
            // In vi, the Esc has already switched to the command keys.
            let keys = isVi ? sequence : "\\e" + sequence
            guard !hasBinding(for: keys) else { continue }
            if isVi { sprig_bind_vi_command(editor, keys, function) } else { sprig_bind(editor, keys, function) }
        }
    }

    /// Whether libedit can be given a key. It would put the rest of a sequence that it has no meaning for on the line.
    func understands(_ spelling: String) -> Bool {
        let rest = String(spelling.drop { $0 == "\u{1B}" })
        guard rest != spelling, rest.count > 1 else { return true }
        return Self.sequences[rest] != nil || hasBinding(for: "\\e" + rest) || (isVi && hasBinding(for: rest))
    }

    private func hasBinding(for keys: String) -> Bool {
        sprig_print_binding(editor, keys)
        return screen.takeOutput().contains("->")
    }
}
