import Formats
import Intents
import Outline

/// The lines of a `capture` so far, which are all added together at the end.
package struct Capture {
    /// The lines as they were entered, with their indents, in case they cannot be saved.
    package private(set) var transcript: String = ""
    private let point: InsertionPoint
    private var reader: TypedLineReader
    /// The deepest level that the next line can have, which is one below the line before it.
    private var deepestLevel: Int = 0

    package init(at destination: Destination, in state: EditorState) {
        point = InsertionPoint(forListAt: destination, in: state.outline)
        reader = point.reader(today: state.today)
    }

    /// The level that Tab and Shift-Tab have chosen for the next line.
    package var level: Int { reader.tabs }

    /// The intent that adds the lines.
    package var intent: AddLines { AddLines(reader.lines, at: point) }

    package mutating func shift(by step: Int) { reader.tabs = max(0, min(level + step, deepestLevel)) }

    /// Takes a typed line. After an error, nothing has been added.
    package mutating func add(typed line: Substring) throws {
        try reader.read(typed: line)
        remember(line)
    }

    /// Takes pasted lines, in which a word that only looks like a field stays in the title.
    package mutating func add(pasted text: String) throws {
        defer { for line in text.lines { remember(line) } }
        try reader.read(paste: text)
    }

    /// Takes lines of a script, whose indexes are their numbers less one. An error names its line.
    package mutating func add(scripted lines: ArraySlice<Substring>) throws {
        for (index, line) in zip(lines.indices, lines) {
            do { try add(typed: line) } catch { throw SprigError("line \(index + 1): \(error)") }
        }
    }

    private mutating func remember(_ line: Substring) {
        transcript += String(repeating: "  ", count: level) + line + "\n"
        if reader.lines.contains(where: { $0.item != nil }) { deepestLevel = level + 1 }
    }
}
