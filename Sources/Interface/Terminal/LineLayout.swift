import Text

/// A prompt and a line as cells of the terminal. Every row but the last is full, so one number is a position.
struct LineLayout {
    struct Glyph: Equatable {
        var text: String
        let cells: Int
        let isPrompt: Bool
    }

    let columns: Int
    private(set) var glyphs: [Glyph] = []
    /// The number of cells before the cursor.
    private(set) var cursor: Int = 0
    private(set) var end: Int = 0

    init(columns: Int) { self.columns = max(columns, 1) }

    /// Lays out a line. The cursor has `cursorIndex` scalars before it, rounded up to a whole character.
    init(prompt: String, line: [Unicode.Scalar], cursorIndex: Int, columns: Int) {
        self.init(columns: columns)
        for character in prompt.dropLast() { add(character, isPrompt: true) }
        for character in prompt.suffix(1) { add(character, isPrompt: false) }
        var scalarCount = 0
        var cursorPosition: Int?
        for character in String(scalars: line) {
            let start = add(character, isPrompt: false)
            if cursorPosition == nil && scalarCount >= cursorIndex { cursorPosition = start }
            scalarCount += character.unicodeScalars.count
        }
        cursor = cursorPosition ?? end
    }

    /// The first row to show in a window of `height` rows: the nearest to `current` that has the cursor in view.
    func topRow(near current: Int, height: Int) -> Int {
        let cursorRow = cursor / columns
        let lastRow = end / columns
        let lowestNeeded = min(cursorRow + 1, lastRow)
        let filling = min(current, lastRow - height + 1)
        return max(min(max(filling, lowestNeeded - height + 1), cursorRow), 0)
    }

    /// Returns the part that a window shows. Its very last cell stays empty, since going past that would scroll.
    func window(top: Int, height: Int) -> LineLayout {
        let start = top * columns
        var part = LineLayout(columns: columns)
        part.cursor = cursor - start
        var position = 0
        for glyph in glyphs {
            if position + glyph.cells >= start + height * columns { break }
            if position >= start { part.append(glyph) }
            position += glyph.cells
        }
        return part
    }

    /// Adds a character, and returns the position at which it is shown.
    @discardableResult
    private mutating func add(_ character: Character, isPrompt: Bool) -> Int {
        let start = end
        if character.asciiValue == 0x0A {
            fillRow()
            return start
        }
        if let code = character.asciiValue, code < 0x20 || code == 0x7F {
            add("^", isPrompt: isPrompt)
            add(Character(Unicode.Scalar(code ^ 0x40)), isPrompt: isPrompt)
            return start
        }
        let cells = character.cells
        let isUnsafe = character.unicodeScalars.contains {
            $0.isControl || (!$0.isASCII && $0.properties.isBidiControl)
        }
        guard cells <= columns && !isUnsafe else { return add("?", isPrompt: isPrompt) }
        if cells == 0 {
            if !glyphs.isEmpty { glyphs[glyphs.count - 1].text.append(character) }
            return start
        }
        if end % columns + cells > columns { fillRow() }
        append(Glyph(text: String(character), cells: cells, isPrompt: isPrompt))
        return end - cells
    }

    private mutating func fillRow() {
        repeat { append(Glyph(text: " ", cells: 1, isPrompt: false)) } while !end.isMultiple(of: columns)
    }

    private mutating func append(_ glyph: Glyph) {
        glyphs.append(glyph)
        end += glyph.cells
    }
}
