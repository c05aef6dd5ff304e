import Outline
import Rendering

/// A key that is offered, with another label than its own if the moment has a better one.
struct Hint: Sendable {
    let action: any KeyAction
    let label: String?

    init(_ action: any KeyAction, _ label: String? = nil) {
        self.action = action
        self.label = label
    }
}

/// Lays out the foot of the screen: news, a line that is being typed, and hints.
struct Footer {
    /// The lines of a foot, with the terminal's cursor if it is among them.
    struct Lines {
        var lines: [StyledText]
        var cursor: (column: Int, line: Int)?
        /// The width that a text which is being typed here is wrapped to.
        var fieldWidth: Int?

        init(_ lines: [StyledText], cursor: (column: Int, line: Int)? = nil) {
            self.lines = lines
            self.cursor = cursor
        }
    }

    private let canvas: Canvas
    private let board: ScreenState

    init(on canvas: Canvas, of board: ScreenState) {
        self.canvas = canvas
        self.board = board
    }

    /// The status, in at most a quarter of the window.
    var news: [StyledText] {
        guard let status = board.status else { return [] }
        let lines = status.text.lines.prefix(8).flatMap {
            canvas.screen.wrap(StyledText($0, status.isError ? .error : nil), to: canvas.width - 1)
        }
        return lines.prefix(max(canvas.height / 4, 1)).map { .spaces(1) + $0 }
    }

    func news(orHints hints: [Hint], last: Hint) -> Lines { news.isEmpty ? self.hints(hints, last: last) : Lines(news) }

    /// The people or tags that a word could become, after the key that takes the first. Nil if there are none.
    func suggestions(for word: String) -> StyledText? {
        let suggestions = board.state.vocabulary().suggestions(for: word)
        guard let first = suggestions.first else { return nil }
        let key = StyledText((board.keys.name(ofKeyFor: LineAction.deeper) ?? "") + " ", .key)
        let rest = StyledText(suggestions.dropFirst().map { "  " + $0 }.joined(), .detail)
        return .spaces(1) + key + StyledText(first, first.first == "@" ? .owner : .tag) + rest
    }

    /// A line that is asked for, below the news or else a line of advice.
    func prompt(_ label: String, _ field: TextField, hints: [Hint], advice: StyledText?) -> Lines {
        var lines = prompt(label, field, hints: hints)
        guard let advice, news.isEmpty, canvas.height > lines.lines.count + 2 else { return lines }
        lines.lines.insert(advice, at: 0)
        lines.cursor?.line += 1
        return lines
    }

    /// One line with as many hints as fit, and always the last.
    func hints(after lead: [StyledText] = [], _ hints: [Hint], last: Hint) -> Lines {
        let ending = texts(of: [last])
        let cells = { (text: StyledText) in canvas.screen.cells(of: text) + 2 }
        var room = canvas.width + 1 - (ending.first.map(cells) ?? 0)
        let kept = (lead + texts(of: hints)).prefix {
            room -= cells($0)
            return room >= 0
        }
        return Lines([.spaces(1) + joined(kept + ending)])
    }

    /// A line that is asked for, below any choices and the news.
    func prompt(_ label: String, _ field: TextField, hints: [Hint], below choices: [String] = []) -> Lines {
        let own = line(label, field, hints: hints)
        let listed = choices.flatMap { canvas.screen.wrap(StyledText($0, .detail), to: canvas.width - 1) }
        let above = (listed.prefix(canvas.height / 2).map { .spaces(1) + $0 } + news).suffix(
            max(canvas.height - 2 - own.lines.count, 0))
        return Lines(above + own.lines, cursor: own.cursor.map { ($0.column, $0.line + above.count) })
    }

    /// Text that is being typed after a label, with hints at the right if there is room.
    func line(_ label: String, _ field: TextField, hints: [Hint] = []) -> Lines {
        let lead = StyledText(" " + label, .prompt)
        let indent = canvas.screen.cells(of: lead)
        let width = max(canvas.width - indent - 1, 1)
        let (lines, caret) = field.wrapped(to: width)
        let limit = max(canvas.height / 4, 1)
        let skipped = max(caret.line - limit + 1, 0)
        var drawn = lines.enumerated().dropFirst(skipped).prefix(limit).map {
            ($0 == 0 ? lead : .spaces(indent)) + StyledText($1)
        }
        let aside = joined(texts(of: hints))
        if canvas.screen.cells(of: drawn[0] + aside) + 4 <= canvas.width { drawn[0] = canvas.spread(drawn[0], aside) }
        var foot = Lines(drawn, cursor: (indent + caret.column, caret.line - skipped))
        foot.fieldWidth = width
        return foot
    }

    private func texts(of hints: [Hint]) -> [StyledText] {
        hints.compactMap { board.keys.hint(for: $0.action, label: $0.label) }
    }

    private func joined(_ hints: [StyledText]) -> StyledText {
        hints.reduce(StyledText()) { $0.isEmpty ? $1 : $0 + .spaces(2) + $1 }
    }
}
