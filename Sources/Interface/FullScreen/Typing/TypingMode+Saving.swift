import Formats
import Intents
import Outline
import Rendering

// These put typed text into the outline, and keep it when it cannot go there.
extension TypingMode {
    /// Returns the item as it would be saved.
    func preview(in editor: EditorState) throws -> Item {
        switch target {
        case .note(let path): return path.entry.item
        case .new(let point):
            var reader = point.reader(today: editor.today)
            try reader.read(typed: field.text[...])
            return reader.lines.first?.item ?? Item(title: "", kind: point.style.unmarked)
        case .title(let path):
            var item = (try? editor.outline.item(at: path)) ?? path.entry.item
            try TypedText(field.text, today: editor.today).revise(&item)
            return item
        }
    }

    /// Saves the text, and has the program write it to disk. Returns whether the text is in the outline now.
    @discardableResult
    mutating func finish(on state: ScreenState) -> Bool {
        let before = self
        guard save(on: state) else { return false }
        if before.unsavedText != nil { state.requestSave(of: before) }
        return true
    }

    /// Saves the text, and returns whether it is in the outline now. After a new item, the line is ready for the next.
    mutating func save(on state: ScreenState) -> Bool {
        guard unsavedText != nil, case .failure(let mistake) = Result(catching: { try preview(in: state.editor) }),
            case let mended = TypedText.escapeMistakes(in: field.text, today: state.editor.today), mended != field.text
        else { return store(on: state) }
        guard forgivesMistakes else {
            // Otherwise every line that is typed without looking would run into this one.
            forgivesMistakes = true
            state.fail(SprigError("\(mistake)\nmend it, or save again to keep it as text"))
            return false
        }
        field = TextField(mended)
        guard store(on: state) else { return false }
        state.say(["kept as text, since \(mistake)"])
        return true
    }

    /// Adds the lines of a paste, with what is typed around the caret, as one undo step.
    mutating func add(paste text: String, on state: ScreenState) {
        guard case .new(let point) = target else { return }
        var asOneLine = self
        asOneLine.field.insert(joiningLinesOf: text)
        let whole = field.textBeforeCaret + text + field.textAfterCaret
        if TypedText.liftingPrivacy(from: field.text).isPrivate { marksPrivate = true }
        let isAdded = add(at: point, as: "paste", on: state) { try $0.read(paste: whole) }
        if isAdded { state.requestSave(of: asOneLine) } else { state.effect = .setAside(text) }
    }

    private mutating func store(on state: ScreenState) -> Bool {
        let text = field.text
        let today = state.editor.today
        let isStored: Bool
        switch target {
        case .note(let path):
            return text == target.originalText
                || revise(path, \.note, as: "note", on: state) {
                    WriteNote(path, text: String(text.trimmedEnd), .revise)
                }
        case .title(let path):
            guard unsavedText != nil else { return true }
            isStored = revise(path, \.title, as: "edit", on: state) {
                Retitle(path, as: try TypedText(text, today: today))
            }
        case .new(let point):
            guard unsavedText != nil else { return true }
            isStored = add(at: point, as: "add", on: state) { try $0.read(typed: text[...]) }
        }
        if isStored { state.say(TypedText.cautions(aboutTitle: text, today: today)) }
        return isStored
    }

    /// Adds the lines that `read` reads, and starts an empty one after them. Returns whether that worked.
    private mutating func add(
        at point: InsertionPoint, as verb: String, on state: ScreenState, _ read: (inout TypedLineReader) throws -> Void
    ) -> Bool {
        var reader = point.reader(today: state.editor.today)
        reader.isPrivate = marksPrivate
        let outcome = state.show(in: view) {
            try read(&reader)
            return try state.backend.perform(AddLines(reader.lines, at: point), as: verb)
        }
        guard let outcome else { return false }
        self = TypingMode(.new(point), over: view)
        guard case .addedLines(_, _, let next) = outcome.event else { return true }
        target = .new(next)
        // A `Title:` may have gone to a topic that is folded away, or outside the zoom.
        if next.style == .notes && reader.lines.compactMap(\.item).contains(where: \.kind.isAgendaPoint) {
            view.reveal(next.heading(in: state.outline), on: state)
        }
        return true
    }

    /// Saves a title or a note. If someone else has changed the same text, nothing is saved, and saving again replaces
    /// theirs.
    private mutating func revise(
        _ path: Path, _ text: KeyPath<Item, String>, as verb: String, on state: ScreenState,
        _ intent: () throws -> any Intent
    ) -> Bool {
        guard state.perform(try intent(), as: verb, in: view) == nil else { return true }
        guard let now = path.refreshed(in: state.outline) else {
            moveBelowCursor(on: state)
            field = TextField(field.text.lines.joined(separator: " "))
            state.fail(SprigError("that item was deleted elsewhere; saving again adds your text as a new one"))
            return false
        }
        let theirs = now.entry.item[keyPath: text]
        guard theirs != path.entry.item[keyPath: text] else { return false }
        target = text == \.note ? .note(now) : .title(now)
        state.fail(SprigError("it was changed elsewhere to \(theirs.quoted); saving again replaces that"))
        return false
    }
}

extension ScreenState {
    /// Asks for a save now, and keeps what was typed for it in case that fails.
    func requestSave(of typing: TypingMode) {
        typingBeingSaved = typing
        effect = .save
    }
}
