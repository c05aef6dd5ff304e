import Formats
import Intents
import Outline

/// The lines of a `capture` so far, and the level that the next one gets.
package struct Capture {
    package private(set) var level: Int = 0
    /// All that was entered, indented, in case it cannot be saved.
    package private(set) var transcript: String = ""
    /// Lines of a note that came before any item, for the item that they all go in.
    private(set) var note: [String] = []
    private let takesNote: Bool
    private var text: IndentedText
    private var lastLevel: Int?

    /// `takesNote` if the lines go inside an item.
    package init(today: Day, takesNote: Bool = false) {
        self.takesNote = takesNote
        text = IndentedText(today: today)
    }

    /// An item can be at most one level below the one before it.
    package mutating func shift(by step: Int) { level = max(0, min(level + step, lastLevel.map { $0 + 1 } ?? 0)) }

    /// For a typed line. After an error, nothing has been added.
    package mutating func add(typed line: String) throws { try add(line[...], strict: true) }

    /// Pasted lines are data: a word that only looks like a field stays in the title.
    package mutating func add(pasted text: String) throws { try add(text.lines[...], numberedFrom: nil) }

    /// Numbered lines come from a script, where a bad field is an error that names its line.
    package mutating func add(_ lines: ArraySlice<Substring>, numberedFrom first: Int?) throws {
        for (offset, line) in lines.enumerated() {
            do { try add(line, strict: first != nil) } catch {
                throw SprigError("\(first == nil ? "pasted " : "")line \((first ?? 1) + offset): \(error)")
            }
        }
    }

    private mutating func add(_ line: Substring, strict: Bool) throws {
        if takesNote, text.isEmpty, let noteLine = IndentedText.note(in: line) {
            note.append(noteLine)
        } else {
            try text.add(line, level: level, strict: strict)
        }
        transcript += String(repeating: "  ", count: level) + line + "\n"
        if !text.isEmpty { lastLevel = level }
    }

    package func intent(at destination: Destination) throws -> AddTyped {
        AddTyped(try text.finish(), at: destination, note: note)
    }
}
