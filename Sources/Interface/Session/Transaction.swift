import FoundationEssentials
import Glibc
import Intents
import Outline
import Rendering
import Storage
import Sync

/// One turn at an outline file: a command, or a whole script. It takes the lock before the first change, and holds it
/// until everything is saved at once. Each intent is its own undo step.
package final class Transaction: SyncTransaction {
    /// What reading and saving the file have brought to light.
    package struct News {
        /// Whether someone else had changed the file since this process last saw it.
        package fileprivate(set) var wasChangedOutside: Bool = false
        /// Things to tell the user that are not failures.
        package fileprivate(set) var notices: [String] = []
    }

    /// How a transaction ended.
    package struct Ending<Value> {
        package let result: Result<Value, any Error>
        /// Whether the file was replaced, or may have been.
        package let hasSaved: Bool
        package let news: News

        package var failure: (any Error)? { if case .failure(let error) = result { error } else { nil } }
    }

    package let store: OutlineStore
    /// Whether the last attempt to read or lock the file failed.
    package private(set) var isUnavailable: Bool = false

    /// Whether the files of `-o` wait until the transaction has succeeded.
    package var holdsOutputs: Bool = false

    /// How the next version of the file comes about, if that is not by plain edits.
    private var origin: SaveLog.Origin?
    private var outputs: [OutputFile] = []
    private var lock: FileLock?
    /// The undo log, which is empty until the lock is taken.
    var log: UndoLog = UndoLog()
    private var hasSaved: Bool = false
    private var news = News()
    /// The turns at other outlines that have been taken within this one, and that end with it.
    private var companions: [Transaction] = []
    private weak var leader: Transaction?
    /// The turns at the outlines that items have been moved to, which must be saved before this one.
    var awaited: [Transaction] = []
    /// The outline as the team has it, once that has been asked for.
    package var sentOutline: SentOutline?

    init(on store: OutlineStore) { self.store = store }

    package var file: OutlineFile { store.file }
    package var outline: Outline { store.state.outline }
    private var isLocked: Bool { lock != nil }
    package var hasUnsavedChanges: Bool { isLocked && store.hasUnsavedChanges }
    package var undoLog: UndoLog { isLocked ? log : file.readUndoLog() }

    /// The turn at an outline that is saved when this one is. For its own outline, it is this one.
    package func companion(on other: OutlineStore) -> Transaction {
        if let leader { return leader.companion(on: other) }
        if let known = ([self] + companions).first(where: { $0.store === other }) { return known }
        let companion = Transaction(on: other)
        companion.leader = self
        companions.append(companion)
        return companion
    }

    /// Hands over the news so far, for when it should not wait until the end.
    package func takeNews() -> News {
        defer { news = News() }
        return news
    }

    /// Adds something to tell the user, whether or not the transaction goes on to fail.
    package func note(_ notice: String) { news.notices.append(notice) }

    package func lines(for remarks: [Notice]) -> [String] { remarks.flatMap(\.lines) }

    /// Catches up with the file. Under the lock, it cannot have changed.
    package func refresh() throws {
        if !isLocked { _ = try catchUp() }
    }

    /// Takes the lock, if it is not held yet. Returns whether the outline had to be read again, in which case
    /// anything that was worked out from it is stale.
    @discardableResult
    package func beginWriting() throws -> Bool {
        guard !isLocked else { return false }
        // Reading first keeps the slow part out of the time that other writers wait.
        let wasRead = try !store.hasBeenRead && catchUp()
        isUnavailable = true
        let taken = try file.takeLock(isCancelled: store.state.isCancelled)
        let wasReadAgain = try catchUp()
        lock = taken
        log = file.readUndoLog()
        if !store.hasUnsavedChanges { store.file.prepareToChange(store.state.outline, with: log) }
        return wasRead || wasReadAgain
    }

    /// Applies an intent as one undo step, whose name starts with `verb`.
    package func perform(_ intent: any Intent, as verb: String) throws -> Outcome {
        if intent.writes(in: store.state) { try beginWriting() }
        let outcome = try store.state.perform(intent)
        if !outcome.edits.isEmpty {
            if case .merged = outcome.event { origin = .merged }
            log.record(outcome.edits, label: "\(outcome.verb ?? verb) \(outcome.subject(in: store.state.outline))")
        }
        return outcome
    }

    /// Undoes the last step, or redoes the last one that was undone. `turn` gives the turn at another outline's file,
    /// which a move between outlines needs.
    package func replay(undoing: Bool, turn: (String) -> Transaction) throws -> Outcome {
        try beginWriting()
        guard let step = (undoing ? log.done : log.undone).last else {
            throw log.isDamaged ? log.damage : file.noStep(to: undoing ? "undo" : "redo")
        }
        guard let partner = step.partner else { return try replay(step, undoing: undoing) }
        return try replay(step, undoing: undoing, with: turn(partner.path), gaining: partner.isTarget == undoing)
    }

    func replay(_ step: UndoStep, undoing: Bool) throws -> Outcome {
        let outcome = try store.state.perform(Replay(log.edits(of: step), label: step.label, undoing: undoing))
        log.turn(step, undoing: undoing)
        return outcome
    }

    /// Whether nothing may be saved before the end.
    var isAtomic: Bool { (leader ?? self).holdsOutputs }

    /// Writes a document to a file that the user named, and keeps any text that it replaces with the backups. Returns
    /// where that is.
    package func write(_ bytes: [UInt8], to path: String) throws -> String? {
        let owner = leader ?? self
        let realPath = Files.realPath(of: path)
        if DescriptorLink(path) == nil { owner.outputs.removeAll { $0.realPath == realPath } }
        let output = try OutputFile(bytes, for: path, keepingOldTextIn: file.backups.folder + "/replaced")
        if owner.holdsOutputs { owner.outputs.append(output) } else { news.notices += try output.commit() }
        return output.keptPath
    }

    /// Refuses to go on with reading a file that is still waiting to be written.
    package func requireWritten(_ path: String) throws {
        guard (leader ?? self).outputs.contains(where: { $0.realPath == Files.realPath(of: path) }) else { return }
        throw SprigError("\(path) cannot be read yet, since --atomic writes it only when the script has ended")
    }

    /// Saves any change, and keeps the lock.
    package func saveSoFar() throws {
        let held = lock
        defer { lock = held }
        if hasUnsavedChanges { try save() }
    }

    /// Runs something that may rewrite the file by other means, with other writers kept out. Nothing may be unsaved.
    package func whileRewriting(_ body: () throws -> Void) throws {
        try beginWriting()
        hasSaved = true
        defer {
            lock = nil
            // What was brought in here is no news from outside.
            try? readAgain()
        }
        try body()
    }

    /// Reads the file again after git has rewritten it under the lock.
    package func readAgain() throws { news.notices += try store.readIfChanged() ?? [] }

    /// Replaces the file, whatever state it is in, with a backup. Returns where the old file was set aside, and the ids
    /// of the items that are private since they were made so after the backup.
    package func recover(from backup: Backups.Backup) throws -> (aside: String?, keptPrivate: [Int]) {
        var recovered = try OutlineFile.read(backup.path)
        lock = try lock ?? file.takeLock(isCancelled: store.state.isCancelled)
        defer { lock = nil }
        // Ids given out since the backup stay used.
        for newer in [file.realPath] + file.backups.all.prefix(1).map(\.path) where newer != backup.path {
            recovered.raiseNextID(to: (try? OutlineFile.read(newer).nextID) ?? 1)
        }
        let later = [file.realPath] + file.backups.all.map(\.path).prefix { $0 != backup.path }
        let keptPrivate = try recovered.keepPrivate(asIn: later.lazy.compactMap { try? OutlineFile.read($0) })
        store.savedRevision = nil
        let aside = file.adoptFile() ? "\(file.realPath).set-aside-\(Backups.nameForNow())" : nil
        if let aside { try FileManager.default.copyItem(atPath: file.realPath, toPath: aside) }
        store.state.reload(recovered)
        log = file.readUndoLog()
        log.clear()
        origin = .recovered(backup: backup.path.fileName)
        try save()
        return (aside, keptPrivate)
    }

    func commit() throws {
        for output in outputs where output.isStream { news.notices += try output.commit() }
        for transaction in [self] + companions where transaction.hasUnsavedChanges { try transaction.save() }
        for output in outputs where !output.isStream { news.notices += try output.commit() }
    }

    func end<Value>(with result: Result<Value, any Error>) -> Ending<Value> {
        lock = nil
        outputs = []
        awaited = []
        if store.hasUnsavedChanges { store.savedRevision = nil }
        for companion in companions {
            let ending = companion.end(with: result)
            hasSaved = hasSaved || ending.hasSaved
            news.notices += ending.news.notices
        }
        return Ending(result: result, hasSaved: hasSaved, news: news)
    }

    private func save() throws {
        while let target = awaited.popLast() { try target.saveSoFar() }
        // A hang-up or Ctrl-C waits for the save, so it leaves no temporary file or lock behind.
        var held = sigset_t()
        var previous = sigset_t()
        for number in [SIGHUP, SIGINT, SIGTERM, SIGTSTP] { sigaddset(&held, number) }
        pthread_sigmask(SIG_BLOCK, &held, &previous)
        defer {
            lock = nil
            pthread_sigmask(SIG_SETMASK, &previous, nil)
        }
        news.notices += try file.save(store.state.outline, with: &log, as: origin.take())
        store.savedRevision = store.state.outline.revision
        hasSaved = true
    }

    /// Reads the file if it has changed, and returns whether it did.
    private func catchUp() throws -> Bool {
        let hadBeenRead = store.hasBeenRead
        isUnavailable = true
        let notices = try store.readIfChanged()
        isUnavailable = false
        news.notices += notices ?? []
        if notices != nil && hadBeenRead { news.wasChangedOutside = true }
        return notices != nil
    }
}
