import Formats
import Intents
import Outline

// How typed text gets into the outline, and what happens when it cannot.
extension TypingMode {
    /// The item as it would be saved.
    func preview(in state: EditorState) throws -> Item {
        switch target {
        case .note(let path): return path.entry.item
        case .new(let point):
            return try lines(at: point, today: state.today).first?.item ?? Item(title: "", kind: point.style.unmarked)
        case .title(let path):
            var item = (try? state.outline.item(at: path)) ?? path.entry.item
            try TypedText(field.text, today: state.today).revise(&item)
            return item
        }
    }

    /// Saves the text, and has the program write it to disk. Returns whether the text is in the outline now.
    @discardableResult
    mutating func finish(on board: ScreenState) -> Bool {
        let before = self
        guard save(on: board) else { return false }
        if before.unsavedText != nil { board.confirmSave(of: before) }
        return true
    }

    /// Returns whether the text is in the outline now. After a new item, the line is ready for the next one.
    mutating func save(on board: ScreenState) -> Bool {
        guard unsavedText != nil, case .failure(let mistake) = Result(catching: { try preview(in: board.state) }),
            case let mended = TypedText.escapeMistakes(in: field.text, today: board.state.today), mended != field.text
        else { return store(on: board) }
        guard forgivesMistakes else {
            // Otherwise every line that is typed without looking would run into this one.
            forgivesMistakes = true
            board.fail(SprigError("\(mistake)\nmend it, or save again to keep it as text"))
            return false
        }
        field = TextField(mended)
        guard store(on: board) else { return false }
        board.say(["kept as text, since \(mistake)"])
        return true
    }

    /// Adds the lines of a paste, with what is typed around the caret, as one undo step.
    mutating func add(paste text: String, on board: ScreenState) {
        guard case .new(let point) = target else { return }
        var asOneLine = self
        asOneLine.field.insert(joiningLinesOf: text)
        let whole = field.textBeforeCaret + text + field.textAfterCaret
        let isAdded = add(at: point, as: "paste", on: board) { try $0.read(paste: whole) }
        if isAdded { board.confirmSave(of: asOneLine) } else { board.effect = .setAside(text) }
    }

    private func lines(at point: InsertionPoint, today: Day) throws -> [TypedLine] {
        var reader = point.reader(today: today)
        try reader.read(typed: field.text[...])
        return reader.lines
    }

    private mutating func store(on board: ScreenState) -> Bool {
        let text = field.text
        let today = board.state.today
        let isStored: Bool
        switch target {
        case .note(let path):
            return text == target.originalText
                || revise(path, \.note, as: "note", on: board) {
                    WriteNote(path, text: String(text.trimmedEnd), .revise)
                }
        case .title(let path):
            guard unsavedText != nil else { return true }
            isStored = revise(path, \.title, as: "edit", on: board) {
                Retitle(path, as: try TypedText(text, today: today))
            }
        case .new(let point):
            guard unsavedText != nil else { return true }
            isStored = add(at: point, as: "add", on: board) { try $0.read(typed: text[...]) }
        }
        if isStored { board.say(TypedText.cautions(aboutTitle: text, today: today)) }
        return isStored
    }

    /// Adds the lines that `read` reads, and starts an empty one after them. Returns whether that worked.
    private mutating func add(
        at point: InsertionPoint, as verb: String, on board: ScreenState, _ read: (inout TypedLineReader) throws -> Void
    ) -> Bool {
        var reader = point.reader(today: board.state.today)
        let outcome = board.show(in: view) {
            try read(&reader)
            return try board.backend.perform(AddLines(reader.lines, at: point), as: verb)
        }
        guard let outcome else { return false }
        self = TypingMode(.new(point), over: view)
        guard case .addedLines(_, _, let next) = outcome.event else { return true }
        target = .new(next)
        // A `Title:` may have gone to a topic that is folded away, or outside the zoom.
        if next.style == .notes && reader.lines.contains(where: { $0.item?.kind.isAgendaPoint == true }) {
            view.reveal(next.heading(in: board.outline), on: board)
        }
        return true
    }

    /// Saves a title or a note. If someone else has changed the same text, nothing is saved, and saving again replaces
    /// theirs.
    private mutating func revise(
        _ path: Path, _ text: KeyPath<Item, String>, as verb: String, on board: ScreenState,
        _ intent: () throws -> any Intent
    ) -> Bool {
        guard board.show(in: view, { try board.backend.perform(intent(), as: verb) }) == nil else { return true }
        guard let now = path.refreshed(in: board.outline) else {
            moveBelowCursor(on: board)
            field = TextField(field.text.lines.joined(separator: " "))
            board.fail(SprigError("that item was deleted elsewhere; saving again adds your text as a new one"))
            return false
        }
        let theirs = now.entry.item[keyPath: text]
        guard theirs != path.entry.item[keyPath: text] else { return false }
        target = text == \.note ? .note(now) : .title(now)
        board.fail(SprigError("it was changed elsewhere to \(theirs.quoted); saving again replaces that"))
        return false
    }
}

extension ScreenState {
    /// Asks for a save now, and keeps what was typed for it in case that fails.
    func confirmSave(of typing: TypingMode) {
        unconfirmed = typing
        effect = .save
    }
}
