import Outline

/// Finds web addresses in text.
package enum WebAddress {
    /// The text, cut where its `http` and `https` addresses begin and end. No other scheme is safe to make a link of.
    package static func pieces(of text: String) -> [(text: Substring, isAddress: Bool)] {
        guard text[...].has("://") else { return text.isEmpty ? [] : [(text[...], false)] }
        var pieces: [(text: Substring, isAddress: Bool)] = []
        var start = text.startIndex
        for word in text.words {
            guard let address = address(in: word) else { continue }
            pieces += [(text[start..<address.startIndex], false), (address, true)]
            start = address.endIndex
        }
        return (pieces + [(text[start...], false)]).filter { !$0.text.isEmpty }
    }

    private static func address(in word: Substring) -> Substring? {
        guard
            let start = word.utf8.indices.first(where: {
                word[$0...].starts("http://") || word[$0...].starts("https://")
            })
        else { return nil }
        let run = Substring(
            word[start...].unicodeScalars.prefix { !$0.isControl && !"<>\"\\`".unicodeScalars.contains($0) })
        // Punctuation at the end belongs to the sentence, and so does a bracket that the address did not open.
        var unopened = run.utf8.count { $0 == UInt8(ascii: ")") } - run.utf8.count { $0 == UInt8(ascii: "(") }
        let address = run.droppingLast { scalar in
            if scalar == ")" { unopened -= 1 }
            return scalar == ")" ? unopened >= 0 : ".,;:!?'*]”’".unicodeScalars.contains(scalar)
        }
        return address.before("//") == nil && address.utf8.count > 7 ? address : nil
    }
}

extension String {
    /// The text, escaped for HTML, with its web addresses as links.
    package var linkedHTML: String {
        WebAddress.pieces(of: self).map { text, isAddress in
            let escaped = String(text).escapedForMarkup
            return isAddress ? "<a href=\"\(escaped)\">\(escaped)</a>" : escaped
        }.joined()
    }

    /// The same, with the emphasis, code and links that a terminal would draw in it.
    package var styledHTML: String {
        split(separator: "\n", omittingEmptySubsequences: false).map(Self.styled).joined(separator: "\n")
    }

    private static func styled(_ line: Substring) -> String {
        let markup = InlineMarkup(String(line))
        var tags: [Range<Int>: String] = [:]
        for (index, span) in markup.spans.enumerated() {
            let (name, attribute) =
                switch span.style {
                case .strong: ("strong", "")
                case .emphasis: ("em", "")
                case .code: ("code", "")
                case .struck: ("s", "")
                case .link(let address): ("a", " href=\"\(address.escapedForMarkup)\"")
                }
            tags[markup.marks[2 * index]] = "<\(name)\(attribute)>"
            tags[markup.marks[2 * index + 1]] = "</\(name)>"
        }
        var result = ""
        var start = 0
        var isInLink = false
        for (range, tag) in tags.sorted(by: { $0.key.lowerBound < $1.key.lowerBound }) {
            let piece = String(line[bytes: start..<range.lowerBound])
            result += (isInLink ? piece.escapedForMarkup : piece.linkedHTML) + tag
            isInLink = tag.hasPrefix("<a") || (isInLink && tag != "</a>")
            start = range.upperBound
        }
        return result + String(line[bytes: start..<line.utf8.count]).linkedHTML
    }
}
