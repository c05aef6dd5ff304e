import Outline

/// What one typed or pasted line turned out to be.
package struct TypedLine: Sendable {
    package enum Content: Sendable {
        case item(Item)
        /// The line is a `Title:`, where that is a marker. The lines that follow belong to this topic.
        case topic(Item)
        /// The line is part of the note of the item before.
        case note(String)
    }

    package let content: Content
    /// How far the line is indented, by Tab and by its own white space. Only comparisons mean anything.
    package let indent: Int

    package init(content: Content, indent: Int) {
        self.content = content
        self.indent = indent
    }

    /// The command in a line of notes that starts with a colon. Only a typed line is ever run.
    package static func command(in line: some StringProtocol) -> Substring? {
        let text = line.trimmed
        guard text.first == ":", let start = text.dropFirst().trimmedStart.first else { return nil }
        return start.isLetter || start == "/" ? text.dropFirst() : nil
    }

    /// The item that the line makes, unless it is a note.
    package var item: Item? {
        switch content {
        case .item(let item), .topic(let item): item
        case .note: nil
        }
    }
}

/// All that differs between the ways of typing lines.
package struct LineStyle: Equatable, Sendable {
    /// The style of a meeting's notes, in `scribe` or on the full screen.
    package static let notes = LineStyle(unmarked: .remark, countsMarkers: true)
    /// The style of the full screen outside a meeting.
    package static let tasks = LineStyle(unmarked: .task, countsMarkers: true)
    /// The style of `capture`, which reads lines as a file of indented text has them.
    package static let list = LineStyle(unmarked: .task, countsMarkers: false)

    /// The kind of a line that has no marker.
    package let unmarked: Item.Kind
    /// Whether `[]`, `!`, `-`, `action:` and the like say what a line is, and `Title:` takes the lines that follow.
    package let countsMarkers: Bool
}
