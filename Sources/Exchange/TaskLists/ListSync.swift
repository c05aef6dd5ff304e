import Calendars
import FoundationEssentials
import Intents
import Outline
import Storage
import Sync

/// Brings an outline and its task lists into step. One list that fails does not stop the others.
///
/// The outline is saved before what was agreed, and that before anything is sent. So after a crash at any point, the
/// next sync finds changes that both sides have already, and does nothing twice.
package final class ListSync {
    private static let attempts: Int = 3
    /// How many skipped tasks are named for each list.
    private static let problemLimit: Int = 8

    private let lists: TaskLists
    private let transaction: any SyncTransaction
    private let clock: CalendarReader.Clock
    private let today: Day
    private var exchanges: [Int: ListExchange] = [:]
    /// Why each list that has failed did so, by its place among the lists.
    private var errors: [Int: any Error] = [:]

    package init(
        _ lists: TaskLists, in transaction: any SyncTransaction, today: Day, environment: [String: String],
        clock: @escaping CalendarReader.Clock, report: @escaping ProgressReport
    ) {
        self.lists = lists
        self.transaction = transaction
        self.clock = clock
        self.today = today
        for (index, list) in lists.all.enumerated() {
            do { exchanges[index] = try ListExchange(with: list, environment: environment, report: report) } catch {
                errors[index] = error
            }
        }
    }

    /// Takes in the lists' changes as one undo step, and then sends them the outline's.
    package func run() throws {
        var pending = exchanges.keys.sorted()
        for attempt in 1...Self.attempts where !pending.isEmpty {
            forEach(of: pending) { try $0.fetch(clock: clock) }
            let fetched = pending.filter { errors[$0] == nil }.compactMap { exchanges[$0] }
            let revision = transaction.outline.revision
            try transaction.whileRewriting {
                guard transaction.file.exists || fetched.allSatisfy(\.list.agreements.isEmpty) else {
                    throw SprigError(
                        "\(transaction.file.path) is missing, so its task lists were left as they are; `backups` may have it"
                    )
                }
                let merge = TakeListChanges { outline, today in
                    for exchange in fetched { try exchange.takeChanges(into: &outline, today: today) }
                }
                _ = try transaction.perform(merge, as: "sync")
                try transaction.saveSoFar()
            }
            let outline = transaction.outline
            let source = try PublicOutline(outline)
            let isPrivate = { (uid: String) in outline.id(ofUID: uid) != nil && source.outline.id(ofUID: uid) == nil }
            var again: Set<Int> = []
            forEach(of: pending) { exchange in
                let writes = try exchange.writes(
                    from: source, isPrivate: isPrivate, today: today, now: Int(Date().timeIntervalSince1970))
                if !writes.isEmpty { try save() }
                let overtaken = try exchange.send(writes)
                if attempt == Self.attempts {
                    exchange.problems += overtaken.map { "skipped \($0.quoted), which kept changing on the list" }
                }
                if !overtaken.isEmpty { again.formUnion(exchanges.filter { $1 === exchange }.keys) }
            }
            // What a second try has taken in must reach the lists that had no need of one.
            pending =
                attempt > 1 && outline.revision != revision && pending.count < exchanges.count
                ? exchanges.keys.sorted() : again.sorted()
        }
        for (index, result) in results {
            exchanges[index]?.list.lastTime = Int(Date().timeIntervalSince1970)
            exchanges[index]?.list.lastResult = errors[index].map { "failed: \($0)" } ?? result
        }
        try save()
    }

    /// A line for each list that has been exchanged with.
    package var lines: [String] {
        results.filter { errors[$0.index] == nil }.map { "\(lists.all[$0.index].name): \($0.text)" }
    }

    /// Whether nothing has come in or gone out.
    package var isIdle: Bool { exchanges.values.allSatisfy { $0.counts == (0, 0, 0) } }

    /// What was skipped.
    package var notices: [String] {
        exchanges.sorted { $0.key < $1.key }.flatMap { _, exchange in
            let problems = exchange.problems.eachNameOnce
            let rest = problems.count > Self.problemLimit ? ["and \(problems.count - Self.problemLimit) more"] : []
            return (problems.prefix(Self.problemLimit) + rest).map { "\(exchange.list.name): \($0)" }
        }
    }

    package var failures: [String] { errors.sorted { $0.key < $1.key }.map { "\(lists.all[$0].name): \($1)" } }

    private var results: [(index: Int, text: String)] {
        exchanges.sorted { $0.key < $1.key }.map { index, exchange in
            let (taken, sent, withdrawn) = exchange.counts
            let parts = [
                (taken, "came in"), (sent, "sent"), (withdrawn, "withdrawn"), (Set(exchange.problems).count, "skipped"),
            ].filter { $0.0 > 0 }
            return (index, parts.isEmpty ? "in step" : parts.map { "\($0) \($1)" }.joined(separator: ", "))
        }
    }

    private func forEach(of indexes: [Int], _ work: (ListExchange) throws -> Void) {
        for index in indexes where errors[index] == nil {
            do { try exchanges[index].map(work) } catch { errors[index] = error }
        }
    }

    private func save() throws {
        for (index, exchange) in exchanges { lists.all[index] = exchange.list }
        try lists.save()
    }
}
