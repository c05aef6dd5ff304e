/// Someone who comes to meetings or owns tasks.
package struct Person: Equatable, Sendable {
    /// The words that go before a name, and are no part of what the person is called.
    private static let honorifics: Set<String> = ["dr", "mr", "mrs", "ms", "mx", "prof", "sir", "rev", "cllr"]

    /// What follows the `@` where they own a task.
    package var handle: String
    /// The name that minutes give them, which is the handle if no other is known.
    package var name: String
    package var address: String?

    /// Makes a person. With no handle, they go by their first name.
    package init(_ name: String, handle: String? = nil, address: String? = nil) {
        self.name = name
        self.address = address
        self.handle = name
        self.handle = handle ?? (name.words.count > 1 ? Self.mentionable(callingName) : name)
    }

    /// The words of the name, without a title such as "Dr.".
    package var nameWords: [String] {
        let words = name.words.map(String.init)
        return words.count > 1 && Self.isHonorific(words[0]) ? Array(words.dropFirst()) : words
    }

    package var hasFullName: Bool { name.words.count > 1 }

    /// The first name, or for "S. Whitfield" the last.
    package var callingName: String {
        let words = nameWords
        return (words.first?.count(where: \.isLetter) == 1 ? words.last : words.first) ?? handle
    }

    /// The handle for when another person has the same first name, such as `tom.hale`.
    package var longHandle: String { hasFullName ? nameWords.map(Self.mentionable).joined(separator: ".") : handle }

    /// The person's initials in capitals: those of every name, and those of the first and the last.
    var initials: [String] {
        let words = nameWords
        guard words.count > 1 else { return [] }
        let letters = words.map {
            $0.count <= 3 && $0 == $0.uppercased()
                ? $0.filter(\.isLetter) : $0.split(separator: "-").map { $0.prefix(1).uppercased() }.joined()
        }
        return [letters.joined(), (words[0].prefix(1) + words[words.count - 1].prefix(1)).uppercased()]
    }

    static func isHonorific(_ word: String) -> Bool { honorifics.contains(word.lowercased().filter(\.isLetter)) }

    package static func mentionable(_ name: String) -> String {
        let plain = name.lowercased().filter { $0 != "'" && $0 != "’" }
        return Mention.names(after: "@", in: "@" + plain).first ?? plain
    }
}

extension Item {
    /// The people that a meeting lists. One whom it has only a name for goes by the handle that the name suggests.
    package var listedPeople: [Person] {
        let stored = self.people.sorted { $0.key < $1.key }.map {
            Person($1[0], handle: $0, address: $1.dropFirst().first)
        }
        let others = (self.present + self.absent + (self.expected ?? [])).eachNameOnce.without(
            names: stored.flatMap { [$0.name, $0.handle] })
        guard !others.isEmpty else { return stored }
        var people = People(stored)
        return stored + people.admit(others.map { Person($0) })
    }

    /// Stores who some people are, as far as that says more than their handles do.
    package mutating func list(_ people: [Person]) {
        let entries = people.filter { $0.hasFullName || $0.address != nil }.map {
            ($0.handle, [$0.name, $0.address].compactMap { $0 })
        }
        self.people.merge(entries) { _, new in new }
    }

    /// A name in a meeting's lists, with the role that the person has there.
    package func withRole(_ name: String) -> String {
        self.roles[name].map { "\(name) (\($0.joined(separator: ", ")))" } ?? name
    }
}
