/// Draws the line being typed, rewriting only what has changed. A line taller than the window scrolls within it.
struct LineDisplay {
    /// The escape that colours the prompt.
    let promptColour: String?
    /// The layout that is on the screen, or nil when the next drawing starts afresh, at the start of a row.
    private var shown: LineLayout?
    private var shownHeight: Int = 0
    private var topRow: Int = 0

    init(promptColour: String?) { self.promptColour = promptColour }

    mutating func show(prompt: String, line: [Unicode.Scalar], cursorIndex: Int) {
        let size = Console.windowSize
        // A dumb terminal cannot move up.
        let height = Console.isDumb ? 1 : size.rows
        let layout = LineLayout(prompt: prompt, line: line, cursorIndex: cursorIndex, columns: size.columns)
        topRow = layout.topRow(near: topRow, height: height)
        draw(layout.window(top: topRow, height: height))
    }

    /// Shows all of the line, however tall, and moves to the row below it.
    mutating func leave(prompt: String, line: [Unicode.Scalar]) {
        let layout = LineLayout(
            prompt: prompt, line: line, cursorIndex: line.count, columns: Console.windowSize.columns)
        draw(layout)
        if !layout.end.isMultiple(of: layout.columns) { Console.draw("\n") }
        forget()
    }

    /// Forgets what is shown, when something else has written to the terminal.
    mutating func forget() { shown = nil }

    mutating func clearScreen() {
        Console.draw(Console.isDumb ? "\n" : "\u{1B}[H\u{1B}[2J")
        forget()
    }

    private mutating func draw(_ new: LineLayout) {
        let height = Console.windowSize.rows
        var output = ""
        var old = shown ?? LineLayout(columns: new.columns)
        if shown != nil && !Console.isDumb && (old.columns != new.columns || height != shownHeight) {
            // Most terminals wrap their rows again for a new width, and the cursor keeps its place in the text.
            output = Self.step(old.cursor / new.columns, "A") + "\r\u{1B}[J"
            old = LineLayout(columns: new.columns)
        }
        output += Console.isDumb ? overtyping(old, with: new) : changes(from: old, to: new)
        Console.draw(output)
        shown = new
        shownHeight = height
    }

    private func changes(from old: LineLayout, to new: LineLayout) -> String {
        guard old.glyphs != new.glyphs else { return Self.move(from: old.cursor, to: new.cursor, columns: new.columns) }
        let kept = zip(old.glyphs, new.glyphs).prefix { $0 == $1 }.map(\.0)
        let start = kept.reduce(0) { $0 + $1.cells }
        var output = Self.move(from: old.cursor, to: start, columns: new.columns) + paint(new.glyphs[kept.count...])
        // A terminal stays on a full row until one more character arrives.
        let fillsRow = new.end > start && new.end.isMultiple(of: new.columns)
        if fillsRow { output += " " }
        if old.end > new.end { output += "\u{1B}[J" }
        if fillsRow { output += "\r" }
        return output + Self.move(from: new.end, to: new.cursor, columns: new.columns)
    }

    /// Returns the text that turns one line into another with no escapes, for a dumb terminal.
    private func overtyping(_ old: LineLayout, with new: LineLayout) -> String {
        let isAppending = old.cursor == old.end && new.glyphs.starts(with: old.glyphs)
        let text = isAppending ? paint(new.glyphs[old.glyphs.count...]) : "\r" + paint(new.glyphs[...])
        let blanks = max(max(old.end, new.cursor) - new.end, 0)
        let stepsBack = new.end + blanks - new.cursor
        return text + String(repeating: " ", count: blanks) + String(repeating: "\u{8}", count: stepsBack)
    }

    private func paint(_ glyphs: ArraySlice<LineLayout.Glyph>) -> String {
        let promptEnd = glyphs.lastIndex(where: \.isPrompt).map { $0 + 1 } ?? glyphs.startIndex
        let prompt = glyphs[..<promptEnd].map(\.text).joined()
        let rest = glyphs[promptEnd...].map(\.text).joined()
        guard let promptColour, !prompt.isEmpty else { return prompt + rest }
        return promptColour + prompt + "\u{1B}[0m" + rest
    }

    private static func move(from start: Int, to end: Int, columns: Int) -> String {
        let down = end / columns - start / columns
        let right = end % columns - start % columns
        return step(-down, "A") + step(down, "B") + step(right, "C") + step(-right, "D")
    }

    private static func step(_ count: Int, _ direction: String) -> String {
        count > 0 ? "\u{1B}[\(count)\(direction)" : ""
    }
}
