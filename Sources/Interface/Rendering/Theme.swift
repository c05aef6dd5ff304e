import Outline

/// What a piece of text is, which decides its colour.
package enum Role: String, CaseIterable, Sendable {
    case id, heading, decision, closed, owner, tag, due, overdue, priority, progress, match, detail, current, lifted
    case prompt, error, `private`, guide, key, selected, waiting, blocked, mirror
    /// The lesser priorities, and a day that is today.
    case priority2, priority3, today
    case strong, emphasis, code, struck, link

    /// The role whose colour it takes, if the user has chosen one only for that.
    fileprivate var family: Role { self == .priority2 || self == .priority3 ? .priority : self == .today ? .due : self }

    /// The role's colour. It is from the terminal's own palette, but never its yellow, blue, white or black, which one
    /// background or the other swallows.
    fileprivate var defaultCode: String {
        switch self {
        case .id, .closed, .detail, .guide, .waiting, .priority3: "2"
        case .heading, .current, .prompt, .strong: "1"
        case .link: "4"
        case .struck: "9"
        case .decision, .progress: "32"
        case .owner: "35"
        case .tag, .key, .mirror, .code: "36"
        case .due, .emphasis: "3"
        case .private, .blocked: "3;31"
        case .overdue: "1;31"
        case .priority: "1;7;31"
        case .priority2, .error: "31"
        case .today: "1;32"
        case .match, .lifted, .selected: "7"
        }
    }
}

/// The colour of each role.
package struct Theme: Sendable {
    package static let plain = Theme(codes: [:])
    /// A theme with only what is bold or reversed by default, without which the full screen could not show its
    /// selection.
    package static let monochrome = Theme(
        codes: Dictionary(
            uniqueKeysWithValues: Role.allCases.map { role in
                (role, role.defaultCode.split(separator: ";").filter { $0 == "1" || $0 == "7" }.joined(separator: ";"))
            }))

    private static let names: [Substring: String] = [
        "none": "", "bold": "1", "dim": "2", "italic": "3", "underline": "4", "reverse": "7", "black": "30",
        "red": "31",
        "green": "32", "yellow": "33", "blue": "34", "magenta": "35", "cyan": "36", "white": "37",
    ]

    private var codes: [Role: String]
    /// The parts of `SPRIG_COLORS` that could not be read.
    package private(set) var problems: [String] = []

    package let hasColour: Bool

    private init(codes: [Role: String]) {
        self.codes = codes
        hasColour = false
    }

    /// Makes the default theme with the user's changes. `overrides` is like `owner=1;34:tag=yellow`.
    package init(overrides: String) {
        hasColour = true
        var chosen: [Role: String] = [:]
        for setting in overrides.lowercased().split(whereSeparator: { $0 == ":" || $0 == "," }) {
            let sides = setting.split(separator: "=", maxSplits: 1, omittingEmptySubsequences: false).map(\.trimmed)
            let parts = sides.dropFirst().flatMap { $0.split { "; +".contains($0) } }
            let values = parts.compactMap { Self.names[$0] ?? $0.digitsValue.map(String.init) }
            guard sides.count == 2, let role = Role(rawValue: String(sides[0])), values.count == parts.count else {
                problems.append("SPRIG_COLORS: ignored \(setting.quoted); `help colors` has the roles and colours")
                continue
            }
            chosen[role] = values.filter { !$0.isEmpty }.joined(separator: ";")
        }
        codes = Dictionary(
            uniqueKeysWithValues: Role.allCases.map { ($0, chosen[$0] ?? chosen[$0.family] ?? $0.defaultCode) })
    }

    /// The escape that starts a role's colour, if it has one.
    package func escape(for role: Role?) -> String? {
        role.flatMap { codes[$0] }.flatMap { $0.isEmpty ? nil : "\u{1B}[\($0)m" }
    }

    package static let reset: String = "\u{1B}[0m"

    package func paint(_ text: StyledText) -> String {
        var painted = ""
        for span in text.spans {
            let look = span.look
            let start =
                look.emphasis == nil && look.link == nil
                ? escape(for: look.role) ?? ""
                : [look.role, look.emphasis, look.link.map { _ in .link }].compactMap(escape).joined()
            let text = start.isEmpty ? span.text : start + span.text + Self.reset
            painted += look.link.map { Self.linkEscape(to: $0) + text + Self.linkEscape(to: "") } ?? text
        }
        return painted
    }

    /// The escape that starts a link (OSC 8). Its address may have only printable ASCII.
    private static func linkEscape(to address: String) -> String {
        let safe = address.utf8.map {
            (0x21...0x7E).contains($0)
                ? String(Unicode.Scalar($0)) : "%" + String(0x100 + Int($0), radix: 16, uppercase: true).dropFirst()
        }
        return "\u{1B}]8;;\(safe.joined())\u{1B}\\"
    }
}
