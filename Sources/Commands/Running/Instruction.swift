import Foundation
import Intents
import Outline
import Rendering
import Storage

/// Works out a command's next step. It may be run again, if the outline turns out to have changed meanwhile.
package typealias Plan = (Context) throws -> Instruction

/// What a command's words come to.
package enum Instruction {
    case apply(any Intent)
    case replay(undoing: Bool)
    /// It needs more than its line, which the front end supplies or refuses.
    case ask(Request)
    /// It needs files other than the outline, or the outline's own history.
    case use((Transaction, Surroundings) throws -> Plan)
    case reply(Reply)

    /// A use of files that is all there is to the command.
    static func job(_ work: @escaping (Transaction, Surroundings) throws -> Reply) -> Instruction {
        .use { transaction, surroundings in
            let reply = try work(transaction, surroundings)
            return { _ in .reply(reply) }
        }
    }
}

/// Something that only a front end can get. It passes its answer to `then`; nil means that the person gave up.
package enum Request {
    /// A title to change.
    case title(String, then: (String?) -> Plan)
    /// A note to change.
    case note(String, then: (String) -> Plan)
    /// Lines for many items.
    case capture(Capture, then: (Capture?) -> Plan)
    /// Where to drop an item.
    case drag(Int, then: (Drag?) -> Plan)
    case standardInput(then: (Data) -> Plan)
    case choice(Choice)

    package struct Choice {
        package let question: String
        /// For when there is nobody to ask, or nothing to choose between.
        package let otherwise: Plan
        /// Worked out only if there is somebody to ask.
        package let options: (EditorState) -> [(text: String, plan: Plan)]
    }

    /// Whether there is nothing to choose between.
    package func needsNobody(in state: EditorState) -> Bool {
        if case .choice(let choice) = self { choice.options(state).count <= 1 } else { false }
    }

    /// For when there is nobody to ask: the way to go on without an answer, or else an error.
    package func unanswered() throws -> Plan {
        switch self {
        case .choice(let choice): return choice.otherwise
        case .title: throw SprigError("edit needs the new title here: edit ID TEXT")
        case .note: throw SprigError("note needs the text here: note ID TEXT")
        case .capture: throw SprigError("capture needs lines to read")
        case .drag(let id, _):
            throw SprigError("drag needs a terminal; use `move \(id) before ID`, `after ID` or `under ID`")
        case .standardInput: throw SprigError("standard input is taken here; name a file")
        }
    }
}

/// What a command has to say.
package struct Reply {
    package enum Body {
        case outcome(Outcome)
        /// `brief` is a version that fits on one screen.
        case page(Page, brief: Page? = nil)
        /// A file's contents, printed as they are.
        case document(String)
        /// The front end is to read lines, and run the plan that this makes of each.
        case scribe(Scribe)
        case screen(ScreenRequest)
        case quit
    }

    package let body: Body
    /// Asides that are not failures.
    package var notices: [String] = []
    package var wantsJSON: Bool = false

    package init(_ body: Body, notices: [String] = []) {
        self.body = body
        self.notices = notices
        if case .outcome(let outcome) = body { self.notices += outcome.notices }
    }

    init(messages: [String], notices: [String] = []) { self.init(.page(Page(messages: messages)), notices: notices) }
}

/// The front end is to open the full screen.
package struct ScreenRequest {
    /// What to zoom into first.
    package let root: Int?
    package let isProjector: Bool
}

/// A failure after steps that were done, and still hold.
package struct PartialFailure: Error, CustomStringConvertible {
    package let done: [String]
    package let cause: any Error

    package var description: String { "\(cause)" }
}
