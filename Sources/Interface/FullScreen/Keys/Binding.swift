/// One entry of the key table. It drives the keys, the hint line and the help page.
struct Binding: Sendable {
    let action: any KeyAction
    /// The keys that do it. Each is the name of a key, or two characters that are typed one after the other.
    var keys: [String]
    /// The word or two that the hint line has for it.
    let label: String
    let summary: String

    init(_ action: any KeyAction, _ keys: String, _ label: String, _ summary: String) {
        self.action = action
        self.keys = keys.split(separator: " ").map(String.init)
        self.label = label
        self.summary = summary
    }
}

extension Binding {
    /// The keys for when no text is being typed, as the help page groups them.
    static let browsing: KeyValuePairs<String, [Binding]> = [
        "Write": [
            Binding(
                TreeAction.newBelow, "o enter", "new",
                "a new item on the next line; Shift-Tab then takes it out a level"),
            Binding(TreeAction.newAbove, "O", "new above", "a new item above"),
            Binding(ItemAction.edit, "e", "edit", "edit the title"),
            Binding(ItemAction.insert, "i", "insert", "edit the title, from its start"),
            Binding(ItemAction.append, "a", "append", "edit the title, from its end"),
            Binding(ItemAction.note, "n", "note", "edit the note"),
            Binding(ItemAction.tick, "x space", "tick", "tick off, or reopen"),
            Binding(ItemAction.drop, "-", "drop", "close without doing, or reopen"),
            Binding(TreeAction.kind, "t", "kind", "make it a task, decision, topic or remark, in turn"),
            Binding(ItemAction.privacy, "ctrl-t", "private", "make it private, or public again"),
            Binding(ItemAction.again, ".", "again", "the last edit again, on this row"),
            Binding(ScreenAction.undo, "u", "undo", "undo"),
            Binding(ScreenAction.redo, "ctrl-r", "redo", "redo"),
        ],
        "Go": [
            Binding(Motion.down, "j down", "down", "the next row"),
            Binding(Motion.up, "k up", "up", "the row before"),
            Binding(ViewAction.left, "h left", "out", "fold, else go to the parent"),
            Binding(ViewAction.right, "l right", "in", "unfold, else go to the child"),
            Binding(Motion.pageDown, "page-down ctrl-d", "page", "a page down"),
            Binding(Motion.pageUp, "page-up ctrl-u", "page up", "a page up"),
            Binding(Motion.first, "g home", "first", "the first row"),
            Binding(Motion.last, "G end", "last", "the last row"),
            Binding(ViewAction.jump, "f", "jump", "jump to any item, by words from it and from above it"),
        ],
        "Arrange": [
            Binding(TreeAction.indent, "tab > alt-right", "indent", "indent"),
            Binding(TreeAction.outdent, "shift-tab < alt-left", "outdent", "outdent"),
            Binding(TreeAction.moveUp, "K alt-up", "move up", "move up, and on into the parent before"),
            Binding(TreeAction.moveDown, "J alt-down", "move down", "move down, and on into the next parent"),
            Binding(
                ItemAction.refile, "R", "move to", "move into a place that you pick by name; home: is another outline"),
            Binding(ViewAction.select, "v", "select", "select a run of rows, for any edit"),
            Binding(TreeAction.cut, "dd delete", "cut", "cut, which deletes unless you paste"),
            Binding(ItemAction.copy, "yy", "copy", "copy"),
            Binding(ItemAction.clipboard, "Y", "clipboard", "send to the terminal's clipboard, as indented text"),
            Binding(TreeAction.pasteBelow, "p", "paste", "paste below"),
            Binding(TreeAction.pasteAbove, "P", "paste above", "paste above"),
        ],
        "Plan": [
            Binding(ItemAction.due, "D", "due", "give it a due day"),
            Binding(ItemAction.owner, "@", "owner", "give it an owner, in place of any that it has"),
            Binding(ItemAction.priority, "!", "priority", "priority 1, 2, 3 and none, in turn"),
            Binding(
                ViewAction.today, "T", "today",
                "your day: meetings, and what is overdue, due or starts; Enter goes there"),
            Binding(
                TreeAction.mirror, "m", "mirror", "paste what was copied as a mirror: one task, in both places"),
            Binding(ItemAction.postpone, "+", "a day later", "postpone by a day"),
            Binding(ItemAction.postponeWeek, "w", "a week", "postpone by a week; `:postpone` takes any period"),
        ],
        "Look": [
            Binding(TreeAction.fold, "z", "fold", "fold or unfold"),
            Binding(TreeAction.levels, "1 2 3 4 5 6 7 8 9", "levels", "show that many levels"),
            Binding(ViewAction.zoomIn, "]", "zoom", "zoom in"),
            Binding(TreeAction.zoomOut, "[", "zoom out", "zoom out"),
            Binding(ViewAction.filter, "/", "filter", "filter as you type; `:help query` has the terms"),
            Binding(TreeAction.hideFinished, "H", "hide done", "hide or show what is finished"),
            Binding(ViewAction.columns, "c", "columns", "columns, or the outline again"),
        ],
        "More": [
            Binding(ScreenAction.command, ":", "command", "any command; `:help` lists them"),
            Binding(ViewAction.cancel, "esc", "clear", "end the selection, the filter or a drag"),
            Binding(ScreenAction.mouse, "M", "mouse", "let the mouse go, to select text; or take it again"),
            Binding(ScreenAction.help, "?", "help", "this page"),
            Binding(ScreenAction.quit, "q ctrl-c", "leave", "leave; all is saved already"),
        ],
    ]

