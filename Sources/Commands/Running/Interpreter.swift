import Intents
import Outline
import Rendering
import Storage

/// Runs commands inside a transaction, one step after another, until each has a reply.
package struct Interpreter {
    package let transaction: Transaction
    private let surroundings: Surroundings
    /// What it knows holds only while the lock keeps the outline from changing.
    private var titles: TitleMemo = TitleMemo()

    package init(in transaction: Transaction, surroundings: Surroundings) {
        self.transaction = transaction
        self.surroundings = surroundings
    }

    var state: EditorState { transaction.store.state }

    /// The lock is taken only once there is something to change, so it is never held while a person is being asked.
    package mutating func run(_ arguments: Arguments, asking answer: (Request) throws -> Plan) throws -> Reply {
        guard !arguments.has(.help) else { return Reply(.page(Help.page(for: arguments.command))) }
        let command = arguments.command
        var reply = try run(as: command.name, needsOutline: command.needsOutline, asking: answer, arguments.plan)
        if let stray = arguments.strayFlag {
            reply.notices.append("\(stray) was taken as text; flags go before the text")
        }
        reply.notices += arguments.cautions(today: transaction.store.state.today)
        reply.wantsJSON = arguments.wantsJSON
        return reply
    }

    /// Runs a plan that came from a key instead of from words. `verb` names its undo step.
    package mutating func run(
        as verb: String, needsOutline: Bool = true, asking answer: (Request) throws -> Plan, _ start: @escaping Plan
    ) throws -> Reply {
        transaction.store.state.today = try surroundings.today()
        transaction.store.state.me = surroundings.me
        if needsOutline { try transaction.refresh() }
        var plan = start
        while true {
            if !transaction.isLocked { titles = TitleMemo() }
            switch try plan(Context(transaction.store.state, titles: titles)) {
            case .apply(let intent):
                if try intent.writes(in: transaction.store.state) && transaction.beginWriting() {
                    titles = TitleMemo()
                    continue
                }
                return reply(to: try transaction.perform(intent, as: verb))
            case .replay(let isUndoing):
                titles = TitleMemo()
                return reply(to: try transaction.replay(undoing: isUndoing))
            case .ask(let request): plan = try answer(request)
            case .use(let work): plan = try work(transaction, surroundings)
            case .reply(let reply): return reply
            }
        }
    }

    private func reply(to outcome: Outcome) -> Reply {
        titles.forget(after: outcome.edits)
        return Reply(.outcome(outcome))
    }
}
