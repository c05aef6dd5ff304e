import Outline

/// A line of a file, with its indent measured and its edges trimmed.
package struct SourceLine {
    package let raw: Substring
    package let text: Substring
    package let indent: Int

    package init(_ raw: Substring, tabWidth: Int = 4) {
        self.raw = raw
        text = raw.trimmed
        indent = raw.withBytes { bytes in
            bytes.prefix(raw.utf8.distance(from: raw.startIndex, to: raw.trimmedStart.startIndex)).reduce(0) {
                $1 == 0x09 ? ($0 / tabWidth + 1) * tabWidth : UTF8.isContinuation($1) ? $0 : $0 + 1
            }
        }
    }

    /// The line without its first `columns` of indent, for text that must otherwise stay exactly as it is.
    package func verbatim(outdentedBy columns: Int) -> String {
        var rest = raw.utf8
        var dropped = 0
        while dropped < columns, let byte = rest.first, byte == 0x20 || byte == 0x09 {
            dropped += byte == 0x09 ? 4 - dropped % 4 : 1
            rest = rest.dropFirst()
        }
        return String(Substring(rest))
    }
}
