import Outline

/// Where text is going: how wide it is, and its colours.
package struct Screen: Sendable {
    /// The width that columns are laid out in. Lines wrap at it only if `wraps`.
    package let width: Int
    let wraps: Bool
    package let theme: Theme
    /// Whether a person is reading it, in which case it may show more than a script relies on.
    package var isTerminal: Bool = false
    /// How many lines fit, or nil where there is room for any number.
    package var height: Int?

    /// Describes a screen. With no width, as for a pipe, lines never wrap.
    package init(width: Int?, theme: Theme) {
        self.width = min(max(width ?? 120, 12), 2_000)
        self.theme = theme
        wraps = width != nil
    }

    package func cells(of text: StyledText) -> Int {
        var total = 0
        for span in text.spans {
            // Text that is all ASCII has as many scalars as bytes, and a cell for each.
            let bytes = span.text.utf8.count
            total += span.text.unicodeScalars.count == bytes ? bytes : span.text.reduce(0) { $0 + $1.cells }
        }
        return total
    }

    /// Paints `lead`, then `text` wrapped under its own start, then `details`, each kept whole if it can be.
    package func hang(_ text: StyledText, after lead: StyledText = StyledText(), details: [StyledText] = []) -> [String]
    {
        let whole = details.reduce(lead + text) { $0 + .spaces(2) + $1 }
        guard wraps && whole.byteCount > width else { return [theme.paint(whole)] }
        let margin = cells(of: lead)
        let lines = wrap(text, to: max(width - margin, 2), details: details)
        return lines.enumerated().map { theme.paint(($0 == 0 ? lead : .spaces(margin)) + $1) }
    }

    /// Wraps `text` and then `details`, each kept whole if it can be, in lines of at most `room` cells.
    package func wrap(_ text: StyledText, to room: Int, details: [StyledText]) -> [StyledText] {
        var lines = wrap(text, to: room)
        for detail in details {
            if let last = lines.last, cells(of: last) + 2 + cells(of: detail) <= room {
                lines[lines.count - 1] = last + .spaces(2) + detail
            } else {
                lines += wrap(detail, to: room)
            }
        }
        return lines
    }

    package func narrowed(to width: Int) -> Screen {
        var screen = Screen(width: width, theme: theme)
        screen.isTerminal = isTerminal
        return screen
    }

    /// Painted lines for a message, in which each line wraps under its own indent.
    package func prose(_ text: String, _ role: Role? = nil) -> [String] {
        text.lines.flatMap { line in
            let indent = min(line.prefix { $0 == " " }.count, width / 2)
            return hang(StyledText(line.dropFirst(indent), role), after: .spaces(indent))
        }
    }

    /// One painted line that stops short of the last column.
    package func line(_ text: String, _ role: Role? = nil) -> String {
        theme.paint(clip(StyledText(text, role), to: width - 1))
    }

    /// The text in at most `room` cells, ending in an ellipsis if it was cut.
    package func clip(_ text: StyledText, to room: Int) -> StyledText {
        guard text.byteCount > room && cells(of: text) > room else { return text }
        var used = 0
        let kept = glyphs(of: text).prefix { glyph in
            used += glyph.cells
            return used < room
        }
        return room < 1 ? StyledText() : Self.join(kept[...]) + StyledText("…", kept.last?.look.role)
    }

    /// The text cut or padded to exactly `room` cells.
    package func pad(_ text: StyledText, to room: Int) -> StyledText {
        let clipped = clip(text, to: room)
        return clipped + .spaces(room - cells(of: clipped))
    }

    private typealias Glyph = (character: Character, look: StyledText.Look, cells: Int)

    private func glyphs(of text: StyledText) -> [Glyph] {
        text.spans.flatMap { span in span.text.map { ($0, span.look, $0.cells) } }
    }

    private static func join(_ glyphs: ArraySlice<Glyph>) -> StyledText {
        var text = StyledText()
        for glyph in glyphs {
            if text.spans.isEmpty || text.spans.last?.look != glyph.look {
                text.spans.append(.init(text: "", look: glyph.look))
            }
            text.spans[text.spans.count - 1].text.append(glyph.character)
        }
        return text
    }

    /// Wraps `text` in lines of at most `room` cells. It breaks at spaces where it can, and otherwise between
    /// characters.
    package func wrap(_ text: StyledText, to room: Int) -> [StyledText] {
        guard text.byteCount > room else { return [text] }
        var lines: [StyledText] = []
        var rest = glyphs(of: text)[...]
        repeat {
            var end = rest.startIndex
            var used = 0
            while end < rest.endIndex, end == rest.startIndex || used + rest[end].cells <= room {
                used += rest[end].cells
                end += 1
            }
            if end < rest.endIndex, let space = rest[...end].dropFirst().lastIndex(where: { $0.character == " " }) {
                end = space
            }
            lines.append(Self.join(rest[..<end]))
            rest = rest[end...].drop { $0.character == " " }
        } while !rest.isEmpty
        return lines
    }
}