    static let typing: [Binding] = [
        Binding(LineAction.accept, "enter", "save", "save; after a new item, start the next; on an empty line, stop"),
        Binding(LineAction.stop, "esc", "stop", "save and stop"),
        Binding(LineAction.abandon, "ctrl-c", "give up", "stop without saving; the text is kept in a file"),
        Binding(LineAction.deeper, "tab", "indent", "take the suggestion, else indent"),
        Binding(LineAction.shallower, "shift-tab", "outdent", "outdent"),
        Binding(LineAction.newLine, "ctrl-j alt-enter", "new line", "split the title here; in a note, a new line"),
        Binding(LineAction.linePrivacy, "ctrl-t", "private", "make the line private, or public again"),
        Binding(TextAction.caretLeft, "left ctrl-b", "left", "a character left"),
        Binding(TextAction.caretRight, "right ctrl-f", "right", "a character right"),
        Binding(LineAction.caretUp, "up ctrl-p", "up", "the title, line, choice or command before"),
        Binding(LineAction.caretDown, "down ctrl-n", "down", "the next title, line, choice or command"),
        Binding(TextAction.wordLeft, "alt-b ctrl-left", "word left", "a word left"),
        Binding(TextAction.wordRight, "alt-f ctrl-right", "word right", "a word right"),
        Binding(TextAction.lineStart, "ctrl-a home", "start", "the start of the line"),
        Binding(TextAction.lineEnd, "ctrl-e end", "end", "the end of the line"),
        Binding(
            TextAction.erase, "backspace ctrl-backspace ctrl-h", "erase",
            "erase a character; at the start, join the row above"),
        Binding(TextAction.eraseNext, "delete ctrl-d", "erase next", "erase the next character"),
        Binding(TextAction.eraseWord, "ctrl-w alt-backspace", "erase word", "erase a word"),
        Binding(TextAction.eraseNextWord, "alt-d ctrl-delete", "erase next word", "erase the next word"),
        Binding(TextAction.eraseToStart, "ctrl-u", "erase line", "erase to the start"),
        Binding(TextAction.eraseToEnd, "ctrl-k", "erase rest", "erase to the end"),
        Binding(TextAction.putBack, "ctrl-y", "put back", "put back what was last erased, on any row"),
        Binding(RowMoveAction.rowUp, "alt-up", "row up", "move the row up, and go on typing"),
        Binding(RowMoveAction.rowDown, "alt-down", "row down", "move the row down"),
        Binding(RowMoveAction.rowIn, "alt-right", "row in", "indent the row"),
        Binding(RowMoveAction.rowOut, "alt-left", "row out", "outdent the row"),
    ]

    /// The keys that matter most, with which the help page starts.
    static let essentials: KeyValuePairs<String, [Hint]> = [
        "Go": [
            Hint(Motion.down), Hint(Motion.up), Hint(TreeAction.fold), Hint(ViewAction.zoomIn),
            Hint(TreeAction.zoomOut), Hint(ViewAction.jump), Hint(ViewAction.filter),
        ],
        "Write": [
            Hint(TreeAction.newBelow), Hint(ItemAction.edit), Hint(ItemAction.note), Hint(ItemAction.tick),
            Hint(ItemAction.drop), Hint(TreeAction.kind), Hint(ItemAction.privacy),
        ],
        "Plan": [
            Hint(ItemAction.due), Hint(ItemAction.owner), Hint(ItemAction.priority), Hint(ItemAction.postpone),
            Hint(ViewAction.today),
        ],
        "Move": [
            Hint(TreeAction.indent), Hint(TreeAction.outdent), Hint(TreeAction.moveDown, "down"),
            Hint(TreeAction.moveUp, "up"), Hint(ItemAction.refile),
        ],
        "Copy": [
            Hint(ViewAction.select), Hint(TreeAction.cut), Hint(ItemAction.copy), Hint(TreeAction.pasteBelow),
            Hint(ItemAction.clipboard),
        ],
        "More": [Hint(ScreenAction.undo), Hint(ItemAction.again), Hint(ScreenAction.command), Hint(ScreenAction.quit)],
    ]
}
