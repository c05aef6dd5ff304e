import Intents
import Outline

/// A query that filters the outline as it is typed.
struct FilterPrompt: Prompt {
    var field: TextField
    private var outline: OutlineMode
    /// The text that the rows are filtered by.
    private var applied: String

    init(over outline: OutlineMode, on board: ScreenState) {
        self.outline = outline
        applied = board.state.filter?.query.text ?? ""
        field = TextField(applied)
        board.state.prepareToSearch()
    }

    var view: any RowView { outline }

    mutating func settle(on board: ScreenState) { outline.settle(on: board) }

    /// A burst of keys costs one search. Half a term, such as `due:fr`, leaves the rows as they were.
    mutating func catchUp(on board: ScreenState) {
        let text = field.text
        guard text != applied else { return }
        applied = text
        let outcome = board.show(in: outline) {
            try board.backend.perform(
                Find(text.isBlank ? nil : board.backend.query(text), countingArchived: false), as: "find")
        }
        guard outcome != nil else { return }
        board.status = nil
        if let index = board.projection.indexOfFirstMatch { outline.select(row: index, on: board) }
    }

    /// Only now is the archive searched too, for the reply to say what it has.
    func accept(on board: ScreenState) -> any Mode {
        guard board.outline.hasArchive, let query = board.state.filter?.query else { return outline }
        board.perform(Find(query), as: "find", in: outline)
        return outline
    }

    func cancel(on board: ScreenState) -> any Mode {
        outline.endSearch(on: board)
        return outline
    }

    mutating func step(down isDown: Bool, on board: ScreenState) { outline.move(isDown ? .down : .up, on: board) }

    mutating func complete(on board: ScreenState) {
        let completion = board.backend.complete("find " + field.textBeforeCaret)
        field.replace(last: completion.length, with: completion.replacement)
    }

    mutating func frame(on canvas: Canvas, of board: ScreenState) -> Frame {
        let footer = Footer(on: canvas, of: board).prompt(
            "/", field, hints: [Hint(LineAction.accept, "keep"), Hint(LineAction.stop, "clear")])
        return canvas.frame(header: outline.header(on: canvas, of: board), footer: footer) {
            outline.picture(in: $0, typing: nil, of: board)
        }
    }
}
