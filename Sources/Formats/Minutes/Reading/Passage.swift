import Outline
import TreeKit

/// A part of a document as it was written, with the parts below it. Reading minutes settles what each one is.
final class Passage {
    enum Form {
        case heading, bullet
        /// One line of a paragraph, a table or the front matter. What stays prose ends up in a note.
        case prose, frontMatter
        /// Code or a comment, in which nothing counts.
        case verbatim
    }

    /// What the passage becomes. Its title is the text.
    var item: Item
    var form: Form
    var children: [Passage] = []
    var isMarked: Bool = false
    var startsParagraph: Bool = false
    /// A line such as "Actions:" that only labels the list after it.
    var isLabel: Bool = false

    init(_ item: Item, form: Form) {
        self.item = item
        self.form = form
    }

    var text: String { item.title }
    var isProse: Bool { form == .prose || form == .frontMatter }
    var isItem: Bool { form == .heading || form == .bullet }

    /// All below it, in order.
    var descendants: [Passage] {
        var found: [Passage] = []
        var pending = Array(children.reversed())
        while let next = pending.popLast() {
            found.append(next)
            pending += next.children.reversed()
        }
        return found
    }

    /// Makes headings of the lines that serve as one: a label alone, a line in bold, and in plain text "Title:" or capitals.
    func findHeadings(isPlainText: Bool) {
        var kept: [Passage] = []
        var open: Passage?
        for child in children {
            child.findHeadings(isPlainText: isPlainText)
            let title = child.text.withoutEmphasis.trimmedEnd
            let isLabel =
                child.isProse && child.text.last != "." && !child.text.hasPrefix("|")
                && title.labelled?.rest.isEmpty != false
                && !Label.announced(by: title).isEmpty
            if isLabel || (child.form == .prose && form == .heading && child.readsAsHeading(isPlainText: isPlainText)) {
                child.item = Item(title: String(title.before(":") ?? title), kind: .topic)
                child.form = .heading
                child.isLabel = isLabel
                open = child
                kept.append(child)
                continue
            }
            let endsList =
                open?.isLabel == true && open?.children.isEmpty == false && child.isProse && child.startsParagraph
            let endsFrontMatter =
                open?.children.last?.form == .frontMatter && (child.form != .frontMatter || child.text.labelled != nil)
            if child.form == .heading || endsList || endsFrontMatter { open = nil }
            if let open { open.children.append(child) } else { kept.append(child) }
        }
        children = kept
    }

    /// The items, with prose as the note of what it is under.
    func branch(atDepth depth: Int) throws -> Branch {
        var item = item
        for line in children where !line.isItem {
            if line.startsParagraph && !item.note.isEmpty { item.note += "\n" }
            item.note += (item.note.isEmpty ? "" : "\n") + line.text
        }
        try Limits.check(item)
        return try [TreeEntry(item, depth: depth)]
            + children.filter(\.isItem).flatMap { try $0.branch(atDepth: depth + 1) }
    }

    private func readsAsHeading(isPlainText: Bool) -> Bool {
        guard startsParagraph || isPlainText, text.utf8.count <= 100,
            text.withoutEmphasis.labelled?.rest.isEmpty != false
        else { return false }
        let inside = text[...].after("**").flatMap { $0.before("**") ?? $0.before("**:") }
        if let inside { return !inside.contains("**") && !inside.isBlank && inside.last != "." }
        let isCapitals =
            text.count(where: \.isLetter) >= 3 && !text.contains(where: \.isLowercase)
            && text.contains(where: \.isUppercase)
        return isPlainText && (text.last == ":" || (isCapitals && startsParagraph && !text.contains("|")))
    }
}

extension StringProtocol {
    /// The text without the stars and the like that wrap words. An underscore inside a word stays.
    var withoutEmphasis: String {
        guard utf8.contains(where: { "*_`".utf8.contains($0) }) else { return String(self) }
        return words.map { word in
            let bare = word.filter { $0 != "*" && $0 != "`" }.drop { $0 == "_" }
            return bare.replacing("_:", with: ":").replacing("_:", with: ":").droppingLast { $0 == "_" }
        }.filter { !$0.isEmpty }.joined(separator: " ")
    }

    /// The two sides of "Label: rest", where the label is a few words.
    var labelled: (label: Substring, rest: Substring)? {
        guard let (label, rest) = Substring(self).cut(at: ":"), label.utf8.count <= 60, !rest.starts("//") else {
            return nil
        }
        return (label.trimmed, rest.trimmed)
    }

    /// "None", or "No immediate actions required".
    var saysThereIsNone: Bool {
        let words = Label.words(in: prefix(120))
        let nouns = ["action", "actions", "decision", "decisions", "items", "ais", "steps", "updates", "one"]
        return words.isEmpty || ["none", "nothing", "nobody", "nil"].contains(words[0])
            || [["n", "a"], ["na"], ["tbd"], ["tba"]].contains(words)
            || ((words[0] == "no" || words.starts(with: ["there"]) && words.contains("no"))
                && words.prefix(6).contains(where: nouns.contains))
    }
}
