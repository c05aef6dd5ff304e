import Intents
import Outline
import Rendering

/// The foot of the screen: news, a line being typed, and hints for the keys that fit the moment.
struct Footer {
    typealias Lines = (lines: [StyledText], cursor: (column: Int, line: Int)?)
    private typealias Hint = (action: Action, label: String?)

    let keys: KeyTable
    let board: Board
    let canvas: Canvas

    func lines(for mode: ScreenController.Mode, drag: Drag?) -> Lines {
        var foot: Lines = ([], nil)
        switch mode {
        case .asking(let asking):
            let listed = asking.completions.flatMap {
                canvas.screen.wrap(StyledText($0, .detail), to: canvas.width - 1)
            }
            return below(
                listed.prefix(canvas.height / 2).map { .spaces(1) + $0 } + news,
                field(asking.field, prompt: asking.prompt, hints: hints(for: asking)))
        case .typing(let typing):
            if board.showsColumns { foot = field(typing.field, prompt: typing.isNote ? "note: " : "> ", hints: []) }
            foot.lines += news.isEmpty ? [line(for: typing)] : news
        case .reading: foot.lines = [hintLine([(.down, "scroll"), (.tick, "page")], last: (.quit, "back"))]
        case .moving where drag != nil:
            let place = drag?.parent.map { "under \($0.title.excerpt(30))" } ?? "at the top level"
            foot.lines = [
                canvas.spread(
                    StyledText(" drop " + place, .detail), keys.hint(for: .cancel, label: "cancel") ?? StyledText())
            ]
        case .moving: foot.lines = news.isEmpty ? [hintLine(hintsForMoving, last: (.help, nil))] : news
        }
        // A window of a line or two is all for the rows.
        return canvas.height <= 2 && foot.cursor == nil ? ([], nil) : foot
    }

    private var news: [StyledText] {
        guard let status = board.status else { return [] }
        let lines = status.text.lines.prefix(8).flatMap {
            canvas.screen.wrap(StyledText($0, status.isError ? .error : nil), to: canvas.width - 1)
        }
        return lines.prefix(max(canvas.height / 4, 1)).map { .spaces(1) + $0 }
    }

    private func below(_ above: [StyledText], _ foot: Lines) -> Lines {
        let kept = above.suffix(max(canvas.height - 2 - foot.lines.count, 0))
        return (kept + foot.lines, foot.cursor.map { ($0.column, $0.line + kept.count) })
    }

    private func field(_ field: TextField, prompt: String, hints: [Hint]) -> Lines {
        let lead = StyledText(" " + prompt, .prompt)
        let indent = canvas.screen.cells(of: lead)
        let (lines, caret) = field.wrapped(to: max(canvas.width - indent - 1, 1), on: canvas.screen)
        let limit = max(canvas.height / 4, 1)
        let skipped = max(caret.line - limit + 1, 0)
        var drawn = lines.enumerated().dropFirst(skipped).prefix(limit).map {
            ($0 == 0 ? lead : .spaces(indent)) + StyledText($1)
        }
        let aside = joined(hints.compactMap { keys.hint(for: $0, label: $1) })
        if canvas.screen.cells(of: drawn[0] + aside) + 4 <= canvas.width { drawn[0] = canvas.spread(drawn[0], aside) }
        return (drawn, (indent + caret.column, caret.line - skipped))
    }

    private func hints(for asking: Asking) -> [Hint] {
        switch asking.purpose {
        case .filter: [(.accept, "keep"), (.stop, "clear")]
        case .jump: [(.caretDown, "choose"), (.accept, "go"), (.stop, "back")]
        case .command: [(.deeper, "complete"), (.caretUp, "earlier"), (.stop, "back")]
        }
    }

