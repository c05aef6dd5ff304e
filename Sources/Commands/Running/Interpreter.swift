import Intents
import Outline
import Rendering
import Storage

/// Runs commands and keys inside a transaction, one instruction after another, until each has a reply.
package struct Interpreter {
    /// How a front end answers a request.
    package typealias Answer = (Request) throws -> Plan

    package let transaction: Transaction
    private let surroundings: Surroundings

    package init(in transaction: Transaction, surroundings: Surroundings) {
        self.transaction = transaction
        self.surroundings = surroundings
    }

    var state: EditorState { transaction.store.state }

    /// Runs a command. The lock is taken only once there is something to change, so it is never held while a person
    /// is being asked.
    package func run(_ arguments: Arguments, asking answer: Answer) throws -> Reply {
        guard !arguments.has(.help) else { return Reply(.page(Help.page(for: arguments.command))) }
        let command = arguments.command
        var reply = try run(as: command.name, needsOutline: command.needsOutline, asking: answer, arguments.plan)
        if let stray = arguments.strayFlag {
            reply.notices.append("\(stray) was taken as text; flags go before the text")
        }
        reply.notices += arguments.cautions(today: state.today)
        reply.wantsJSON = arguments.wantsJSON
        return reply
    }

    /// Runs a plan that did not come from a command's words. `verb` names its undo step.
    package func run(
        as verb: String, needsOutline: Bool = true, asking answer: Answer = { try $0.unanswered() },
        _ start: @escaping Plan
    ) throws -> Reply {
        try prepare(needsOutline: needsOutline)
        let usage = Context.Usage()
        var plan = start
        while true {
            switch try plan(Context(state, noting: usage)) {
            case .apply(let intent):
                // If taking the lock showed that the file had changed, the words are read again.
                if try intent.writes(in: state) && transaction.beginWriting() { continue }
                var outcome = try transaction.perform(intent, as: verb)
                outcome.wasForCurrent = usage.tookCurrent
                return Reply(.outcome(outcome))
            case .replay(let isUndoing): return Reply(.outcome(try transaction.replay(undoing: isUndoing)))
            case .ask(let request): plan = try answer(request)
            case .use(let work): plan = try work(transaction, surroundings)
            case .reply(let reply): return reply
            }
        }
    }

    /// Applies an intent that came from a key. `verb` names its undo step.
    package func perform(_ intent: any Intent, as verb: String) throws -> Outcome {
        try prepare(needsOutline: true)
        return try transaction.perform(intent, as: verb)
    }

    private func prepare(needsOutline: Bool) throws {
        transaction.store.state.today = try surroundings.today()
        transaction.store.state.me = surroundings.me
        if needsOutline { try transaction.refresh() }
    }
}
