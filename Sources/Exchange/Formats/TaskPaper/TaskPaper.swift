import Markup
import Outline

extension Format {
    static let taskPaper = Format(
        name: "taskpaper", summary: "TaskPaper and PlainTasks", endings: [".taskpaper", ".todo", ".tasks"],
        reader: TaskPaper.read, writer: { branch, _ in TaskPaper.write(branch) })
}

/// Reads and writes TaskPaper. A line with a dash is a task, one that ends in a colon a project, and any other a note.
private struct TaskPaper: LineReader {
    private static let statusTags: [String: Item.Status] = [
        "done": .done, "cancelled": .dropped, "canceled": .dropped, "dropped": .dropped, "carried": .carried,
    ]
    private static let valueTags: [String] = [
        "due", "start", "defer", "priority", "every", "repeat-rule", "repeat-method", "kind", "date",
    ]

    /// The tags of OmniFocus and PlainTasks that sprig has no field for. In a title, each would read as an owner.
    private static let foreignTags: [String] = [
        "parallel", "autodone", "context", "tags", "estimate", "time-zone", "created", "started", "lasted", "project",
        "flagged",
    ]

    private static let taskGuard = MarkupGuard(
        startsLikeMarkup: { $0.checkbox != nil }, isMarkupWord: isFieldTag)
    private static let projectGuard = MarkupGuard(startsLikeMarkup: startsOddly, isMarkupWord: isFieldTag)
    private static let noteGuard = MarkupGuard(
        startsLikeMarkup: startsOddly, endsLikeMarkup: { project(in: $0) != nil })

    private var builder = OutlineBuilder()

    /// The numbers of the plain lines that have items below them.
    private var parents: Set<Int> = []
    private(set) var owners: [String]?

    init(lines: [Substring], today: Day) {
        owners = lines.contains { $0.has("@kind(") } ? nil : []
        var notes: [(number: Int, indent: Int)] = []
        for (index, line) in lines.lazy.map({ SourceLine($0) }).enumerated() where !line.text.isEmpty {
            while let last = notes.last, last.indent >= line.indent { notes.removeLast() }
            if Self.afterDash(line.text) == nil && Self.project(in: line.text) == nil {
                notes.append((index + 1, line.indent))
            } else if !notes.isEmpty {
                parents.formUnion(notes.map(\.number))
                notes = []
            }
        }
    }

    mutating func read(_ raw: Substring, number: Int) throws {
        let line = SourceLine(raw)
        if line.text.isEmpty {
            builder.addBlankLine()
        } else if let body = Self.afterDash(line.text) {
            var item = Item(title: "")
            item.status = body.checkbox?.status ?? .open
            let title = Self.liftTags(from: takingOwners(from: body.checkbox?.rest ?? body), into: &item)
            item.title = Self.taskGuard.restore(title)
            try builder.add(item, indent: line.indent)
        } else if let (name, tags) = Self.project(in: line.text) ?? (parents.contains(number) ? (line.text, "") : nil) {
            var item = Item(title: "", kind: .topic)
            let otherTags = Self.liftTags(from: takingOwners(from: tags), into: &item)
            item.title =
                Self.projectGuard.restore(Self.liftTags(from: name, into: &item))
                + (otherTags.isEmpty ? "" : " " + otherTags)
            try builder.add(item, indent: line.indent)
        } else {
            try builder.addNote(Self.noteGuard.restore(line.text), indent: line.indent)
        }
    }

    func finish() throws -> Branch { try builder.finish(expecting: "projects or tasks") }

    /// Takes off the tag with which sprig says which of a line's `@words` are people.
    private mutating func takingOwners(from text: Substring) -> Substring {
        guard let names = text.lastWord.after("@owners(")?.before(")") else { return text }
        owners? += names.split(separator: ",").map(String.init)
        return text.beforeLastWord
    }

    private static func afterDash(_ text: Substring) -> Substring? {
        text.checkbox != nil ? text : text.after(marker: "-") ?? text.after(marker: "*") ?? text.after(marker: "+")
    }

    @Sendable private static func startsOddly(_ text: Substring) -> Bool {
        afterDash(text) != nil || ["<", "{", "[{"].contains(where: text.starts)
    }

    /// Splits `Name: @tag @tag(value)`.
    private static func project(in text: Substring) -> (name: Substring, tags: Substring)? {
        var rest = text
        while true {
            if let name = rest.before(":") { return (name.trimmedEnd, text[rest.endIndex...].trimmed) }
            let opening = rest.before(")")?.utf8.lastIndex(of: UInt8(ascii: "("))
            let word = rest[..<(opening ?? rest.endIndex)].lastWord
            guard let name = word.after("@"), !name.isEmpty,
                name.allSatisfy({ $0.isLetter || $0.isNumber || "_-.".contains($0) })
            else { return nil }
            rest = rest[..<word.startIndex].trimmedEnd
        }
    }

