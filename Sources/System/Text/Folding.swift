import CUnicode
import Glibc
import Synchronization

/// UTF-8 with letter case, accents and normal form taken out, so that searching is comparing bytes.
package func foldedForSearch(_ text: some StringProtocol) -> [UInt8] { withFolded(String(text), Array.init) }

/// Hands `body` the folded text, in memory that lasts for the call. Folding at each search is quicker than keeping a
/// copy of every text.
@inlinable @inline(__always)
package func withFolded<Value>(_ text: String, _ body: (UnsafeRawBufferPointer) -> Value) -> Value {
    var text = text
    return text.withUTF8 { text in
        withUnsafeTemporaryAllocation(of: UInt8.self, capacity: text.count * largestGrowth) { folded in
            body(UnsafeRawBufferPointer(start: folded.baseAddress, count: fold(text, into: folded)))
        }
    }
}

/// The most that folding makes a text grow by. The three bytes of U+FDFA become 33.
@inlinable var largestGrowth: Int { 11 }

/// Folds a text into a buffer, and returns how many bytes it wrote.
@usableFromInline func fold(_ text: UnsafeBufferPointer<UInt8>, into folded: UnsafeMutableBufferPointer<UInt8>) -> Int {
    var allBits: UInt8 = 0
    // It has no branch, so the compiler does many bytes at a time.
    for index in text.indices {
        allBits |= text[index]
        folded[index] = text[index].lowercasedIfASCII
    }
    return allBits < 0x80 ? text.count : FoldTable.shared.withLock { $0.fold(text, into: folded) }
}

extension UInt8 {
    @inline(__always) fileprivate var lowercasedIfASCII: UInt8 { self &- 0x41 < 26 ? self | 0x20 : self }
}

/// The folded form of each scalar seen so far. Folding one takes several calls, and an outline uses few.
private struct FoldTable {
    static let shared: Mutex<FoldTable> = Mutex(FoldTable())

    /// The place in `pieces` of each scalar's length, which its bytes follow. It is 0 until the scalar is known.
    private var starts: [Int32] = []
    private var pieces: [UInt8] = [0]

    mutating func fold(_ text: UnsafeBufferPointer<UInt8>, into folded: UnsafeMutableBufferPointer<UInt8>) -> Int {
        var bytes = text.makeIterator()
        var count = 0
        while let byte = bytes.next() {
            guard byte >= 0x80 else {
                folded[count] = byte.lowercasedIfASCII
                count += 1
                continue
            }
            let length = (~byte).leadingZeroBitCount
            var value = Int(byte & 0x7F >> length)
            for _ in 1..<length { value = value << 6 | Int((bytes.next() ?? 0) & 0x3F) }
            if value >= starts.count || starts[value] == 0 { learn(value) }
            let start = Int(starts[value])
            for index in start + 1..<start + 1 + Int(pieces[start]) {
                folded[count] = pieces[index]
                count += 1
            }
        }
        return count
    }

    private mutating func learn(_ value: Int) {
        let piece = Unicode.Scalar(value).map { foldedBytes(of: $0).prefix($0.utf8.count * largestGrowth) } ?? []
        starts += repeatElement(0, count: max(0, value + 1 - starts.count))
        starts[value] = Int32(pieces.count)
        pieces += [UInt8(piece.count)] + piece
    }
}

private func mapped(_ scalar: Unicode.Scalar, by options: UInt32) -> [Unicode.Scalar] {
    var values = [Int32](repeating: 0, count: 32)
    let count = utf8proc_decompose_char(Int32(scalar.value), &values, values.count, utf8proc_option_t(options), nil)
    return values.prefix(max(count, 0)).compactMap { Unicode.Scalar(UInt32($0)) }
}

private func foldedBytes(of original: Unicode.Scalar) -> [UInt8] {
    let parts = mapped(original, by: UTF8PROC_DECOMPOSE.rawValue | UTF8PROC_COMPAT.rawValue)
    var folded: [UInt8] = []
    for scalar in parts.flatMap({ mapped($0, by: UTF8PROC_CASEFOLD.rawValue) }) {
        switch scalar {
        // Accents of the European alphabets, and Hebrew and Arabic vowel points. Other scripts spell with their marks.
        case "\u{300}"..."\u{36F}", "\u{5B0}"..."\u{5BD}", "\u{64B}"..."\u{652}", "\u{FE0F}": break
        // Unicode does not decompose these.
        case "ø": folded.append(UInt8(ascii: "o"))
        case "ł": folded.append(UInt8(ascii: "l"))
        case "đ": folded.append(UInt8(ascii: "d"))
        case "ı": folded.append(UInt8(ascii: "i"))
        case "’", "‘": folded.append(UInt8(ascii: "'"))
        default: folded += scalar.utf8
        }
    }
    return folded
}

@inlinable package func findBytes(_ needle: [UInt8], in text: UnsafeRawBufferPointer) -> Int? {
    needle.withUnsafeBytes { findBytes($0, in: text) }
}

/// The offset of the first `needle` in `text`. With `memmem`, which is slow to start, `find` takes a quarter longer.
@inlinable @inline(__always)
package func findBytes(_ needle: UnsafeRawBufferPointer, in text: UnsafeRawBufferPointer) -> Int? {
    guard let wanted = needle.baseAddress, !needle.isEmpty else { return 0 }
    guard let base = text.baseAddress else { return nil }
    let last = needle.count - 1
    let starts = text.count - last
    var offset = 0
    while offset < starts, let found = memchr(base + offset, Int32(needle[0]), starts - offset) {
        offset = base.distance(to: found)
        if text[offset + last] == needle[last] && (last < 2 || memcmp(found, wanted, last) == 0) { return offset }
        offset += 1
    }
    return nil
}
