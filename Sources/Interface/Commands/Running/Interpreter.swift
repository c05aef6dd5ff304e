import Intents
import Outline
import Session
import Storage
import Sync

/// Runs commands and keys inside a transaction, one instruction after another, until each has a reply.
package struct Interpreter {
    /// How a front end answers a request.
    package typealias Answer = (Request) throws -> Plan

    private let outermost: Transaction
    private let library: Library
    private let surroundings: Surroundings

    package init(in transaction: Transaction, library: Library, surroundings: Surroundings) {
        outermost = transaction
        self.library = library
        self.surroundings = surroundings
    }

    /// The turn at the outline that is being worked on.
    package var transaction: Transaction { outermost.companion(on: library.current) }
    var state: EditorState { transaction.store.state }

    /// Runs a command. The lock is taken only once there is something to change, so it is never held while a person
    /// is being asked.
    package func run(_ arguments: Arguments, asking answer: Answer) throws -> Reply {
        guard !arguments.has(.help) else { return Reply(.page(Help.page(for: arguments.command))) }
        let command = arguments.command
        if command.onlyLooks || arguments.has(.matching) { try transaction.store.requireFile() }
        var reply = try run(
            as: command.name, needsOutline: command.needsOutline, movesView: command.movesView, asking: answer,
            arguments.plan)
        reply.notices += arguments.cautions(today: state.today)
        reply.wantsJSON = arguments.wantsJSON
        return reply
    }

    /// Runs a plan, which need not come from a command's words. `verb` names its undo step. If the plan names another
    /// outline, that one is left current for the reply to be shown, or with `movesView` comes into use.
    package func run(
        as verb: String, needsOutline: Bool = true, movesView: Bool = false,
        asking answer: Answer = { try $0.unanswered() },
        _ start: @escaping Plan
    ) throws -> Reply {
        try prepare(needsOutline: needsOutline)
        let usage = Context.Usage()
        var plan = start
        var visit: Context.Visit?
        while true {
            let instruction: Instruction
            do {
                instruction = try plan(Context(state: state, library: library, visit: visit, usage: usage))
            } catch let redirection as Redirection {
                visit = try go(to: redirection.name, staying: movesView)
                continue
            }
            switch instruction {
            case .apply(let asked):
                let intent = usage.next.map { InNextMeeting($0, asked) } ?? asked
                // If taking the lock showed that the file had changed, the words are read again.
                if try intent.writes(in: state) && transaction.beginWriting() { continue }
                var outcome = try step(intent, as: verb)
                outcome.wasForCurrent = usage.tookCurrent
                return Reply(.outcome(outcome))
            case .replay(let isUndoing): return Reply(.outcome(try replay(undoing: isUndoing)))
            case .ask(let request): plan = try answer(request)
            case .use(let work): plan = try work(transaction, surroundings)
            case .reply(let reply): return reply
            }
        }
    }

    /// Applies an intent that came from a key. `verb` names its undo step.
    package func perform(_ intent: any Intent, as verb: String) throws -> Outcome {
        try prepare(needsOutline: true)
        return try step(intent, as: verb)
    }

    /// Moves rows of the current outline to a place in another.
    package func move(_ selection: Selection, to destination: Destination, in target: OutlineStore) throws -> Outcome {
        try prepare(needsOutline: true)
        return try library.transfer(to: target, in: outermost) { try Transfer(selection, from: $0, to: destination) }
    }

    /// Undoes what was last done, or redoes what was last undone. The outline where that was is left current.
    package func replay(undoing: Bool) throws -> Outcome { try library.replay(undoing: undoing, in: outermost) }

    private func step(_ intent: any Intent, as verb: String) throws -> Outcome {
        var outcome = try transaction.perform(intent, as: verb)
        if !outcome.privacy.hidden.isEmpty { outcome.privacy.alreadySent = alreadySent(of: outcome.privacy.hidden) }
        if !outcome.edits.isEmpty { library.noteStep() }
        return outcome
    }

    /// Those of some items that a sync has sent to the team.
    private func alreadySent(of ids: [Int]) -> [Int] {
        let sent = transaction.sentOutline ?? SentOutline(of: transaction.file, environment: surroundings.environment)
        transaction.sentOutline = sent
        return ids.filter { state.outline.contains($0, where: sent.has) }
    }

    private func go(to name: String, staying: Bool) throws -> Context.Visit {
        guard let store = library.store(named: name) else { throw library.unknown(name) }
        let hasSelection = state.selectionIsIn.flatMap(library.store(named:)) === store
        // What was last touched is there from now on, so `.` must not mean an older item here.
        if state.selection.isEmpty { transaction.store.state.cursor = nil }
        try outermost.companion(on: store).refresh()
        if staying { library.use(store) } else { library.visit(store) }
        return Context.Visit(hasSelection: hasSelection)
    }

    private func prepare(needsOutline: Bool) throws {
        transaction.store.state.today = try surroundings.today()
        transaction.store.state.me = surroundings.me
        if needsOutline { try transaction.refresh() }
    }
}