    /// Suggestions if there are any, else the day that a `due:` will become, else hints.
    private func line(for typing: Typing) -> StyledText {
        let suggestions = board.vocabulary.suggestions(for: typing.field.word)
        if let first = suggestions.first {
            let rest = StyledText(suggestions.dropFirst().map { "  " + $0 }.joined(), .detail)
            return .spaces(1) + StyledText((keys.key(for: .deeper) ?? "") + " ", .key)
                + StyledText(first, first.first == "@" ? .owner : .tag) + rest
        }
        guard !typing.isNote else { return hintLine([(.newLine, nil), (.abandon, nil)], last: (.accept, nil)) }
        if typing.field.text.words.contains(where: { FieldChange.split($0, among: ["due"]) != nil }) {
            let item = try? typing.preview(in: board.state)
            let days = [("starts", item?.start), ("due", item?.due)].compactMap { name, day in
                day.map { " \(name) \($0.long)" }
            }
            let advice = " due: takes fri, next-tue, 8jan, +3d or mon..fri"
            return days.isEmpty ? StyledText(advice, .detail) : StyledText(days.joined(separator: ","), .due)
        }
        guard case .new(let slot) = typing.target else {
            return hintLine([(.accept, nil), (.deeper, nil), (.shallower, nil)], last: (.abandon, nil))
        }
        guard typing.field.text.isBlank else {
            return hintLine([(.accept, "next"), (.deeper, nil), (.shallower, nil)], last: (.stop, "done"))
        }
        let marks = [
            slot.meeting(in: board.state) == nil ? ("-", "remark") : ("[]", "task"), ("!", "decision"),
            ("Title:", "topic"),
        ]
        let hints =
            marks.map { StyledText($0, .key) + StyledText(" " + $1, .detail) }
            + [keys.hint(for: .deeper)].compactMap { $0 }
        return fitted(hints, last: keys.hint(for: .accept, label: "stop"))
    }

    private var hintsForMoving: [Hint] {
        if board.state.showsDay {
            return [
                (.tick, nil), (.postpone, nil), (.postponeWeek, nil), (.right, "go there"), (.edit, nil),
                (.today, "back"),
            ]
        }
        guard let item = board.selected else { return [(.newBelow, nil), (.command, nil), (.quit, nil)] }
        if board.runStart != nil {
            return [
                (.tick, nil), (.cut, nil), (.copy, nil), (.indent, nil), (.moveDown, "move"), (.kind, nil),
                (.cancel, "unselect"),
            ]
        }
        if board.showsColumns {
            return [(.right, nil), (.left, nil), (.columns, "outline"), (.newBelow, nil), (.tick, nil), (.quit, nil)]
        }
        let hasChildren = board.outline.hasChildrenToShow(item.id)
        let offers: [(Hint, Bool)] = [
            ((.cancel, "clear filter"), board.state.filter != nil), ((.pasteBelow, nil), board.clipping != nil),
            (
                (.mirror, nil),
                board.clipping?.roots.allSatisfy { $0.kind.countsAsWork && board.outline.id(ofUID: $0.uid) != nil }
                    == true
            ),
            ((.newBelow, nil), true), ((.edit, nil), true),
            ((.tick, item.isClosed ? "reopen" : nil), item.kind.countsAsWork && !item.isRecord),
            ((.kind, nil), item.kind.isTalk),
            ((.fold, nil), hasChildren), ((.zoomIn, nil), hasChildren || item.kind.isHeading),
            ((.indent, nil), !item.kind.isHeading),
            ((.filter, nil), board.state.filter == nil), ((.today, nil), board.state.zoom == nil),
            ((.command, nil), true),
            ((.zoomOut, nil), board.state.zoom != nil), ((.quit, nil), true),
        ]
        return offers.filter(\.1).map(\.0)
    }

    private func hintLine(_ hints: [Hint], last: Hint) -> StyledText {
        fitted(hints.compactMap { keys.hint(for: $0, label: $1) }, last: keys.hint(for: last.action, label: last.label))
    }

    /// As many hints as fit, and `last` always.
    private func fitted(_ hints: [StyledText], last: StyledText?) -> StyledText {
        var kept = hints
        let line = { .spaces(1) + joined(kept + [last].compactMap { $0 }) }
        while !kept.isEmpty && canvas.screen.cells(of: line()) > canvas.width { kept.removeLast() }
        return line()
    }

    private func joined(_ hints: [StyledText]) -> StyledText {
        hints.reduce(StyledText()) { $0.isEmpty ? $1 : $0 + .spaces(2) + $1 }
    }
}
