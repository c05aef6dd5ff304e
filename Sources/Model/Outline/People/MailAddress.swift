/// The rule for what can stand as an address in a mail header, where nothing else is safe.
package enum MailAddress {
    /// Whether a text is one plain address, such as `ana@example.org`.
    package static func isValid(_ text: some StringProtocol) -> Bool {
        let halves = text.split(separator: "@", omittingEmptySubsequences: false)
        return text.utf8.count <= 254 && halves.count == 2 && !text.contains("=?")
            && isDotted(halves[0], allowing: "!#$%&'*+-/=?^_`{|}~") && isDotted(halves[1], allowing: "-")
    }

    /// Reads addresses with commas between them. Each comes once.
    static func list(typed text: Substring) throws -> [String] {
        let addresses = text.split { $0 == "," || $0 == ";" }.map { String($0.trimmed) }
        if let wrong = addresses.isEmpty ? String(text) : addresses.first(where: { !isValid($0) }) {
            throw SprigError("\(wrong.quoted) is not a mail address; write to:ana@example.org,ben@example.org")
        }
        return addresses.eachNameOnce
    }

    private static func isDotted(_ text: some StringProtocol, allowing signs: String) -> Bool {
        text.split(separator: ".", omittingEmptySubsequences: false).allSatisfy { part in
            !part.isEmpty && part.allSatisfy { $0.isASCII && ($0.isLetter || $0.isNumber || signs.contains($0)) }
        }
    }
}
