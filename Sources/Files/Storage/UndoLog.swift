import Codec
import FoundationEssentials
import Glibc
import Outline

/// One outline's undo and redo steps: a file a step, and an index that lists them.
///
/// The log and the outline cannot be replaced in one move. So a save first writes `pending.json`, stamped with the
/// outline that it is about to replace. After a crash, that stamp tells whether the outline was replaced.
package struct UndoLog {
    package static let stepLimit: Int = 200
    static let byteLimit: Int = 64 << 20

    private let folder: String
    private var index = UndoIndex()
    /// The edits of steps that have no file yet.
    private var unsaved: [String: [Edit]] = [:]
    private var hasChanged: Bool = false
    /// Whether the index could not be read, in which case the log starts afresh with the next change.
    package private(set) var isDamaged: Bool = false

    private var indexPath: String { folder + "/index.json" }
    private var pendingPath: String { folder + "/pending.json" }

    package var done: [UndoStep] { index.done }
    package var undone: [UndoStep] { index.undone }
    /// The stamp of the outline that was saved with the newest change to the log.
    var savedOutline: FileStamp? { index.written }

    package init() { folder = "" }

    init(folder: String, outline stamp: FileStamp?) {
        self.folder = folder
        if let pending = try? UndoIndex(at: pendingPath), pending.replacing != stamp {
            index = pending
            hasChanged = true
        } else if access(indexPath, F_OK) == 0 {
            do { index = try UndoIndex(at: indexPath) } catch {
                isDamaged = true
                hasChanged = true
            }
        }
    }

    /// Adds a step. The two halves of a move between outlines share a `name`.
    package mutating func record(
        _ edits: [Edit], label: String, name: String = UID.random(), partner: UndoStep.Partner? = nil
    ) {
        let step = UndoStep(label: label, time: Date(), name: name, partner: partner)
        unsaved[step.name] = edits
        let surplus = max(0, index.done.count + 1 - Self.stepLimit)
        for dropped in index.undone + index.done.prefix(surplus) { unsaved[dropped.name] = nil }
        index.done.removeFirst(surplus)
        index.done.append(step)
        index.undone = []
        hasChanged = true
    }

    package func edits(of step: UndoStep) throws -> [Edit] {
        guard let edits = unsaved[step.name] ?? (try? [Edit](json: Files.read(path(of: step), limit: .max))) else {
            throw damage
        }
        return edits
    }

    package var damage: SprigError {
        SprigError("the undo log in \(folder) is damaged; the outline is whole, and later changes can be undone")
    }

    /// This log's half of another log's step, if that is among those that can be undone, or else redone.
    package func half(of step: UndoStep, undoing: Bool) -> UndoStep? {
        (undoing ? done : undone).last { $0.name == step.name }
    }

    /// Moves a done step to the undone ones, or back.
    package mutating func turn(_ step: UndoStep, undoing: Bool) {
        index.done.removeAll { $0.name == step.name }
        index.undone.removeAll { $0.name == step.name }
        if undoing { index.undone.append(step) } else { index.done.append(step) }
        hasChanged = true
    }

    /// Forgets every step, when the outline is replaced by one that they do not describe.
    package mutating func clear() {
        index = UndoIndex()
        unsaved = [:]
        hasChanged = true
    }

    /// Writes the new steps and the pending index. Call it before the outline is replaced.
    mutating func prepare(replacing stamp: FileStamp?, with new: FileStamp) throws {
        // Settle what a crash left, before a new pending index hides it or a new outline changes its meaning.
        if let pending = try? UndoIndex(at: pendingPath), pending.replacing != stamp {
            rename(pendingPath, indexPath)
        }
        unlink(pendingPath)
        guard hasChanged else { return }
        try Files.makeFolder(folder)
        index.undone = try written(index.undone)
        index.done = try written(index.done)
        index.replacing = stamp
        index.written = new
        try Files.write(index.json, to: pendingPath)
    }

    /// Drops the pending index. Call it if the outline was not replaced after all.
    func abandon() { unlink(pendingPath) }

    /// Puts the pending index in force, and deletes the steps that it does not list. Call it after the outline is
    /// replaced.
    func commit() {
        guard hasChanged, rename(pendingPath, indexPath) == 0 else { return }
        let kept = Set((index.done + index.undone).map(\.name))
        for name in Files.names(in: folder) where name.hasSuffix(".step") && !kept.contains(String(name.dropLast(5))) {
            unlink("\(folder)/\(name)")
        }
    }

    /// Gives each step a file, newest first, and drops the oldest once the size limit is passed.
    private func written(_ steps: [UndoStep]) throws -> [UndoStep] {
        var kept = [UndoStep]()
        var total = 0
        for var step in steps.reversed() {
            let bytes = unsaved[step.name]?.json
            step.size = bytes?.count ?? max(0, min(step.size, Limits.largestID))
            total += step.size
            guard kept.isEmpty || total <= Self.byteLimit else { break }
            if let bytes { try Files.write(bytes, to: path(of: step)) }
            kept.append(step)
        }
        return kept.reversed()
    }

    private func path(of step: UndoStep) -> String { "\(folder)/\(step.name.fileName).step" }
}
