import Outline

/// One entry in a list of attendees, such as "Ben Oduya (BO)" or "Ana Ruiz @aruiz - Finance".
struct Person {
    static let titles: Set<String> = ["dr", "mr", "mrs", "ms", "mx", "prof", "cllr", "rev", "sir"]
    private static let particles: Set<String> = [
        "al", "bin", "da", "de", "del", "den", "der", "di", "dos", "du", "la", "le", "ten", "van", "von",
    ]

    let written: String
    private(set) var names: [String] = []
    /// One that the file gives.
    private(set) var handle: String?
    /// Initials and nicknames that the file gives.
    private(set) var aliases: [String] = []
    private(set) var isMarkedAbsent: Bool = false
    private var nickname: String?

    /// Reads a name, and fails if the text does not look like one.
    init?(_ text: some StringProtocol) {
        written = String(text.withoutEmphasis.trimmed.droppingLast { ".,;".unicodeScalars.contains($0) })
        guard written.utf8.count <= 200 && !written.saysThereIsNone else { return nil }
        isMarkedAbsent = written.hasPrefix("~~")
        let plain = InlineMarkup.plainText(of: written).filter { !"\"~".contains($0) }.replacing("[[", with: "")
            .replacing("]]", with: "")
        handle = Mention.names(after: "@", in: plain.replacing("(", with: "( ")).first
        let head = [" - ", " – ", " — ", " -- ", ",", " / ", " | ", ": "].reduce(plain[...]) { head, mark in
            head.firstRange(of: mark).map { range in
                head[..<range.lowerBound].count { $0 == "(" } > head[..<range.lowerBound].count { $0 == ")" }
                    ? head : head[..<range.lowerBound]
            } ?? head
        }
        if Label.words(in: plain.dropFirst(head.count)).contains(where: { Label.named([$0]) == .absent }) {
            isMarkedAbsent = true
        }
        let parts = head.split(omittingEmptySubsequences: false) { "()[]<>".contains($0) }
        for (index, part) in parts.enumerated() {
            if index.isMultiple(of: 2) && names.count > 1 && part.trimmed.first?.isLowercase == true {
                aliases += part.words.suffix(1).map(String.init)
            } else if index.isMultiple(of: 2) {
                names += part.words.filter { !$0.contains("@") }.map(String.init)
            } else {
                take(
                    aside: part.trimmed,
                    isMidName: !names.isEmpty && parts.dropFirst(index + 1).first?.trimmed.first?.isUppercase == true)
            }
        }
        if names.count > 1 && Self.titles.contains(Label.words(in: names[0]).joined()) { names.removeFirst() }
        names.removeAll { !$0.contains(where: { $0.isLetter || $0.isNumber }) }
        guard looksLikeName else { return nil }
    }

    /// What to call them when nobody else has the same first name, and what when somebody does.
    var shortName: String { handle ?? Self.mentionable(nickname ?? callingName) }
    var longName: String { handle ?? names.map(Self.mentionable).joined(separator: ".") }

    /// The first name, or for "S. Whitfield" the last.
    var callingName: String { (names.first?.count(where: \.isLetter) == 1 ? names.last : names.first) ?? handle ?? "" }

    /// The person's initials in capitals: those of every name, and those of the first and the last.
    var initials: [String] {
        guard names.count > 1 else { return [] }
        let letters = names.map {
            $0.count <= 3 && $0 == $0.uppercased()
                ? $0.filter(\.isLetter) : $0.split(separator: "-").map { $0.prefix(1).uppercased() }.joined()
        }
        return [letters.joined(), (names[0].prefix(1) + names[names.count - 1].prefix(1)).uppercased()]
    }

    private var looksLikeName: Bool {
        guard let first = names.first else { return handle != nil }
        let isWord = { (name: String) in
            name.first?.isLetter == true && name.allSatisfy { $0.isLetter || $0.isNumber || "-_.'’".contains($0) }
        }
        let lowerCase = names.filter { $0.first?.isLowercase == true && !Self.particles.contains($0) }
        return names.count <= 5 && names.allSatisfy(isWord)
            && (lowerCase.isEmpty || names.count == 1 || (handle != nil && names.count <= 2))
            && !["quorum", "name", "all", "everyone", "others"].contains(first.lowercased())
    }

    private mutating func take(aside: Substring, isMidName: Bool) {
        if Label.words(in: aside).contains(where: { Label.named([$0]) == .absent }) { isMarkedAbsent = true }
        guard aside.words.count == 1, !aside.contains("@"), Label.announced(by: aside).isEmpty else { return }
        let isInitials =
            aside.count <= 4 && aside.first == names.first?.first && aside.prefix(2) == aside.prefix(2).uppercased()
        if isMidName && !isInitials { nickname = String(aside) }
        if isInitials || isMidName || aside.first?.isLowercase == true { aliases.append(String(aside)) }
    }

    private static func mentionable(_ name: String) -> String {
        Mention.names(after: "@", in: "@" + name.lowercased()).first ?? name.lowercased()
    }
}
