import Outline

/// One line of text with roles. Whatever goes in is made safe for a terminal on the way.
package struct StyledText: Sendable {
    struct Span: Sendable {
        var text: String
        let role: Role?
    }

    var spans: [Span] = []

    package init() {}

    package init(_ text: some StringProtocol, _ role: Role? = nil) { append(text, role) }

    package mutating func append(_ text: some StringProtocol, _ role: Role? = nil) {
        if !text.isEmpty { spans.append(Span(text: text.printable, role: role)) }
    }

    package static func + (left: StyledText, right: StyledText) -> StyledText {
        var joined = left
        joined.spans += right.spans
        return joined
    }

    package static func spaces(_ count: Int) -> StyledText { StyledText(String(repeating: " ", count: max(0, count))) }

    package func restyled(_ role: Role) -> StyledText { StyledText(spans.map(\.text).joined(), role) }

    /// An upper bound on its cells, since no character has fewer bytes than cells.
    var byteCount: Int { spans.reduce(0) { $0 + $1.text.utf8.count } }
}

extension StringProtocol {
    /// With control characters, and the marks that reorder a line, replaced by visible signs.
    package var printable: String {
        let text = String(self)
        guard text.utf8.contains(where: { $0 < 0x20 || $0 == 0x7F || $0 == 0xC2 || $0 == 0xE2 }) else { return text }
        return String(
            String.UnicodeScalarView(
                text.unicodeScalars.map { scalar in
                    switch scalar {
                    case "\t": " "
                    case "\0"..<" ": Unicode.Scalar(0x2400 + scalar.value) ?? " "
                    case "\u{202A}"..."\u{202E}", "\u{2066}"..."\u{2069}": "\u{FFFD}"
                    default: scalar.isControl ? "\u{FFFD}" : scalar
                    }
                }))
    }
}
