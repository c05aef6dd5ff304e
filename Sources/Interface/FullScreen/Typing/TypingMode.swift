import Formats
import Input
import Intents
import Outline

/// A title, a note or a new item that is being typed in place. Nothing is in the outline until it is saved.
struct TypingMode: Overlay {
    /// What the text is for. A path has the item as it was when its text was taken.
    enum Target {
        case title(Path)
        case note(Path)
        case new(InsertionPoint)

        var originalText: String {
            switch self {
            case .title(let path): TypedText.escape(path.entry.item.title)
            case .note(let path): path.entry.item.note
            case .new: ""
            }
        }
    }

    var view: any RowView
    var target: Target
    var field: TextField
    /// Whether a field that cannot be read is saved as text, instead of being refused.
    var forgivesMistakes: Bool = false

    init(_ target: Target, over view: any RowView) {
        self.target = target
        self.view = view
        self.view.endRun()
        field = TextField(target.originalText)
    }

    /// Edits a title, with the caret after `start`, which must be how the title begins.
    init(title path: Path, caretAfter start: String, over view: any RowView) {
        self.init(.title(path), over: view)
        let count = TypedText.escape(start).count + start.reversed().prefix(while: \.isWhitespace).count
        field = TextField(String(field.text.prefix(count)), then: String(field.text.dropFirst(count)))
    }

    init(newItemAt destination: Destination, over view: any RowView, on board: ScreenState) {
        self.init(.new(InsertionPoint(at: destination, in: board.state)), over: view)
    }

    var takesText: Bool { true }

    var unsavedText: String? { field.text.isBlank || field.text == target.originalText ? nil : field.text }

    /// Whether a paste is items, and not text for a line: several lines, or one whole line of sprig's own indented text.
    static func isWholeItems(_ text: String) -> Bool {
        let count = text.lines.count { !$0.isBlank }
        return count > 1 || (count == 1 && text.last?.isNewline == true && TypedLineReader.isExport(text))
    }

    /// Where a new line would go, with the indent that has been typed in it.
    func destination(of point: InsertionPoint, on board: ScreenState) -> Destination? {
        try? point.destination(forIndent: indent(at: point, on: board), in: board.outline)
    }

    mutating func press(_ key: Key, on board: ScreenState) -> (any Mode)? {
        if key.means(TextAction.erase) && field.isCaretAtStart { return eraseAtStart(on: board) }
        if let action = key.action as? CarryAction { carry(action, on: board) }
        field.press(key, erased: &board.erased)
        guard let action = key.action as? LineAction else { return nil }
        switch (action, target) {
        case (.abandon, _):
            board.effect = unsavedText.map(Effect.setAside)
            return view
        case (.stop, _):
            forgivesMistakes = true
            return finish(on: board) ? view : nil
        case (.newLine, .note): field.insert("\n")
        case (.newLine, .title(let path)): split(path, on: board)
        case (.newLine, .new) where !field.textBeforeCaret.isBlank && !field.textAfterCaret.isBlank:
            splitNewLine(on: board)
        case (.accept, .new(let point)), (.newLine, .new(let point)): return enter(at: point, on: board)
        case (.accept, _): return finish(on: board) ? view : nil
        case (.caretUp, .note), (.caretDown, .note): field.moveCaret(down: action == .caretDown)
        case (.caretUp, _), (.caretDown, _): return moveOn(down: action == .caretDown, on: board)
        case (.deeper, .note): if !takeSuggestion(on: board) { field.insert("  ") }
        case (.shallower, .note): break
        case (.deeper, _): if !takeSuggestion(on: board) { carry(.deeper, on: board) }
        case (.shallower, _): carry(.shallower, on: board)
        }
        return nil
    }

    mutating func paste(_ text: String, on board: ScreenState) -> (any Mode)? {
        switch target {
        case .note: field.insert(text.lines.joined(separator: "\n"))
        case .title where !Self.isWholeItems(text), .new where !Self.isWholeItems(text):
            field.insert(joiningLinesOf: text)
        case .new: add(paste: text, on: board)
        case .title(let path):
            guard save(on: board) else {
                board.effect = .setAside(text)
                return nil
            }
            // The items go below the row, and typing goes on in its title.
            view = view.paste(text, on: board)?.view ?? view
            guard let now = path.refreshed(in: board.outline) else { return view }
            board.state.cursor = now
            return TypingMode(.title(now), over: view)
        }
        return nil
    }

    /// A click in the text places the caret. Anywhere else it saves the text, and selects the row under it.
    mutating func point(_ mouse: MouseEvent, on board: ScreenState) -> (any Mode)? {
        guard mouse.kind == .press else { return nil }
        if let width = board.map.fieldWidth, let cursor = board.map.cursor,
            field.moveCaret(lines: mouse.line - cursor.line, cells: mouse.column - cursor.column, wrappedTo: width)
        {
            return nil
        }
        guard finish(on: board) else { return nil }
        if let path = board.map.region(at: mouse)?.path.refreshed(in: board.outline) { board.state.cursor = path }
        return view
    }

    /// A new line whose place has gone, or is no longer in view, goes on below the cursor.
    mutating func outlineChanged(on board: ScreenState) -> (any Mode)? {
        guard case .new(let point) = target else { return nil }
        if let destination = destination(of: point, on: board),
            board.state.isInZoom(destination.parent(in: board.outline))
        {
            return nil
        }
        moveBelowCursor(on: board)
        return nil
    }

    /// Makes the text a new item on the line after the cursor's, since its own place has gone.
    mutating func moveBelowCursor(on board: ScreenState) {
        var tree = view.treeView(on: board)
        tree.settle(on: board)
        view = tree
        target = .new(InsertionPoint(at: tree.destinationBelow(on: board), in: board.state))
    }

    func retrying(_ command: String) -> any Mode {
        var typing = self
        typing.field = TextField(":" + command)
        return typing
    }

    /// Answers Enter on a new line. In a meeting, a line that starts with a colon is a command.
    private mutating func enter(at point: InsertionPoint, on board: ScreenState) -> (any Mode)? {
        guard !field.text.isBlank else { return view }
        if point.style == .notes, let command = TypedLine.command(in: field.text) {
            field = TextField()
            board.run(command: String(command))
        } else {
            finish(on: board)
        }
        return nil
    }

    /// Saves the line, and goes on typing in the title above or below it.
    mutating func moveOn(down isDown: Bool, on board: ScreenState) -> (any Mode)? {
        var gap: Int?
        if case .new(let point) = target, field.text.isBlank {
            gap = destination(of: point, on: board)?.gap(on: board).index
        }
        guard finish(on: board) else { return nil }
        guard var list = view as? any ListView else {
            view.move(isDown ? .down : .up, on: board)
            return view.perform(ItemAction.edit, on: board) ?? view
        }
        let step = isDown ? 1 : -1
        list.select(row: gap.map { $0 + min(step, 0) } ?? (list.selectedIndex(on: board) ?? 0) + step, on: board)
        return list.perform(ItemAction.edit, on: board) ?? list
    }

    /// Returns whether there was a person or a tag to complete the word with.
    private mutating func takeSuggestion(on board: ScreenState) -> Bool {
        guard let suggestion = board.state.vocabulary().suggestions(for: field.word).first else { return false }
        field.replace(last: field.word.unicodeScalars.count, with: suggestion + " ")
        return true
    }

    func indent(at point: InsertionPoint, on board: ScreenState) -> Int {
        point.reader(today: board.state.today).indent(of: field.text[...])
    }
}
