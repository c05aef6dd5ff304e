extension StringProtocol {
    /// The text on one line and in at most `limit` characters, for use inside a message.
    package func excerpt(_ limit: Int = 60) -> String {
        let whole = Substring(self)
        let fits = whole.utf8.count <= limit || whole.dropFirst(limit).isEmpty
        let head = fits ? String(whole) : whole.prefix(limit - 1) + "…"
        return head.unicodeScalars.contains(where: \.isControl) ? String(head.map { $0.isNewline ? " " : $0 }) : head
    }

    package var quoted: String { "\"\(excerpt())\"" }
}

/// A number with its noun, as in "1 item" and "2 items".
package func counted(_ count: Int, _ noun: String) -> String {
    "\(count) \(noun)\(count == 1 ? "" : "s")"
}

/// The words as a list in a sentence, as in "a, b or c".
package func listed(_ words: [String], joiner: String = "or") -> String {
    guard let last = words.last, words.count > 1 else { return words.joined() }
    return words.dropLast().joined(separator: ", ") + " \(joiner) " + last
}
