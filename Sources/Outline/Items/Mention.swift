/// An `@owner` or a `#tag` inside text.
package struct Mention: Equatable {
    package let sign: Unicode.Scalar
    package let name: Substring
    /// Includes the sign.
    package let range: Range<String.Index>

    package static func all(in text: String) -> [Mention] {
        guard text.utf8.contains(where: { $0 == UInt8(ascii: "@") || $0 == UInt8(ascii: "#") }) else { return [] }
        let scalars = text.unicodeScalars
        var found: [Mention] = []
        var startsWord = true
        var index = scalars.startIndex
        while index < scalars.endIndex {
            let (scalar, next) = (scalars[index], scalars.index(after: index))
            if startsWord, scalar == "@" || scalar == "#", let end = endOfName(in: scalars, from: next) {
                found.append(Mention(sign: scalar, name: Substring(scalars[next..<end]), range: index..<end))
                (index, startsWord) = (end, false)
                continue
            }
            let joinsMentions =
                (scalar == "/" || scalar == "," || scalar == "+") && found.last?.range.upperBound == index
            startsWord = joinsMentions || scalar.isSpace || (startsWord && opensWord(scalar))
            index = next
        }
        return found
    }

    /// Each name once, as first typed.
    package static func names(after sign: Unicode.Scalar, in text: String) -> [String] {
        var seen: Set<[UInt8]> = []
        let names = all(in: text).filter { $0.sign == sign }.map { String($0.name) }
        return names.count < 2 ? names : names.filter { seen.insert(foldedForSearch($0)).inserted }
    }

    private static func opensWord(_ scalar: Unicode.Scalar) -> Bool { "([{\"'“‘".unicodeScalars.contains(scalar) }

    /// A dot or a dash counts only inside a name, so `@ana.` ends a sentence.
    private static func endOfName(in scalars: String.UnicodeScalarView, from start: String.Index) -> String.Index? {
        guard start < scalars.endIndex, scalars[start].properties.isAlphabetic else { return nil }
        var end = start
        for index in scalars[start...].indices {
            let (scalar, properties) = (scalars[index], scalars[index].properties)
            if properties.isAlphabetic || properties.isGraphemeExtend || ("0"..."9").contains(scalar) || scalar == "_" {
                end = scalars.index(after: index)
            } else if index != end || (scalar != "." && scalar != "-") {
                break
            }
        }
        return end
    }
}
