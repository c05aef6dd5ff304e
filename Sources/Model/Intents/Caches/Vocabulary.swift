import Outline

/// The people and tags in use, each with its sign. Every front end completes them from here.
package struct Vocabulary {
    private var uses: [String: Int] = [:]

    init(_ outline: Outline) {
        outline.tree.scan(below: nil) { entry, _ in
            count(entry.item, as: 1)
            return true
        }
    }

    /// Every name or tag with the given sign, in no order.
    package func words(withSign sign: Character) -> [String] { uses.keys.filter { $0.first == sign } }

    /// What a word that starts with `@` or `#` could become, most used first. There are none once it is one of them.
    package func suggestions(for word: String) -> [String] {
        guard word.first == "@" || word.first == "#", uses[word] == nil else { return [] }
        let start = foldedForSearch(word)
        return uses.filter { $0.key.first == word.first && foldedForSearch($0.key).starts(with: start) }.sorted {
            ($1.value, $0.key) < ($0.value, $1.key)
        }
        .prefix(8).map(\.key)
    }

    mutating func update(after edits: [Edit]) {
        for edit in edits {
            switch edit {
            case .insert(let entries, _): for entry in entries { count(entry.element.item, as: 1) }
            case .remove(let entries, _): for entry in entries { count(entry.element.item, as: -1) }
            case .update(let old, let new):
                count(old.item, as: -1)
                count(new.item, as: 1)
            case .move, .setKey: break
            }
        }
    }

    private mutating func count(_ item: Item, as step: Int) {
        for mention in Mention.all(in: item.title) { count("\(mention.sign)" + mention.name, as: step) }
        guard item.kind.isMeeting else { return }
        for mention in Mention.all(in: item.note) { count("\(mention.sign)" + mention.name, as: step) }
        for person in item.listedPeople { count("@" + person.handle, as: step) }
    }

    private mutating func count(_ word: String, as step: Int) {
        uses[word, default: 0] += step
        if step < 0 && uses[word] == 0 { uses[word] = nil }
    }
}
