/// The candidate that `typed` most likely is a slip for, if any is close.
package func nearest(to typed: String, among candidates: [String]) -> String? {
    let typed = typed.prefix(30).lowercased()
    let scored = candidates.map {
        (name: $0, slips: typed.count > 1 && $0.hasPrefix(typed) ? 1 : slips(from: Array(typed), to: Array($0)))
    }
    return scored.filter { $0.slips <= (typed.count > 4 ? 2 : 1) }.min { $0.slips < $1.slips }?.name
}

/// The edit distance, in which swapping two neighbours is one slip.
private func slips(from typed: [Character], to wanted: [Character]) -> Int {
    var table = (0...typed.count).map { row in (0...wanted.count).map { $0 + row } }
    for (row, have) in typed.enumerated() {
        for (column, want) in wanted.enumerated() {
            var best = min(
                table[row][column] + (have == want ? 0 : 1), table[row][column + 1] + 1, table[row + 1][column] + 1)
            if row > 0, column > 0, have == wanted[column - 1], typed[row - 1] == want {
                best = min(best, table[row - 1][column - 1] + 1)
            }
            table[row + 1][column + 1] = best
        }
    }
    return table[typed.count][wanted.count]
}
