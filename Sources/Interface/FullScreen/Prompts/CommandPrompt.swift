import Outline

/// Any command, with completion and history.
struct CommandPrompt: Prompt, Overlay {
    var view: any RowView
    var field: TextField
    /// What Tab could not decide between. It is shown for as long as the text stays as it was.
    private var completions: (text: String, lines: [String]) = ("", [])
    /// How far back in the history the line is, and what was typed before going there.
    private var recalled: (steps: Int, typed: String) = (0, "")

    init(over view: any RowView, text: String = "") {
        self.view = view
        field = TextField(text)
    }

    var unsavedText: String? { field.text.isBlank ? nil : field.text }

    mutating func catchUp(on board: ScreenState) {
        if completions.text != field.text { completions.lines = [] }
    }

    func accept(on board: ScreenState) -> any Mode {
        if let command = unsavedText { board.run(command: command) }
        return view
    }

    mutating func step(down isDown: Bool, on board: ScreenState) {
        if recalled.steps == 0 { recalled.typed = field.text }
        recalled.steps = max(0, min(recalled.steps + (isDown ? -1 : 1), board.history.count))
        field = TextField(recalled.steps == 0 ? recalled.typed : board.history[board.history.count - recalled.steps])
    }

    mutating func complete(on board: ScreenState) {
        let completion = board.backend.complete(field.textBeforeCaret)
        field.replace(last: completion.length, with: completion.replacement)
        completions = (field.text, completion.listing)
    }

    mutating func frame(on canvas: Canvas, of board: ScreenState) -> Frame {
        let hints = [
            Hint(LineAction.deeper, "complete"), Hint(LineAction.caretUp, "earlier"), Hint(LineAction.stop, "back"),
        ]
        let footer = Footer(on: canvas, of: board).prompt(":", field, hints: hints, below: completions.lines)
        return canvas.frame(header: view.header(on: canvas, of: board), footer: footer) {
            view.picture(in: $0, typing: nil, of: board)
        }
    }
}
