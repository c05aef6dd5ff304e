extension StringProtocol {
    /// On one line and at most `limit` characters, for use inside a message.
    package func excerpt(_ limit: Int = 60) -> String {
        let head = prefix(limit + 1).map { $0.isNewline ? " " : $0 }
        return head.count > limit ? String(head.prefix(limit - 1)) + "…" : String(head)
    }

    package var quoted: String { "\"\(excerpt())\"" }
}

/// "1 item", "2 items".
package func counted(_ count: Int, _ noun: String) -> String {
    "\(count) \(noun)\(count == 1 ? "" : "s")"
}

/// "a, b or c".
package func listed(_ words: [String], joiner: String = "or") -> String {
    guard let last = words.last, words.count > 1 else { return words.joined() }
    return words.dropLast().joined(separator: ", ") + " \(joiner) " + last
}
