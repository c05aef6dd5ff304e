import Intents
import Rendering

/// What a command has to say.
package struct Reply {
    package indirect enum Body {
        case outcome(Outcome)
        /// A page of text. `brief` is a version that fits on one screen.
        case page(Page, brief: Page? = nil)
        /// A file's contents, which are printed as they are.
        case document(String)
        /// The front end has shown all there is while it answered a request.
        case shown(hasFailed: Bool)
    }

    package let body: Body
    /// Asides that are not failures, besides those of an outcome.
    package var notices: [String] = []
    package var wantsJSON: Bool = false
    /// Whether the program is to end.
    package var quits: Bool = false

    package init(_ body: Body, notices: [String] = [], quits: Bool = false) {
        self.body = body
        self.notices = notices
        self.quits = quits
    }

    init(messages: [String], notices: [String] = []) { self.init(.page(Page(messages: messages)), notices: notices) }

    /// The outcome's notices, and then the reply's own. `state` is as the command left it.
    package func allNotices(in state: EditorState) -> [String] {
        guard case .outcome(let outcome) = body else { return notices }
        return OutcomeWording(outcome, in: state).notices + notices
    }

    /// The plan that ends a command with this reply.
    package var plan: Plan { { _ in .reply(self) } }
}

/// A failure after steps that were done, and still hold.
package struct PartialFailure: Error, CustomStringConvertible {
    package let done: [String]
    package let cause: any Error

    package var description: String { "\(cause)" }
}
