// Paths and addresses are taken apart by their bytes, since a slash can fuse with a mark after it.
extension String {
    private var withoutEndingSlashes: Substring { droppingLast { $0 == "/" } }

    /// The last part of a path.
    package var fileName: String {
        let path = withoutEndingSlashes
        guard !path.isEmpty else { return String(prefix(1)) }
        return String(Substring(path.utf8.split(separator: UInt8(ascii: "/")).last ?? path.utf8))
    }

    /// A path without its last part.
    package var folder: String {
        let rest = withoutEndingSlashes.droppingLast { $0 != "/" }.droppingLast { $0 == "/" }
        return rest.isEmpty && utf8.first == UInt8(ascii: "/") ? "/" : String(rest)
    }

    /// A file's name before its last dot, and after it.
    package var stemAndEnding: (stem: String, ending: String) {
        let name = fileName
        guard let dot = name.unicodeScalars.lastIndex(of: "."), dot > name.startIndex else { return (name, "") }
        return (String(name.unicodeScalars[..<dot]), String(name.unicodeScalars[dot...].dropFirst()))
    }

    /// The text with `%XX` for each byte of what is neither a letter, a digit nor one of some signs.
    package func percentEncoded(keeping signs: String) -> String {
        unicodeScalars.map { scalar in
            let isPlain =
                scalar.properties.isAlphabetic || scalar.properties.numericType != nil
                || signs.unicodeScalars.contains(scalar)
            return isPlain
                ? String(scalar)
                : scalar.utf8.map { ($0 < 16 ? "%0" : "%") + String($0, radix: 16, uppercase: true) }.joined()
        }.joined()
    }
}

extension StringProtocol {
    /// The text with each `%XX` as its byte. If that is not UTF-8, or a `%` stands alone, it stays as it is.
    package var percentDecoded: String {
        let pieces = Array(utf8).split(separator: UInt8(ascii: "%"), omittingEmptySubsequences: false)
        var bytes = pieces[0]
        for piece in pieces.dropFirst() {
            guard piece.count > 1, let byte = UInt8(String(decoding: piece.prefix(2), as: UTF8.self), radix: 16) else {
                return String(self)
            }
            bytes += [byte] + piece.dropFirst(2)
        }
        return String(validating: bytes, as: UTF8.self) ?? String(self)
    }
}
