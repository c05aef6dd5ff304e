import Intents
import Outline
import Rendering

/// Part of a title, with the items that fit it listed to go to.
struct JumpPrompt: Prompt, Overlay {
    private static let choiceLimit: Int = 200

    var view: any RowView
    var field = TextField()
    /// The items that fit, best first, and the index of the one that is chosen.
    private var choices: [Path] = []
    private var chosen: Int = 0
    /// The text that the choices are for.
    private var applied: String = ""

    init(over view: any RowView) { self.view = view }

    mutating func catchUp(on board: Board) {
        guard field.text != applied else { return }
        applied = field.text
        choices = board.outline.likeliestItems(titled: applied, limit: Self.choiceLimit).compactMap {
            try? board.outline.path(to: $0)
        }
        chosen = 0
    }

    func accept(on board: Board) -> any Mode {
        view.reveal(choices.dropFirst(chosen).first, on: board)
        return view
    }

    mutating func step(down isDown: Bool, on board: Board) {
        chosen = max(0, min(chosen + (isDown ? 1 : -1), choices.count - 1))
    }

    func complete(on board: Board) {}

    func frame(on canvas: Canvas, of board: Board) -> Frame {
        let hints = [
            Hint(LineAction.caretDown, "choose"), Hint(LineAction.accept, "go"), Hint(LineAction.stop, "back"),
        ]
        let footer = Footer(on: canvas, of: board).prompt("jump to: ", field, hints: hints)
        return canvas.frame(header: view.header(on: canvas, of: board), footer: footer) {
            Picture(lines: lines(in: $0, of: board.state))
        }
    }

    private func lines(in area: Area, of state: EditorState) -> [StyledText] {
        guard !choices.isEmpty else {
            return [StyledText(field.text.isBlank ? "  Type part of a title." : "  No title has that in it.", .detail)]
        }
        let text = ItemText(for: state, on: area.canvas.screen)
        return choices.indices.dropFirst(max(chosen - area.height + 1, 0)).prefix(area.height).compactMap { index in
            guard let item = try? state.outline.item(at: choices[index]) else { return nil }
            let title = index == chosen ? text.title(item).restyled(.selected) : text.title(item)
            return StyledText(index == chosen ? "› " : "  ", .current) + text.mark(item) + title
                + StyledText("  " + state.outline.whereabouts(of: item.id, today: state.today), .detail)
        }
    }
}
