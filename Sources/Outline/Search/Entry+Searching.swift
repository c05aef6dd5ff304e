// Every needle here is folded already.
extension Entry {
    var foldedTitle: [UInt8] { foldedForSearch(item.title) }

    /// The folded title and note, with a line break between them.
    @inline(__always) func withSearchText<Value>(_ body: (UnsafeRawBufferPointer) -> Value) -> Value {
        withFolded(item.hasDetails && !item.note.isEmpty ? item.title + "\n" + item.note : item.title, body)
    }

    func contains(_ needle: [UInt8]) -> Bool { withSearchText { findBytes(needle, in: $0) != nil } }

    func contains(all needles: [[UInt8]]) -> Bool {
        withSearchText { text in needles.allSatisfy { findBytes($0, in: text) != nil } }
    }

    func titleContains(_ needle: [UInt8]) -> Bool { withFolded(item.title) { findBytes(needle, in: $0) != nil } }

    /// Whether the title has an `@name` or `#tag` as a mention, and not only as text.
    func mentions(_ needle: [UInt8]) -> Bool {
        let standsAlone = withFolded(item.title) { title in
            findBytes(needle, in: title).map { offset in
                [offset - 1, offset + needle.count].allSatisfy { !title.indices.contains($0) || title[$0] == 0x20 }
            }
        }
        guard let standsAlone else { return false }
        // Between spaces it is one for certain, which saves reading the title in nearly every case.
        if standsAlone && item.title.utf8.contains(needle[0]) { return true }
        return Mention.all(in: item.title).contains { foldedForSearch(item.title[$0.range]) == needle }
    }
}
