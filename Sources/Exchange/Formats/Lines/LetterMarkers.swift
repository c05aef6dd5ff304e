import Markup
import Outline

/// Finds lists that count in letters or Roman numerals. One such marker alone may be an initial, as in "A. Lincoln".
enum LetterMarkers {
    private static let numerals: [String] = (1..<40).map {
        String(repeating: "x", count: $0 / 10) + ["", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"][$0 % 10]
    }

    /// The lines, with a dash in place of each marker that counts on from, or up to, the next one at its indent.
    static func asBullets(_ lines: [Substring]) -> [Substring] {
        var result = lines
        var open: [(indent: Int, index: Int, marker: Substring?)] = []
        for (index, raw) in lines.enumerated() where !raw.isBlank {
            let marker = marker(of: raw.trimmedStart)
            guard marker != nil || !open.isEmpty else { continue }
            let indent = SourceLine(raw).indent
            while let last = open.last, last.indent > indent { open.removeLast() }
            if let last = open.last, last.indent == indent {
                open.removeLast()
                if let marker, let earlier = last.marker, follows(marker, earlier) {
                    for line in [last.index, index] { result[line] = dashed(lines[line]) }
                }
            }
            if marker != nil { open.append((indent, index, marker)) }
        }
        return result
    }

    private static func marker(of text: Substring) -> Substring? {
        guard text.withBytes({ $0.prefix(8).contains { $0 == UInt8(ascii: ".") || $0 == UInt8(ascii: ")") } }),
            case let word = text.firstWord, word != text.trimmedEnd,
            let name = word.before(".") ?? (word.after("(") ?? word).before(")")
        else { return nil }
        return (name.utf8.count == 1 && name.startsWithLetter) || numerals.contains(name.lowercased())
            ? name : nil
    }

    private static func follows(_ marker: Substring, _ earlier: Substring) -> Bool {
        let isNextLetter = marker.utf8.count == 1 && earlier.utf8.map { $0 + 1 } == Array(marker.utf8)
        guard !isNextLetter, let index = numerals.firstIndex(of: marker.lowercased()) else { return isNextLetter }
        return index > 0 && numerals[index - 1] == earlier.lowercased()
    }

    private static func dashed(_ line: Substring) -> Substring {
        let word = line.trimmedStart.firstWord
        return line[..<word.startIndex] + "-" + line[word.endIndex...]
    }
}