    @Sendable private static func isFieldTag(_ word: Substring) -> Bool {
        guard let name = word.after("@").map({ ($0.cut(at: "(")?.head ?? $0).lowercased() }) else { return false }
        return statusTags[name] != nil || valueTags.contains(name)
            || (foreignTags.contains(name) && (word.has("(") || name == "flagged"))
    }

    /// Returns the text without the tags that became fields. A tag whose value cannot be read stays. The tags of
    /// `FieldWords` count only after `@kind`, since people have their own uses for `@to(bob)` or `@at(home)`.
    private static func liftTags(from text: Substring, into item: inout Item) -> Substring {
        guard text.has("@") else { return text.trimmed }
        var kept = ""
        var end = text.startIndex
        var followsKind = false
        for word in text.words
        where word.startIndex >= end && (isFieldTag(word) || (followsKind && word.starts("@") && word.has("("))) {
            var name = word.dropFirst()
            var value = Substring()
            var tagEnd = word.endIndex
            if let (head, tail) = name.cut(at: "(") {
                let ahead = Substring(text[tail.startIndex...].unicodeScalars.prefix(max(120, tail.utf8.count)))
                guard let (inside, after) = ahead.cut(at: ")") else { continue }
                name = head
                value = inside.trimmed
                tagEnd = after.startIndex
            }
            let key = name.lowercased()
            guard
                let tags = apply(foreign: key, value: value, to: &item)
                    ?? (apply(key, value: value, to: &item) ? "" : nil)
            else { continue }
            if key == "kind" { followsKind = true }
            kept += text[end..<word.startIndex].trimmedEnd + tags
            end = tagEnd
        }
        return (kept + text[end...]).trimmed
    }

    /// Returns the `#tags` that take a foreign tag's place in the title, or nil if the tag is not one of those.
    private static func apply(foreign name: String, value: Substring, to item: inout Item) -> String? {
        switch (name, value) {
        case ("flagged", _): return " #flagged"
        case ("context", _), ("tags", _):
            return value.split(separator: ",").map {
                " #" + $0.split { !$0.isLetter && !$0.isNumber }.joined(separator: "-")
            }.joined()
        case ("parallel", "true"), ("autodone", "false"): return ""
        default:
            guard foreignTags.contains(name) else { return nil }
            item.appendToNote("\(name): \(value)")
            return ""
        }
    }

    private static func apply(_ name: String, value: Substring, to item: inout Item) -> Bool {
        let day = Day(numeric: value.firstWord)
        if let status = statusTags[name] {
            item.status = status
            item.closed = day
            if day == nil && !value.isEmpty { item.appendToNote("\(name): \(value)") }
        } else if name == "due" || name == "start" || name == "defer", let day {
            if name == "due" { item.due = day } else { item.start = day }
            if value.firstWord != value { item.appendToNote("\(name): \(value)") }
        } else if name == "repeat-rule", value.contains("=") {
            item.every = RecurrenceRule.period(of: value).flatMap {
                Period("\($0)" + (item.every?.rule.rawValue ?? ""))
            }
            if item.every == nil { item.keep(rule: value) }
        } else if name == "repeat-method", value == "fixed" || value.hasSuffix("after-completion") {
            // OmniFocus writes it before the rule, so until then a period only holds it.
            if value != "fixed" { item.every = Period("\(item.every?.description ?? "day")/done") }
        } else if name == "date", let day, value.firstWord == value {
            item.date = day
        } else if name == "priority", let level = value.digitsValue, (1...3).contains(level) {
            item.priority = level
        } else if name == "every", let period = Period(value) {
            item.every = period
        } else if let changes = FieldWords.changes(key: name, word: value) {
            for change in changes { change.apply(to: &item) }
        } else {
            return false
        }
        return true
    }

    fileprivate static func write(_ branch: Branch) -> String {
        var output = ""
        for entry in branch {
            let item = entry.element
            let margin = String(repeating: "\t", count: entry.depth)
            let isProject = item.kind.isHeading
            let ownFields = [
                ("start", item.start?.description), ("due", item.due?.description),
                ("priority", item.priority?.description), ("every", item.every?.description),
            ]
            let others = FieldWords.kindAndWords(of: item, implied: isProject ? .topic : .task, besides: "start")
            let tags =
                ownFields.map { name, value in value.map { "\(name)(\($0))" } } + others.map { "\($0)(\($1))" }
                + [
                    item.status == .open ? nil : item.status.rawValue + (item.closed.map { "(\($0))" } ?? ""),
                    item.title.mentionedPeople.map { "owners(\($0))" },
                ]
            output +=
                margin + (isProject ? projectGuard.protect(item.title) + ":" : "- " + taskGuard.protect(item.title))
            output += tags.compactMap { $0.map { " @" + $0 } }.joined() + "\n"
            for line in item.noteLines(escapedBy: noteGuard.protect) { output += "\(margin)\t\(line)\n" }
        }
        return output
    }
}
