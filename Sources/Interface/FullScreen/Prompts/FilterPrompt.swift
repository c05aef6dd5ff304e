import Intents
import Outline

/// Asks for a query, which filters the outline as it is typed.
struct FilterPrompt: Prompt {
    var field: TextField
    private var outline: OutlineMode
    /// The text that the rows are filtered by.
    private var applied: String

    init(over outline: OutlineMode, on state: ScreenState) {
        self.outline = outline
        applied = state.editor.filter?.query.text ?? ""
        field = TextField(applied)
        state.editor.prepareToSearch()
    }

    var view: any RowView { outline }

    mutating func settle(on state: ScreenState) { outline.settle(on: state) }

    /// Searches once for a whole burst of keys. Half a term, such as `due:fr`, leaves the rows as they were.
    mutating func catchUp(on state: ScreenState) {
        let text = field.text
        guard text != applied else { return }
        applied = text
        let query = { try text.isBlank ? nil : state.backend.query(text) }
        guard state.perform(try Find(query(), countingArchived: false), as: "find", in: outline) != nil else { return }
        state.status = nil
        if let index = state.projection.indexOfFirstMatch { outline.select(row: index, on: state) }
    }

    /// Keeps the filter. Only now is the archive searched too, for the reply to say what it has.
    func accept(on state: ScreenState) -> any Mode {
        guard state.outline.hasArchive, let query = state.editor.filter?.query else { return outline }
        state.perform(Find(query), as: "find", in: outline)
        return outline
    }

    func cancel(on state: ScreenState) -> any Mode {
        outline.endSearch(on: state)
        return outline
    }

    mutating func step(down isDown: Bool, on state: ScreenState) { outline.move(isDown ? .down : .up, on: state) }

    mutating func complete(on state: ScreenState) {
        let completion = state.backend.complete("find " + field.textBeforeCaret)
        field.replace(last: completion.length, with: completion.replacement)
    }

    mutating func frame(on canvas: Canvas, of state: ScreenState) -> Frame {
        let footer = Footer(canvas: canvas, state: state).prompt(
            "/", field, hints: [Hint(LineAction.accept, "keep"), Hint(LineAction.stop, "clear")])
        return outline.frame(on: canvas, above: footer, of: state)
    }
}
