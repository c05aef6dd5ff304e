import FoundationEssentials
import Intents
import Outline

/// What a command needs from a person. It is the only way that one is asked for more than the command's own line.
///
/// The front end passes the answer to `then`, where nil means that the person gave up, or else it refuses.
package enum Request {
    /// A title to change.
    case title(String, then: (String?) -> Plan)
    /// A note to change.
    case note(String, then: (String) -> Plan)
    /// Lines for many items.
    case capture(Capture, then: (Capture?) -> Plan)
    /// A place to drop some rows.
    case drag(Selection, then: (Drag?) -> Plan)
    case standardInput(then: (Data) -> Plan)
    /// A text for the terminal's clipboard.
    case clipboard(String, then: Plan)
    case choice(Choice)
    case confirmation(Confirmation)
    /// Lines of notes, which the front end hands to the scribe one by one. It makes the last reply itself.
    case notes(Scribe)
    /// Work on the full screen, perhaps zoomed into a row. The front end makes the last reply itself.
    case screen(root: Path?, isProjector: Bool)

    /// A question with a few answers to pick from.
    package struct Choice {
        package let question: String
        /// The plan for when there is nobody to ask, or nothing to choose between.
        package let otherwise: Plan
        /// The index of the answer that Enter gives.
        package var usualIndex: Int = 0
        /// The answers, which are worked out only if there is somebody to ask.
        package let options: (EditorState) -> [(text: String, plan: Plan)]
    }

    /// A question to which the answer is yes or no.
    package struct Confirmation {
        package let question: String
        /// The answer that Enter gives.
        package let usualAnswer: Bool
        /// Gives the plan for an answer, which is nil when there is nobody to ask.
        package let then: (Bool?) -> Plan
    }

    /// Whether there is nothing to choose between.
    package func needsNobody(in state: EditorState) -> Bool {
        if case .choice(let choice) = self { choice.options(state).count <= 1 } else { false }
    }

    /// The way to go on when there is nobody to ask. For most requests that is an error.
    package func unanswered() throws -> Plan {
        switch self {
        case .choice(let choice): return choice.otherwise
        case .confirmation(let confirmation): return confirmation.then(nil)
        case .title: throw SprigError("edit needs the new title here: edit ID TEXT")
        case .note: throw SprigError("note needs the text here: note ID TEXT")
        case .capture: throw SprigError("capture needs lines to read")
        case .drag(let selection, _):
            let ids = selection.paths.map { String($0.id) }.joined(separator: " ")
            throw SprigError("drag needs a terminal; use `move \(ids) before ID`, `after ID` or `under ID`")
        case .standardInput: throw SprigError("standard input is taken here; name a file")
        case .clipboard: throw SprigError("--copy needs a terminal; without one, pipe the text to wl-copy or xclip")
        case .notes: throw SprigError("scribe is running already")
        case .screen: throw SprigError("ui needs a terminal for both input and output; `show` prints the outline")
        }
    }
}
