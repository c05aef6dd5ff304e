import Intents
import Outline
import Rendering

/// Asks for the day or the owners of the selected rows.
struct FieldPrompt: Prompt, Overlay {
    /// What is asked for.
    enum Question {
        case day, owner
    }

    var view: any RowView
    var field = TextField()
    private let question: Question

    init(for question: Question, over view: any RowView) {
        self.view = view
        self.question = question
    }

    /// The name that is being typed, with its sign.
    private var name: String { "@" + field.word.drop { $0 == "@" } }

    /// An answer that cannot be read stays on the line, to be mended.
    mutating func accept(on board: ScreenState) -> any Mode {
        let text = String(field.text.trimmed)
        guard !text.isEmpty else { return view }
        do {
            switch question {
            case .day:
                _ = try days(today: board.state.today)
                view.set(on: board) { SetDay(text, of: $0) }
                board.say([Day.caution(about: text, today: board.state.today)].compactMap { $0 })
            case .owner:
                let owners = try Mention.owners(typed: text)
                view.set(on: board) { SetFields([], owners: owners, of: $0) }
            }
            return view
        } catch {
            board.fail(error)
            return self
        }
    }

    func step(down isDown: Bool, on board: ScreenState) {}

    mutating func complete(on board: ScreenState) {
        guard question == .owner, let suggestion = board.state.vocabulary().suggestions(for: name).first else { return }
        field.replace(last: field.word.unicodeScalars.count, with: suggestion.dropFirst() + " ")
    }

    mutating func frame(on canvas: Canvas, of board: ScreenState) -> Frame {
        let footer = Footer(on: canvas, of: board)
        let hints = [Hint(LineAction.accept, "set"), Hint(LineAction.stop, "back")]
        let advice =
            question == .day
            ? adviceOnDay(on: board)
            : footer.suggestions(for: name) ?? StyledText(" a name or several, or none", .detail)
        let label = question == .owner ? "owner: @" : isForMeeting(on: board) ? "day: " : "due: "
        return canvas.frame(
            header: view.header(on: canvas, of: board),
            footer: footer.prompt(label, field, hints: hints, advice: advice)
        ) {
            view.picture(in: $0, typing: nil, of: board)
        }
    }

    private func isForMeeting(on board: ScreenState) -> Bool {
        view.selected(on: board)?.entry.item.kind.isMeeting == true
    }

    /// An item with nothing but the days that have been typed.
    private func days(today: Day) throws -> Item {
        var item = Item.blank
        try FieldChange("due:" + field.text.trimmed, today: today).apply(to: &item)
        return item
    }

    private func adviceOnDay(on board: ScreenState) -> StyledText {
        guard let item = try? days(today: board.state.today) else {
            return StyledText(" fri, tomorrow, 8jan, +3d, mon..fri or none", .detail)
        }
        if isForMeeting(on: board), let day = item.due { return StyledText(" on " + day.long, .due) }
        return item == .blank ? StyledText(" no due day", .due) : StyledText(daysOf: item)
    }
}
