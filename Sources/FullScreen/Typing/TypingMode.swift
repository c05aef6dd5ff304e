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

    init(newItemAt destination: Destination, over view: any RowView, on board: Board) {
        self.init(.new(InsertionPoint(at: destination, in: board.state)), over: view)
    }

    var takesText: Bool { true }

    var unsavedText: String? { field.text.isBlank || field.text == target.originalText ? nil : field.text }

    static func hasSeveralLines(_ text: String) -> Bool { text.lines.count { !$0.isBlank } > 1 }

    /// Where a new line would go, with the indent that has been typed in it.
    func destination(of point: InsertionPoint, on board: Board) -> Destination? {
        try? point.destination(forIndent: indent(at: point, on: board), in: board.outline)
    }

    mutating func press(_ key: Key, on board: Board) -> (any Mode)? {
        if case .new = target, key.means(TextAction.erase) && field.text.isEmpty {
            return moveOn(down: false, on: board)
        }
        field.press(key)
        guard let action = key.action as? LineAction else { return nil }
        switch (action, target) {
        case (.abandon, _):
            board.effect = unsavedText.map(Effect.setAside)
            return view
        case (.stop, _):
            forgivesMistakes = true
            return finish(on: board) ? view : nil
        case (.newLine, .note): field.insert("\n")
        case (.accept, .new(let point)), (.newLine, .new(let point)): return enter(at: point, on: board)
        case (.accept, _), (.newLine, _): return finish(on: board) ? view : nil
        case (.caretUp, .note), (.caretDown, .note): field.moveCaret(down: action == .caretDown)
        case (.caretUp, _), (.caretDown, _): return moveOn(down: action == .caretDown, on: board)
        case (.deeper, _): if !takeSuggestion(on: board) { changeLevel(deeper: true, on: board) }
        case (.shallower, _): changeLevel(deeper: false, on: board)
        }
        return nil
    }

    mutating func paste(_ text: String, on board: Board) -> (any Mode)? {
        switch target {
        case .note: field.insert(text.lines.joined(separator: "\n"))
        case .title where !Self.hasSeveralLines(text), .new where !Self.hasSeveralLines(text):
            field.insert(joiningLinesOf: text)
        case .new: add(paste: text, on: board)
        case .title:
            guard save(on: board) else {
                board.effect = .setAside(text)
                return nil
            }
            return view.paste(text, on: board) ?? view
        }
        return nil
    }

    /// A click saves the text, and selects the row under it.
    mutating func point(_ mouse: MouseEvent, on board: Board) -> (any Mode)? {
        guard mouse.kind == .press, finish(on: board) else { return nil }
        if let path = board.map.region(at: mouse)?.path.refreshed(in: board.outline) { board.state.cursor = path }
        return view
    }

    /// A new line whose place has gone, or is no longer in view, goes on below the cursor.
    mutating func outlineChanged(on board: Board) -> (any Mode)? {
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
    mutating func moveBelowCursor(on board: Board) {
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
    private mutating func enter(at point: InsertionPoint, on board: Board) -> (any Mode)? {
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
    private mutating func moveOn(down isDown: Bool, on board: Board) -> (any Mode)? {
        var gap: Int?
        if case .new(let point) = target, field.text.isBlank {
            gap = destination(of: point, on: board)?.gap(on: board).index
        }
        guard finish(on: board) else { return nil }
        guard var list = view as? any ListView else { return view }
        let step = isDown ? 1 : -1
        list.select(row: gap.map { $0 + min(step, 0) } ?? (list.selectedIndex(on: board) ?? 0) + step, on: board)
        return list.perform(ItemAction.edit, on: board) ?? list
    }

    /// Returns whether there was a person or a tag to complete the word with.
    private mutating func takeSuggestion(on board: Board) -> Bool {
        guard let suggestion = board.state.vocabulary().suggestions(for: field.word).first else { return false }
        field.replace(last: field.word.unicodeScalars.count, with: suggestion + " ")
        return true
    }

    private mutating func changeLevel(deeper isDeeper: Bool, on board: Board) {
        switch target {
        case .new(let point):
            let here = destination(of: point, on: board)
            guard let there = isDeeper ? here?.deeper(on: board) : here?.shallower(on: board) else { return }
            target = .new(point.moved(to: there, fromIndent: indent(at: point, on: board), in: board.state))
        case .title(let path):
            guard view is any TreeView else { return }
            let nudge = Nudge(Selection([path]), isDeeper ? .indent : .outdent, staysInZoom: true)
            guard let moved = board.perform(nudge, as: isDeeper ? "indent" : "outdent", in: view)?.focus else { return }
            target = .title(moved.beside(path.entry))
        case .note: if isDeeper { field.insert("  ") }
        }
    }

    private func indent(at point: InsertionPoint, on board: Board) -> Int {
        point.reader(today: board.state.today).indent(of: field.text[...])
    }
}
