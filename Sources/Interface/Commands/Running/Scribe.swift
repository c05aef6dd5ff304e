import Formats
import Intents
import Outline
import Rendering

/// A run of `scribe`, in which each line is added as it comes, as its own undo step.
package struct Scribe {
    /// Whether each reply is to be JSON.
    package let wantsJSON: Bool
    package private(set) var point: InsertionPoint
    /// The level that Tab and Shift-Tab have chosen for the next line.
    package private(set) var level: Int = 0
    /// The rows that the lines have made.
    private var added: [Path] = []

    /// Starts notes that go in `root`, or with nil at the top level.
    init(in root: Path?, of outline: Outline, wantsJSON: Bool) {
        self.wantsJSON = wantsJSON
        point = InsertionPoint(forNotesIn: root, in: outline)
    }

    package mutating func shift(by step: Int) { level = max(0, min(level + step, point.depth)) }

    /// Adds a line, or goes to the topic that it names.
    package mutating func take(_ line: Substring, isPasted: Bool = false, with interpreter: Interpreter) throws -> Reply
    {
        var reply = try interpreter.run(as: "scribe") { [point, level] context in
            var reader = point.reader(today: context.today)
            reader.tabs = level
            if isPasted { try reader.read(pasted: line) } else { try reader.read(typed: line) }
            return .apply(AddLines(reader.lines, at: point))
        }
        if case .outcome(let outcome) = reply.body, case .addedLines(let count, _, let next) = outcome.event {
            point = next
            if next.depth == 0 { level = 0 }
            if count > 0, let path = outcome.focus { added.append(path) }
        }
        reply.notices += TypedText.cautions(aboutTitle: line, today: interpreter.state.today)
        reply.wantsJSON = wantsJSON
        return reply
    }

    /// Counts the notes that have been taken since the last count, and are still there.
    package mutating func takeSummary(in outline: Outline) -> Reply {
        defer { added = [] }
        let items = added.compactMap { $0.refreshed(in: outline)?.entry.item }
        var outcome = Outcome(.tookNotes(items))
        outcome.subjects = items.map(\.id)
        return Reply(.outcome(outcome))
    }
}
