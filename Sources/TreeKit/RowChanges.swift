/// How the visible rows changed over a batch, in the terms that list views animate.
///
/// To get the new rows from the old: take out `removed` and each move's `old` row, then put in `inserted` and each
/// move's `new` row in ascending order. All other rows keep their order.
public struct RowChanges: Hashable, Sendable {
    /// One row's index before and after the batch.
    public struct Indexes: Hashable, Sendable {
        public let old: Int
        public let new: Int
    }

    /// The old indexes of the rows that went, in ascending order.
    public internal(set) var removed: [Int] = []
    /// The new indexes of the rows that came, in ascending order.
    public internal(set) var inserted: [Int] = []
    /// The rows that were picked up, in ascending order of their new indexes.
    public internal(set) var moved: [Indexes] = []
    /// The rows to draw again, because their element, fold, depth or children changed. A moved row may be here too.
    public internal(set) var updated: [Indexes] = []

    /// Whether the rows are as they were.
    public var isEmpty: Bool { removed.isEmpty && inserted.isEmpty && moved.isEmpty && updated.isEmpty }
}

extension Tree {
    /// Runs one or more edits and folds, and reports their effect on the rows once.
    ///
    /// If `edits` throws, the edits it made are taken back. The cost follows the rows that changed, not the size of
    /// the tree. `edits` must edit the tree it is given, not assign another to it, and batches do not nest.
    @discardableResult
    public mutating func batch(_ edits: (inout Tree) throws -> Void) throws -> RowChanges {
        try recordedBatch(edits).rows
    }

    mutating func recordedBatch(
        _ edits: (inout Tree) throws -> Void
    ) throws -> (rows: RowChanges, changes: [TreeChange<Element>]) {
        precondition(recorder == nil, "Batches do not nest")
        recorder = BatchRecorder(rowCount: rows.count)
        let outcome = Result { try edits(&self) }
        guard let finished = recorder.take() else { preconditionFailure("The tree was replaced during a batch") }
        if case .failure(let error) = outcome {
            for change in finished.changes.reversed() { try revert(change) }
            throw error
        }
        return (finished.ledger.rowChanges(), finished.changes)
    }
}
