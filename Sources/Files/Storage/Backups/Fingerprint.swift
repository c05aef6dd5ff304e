/// A hash of a file's contents, by which the same version is known again. It guards against chance, not malice.
package struct Fingerprint: Equatable {
    private(set) var value: UInt64 = 0

    package init(of bytes: [UInt8] = []) {
        for start in stride(from: 0, to: bytes.count, by: OpenFile.chunkSize) {
            add(bytes[start...].prefix(OpenFile.chunkSize))
        }
    }

    init(value: UInt64) { self.value = value }

    /// Takes in the next chunk of a file. Every chunk but the last must be of `OpenFile.chunkSize`.
    ///
    /// Four words are mixed side by side. One after another, a saved edit at 100,000 items takes a tenth longer.
    mutating func add(_ chunk: ArraySlice<UInt8>) {
        let blockEnd = chunk.count & ~31
        var lanes = (value, UInt64(1), UInt64(2), UInt64(3))
        chunk.withUnsafeBytes { bytes in
            for offset in stride(from: 0, to: blockEnd, by: 32) {
                let words = bytes.loadUnaligned(fromByteOffset: offset, as: (UInt64, UInt64, UInt64, UInt64).self)
                lanes = (mix(lanes.0, words.0), mix(lanes.1, words.1), mix(lanes.2, words.2), mix(lanes.3, words.3))
            }
        }
        value = ([lanes.1, lanes.2, lanes.3] + chunk.dropFirst(blockEnd).map(UInt64.init)).reduce(lanes.0, mix)
    }
}

private func mix(_ hash: UInt64, _ word: UInt64) -> UInt64 {
    (hash << 29 | hash >> 35) &+ (hash ^ word) &* 0x9E37_79B9_7F4A_7C15
}
