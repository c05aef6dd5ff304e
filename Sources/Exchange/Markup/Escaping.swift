import Outline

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

extension String {
    /// The text, escaped for HTML or XML. It is safe between tags and in a quoted attribute.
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

    /// The text, cut between scalars into pieces of at most so many bytes.
    package func pieces(ofAtMost bytes: Int) -> [String] {
        unicodeScalars.reduce(into: [""]) { pieces, scalar in
            if pieces[pieces.count - 1].utf8.count + scalar.utf8.count > bytes { pieces.append("") }
            pieces[pieces.count - 1].unicodeScalars.append(scalar)
        }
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
