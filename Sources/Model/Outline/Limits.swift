/// The most that sprig takes of each thing.
package enum Limits {
    package static let fileBytes: Int = 256 << 20
    package static let titleCharacters: Int = 10_000
    package static let noteBytes: Int = 1 << 20
    /// The most bytes for the clipboard. Terminals drop or cut a longer text.
    package static let clipboardBytes: Int = 500_000
    /// The most levels in nested and indented formats. The outline itself has no limit.
    package static let formatLevels: Int = 250
    /// The largest whole number that every JSON reader holds exactly.
    package static let largestID: Int = (1 << 53) - 1

    package static func fits(title: some StringProtocol) -> Bool {
        title.utf8.count <= titleCharacters || title.dropFirst(titleCharacters).isEmpty
    }

    package static func check(title: some StringProtocol) throws {
        guard fits(title: title) else {
            throw SprigError("the title \(title.quoted) is over the limit of 10,000 characters")
        }
    }

    package static func check(_ item: borrowing Item) throws {
        try check(title: item.title)
        guard item.details.stored?.value.note.byteCount ?? 0 <= noteBytes else {
            throw SprigError("the note of \(item.title.quoted) is over the limit of 1 MB")
        }
    }
}
