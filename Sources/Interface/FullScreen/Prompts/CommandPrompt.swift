import Outline

/// Asks for a command, with completion and history.
struct CommandPrompt: Prompt, Overlay {
    var view: any RowView
    var field: TextField
    /// The choices that Tab could not decide between. They are shown for as long as the text stays as it was.
    private var completions: (text: String, lines: [String]) = ("", [])
    /// How far back in the history the line is, and what was typed before going there.
    private var recalled: (steps: Int, typed: String) = (0, "")

    init(over view: any RowView, text: String = "") {
        self.view = view
        field = TextField(text)
    }

    var unsavedText: String? { field.text.isBlank ? nil : field.text }

    mutating func catchUp(on state: ScreenState) {
        if completions.text != field.text { completions.lines = [] }
    }

    func accept(on state: ScreenState) -> any Mode {
        if let command = unsavedText { state.run(command: command) }
        return view
    }

    mutating func step(down isDown: Bool, on state: ScreenState) {
        if recalled.steps == 0 { recalled.typed = field.text }
        recalled.steps = max(0, min(recalled.steps + (isDown ? -1 : 1), state.history.count))
        field = TextField(recalled.steps == 0 ? recalled.typed : state.history[state.history.count - recalled.steps])
    }

    mutating func complete(on state: ScreenState) {
        let completion = state.backend.complete(field.textBeforeCaret)
        field.replace(last: completion.length, with: completion.replacement)
        completions = (field.text, completion.listing)
    }

    mutating func frame(on canvas: Canvas, of state: ScreenState) -> Frame {
        let hints = [
            Hint(LineAction.deeper, "complete"), Hint(LineAction.caretUp, "earlier"), Hint(LineAction.stop, "back"),
        ]
        let footer = Footer(canvas: canvas, state: state).prompt(":", field, hints: hints, choices: completions.lines)
        return view.frame(on: canvas, above: footer, of: state)
    }
}
