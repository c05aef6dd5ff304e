/// Finds items by words from their own titles and those above them, for a picker that asks again at each letter.
///
/// Making it costs about as much as one search. It holds only until the outline is edited.
package struct PlaceIndex {
    /// An item that fits.
    package struct Place {
        package let id: Int
        /// The ids of the nearest items above it, from the top down, and whether there are more above those.
        package let path: [Int]
        package let isPathCut: Bool
        /// The day of the meeting that it is or is in.
        package let day: Day?
    }

    private struct Row {
        let id: Int
        /// The index of its parent's row, or -1.
        let parent: Int32
        /// Where its folded title ends in `bytes`.
        let end: Int32
        let day: Day?
        let isOpen: Bool
        let isOffered: Bool
    }

    /// How well a word fits a title, worst first.
    private enum Fit: UInt8 {
        case none, inside, startOfWord, wholeWord
    }

    /// How well a word fits each row's own title, and the best of that and the titles above.
    private typealias Fits = (own: [Fit], best: [Fit])

    private static let pathLimit: Int = 6
    private static let wordLimit: Int = 7

    private var bytes: [UInt8] = []
    private var rows: [Row] = []
    private var latestDay: Day?
    /// The fits of the words that were last asked for. Only the last of those changes at a letter.
    private var known: [[UInt8]: Fits] = [:]

    /// Indexes all that is not archived, apart from the `excluded` items and what is below them.
    package init(of outline: Outline, excluding excluded: Set<Int> = []) {
        rows.reserveCapacity(outline.tree.count)
        bytes.reserveCapacity(outline.tree.count * 64)
        outline.tree.scan(below: nil, from: Int32(-1)) { entry, _, parent in
            guard !entry.item.isArchived && (excluded.isEmpty || !excluded.contains(entry.id)) else { return nil }
            withFolded(entry.item.title) { bytes += $0 }
            let day = entry.item.kind.isMeeting ? entry.item.date : parent < 0 ? nil : rows[Int(parent)].day
            if entry.item.kind.isMeeting, let day { latestDay = max(day, latestDay ?? day) }
            let isOffered = !entry.item.hasDetails || !entry.item.isStandIn
            rows.append(
                Row(
                    id: entry.id, parent: parent, end: Int32(bytes.count), day: day, isOpen: entry.item.status == .open,
                    isOffered: isOffered))
            return Int32(rows.count - 1)
        }
    }

    /// The items that have every word in their titles or above, and at least one in their own. The best come first:
    /// those with more whole words, then open ones, then those of the latest meeting, then the closer titles.
    package mutating func places(matching text: String, limit: Int) -> [Place] {
        let words = text.words.prefix(Self.wordLimit).map(foldedForSearch)
        known = Dictionary(words.map { ($0, known[$0] ?? self.fits(of: $0)) }) { first, _ in first }
        let fits = words.compactMap { known[$0] }
        let typedLength = words.reduce(words.count - 1) { $0 + $1.count }
        var best: [(score: Int, index: Int)] = []
        var floor = -1
        // Last first, so that of equals the later wins, which is nearly always the newer.
        for index in rows.indices.reversed() {
            guard let score = score(at: index, fits: fits, typedLength: typedLength), score > floor else { continue }
            best.append((score, index))
            guard best.count >= 2 * limit else { continue }
            best = Array(best.sorted(by: >).prefix(limit))
            floor = best[limit - 1].score
        }
        return best.sorted(by: >).prefix(limit).map { place(at: $0.index) }
    }

    /// The grounds for the order as the digits of one number, or nil if the row does not fit.
    private func score(at index: Int, fits: [Fits], typedLength: Int) -> Int? {
        var whole = 0
        var starting = 0
        var own = 0
        for word in fits.indices {
            let best = fits[word].best[index]
            if best == .none { return nil }
            if best == .wholeWord { whole += 1 }
            if best != .inside { starting += 1 }
            if fits[word].own[index] != .none { own += 1 }
        }
        let row = rows[index]
        guard own > 0 && row.isOffered else { return nil }
        // What is in no meeting is as current as the latest.
        let day = (row.day ?? latestDay).map { Int($0.year) << 9 | Int($0.month) << 5 | Int($0.dayOfMonth) } ?? 0
        let isExact = own == fits.count && range(at: index).count == typedLength
        return whole << 32 | starting << 29 | (row.isOpen ? 1 << 28 : 0) | day << 4 | (isExact ? 8 : 0) | own
    }

    private func fits(of word: [UInt8]) -> Fits {
        var own = [Fit](repeating: .none, count: rows.count)
        var best = own
        bytes.withUnsafeBytes { text in
            word.withUnsafeBytes { word in
                for index in rows.indices {
                    own[index] = Self.fit(of: word, in: UnsafeRawBufferPointer(rebasing: text[range(at: index)]))
                    let above = rows[index].parent < 0 ? .none : best[Int(rows[index].parent)]
                    best[index] = above.rawValue > own[index].rawValue ? above : own[index]
                }
            }
        }
        return (own, best)
    }

    private static func fit(of word: UnsafeRawBufferPointer, in title: UnsafeRawBufferPointer) -> Fit {
        let isLetter = { (byte: UInt8) in byte >= 0x80 || byte &- 0x61 < 26 || byte &- 0x30 < 10 }
        var fit = Fit.none
        var start = 0
        while start < title.count, let offset = findBytes(word, in: UnsafeRawBufferPointer(rebasing: title[start...])) {
            start += offset
            if start == 0 || !isLetter(title[start - 1]) {
                if start + word.count == title.count || !isLetter(title[start + word.count]) { return .wholeWord }
                fit = .startOfWord
            } else if fit == .none {
                fit = .inside
            }
            start += 1
        }
        return fit
    }

    private func range(at index: Int) -> Range<Int> {
        (index == 0 ? 0 : Int(rows[index - 1].end))..<Int(rows[index].end)
    }

    private func place(at index: Int) -> Place {
        let parents = sequence(first: index) { rows[$0].parent < 0 ? nil : Int(rows[$0].parent) }.dropFirst()
        let above = Array(parents.prefix(Self.pathLimit + 1))
        return Place(
            id: rows[index].id, path: above.prefix(Self.pathLimit).reversed().map { rows[$0].id },
            isPathCut: above.count > Self.pathLimit, day: rows[index].day)
    }
}
