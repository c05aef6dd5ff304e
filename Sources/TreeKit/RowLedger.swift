/// The current rows, described as runs of old rows and runs of new ones.
///
/// The runs sit on two stacks, either side of a cursor, so edits that proceed in row order take linear time.
struct RowLedger: Sendable {
    struct Run: Sendable {
        /// The old index of the first row; nil for rows that were not there before.
        var oldStart: Int?
        var count: Int
        var isMoved: Bool = false
        var isUpdated: Bool = false
    }

    private let oldCount: Int
    private var before: [Run] = []
    private var afterReversed: [Run]
    private var cursor: Int = 0

    init(rowCount: Int) {
        oldCount = rowCount
        afterReversed = rowCount > 0 ? [Run(oldStart: 0, count: rowCount)] : []
    }

    @discardableResult
    mutating func cut(_ count: Int, at index: Int) -> [Run] {
        seek(index)
        var runs: [Run] = []
        var remaining = count
        while remaining > 0, var run = afterReversed.popLast() {
            if run.count > remaining {
                var rest = run
                rest.oldStart = run.oldStart.map { $0 + remaining }
                rest.count -= remaining
                afterReversed.append(rest)
                run.count = remaining
            }
            remaining -= run.count
            runs.append(run)
        }
        return runs
    }

    mutating func paste(_ runs: [Run], at index: Int, moved: Bool = false, updated: Bool = false) {
        seek(index)
        for var run in runs where run.count > 0 {
            run.isMoved = run.isMoved || moved
            run.isUpdated = run.isUpdated || updated
            before.append(run)
            cursor += run.count
        }
    }

    mutating func insert(_ count: Int, at index: Int) { paste([Run(count: count)], at: index) }

    mutating func update(at index: Int) { paste(cut(1, at: index), at: index, updated: true) }

    private mutating func seek(_ index: Int) {
        while cursor > index, let run = before.popLast() {
            cursor -= run.count
            afterReversed.append(run)
        }
        if cursor < index { paste(cut(index - cursor, at: cursor), at: cursor) }
    }

    func rowChanges() -> RowChanges {
        var changes = RowChanges()
        var surviving: [Range<Int>] = []
        var newStart = 0
        for run in before + afterReversed.reversed() {
            defer { newStart += run.count }
            guard let oldStart = run.oldStart else {
                changes.inserted += newStart..<newStart + run.count
                continue
            }
            surviving.append(oldStart..<oldStart + run.count)
            guard run.isMoved || run.isUpdated else { continue }
            let rows = (0..<run.count).map { RowChanges.Indexes(old: oldStart + $0, new: newStart + $0) }
            if run.isMoved { changes.moved += rows }
            if run.isUpdated { changes.updated += rows }
        }
        var nextOld = 0
        for range in surviving.sorted(by: { $0.lowerBound < $1.lowerBound }) + [oldCount..<oldCount] {
            changes.removed += nextOld..<range.lowerBound
            nextOld = range.upperBound
        }
        return changes
    }
}
