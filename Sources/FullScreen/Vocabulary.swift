import Outline

/// The people and tags in use, each with its sign. It is kept up from edits, since reading every title is slow.
struct Vocabulary {
    private var uses: [String: Int] = [:]

    init() {}

    init(_ outline: Outline) {
        outline.tree.scan(below: nil) { entry, _ in
            learn(from: entry.item)
            return !entry.item.isArchived
        }
    }

    mutating func learn(from edits: [Edit]) {
        for edit in edits {
            if case .insert(let entries, _) = edit { for entry in entries { learn(from: entry.element.item) } }
            if case .update(_, let entry) = edit { learn(from: entry.item) }
        }
    }

    /// What a word that starts with `@` or `#` could become, most used first. None once it is one of them.
    func suggestions(for word: String) -> [String] {
        guard word.first == "@" || word.first == "#", uses[word] == nil else { return [] }
        let start = word.lowercased()
        return uses.filter { $0.key.lowercased().hasPrefix(start) }.sorted { ($1.value, $0.key) < ($0.value, $1.key) }
            .prefix(8).map(\.key)
    }

    private mutating func learn(from item: Item) {
        for mention in Mention.all(in: item.title) { uses[String(item.title[mention.range]), default: 0] += 1 }
        guard item.kind.isMeeting else { return }
        let attendance = Attendance(of: item)
        for name in attendance.present + attendance.absent { uses["@" + name, default: 0] += 1 }
    }
}
