import Commands
import Intents
import Outline

/// A line at the foot of the screen: a filter, a title to jump to, or a command.
struct Asking {
    enum Purpose {
        case filter, jump, command
    }

    private static let choiceLimit: Int = 200

    let purpose: Purpose
    var field: TextField
    /// For a jump: the items that fit, best first, and which one is chosen.
    private(set) var choices: [Int] = []
    private(set) var chosen: Int = 0
    /// For a command: what Tab could not decide between.
    private(set) var completions: [String] = []
    /// The text that the view or the choices are for.
    private var applied: String
    /// How far back in the history the line is, and what was typed before going there.
    private var recalled: (steps: Int, typed: String) = (0, "")

    init(_ purpose: Purpose, text: String = "") {
        self.purpose = purpose
        field = TextField(text)
        applied = text
    }

    var prompt: String {
        switch purpose {
        case .filter: "/"
        case .jump: "jump to: "
        case .command: ":"
        }
    }

    /// Brings the view up to date with the text. It waits for the end of a burst of keys, which then cost one search.
    mutating func catchUp(on board: Board) {
        let text = field.text
        guard text != applied else { return }
        applied = text
        completions = []
        switch purpose {
        case .command: break
        case .jump:
            choices = board.outline.likeliestItems(titled: text, limit: Self.choiceLimit)
            chosen = 0
        case .filter:
            // Half a term, such as `due:fr`, leaves the view as it was.
            guard board.act("find", { Find(text.isBlank ? nil : try $0.query(text)) }) != nil else { return }
            board.status = nil
            if let index = board.projection.indexOfFirstMatch { board.select(row: index) }
        }
    }

    mutating func move(by step: Int, on board: Board, history: [String]) {
        catchUp(on: board)
        switch purpose {
        case .filter: Moving(on: board).perform(step > 0 ? .down : .up, index: 0, page: 1)
        case .jump: chosen = max(0, min(chosen + step, choices.count - 1))
        case .command:
            if recalled.steps == 0 { recalled.typed = field.text }
            recalled.steps = max(0, min(recalled.steps - step, history.count))
            field = TextField(recalled.steps == 0 ? recalled.typed : history[history.count - recalled.steps])
        }
    }

    mutating func complete(with completer: Completer) {
        guard purpose != .jump else { return }
        let completion = completer.complete((purpose == .filter ? "find " : "") + field.textBeforeCaret)
        field.replace(last: completion.length, with: completion.replacement)
        guard purpose == .command else { return }
        applied = field.text
        completions = completion.items + (completion.words.isEmpty ? [] : [completion.words.joined(separator: "  ")])
    }
}
