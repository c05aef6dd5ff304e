import Intents
import Outline
import Platform
import Rendering
import Session
import Storage
import Sync

/// Runs `sync`, and asks what is to become of private text that the team does not have.
enum SyncCommand {
    static let withPrivate: Flag = Flag(
        name: "with-private", summary: "send private items from this clone, now and from now on")
    private static let listLimit: Int = 15

    static func read(_ context: Context, _ arguments: Arguments) throws -> Instruction {
        try arguments.expectNoWords()
        return sync { if arguments.has(withPrivate) { try $0.agreeForGood() } }
    }

    /// Syncs, after `prepare`. `earlier` has the lines about what has been done before a question.
    private static func sync(after earlier: [String] = [], _ prepare: @escaping (GitSync) throws -> Void) -> Instruction
    {
        .use { transaction, surroundings in
            var done = earlier
            let sync = try GitSync(in: transaction, environment: surroundings.environment) { done.append($0) }
            do {
                try prepare(sync)
                try sync.run(program: SystemPaths.installedProgram)
            } catch let stop as UnagreedText {
                return { [done] in try ask(about: stop.unsent, after: done, in: $0) }
            } catch {
                throw PartialFailure(done: done, cause: error)
            }
            let state = transaction.store.state
            if !sync.markedLate.isEmpty {
                done.append("now marked private, but your team already has \(state.outline.names(of: sync.markedLate))")
            }
            var page = Page(messages: done)
            guard let (before, authors) = sync.merged else { return Reply(.page(page)).plan }
            let arrivals = Arrivals(from: before, to: state.outline, me: state.me)
            page.blocks += ArrivalsWording(arrivals, today: state.today, author: authors.author).blocks
            return Reply(.page(page)).plan
        }
    }

    private static func ask(about unsent: UnsentText, after done: [String], in context: Context) throws -> Instruction {
        let count = unsent.items.count
        let them = count == 1 ? "it" : "them"
        let own = context.library.flatMap { $0.ownStore(besides: $0.current) }
        let name = own.flatMap { context.library?.name(of: $0) }
        // Moving an item that the team has would delete it for them.
        let new = unsent.items.filter { unsent.shared.id(ofUID: $0.uid) == nil }
        let ids = context.outline.inOutlineOrder(new.map(\.id), outermost: true).prefix(listLimit).map(String.init)
        let move =
            ids.isEmpty
            ? "" : ", or `move \(ids.joined(separator: " ")) to \(name ?? "NAME"):` to keep what is new to yourself"
        let question =
            "your team does not have the text of \(counted(count, "private item")):\n"
            + listing(of: unsent, in: context)
        let ways = """
            nothing was sent, since \(question)
            Run `sync` at a terminal to choose\(move). If this remote is yours alone, `sync --with-private` sends \(them)
            """
        let refuse = { (message: String) -> Plan in
            { _ in throw PartialFailure(done: done, cause: SprigError(message)) }
        }
        let send: Plan = { _ in sync(after: done) { try $0.agree(to: unsent) } }
        let moving = own.map {
            [("move \(them) to my own outline, \(name ?? $0.file.path)", Self.move(unsent, to: $0, after: done))]
        }
        let options =
            (moving ?? []) + [
                ("yes, send \(count == 1 ? "this" : "these")", send), ("no, stop", refuse("nothing was sent")),
            ]
        return .ask(
            .choice(
                Request.Choice(
                    question: "Y" + question.dropFirst(), otherwise: refuse(ways), usualIndex: options.count - 1
                ) { _ in options }))
    }

    /// A line for each of the first items. It says so if the team has an item, and only its words are new.
    private static func listing(of unsent: UnsentText, in context: Context) -> String {
        let lines = unsent.items.prefix(listLimit).map { item in
            let change =
                unsent.shared.id(ofUID: item.uid) != nil
                ? ", changed since they got it" : item.note.isEmpty ? "" : ", with a note"
            return "  " + context.outline.describe(item.id, today: context.today) + change
        }
        let rest = unsent.items.count - lines.count
        return (lines + (rest > 0 ? ["  and \(rest) more; `find is:private` shows them"] : [])).joined(separator: "\n")
    }

    private static func move(_ unsent: UnsentText, to own: OutlineStore, after done: [String]) -> Plan {
        { context in
            .use { transaction, _ in
                let outcome = try context.library?.transfer(to: own, in: transaction) { try Transfer(unsent, from: $0) }
                try transaction.saveSoFar()
                let lines = outcome.map { OutcomeWording($0, in: transaction.store.state).message } ?? []
                return { _ in sync(after: done + lines) { _ in } }
            }
        }
    }
}
