/// What a key can do. The raw value is its name in `SPRIG_KEYS`.
package enum Action: String, Sendable {
    case down, up, first, last
    case pageDown = "page-down"
    case pageUp = "page-up"
    case left, right, fold, levels
    case newBelow = "new-below"
    case newAbove = "new-above"
    case edit, note
    case indent, outdent
    case moveUp = "move-up"
    case moveDown = "move-down"
    case tick, kind, select, cut, copy
    case pasteBelow = "paste-below"
    case pasteAbove = "paste-above"
    case zoomIn = "zoom-in"
    case zoomOut = "zoom-out"
    case jump, filter, columns
    case hideFinished = "hide-finished"
    case mirror, today, postpone
    case postponeWeek = "postpone-week"
    case command, undo, redo, cancel, mouse, help, quit

    case accept, stop, abandon, deeper, shallower
    case newLine = "new-line"
    case caretLeft = "caret-left"
    case caretRight = "caret-right"
    case caretUp = "caret-up"
    case caretDown = "caret-down"
    case wordLeft = "word-left"
    case wordRight = "word-right"
    case lineStart = "line-start"
    case lineEnd = "line-end"
    case erase
    case eraseNext = "erase-next"
    case eraseWord = "erase-word"
    case eraseToStart = "erase-to-start"
    case eraseToEnd = "erase-to-end"
    case putBack = "put-back"
}

/// One entry of the key table. It drives the keys, the hint line and the help page.
struct Binding: Sendable {
    let action: Action
    /// Each is the name of a key, or two characters that are typed one after the other.
    var keys: [String]
    /// A word or two, for the hint line.
    let label: String
    let summary: String

    init(_ action: Action, _ keys: String, _ label: String, _ summary: String) {
        self.action = action
        self.keys = keys.split(separator: " ").map(String.init)
        self.label = label
        self.summary = summary
    }
}

extension Binding {
    static let moving: [(title: String, bindings: [Binding])] = [
        (
            "Write",
            [
                Binding(
                    .newBelow, "o enter", "new", "a new item on the next line; Shift-Tab then takes it out a level"),
                Binding(.newAbove, "O", "new above", "a new item above"),
                Binding(.edit, "e", "edit", "edit the title"),
                Binding(.note, "n", "note", "edit the note"),
                Binding(.tick, "x space", "tick", "tick off, or reopen"),
                Binding(.kind, "t", "kind", "make it a task, decision, topic or remark, in turn"),
                Binding(.undo, "u", "undo", "undo"),
                Binding(.redo, "ctrl-r", "redo", "redo"),
            ]
        ),
        (
            "Go",
            [
                Binding(.down, "j down", "down", "the next row"),
                Binding(.up, "k up", "up", "the row before"),
                Binding(.left, "h left", "out", "fold, else go to the parent"),
                Binding(.right, "l right", "in", "unfold, else go to the child"),
                Binding(.pageDown, "page-down ctrl-d", "page", "a page down"),
                Binding(.pageUp, "page-up ctrl-u", "page up", "a page up"),
                Binding(.first, "g home", "first", "the first row"),
                Binding(.last, "G end", "last", "the last row"),
                Binding(.jump, "f", "jump", "jump to any item by part of its title"),
            ]
        ),
        (
            "Arrange",
            [
                Binding(.indent, "tab > alt-right", "indent", "indent"),
                Binding(.outdent, "shift-tab < alt-left", "outdent", "outdent"),
                Binding(.moveUp, "K alt-up", "move up", "move up"),
                Binding(.moveDown, "J alt-down", "move down", "move down"),
                Binding(.select, "v", "select", "select a run of rows, for any edit"),
                Binding(.cut, "dd", "cut", "cut, which deletes unless you paste"),
                Binding(.copy, "yy", "copy", "copy"),
                Binding(.pasteBelow, "p", "paste", "paste below"),
                Binding(.pasteAbove, "P", "paste above", "paste above"),
            ]
        ),
        (
            "Plan",
            [
                Binding(
                    .today, "T", "today", "your day: meetings, and what is overdue, due or starts; Enter goes there"),
                Binding(.mirror, "m", "mirror", "paste what was copied as a mirror: one task, in both places"),
                Binding(.postpone, "+", "a day later", "postpone by a day"),
                Binding(.postponeWeek, "w", "a week", "postpone by a week; `:postpone` takes any period"),
            ]
        ),
        (
            "Look",
            [
                Binding(.fold, "z", "fold", "fold or unfold"),
                Binding(.levels, "1 2 3 4 5 6 7 8 9", "levels", "show that many levels"),
                Binding(.zoomIn, "]", "zoom", "zoom in"),
                Binding(.zoomOut, "[", "zoom out", "zoom out"),
                Binding(.filter, "/", "filter", "filter as you type; `:help query` has the terms"),
                Binding(.hideFinished, "H", "hide done", "hide or show what is finished"),
                Binding(.columns, "c", "columns", "columns, or the outline again"),
            ]
        ),
        (
            "More",
            [
                Binding(.command, ":", "command", "any command; `:help` lists them"),
                Binding(.cancel, "esc", "clear", "end the selection, the filter or a drag"),
                Binding(.mouse, "M", "mouse", "let the mouse go, to select text; or take it again"),
                Binding(.help, "?", "help", "this page"),
                Binding(.quit, "q ctrl-c", "leave", "leave; all is saved already"),
            ]
        ),
    ]

    static let typing: [Binding] = [
        Binding(.accept, "enter", "save", "save; after a new item, start the next; on an empty line, stop"),
        Binding(.stop, "esc", "stop", "save and stop"),
        Binding(.abandon, "ctrl-c", "give up", "stop without saving; the text is kept in a file"),
        Binding(.deeper, "tab", "indent", "take the suggestion, else indent"),
        Binding(.shallower, "shift-tab", "outdent", "outdent"),
        Binding(.newLine, "ctrl-j alt-enter", "new line", "a new line in a note"),
        Binding(.caretLeft, "left ctrl-b", "left", "a character left"),
        Binding(.caretRight, "right ctrl-f", "right", "a character right"),
        Binding(.caretUp, "up ctrl-p", "up", "the title, line, choice or command before"),
        Binding(.caretDown, "down ctrl-n", "down", "the next title, line, choice or command"),
        Binding(.wordLeft, "alt-b ctrl-left alt-left", "word left", "a word left"),
        Binding(.wordRight, "alt-f ctrl-right alt-right", "word right", "a word right"),
        Binding(.lineStart, "ctrl-a home", "start", "the start of the line"),
        Binding(.lineEnd, "ctrl-e end", "end", "the end of the line"),
        Binding(.erase, "backspace ctrl-backspace ctrl-h", "erase", "erase a character"),
        Binding(.eraseNext, "delete ctrl-d", "erase next", "erase the next character"),
        Binding(.eraseWord, "ctrl-w alt-backspace", "erase word", "erase a word"),
        Binding(.eraseToStart, "ctrl-u", "erase line", "erase to the start"),
        Binding(.eraseToEnd, "ctrl-k", "erase rest", "erase to the end"),
        Binding(.putBack, "ctrl-y", "put back", "put back what was last erased"),
    ]
}

extension Action {
    /// The day is a flat list. Any other key leaves it for the outline, where rows have places.
    var worksOnTheDay: Bool {
        let moving: [Action] = [.down, .up, .first, .last, .pageDown, .pageUp, .select, .cancel, .today]
        let editing: [Action] = [.edit, .note, .tick, .postpone, .postponeWeek, .copy, .undo, .redo]
        return (moving + editing + [.command, .mouse, .help, .quit]).contains(self)
    }
}
