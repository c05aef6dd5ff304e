import Calendars
import Outline

/// Turns a task into the values that a person's list has for it, and back.
struct ListedValues {
    /// The fields that come back from a list. The status is last, since a tick may move the days on.
    static let fields: [Field] = ["title", "note", "start", "due", "pri", "status"].compactMap(Field.withKey)
    /// An invisible character that keeps an `@word` from a phone from naming an owner.
    private static let joiner: String = "\u{2060}"

    /// The person whose list it is. Their name is left off the end of a title.
    let person: String

    /// What each field holds, in a few bytes that do not give the words away.
    static func digests(of values: Item) -> [String] {
        fields.map { UID.derived(from: $0.key, $0.stored(in: values)?.description ?? "") }
    }

    func values(of task: Item) -> Item {
        var values = task
        let words = task.title.words
        let isName = { (word: Substring) in word.first == "@" && [person].has(name: String(word.dropFirst())) }
        let rest = words.reversed().drop(while: isName).reversed()
        values.title = (rest.isEmpty ? words : Array(rest)).joined(separator: " ").replacing(
            "@" + Self.joiner, with: "@")
        // A calendar's task cannot start after it is due.
        if let due = task.due, task.start ?? due > due { values.start = nil }
        return Todo.tidied(values)
    }

    /// A list's values as a task would have them, if it had these owners. Its words name no others.
    func task(from values: Item, ownedBy owners: [String]) -> Item {
        var task = values
        for mention in Mention.all(in: task.title).reversed()
        where mention.sign == "@" && !owners.has(name: String(mention.name)) {
            task.title.unicodeScalars.insert(contentsOf: Self.joiner.unicodeScalars, at: mention.name.startIndex)
        }
        let names = owners.without(names: task.owners).map { "@" + $0 }
        task.title = ([task.title.isEmpty ? "(no title)" : task.title] + names).joined(separator: " ")
        return task
    }
}
