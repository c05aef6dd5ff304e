import Foundation
import Outline

/// The fields that came after version 1 of the file, as plain words that any format can hold.
enum LaterFields {
    private static let fields: [Field] = [
        "uid", "private", "at", "length", "to", "present", "absent", "expected", "start", "needs",
    ].compactMap(Field.withKey)
    private static let plainCharacters: CharacterSet = .alphanumerics.union(CharacterSet(charactersIn: ".-"))

    static func words(of item: Item) -> [(key: String, word: String)] {
        fields.compactMap { field in
            guard let value = field.stored(in: item), value != .text(""), value != .list([]) else { return nil }
            let words = value.texts.map { $0.addingPercentEncoding(withAllowedCharacters: plainCharacters) ?? "" }
            return (field.key, words.joined(separator: ","))
        }
    }

    /// The change that a word makes to one of these fields, or nil if the key is another or the word cannot be read.
    static func change(key: some StringProtocol, word: Substring) -> FieldChange? {
        guard let field = fields.first(where: { $0.key == key.lowercased() }) else { return nil }
        let texts = word.split(separator: ",").map { $0.removingPercentEncoding ?? String($0) }
        switch field.shape {
        case .list: return try? FieldChange(field, to: .list(texts))
        case .flag: return word == "yes" ? try? FieldChange(field, to: .flag(true)) : nil
        case .text, .number, .table: return try? FieldChange(field, to: .text(texts.joined(separator: ",")))
        }
    }

    /// The kind with the later fields, as in `meeting;present:ana,ben`. A word of their own would be text in older
    /// files.
    static func kindWord(of item: Item, implied: Item.Kind) -> String? {
        let extras = words(of: item).map { ";\($0):\($1)" }.joined()
        return item.kind == implied && extras.isEmpty ? nil : item.kind.rawValue + extras
    }

    /// The changes that such a word makes, or nil unless every part can be read.
    static func changes(inKindWord word: Substring) -> [FieldChange]? {
        let parts = word.split(separator: ";", omittingEmptySubsequences: false)
        let kind = Field.withKey("kind").flatMap { try? FieldChange($0, to: .text(String(parts[0]))) }
        let others = parts.dropFirst().map { $0.cut(at: ":").flatMap { change(key: $0, word: $1) } }
        let changes = ([kind] + others).compactMap { $0 }
        return changes.count == parts.count ? changes : nil
    }
}
