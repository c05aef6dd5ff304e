import CGlibcExtras

/// A text as it is sorted: folded, and with a run of digits as a number, so that `item 9` comes before `item 10`.
package struct SortableText: Comparable {
    private let characters: [CChar]

    package init(folded bytes: [UInt8]) {
        var characters: [CChar] = []
        let digits = UInt8(ascii: "0")...UInt8(ascii: "9")
        for (index, byte) in bytes.enumerated() {
            // The C library would read a number that starts with a zero as a fraction.
            let isInNumber = characters.last.map { digits.contains(UInt8(bitPattern: $0)) } ?? false
            if byte == digits.lowerBound, !isInNumber, index + 1 < bytes.count, digits.contains(bytes[index + 1]) {
                continue
            }
            characters.append(CChar(bitPattern: byte))
        }
        self.characters = characters + [0]
    }

    package static func < (left: Self, right: Self) -> Bool { strverscmp(left.characters, right.characters) < 0 }
}
