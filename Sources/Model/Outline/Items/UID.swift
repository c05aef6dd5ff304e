/// The identities that survive a merge: 64 bits as 13 characters.
package enum UID {
    private static let alphabet: [UInt8] = Array("0123456789abcdefghjkmnpqrstvwxyz".utf8)

    package static func random() -> String { spell(.random(in: .min ... .max)) }

    /// Makes many uids with one call to the system's source of randomness.
    static func random(count: Int) -> [String] {
        let start = UInt64.random(in: .min ... .max)
        return (0..<UInt64(count)).map { index in
            // Each step can be reversed, so no two are the same.
            let bits = start &+ index &* 0x9E37_79B9_7F4A_7C15
            return spell((bits ^ bits >> 30) &* 0xBF58_476D_1CE4_E5B9)
        }
    }

    /// Makes a uid from some parts. They must give the same uid everywhere and always, so the hash must never change.
    package static func derived(from parts: String...) -> String {
        var hash: UInt64 = 0xCBF2_9CE4_8422_2325
        for part in parts {
            for byte in part.utf8 { hash = (hash ^ UInt64(byte)) &* 0x100_0000_01B3 }
            hash = (hash ^ (hash >> 31) ^ 0xFF) &* 0xBF58_476D_1CE4_E5B9
        }
        return spell(hash ^ (hash >> 29))
    }

    private static func spell(_ bits: UInt64) -> String {
        String(unsafeUninitializedCapacity: 13) { buffer in
            for index in 0..<13 { buffer[index] = alphabet[Int(bits >> (5 * index) & 31)] }
            return 13
        }
    }
}
