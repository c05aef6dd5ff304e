import Outline

/// Writes and reads the fields that few formats have a syntax for, each as a key and one word that any format can hold.
enum FieldWords {
    static let keys: [String] = [
        "date", "at", "length", "to", "present", "absent", "expected", "start", "private", "uid", "needs",
    ]
    private static let fields: [Field] = keys.compactMap(Field.withKey)
    /// Any other sign is percent-encoded, so that commas can separate the values of a list.
    private static let plainSigns: String = ".-:@"

    static func words(of item: Item) -> [(key: String, word: String)] {
        fields.compactMap { field in
            guard let value = field.stored(in: item), value != .text(""), value != .list([]) else { return nil }
            let words = value.texts.map { $0.percentEncoded(keeping: plainSigns) }
            return (field.key, words.joined(separator: ","))
        }
    }

    /// The words that follow a title. They start with the kind, which tells them from ordinary text. There are none if
    /// the line shows the kind as `implied`, and the item has no such field but the one that is written otherwise.
    static func kindAndWords(of item: Item, implied: Item.Kind, besides key: String?) -> [(key: String, word: String)] {
        let words = words(of: item).filter { $0.key != key }
        return item.kind == implied && words.isEmpty ? [] : [("kind", item.kind.rawValue)] + words
    }

    /// The change that a word makes to one of these fields, or nil if the key is another or the word cannot be read.
    static func change(key: some StringProtocol, word: Substring) -> FieldChange? {
        guard let field = fields.first(where: { $0.key == key.lowercased() }), !word.isEmpty, !word.has("\\") else {
            return nil
        }
        let texts = word.split(separator: ",").map(\.percentDecoded)
        switch field.shape {
        case .list: return try? FieldChange(field, to: .list(texts))
        case .flag: return word == "yes" ? try? FieldChange(field, to: .flag(true)) : nil
        case .text, .number, .table, .agreed: return try? FieldChange(field, to: .text(texts.joined(separator: ",")))
        }
    }

    /// The same for any word after a title. Earlier exports have the fields in the kind's word: `meeting;present:ana`.
    static func changes(key: String, word: Substring) -> [FieldChange]? {
        guard key == "kind" else { return change(key: key, word: word).map { [$0] } }
        let parts = word.split(separator: ";", omittingEmptySubsequences: false)
        let kind = Field.withKey(key).flatMap { try? FieldChange($0, to: .text(String(parts[0]))) }
        let changes = ([kind] + parts.dropFirst().map { $0.cut(at: ":").flatMap(change) }).compactMap { $0 }
        return changes.count == parts.count ? changes : nil
    }
}

extension String {
    /// Its `@names` with commas between them, if it has any. A format in which `@words` are tags needs them spelt out.
    var mentionedPeople: String? {
        let names = Mention.names(after: "@", in: self)
        return names.isEmpty ? nil : names.joined(separator: ",")
    }
}
