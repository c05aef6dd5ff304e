import Outline

/// Keeps text from being read as markup, by putting a marker before or after it.
///
/// Only text that needs a marker gets one, and reading removes one only from such text. So a backslash in
/// someone else's file, as in `C:\new`, is left alone.
package struct MarkupGuard: Sendable {
    package typealias Test = @Sendable (Substring) -> Bool

    private let marker: Unicode.Scalar
    private let startsLikeMarkup: Test
    private let endsLikeMarkup: Test
    private let isMarkupWord: Test?

    /// `isMarkupWord` tells a word that is markup wherever it stands in a line.
    package init(
        marker: Unicode.Scalar = "\\", startsLikeMarkup: @escaping Test = { _ in false },
        endsLikeMarkup: @escaping Test = { _ in false }, isMarkupWord: Test? = nil
    ) {
        self.marker = marker
        self.startsLikeMarkup = startsLikeMarkup
        self.endsLikeMarkup = endsLikeMarkup
        self.isMarkupWord = isMarkupWord
    }

    package func protect(_ text: some StringProtocol) -> String {
        var text = mapMarkupWords(in: ControlEscape.encode(text)) { String(marker) + $0 }
        if needsEnd(text[...]) { text.unicodeScalars.append(marker) }
        return needsStart(text[...]) ? String(marker) + text : text
    }

    package func restore(_ text: Substring) -> String {
        guard text.has("\\") || text.has(String(marker)) else { return String(text) }
        var text = text
        if needsStart(text) { text = text.after(String(marker)) ?? text }
        if needsEnd(text) { text = text.before(String(marker)) ?? text }
        return ControlEscape.decode(mapMarkupWords(in: String(text)) { String($0.after(String(marker)) ?? $0) })
    }

    private func unmarked(_ text: Substring) -> Substring { Substring(text.unicodeScalars.drop { $0 == marker }) }

    /// Readers trim lines and skip empty ones, so white space at an edge needs the marker too.
    private func needsStart(_ text: Substring) -> Bool {
        unmarked(text).unicodeScalars.first?.isSpace != false || startsLikeMarkup(unmarked(text))
    }

    private func needsEnd(_ text: Substring) -> Bool {
        let body = text.droppingLast { $0 == marker }
        return body.unicodeScalars.last?.isSpace == true || endsLikeMarkup(body)
    }

    private func mapMarkupWords(in text: String, _ change: (Substring) -> String) -> String {
        guard let isMarkupWord else { return text }
        var result = ""
        var end = text.startIndex
        for word in text.words where isMarkupWord(unmarked(word)) {
            result += text[end..<word.startIndex] + change(word)
            end = word.endIndex
        }
        return result + text[end...]
    }
}

/// Writes control characters as `\u{1b}`. XML cannot hold them, and a terminal would obey them.
package enum ControlEscape {
    package static func encode(_ text: some StringProtocol, keepingNewlines: Bool = false) -> String {
        let scalars = Substring(text).unicodeScalars
        guard scalars.contains(where: isEscapable) else { return String(text) }
        var result = ""
        for index in scalars.indices {
            let scalar = scalars[index]
            let isPlain =
                scalar == "\\" ? escape(at: Substring(scalars[index...])) == nil : scalar == "\n" && keepingNewlines
            if isPlain || !isEscapable(scalar) {
                result.unicodeScalars.append(scalar)
            } else {
                result += "\\u{\(String(scalar.value, radix: 16))}"
            }
        }
        return result
    }

    package static func decode(_ text: String) -> String {
        guard text[...].has("\\") else { return text }
        var result = ""
        var rest = text[...]
        while let (head, tail) = rest.cut(at: "\\") {
            let found = escape(at: rest[head.endIndex...])
            result += head
            result.unicodeScalars.append(found?.scalar ?? "\\")
            rest = found?.rest ?? tail
        }
        return result.isEmpty ? text : result + rest
    }

    private static func isEscapable(_ scalar: Unicode.Scalar) -> Bool {
        (scalar.isControl && scalar != "\t") || scalar == "\\" || [0xFEFF, 0xFFFE, 0xFFFF].contains(scalar.value)
    }

    private static func escape(at text: Substring) -> (scalar: Unicode.Scalar, rest: Substring)? {
        guard let body = text.after("\\u{"), let (digits, _) = Substring(body.unicodeScalars.prefix(5)).cut(at: "}"),
            let scalar = UInt32(digits, radix: 16).flatMap(Unicode.Scalar.init), isEscapable(scalar)
        else { return nil }
        return (scalar, body[body.utf8.index(after: digits.endIndex)...])
    }
}

extension Item {
    /// The note's lines, ready to write. A lone blank line between two others stays blank; any other is escaped.
    package func noteLines(escapedBy escape: (Substring) -> String) -> [String] {
        guard !note.isEmpty else { return [] }
        let lines = note.utf8.split(separator: 0x0A, omittingEmptySubsequences: false).map(Substring.init)
        return lines.indices.map { index in
            let isLone = index > 0 && index < lines.count - 1 && !lines[index - 1].isEmpty
            return lines[index].isEmpty && isLone ? "" : escape(lines[index])
        }
    }
}

extension String {
    /// Safe as HTML or XML, between tags or in a quoted attribute.
    package var escapedForMarkup: String {
        var result = ""
        for scalar in ControlEscape.encode(self, keepingNewlines: true).unicodeScalars {
            switch scalar {
            case "&": result += "&amp;"
            case "<": result += "&lt;"
            case ">": result += "&gt;"
            case "\"": result += "&quot;"
            // Raw, these would read back from an attribute as spaces.
            case "\n", "\t": result += "&#\(scalar.value);"
            default: result.unicodeScalars.append(scalar)
            }
        }
        return result
    }
}

extension Substring {
    /// The character that a leading `&amp;` or `&#38;` stands for, and what follows it.
    package var entity: (scalar: Unicode.Scalar, rest: Substring)? {
        guard let body = after("&"), let (name, _) = Substring(body.unicodeScalars.prefix(10)).cut(at: ";") else {
            return nil
        }
        let named: [Substring: UInt32] = ["amp": 38, "lt": 60, "gt": 62, "quot": 34, "apos": 39, "nbsp": 160]
        let value =
            named[name] ?? name.after("#x").flatMap { UInt32($0, radix: 16) } ?? name.after("#").flatMap { UInt32($0) }
        return value.flatMap(Unicode.Scalar.init).map { ($0, body[body.utf8.index(after: name.endIndex)...]) }
    }
}
