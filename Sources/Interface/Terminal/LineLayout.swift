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

    /// The cursor is at `cursorIndex` in `line`, or else after it.
    init(prompt: String, line: [Unicode.Scalar], cursorIndex: Int, columns: Int) {
        self.init(columns: columns)
        let coloured = prompt.unicodeScalars.dropLast()
        for scalar in coloured { add(scalar, isPrompt: true) }
        for scalar in prompt.unicodeScalars[coloured.endIndex...] { add(scalar, isPrompt: false) }
        for (index, scalar) in line.enumerated() {
            let start = add(scalar, isPrompt: false)
            if index == cursorIndex { cursor = start }
        }
        if !line.indices.contains(cursorIndex) { cursor = end }
    }

    /// The first row to show in a window of `height` rows: the nearest to `current` that has the cursor in view.
    func topRow(near current: Int, height: Int) -> Int {
        let cursorRow = cursor / columns
        let lastRow = end / columns
        let lowestNeeded = min(cursorRow + 1, lastRow)
        let filling = min(current, lastRow - height + 1)
        return max(min(max(filling, lowestNeeded - height + 1), cursorRow), 0)
    }

    /// The part that a window shows. Its very last cell stays empty, since going past that would scroll.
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

    /// Returns the position at which it is shown.
    @discardableResult
    private mutating func add(_ scalar: Unicode.Scalar, isPrompt: Bool) -> Int {
        let start = end
        if scalar == "\n" {
            fillRow()
            return start
        }
        if scalar.value < 0x20 || scalar.value == 0x7F {
            add("^", isPrompt: isPrompt)
            add(Unicode.Scalar(UInt8(scalar.value ^ 0x40)), isPrompt: isPrompt)
            return start
        }
        let cells = Character(scalar).cells
        guard cells <= columns && Self.isSafeToShow(scalar) else { return add("?", isPrompt: isPrompt) }
        if cells == 0 {
            if !glyphs.isEmpty { glyphs[glyphs.count - 1].text.unicodeScalars.append(scalar) }
            return start
        }
        if end % columns + cells > columns { fillRow() }
        append(Glyph(text: String(scalar), cells: cells, isPrompt: isPrompt))
        return end - cells
    }

    private static func isSafeToShow(_ scalar: Unicode.Scalar) -> Bool {
        guard !scalar.isASCII else { return true }
        let category = scalar.properties.generalCategory
        return ![.control, .lineSeparator, .paragraphSeparator].contains(category) && !scalar.properties.isBidiControl
    }

    private mutating func fillRow() {
        repeat { append(Glyph(text: " ", cells: 1, isPrompt: false)) } while !end.isMultiple(of: columns)
    }

    private mutating func append(_ glyph: Glyph) {
        glyphs.append(glyph)
        end += glyph.cells
    }
}
