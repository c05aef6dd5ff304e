/// The links, emphasis and code that Markdown would see in one line. The line itself stays as it was typed.
package struct InlineMarkup {
    package enum Style: Equatable, Sendable {
        case strong, emphasis, code, struck
        case link(String)
    }

    package struct Span {
        /// Where the text between the marks is, in bytes.
        package let content: Range<Int>
        package let style: Style
    }

    /// The longest that a span can be, which keeps a line full of unclosed marks linear.
    private static let reach: Int = 2_000

    /// The spans, each before those inside it.
    package private(set) var spans: [Span] = []
    /// The bytes that are only marks.
    package private(set) var marks: [Range<Int>] = []
    private let bytes: [UInt8]

    package init(_ line: String) {
        bytes = line.utf8.contains { "*_`[~".utf8.contains($0) } ? Array(line.utf8) : []
        guard bytes.count <= Limits.titleCharacters * 4 else { return }
        read(bytes.indices, depth: 0)
    }

    /// The line without its marks.
    package static func plainText(of line: String) -> String {
        var bytes = Array(line.utf8)
        for range in InlineMarkup(line).marks.sorted(by: { $0.lowerBound > $1.lowerBound }) {
            bytes.removeSubrange(range)
        }
        return String(decoding: bytes, as: UTF8.self)
    }

    private mutating func read(_ range: Range<Int>, depth: Int) {
        var index = range.lowerBound
        while index < range.upperBound && depth < 4 {
            let rest = bytes[index..<min(range.upperBound, index + Self.reach)]
            guard let (span, end) = link(at: rest) ?? delimited(at: rest) else {
                // Nothing inside an address is a mark, and a run of marks that opens nothing is passed whole.
                let isAddress = rest.starts(with: "://".utf8)
                let passed = rest.prefix { isAddress ? $0 != 0x20 : $0 == rest.first && "*_`~".utf8.contains($0) }
                index += max(passed.count, 1)
                continue
            }
            spans.append(span)
            marks += [index..<span.content.lowerBound, span.content.upperBound..<end]
            if span.style != .code { read(span.content, depth: depth + 1) }
            index = end
        }
    }

    /// Reads `[text](address)`, for the schemes that are safe to open.
    private func link(at text: ArraySlice<UInt8>) -> (Span, end: Int)? {
        guard text.first == UInt8(ascii: "["), let close = Self.partner(in: text, "[]"), close > text.startIndex + 1,
            text[close...].starts(with: "](".utf8), let end = Self.partner(in: text[(close + 1)...], "()")
        else { return nil }
        let address = String(decoding: text[close + 2..<end].prefix { $0 != 0x20 }, as: UTF8.self)
        guard ["http://", "https://", "mailto:"].contains(where: address.hasPrefix),
            !address.unicodeScalars.contains(where: \.isControl)
        else { return nil }
        return (Span(content: text.startIndex + 1..<close, style: .link(address)), end + 1)
    }

    private func delimited(at text: ArraySlice<UInt8>) -> (Span, end: Int)? {
        guard let mark = text.first, "*_`~".utf8.contains(mark) else { return nil }
        let width = text.prefix { $0 == mark }.count
        let start = text.startIndex + width
        let isCode = mark == UInt8(ascii: "`")
        let isWordByte = { (index: Int) in
            bytes.indices.contains(index)
                && (bytes[index] >= 0x80 || Unicode.Scalar(bytes[index]).properties.isAlphabetic
                    || (0x30...0x39).contains(bytes[index]))
        }
        // `snake_case` and `2*3*4` are text.
        let isInWord = { (index: Int) in !isCode && (width == 1 || mark == UInt8(ascii: "_")) && isWordByte(index) }
        guard width <= 3, start < text.endIndex, isCode || text[start] != 0x20, !isInWord(text.startIndex - 1),
            mark != UInt8(ascii: "~") || width == 2
        else { return nil }
        var index = start + 1
        while index < text.endIndex {
            let run = text[index...].prefix { $0 == mark }.count
            if run == width && (isCode || text[index - 1] != 0x20) && !isInWord(index + run) {
                let style: Style =
                    isCode ? .code : mark == UInt8(ascii: "~") ? .struck : width == 1 ? .emphasis : .strong
                return (Span(content: start..<index, style: style), index + run)
            }
            index += max(run, 1)
        }
        return nil
    }

    /// Where the bracket that starts the text is closed.
    private static func partner(in text: ArraySlice<UInt8>, _ pair: String) -> Int? {
        var depth = 0
        return text.firstIndex { byte in
            depth += byte == pair.utf8.first ? 1 : byte == pair.utf8.last ? -1 : 0
            return depth == 0
        }
    }
}
