import Intents
import Outline
import Rendering
import Storage

// A move between outlines has a half in each. The one that gains the items is always saved first, so that a crash can
// leave two copies and never none.
extension Transaction {
    /// Moves items from this outline to another, which is called `name`. `prepare` gets this outline once it is locked.
    func transfer(to target: Transaction, named name: String, _ prepare: (Outline) throws -> Transfer) throws -> Outcome
    {
        try beginWriting()
        try target.beginWriting()
        let transfer = try prepare(outline)
        try wait(for: target)
        let arrival = try target.store.state.perform(transfer.arrival)
        let outcome = try store.state.perform(transfer.departure(to: name, after: arrival, in: target.outline))
        guard !outcome.edits.isEmpty else { return outcome }
        let label = "move \(outcome.subject(in: outline)) to \(name)"
        let step = UID.random()
        target.log.record(arrival.edits, label: label, name: step, partner: .init(path: file.realPath, isTarget: false))
        log.record(outcome.edits, label: label, name: step, partner: .init(path: target.file.realPath, isTarget: true))
        return outcome
    }

    /// Undoes or redoes both halves of a move, or neither. `gaining` says that the items then come to this outline.
    func replay(_ step: UndoStep, undoing: Bool, with other: Transaction, gaining: Bool) throws -> Outcome {
        try other.beginWriting()
        guard let half = other.log.half(of: step, undoing: undoing) else {
            guard gaining else {
                throw SprigError(
                    "cannot \(undoing ? "undo" : "redo") \(step.label): \(other.file.path) no longer has its half of that step"
                )
            }
            note("\(other.file.path) no longer has its half of that step, so it may have a copy too")
            return try replay(step, undoing: undoing)
        }
        for (turn, step) in [(self, step), (other, half)] {
            var rehearsal = turn.store.state
            let label = step.label + (turn === self ? "" : " in \(turn.store.state.name ?? turn.file.path)")
            _ = try rehearsal.perform(Replay(turn.log.edits(of: step), label: label, undoing: undoing))
        }
        try gaining ? other.wait(for: self) : wait(for: other)
        _ = try other.replay(half, undoing: undoing)
        return try replay(step, undoing: undoing)
    }

    /// Has another outline saved before this one. If that one waits too, what has been done so far is saved first.
    private func wait(for target: Transaction) throws {
        if !target.awaited.isEmpty {
            guard !isAtomic else {
                throw SprigError("under --atomic, items cannot move into an outline that others have left")
            }
            try target.saveSoFar()
        }
        if !awaited.contains(where: { $0 === target }) { awaited.append(target) }
    }
}
