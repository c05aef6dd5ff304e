/// A hash of a file's contents, by which the same version is known again. It guards against chance, not malice.
struct Fingerprint: Equatable {
    private(set) var value: UInt64 = 0

    /// Takes in more bytes. Every chunk but the last must be a multiple of eight bytes long.
    mutating func add(_ chunk: ArraySlice<UInt8>) {
        chunk.withUnsafeBytes { bytes in
            let wordEnd = bytes.count & ~7
            var offset = 0
            while offset < wordEnd {
                mix(bytes.loadUnaligned(fromByteOffset: offset, as: UInt64.self))
                offset += 8
            }
            for byte in bytes[wordEnd...] { mix(UInt64(byte)) }
        }
    }

    private mutating func mix(_ word: UInt64) {
        value = (value << 29 | value >> 35) &+ (value ^ word) &* 0x9E37_79B9_7F4A_7C15
    }
}
