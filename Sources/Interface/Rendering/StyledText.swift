import Outline

/// One line of text with roles. Whatever goes in is made safe for a terminal on the way.
package struct StyledText: Sendable {
    struct Look: Equatable, Sendable {
        var role: Role?
        /// A second role, which is drawn on top of the first.
        var emphasis: Role?
        /// An address that a terminal may open.
        var link: String?

        mutating func take(_ style: InlineMarkup.Style) {
            switch style {
            case .strong: emphasis = .strong
            case .emphasis: emphasis = .emphasis
            case .code: emphasis = .code
            case .struck: emphasis = .struck
            case .link(let address): link = address
            }
        }
    }

    struct Span: Sendable {
        var text: String
        var look: Look
    }

    var spans: [Span] = []

    package init() {}

    package init(_ text: some StringProtocol, _ role: Role? = nil) { append(text, role) }

    package mutating func append(_ text: some StringProtocol, _ role: Role? = nil) {
        append(text, look: Look(role: role))
    }

    mutating func append(_ text: some StringProtocol, look: Look) {
        if !text.isEmpty { spans.append(Span(text: text.printable, look: look)) }
    }

    package static func + (left: StyledText, right: StyledText) -> StyledText {
        var joined = left
        joined.spans += right.spans
        return joined
    }

    package static func spaces(_ count: Int) -> StyledText { StyledText(String(repeating: " ", count: max(0, count))) }

    package var isEmpty: Bool { spans.isEmpty }

    package func restyled(_ role: Role) -> StyledText {
        var text = self
        for index in spans.indices { text.spans[index].look.role = role }
        return text
    }

    /// The text as part of the selection's bar. Colours would make a patchwork of that, so what stood out is bold instead,
    /// and a match is underlined.
    package var asBar: StyledText {
        let kept: [Role?: Role] = [
            .heading: .strong, .overdue: .strong, .today: .strong, .priority: .strong, .current: .strong, .match: .link,
        ]
        var text = restyled(.selected)
        for (index, span) in spans.enumerated() {
            text.spans[index].look.emphasis = kept[span.look.role] ?? span.look.emphasis
        }
        return text
    }

    /// An upper bound on its cells, since no character has fewer bytes than cells.
    var byteCount: Int { spans.reduce(0) { $0 + $1.text.utf8.count } }
}

extension StringProtocol {
    /// The text with control characters, and the marks that reorder a line, replaced by visible signs.
    package var printable: String {
        let text = String(self)
        guard text.unicodeScalars.contains(where: { $0.visibleStandIn != nil }) else { return text }
        return String(String.UnicodeScalarView(text.unicodeScalars.map { $0.visibleStandIn ?? $0 }))
    }
}

extension Unicode.Scalar {
    fileprivate var visibleStandIn: Unicode.Scalar? {
        switch value {
        case 0x20..<0x7F: nil
        case 0x09: " "
        case ..<0x20: Unicode.Scalar(0x2400 + value)
        case 0x202A...0x202E, 0x2066...0x2069: "\u{FFFD}"
        default: isControl ? "\u{FFFD}" : nil
        }
    }
}
