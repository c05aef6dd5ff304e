// Every needle here is folded already.
extension Entry {
    var foldedTitle: [UInt8] { foldedForSearch(item.title) }

    /// Hands over the folded title and note, and any disputes, with line breaks between them.
    @inline(__always) func withSearchText<Value>(_ body: (UnsafeRawBufferPointer) -> Value) -> Value {
        withFolded(item.hasDetails ? detailedText : item.title, body)
    }

    private var detailedText: String {
        let text = item.note.isEmpty ? item.title : item.title + "\n" + item.note
        guard item.isInDispute else { return text }
        return ([text, Dispute.tag] + item.disputes.filter { $0.key != Dispute.place }.map(\.value)).joined(
            separator: "\n")
    }

    func contains(_ needle: [UInt8]) -> Bool { withSearchText { findBytes(needle, in: $0) != nil } }

    func contains(all needles: [[UInt8]]) -> Bool {
        withSearchText { text in needles.allSatisfy { findBytes($0, in: text) != nil } }
    }

    func titleContains(_ needle: [UInt8]) -> Bool { withFolded(item.title) { findBytes(needle, in: $0) != nil } }

    /// Whether the title has the needle at the start of a word. In a script without spaces, a word may start anywhere.
    func hasWord(startingWith needle: [UInt8], inNoteToo: Bool = false) -> Bool {
        guard let first = String(decoding: needle, as: UTF8.self).unicodeScalars.first else { return true }
        let text = inNoteToo ? withSearchText(Array.init) : foldedTitle
        var offset = 0
        var isInWord = false
        for scalar in String(decoding: text, as: UTF8.self).unicodeScalars {
            if !(isInWord && first.continuesWord) && text[offset...].starts(with: needle) { return true }
            // The s of "Ana's" is no word of its own.
            isInWord = scalar.continuesWord || (scalar == "'" && isInWord && text[(offset + 1)...].isWordEnding)
            offset += scalar.utf8.count
        }
        return false
    }

    /// Whether the title has an `@name` or `#tag` as a mention, and not only as text.
    func mentions(_ needle: [UInt8]) -> Bool {
        if item.isInDispute && needle.elementsEqual(Dispute.tag.utf8) { return true }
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

extension Unicode.Scalar {
    /// Whether it is a letter, a mark or a digit of a script that puts spaces between words.
    fileprivate var continuesWord: Bool {
        let isWordy = properties.isAlphabetic || properties.isGraphemeExtend || properties.numericType != nil
        return isWordy && !isUnspaced
    }
}

extension ArraySlice<UInt8> {
    /// Whether a word ends within two letters, as after the apostrophe of "we'll" and not of "l'école".
    fileprivate var isWordEnding: Bool { prefix(3).count { Unicode.Scalar($0).continuesWord } < 3 }
}
