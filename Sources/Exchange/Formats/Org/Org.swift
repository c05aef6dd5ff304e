import Markup
import MinutesImport
import Outline

extension Format {
    static let org = Format(
        name: "org", summary: "Org mode", endings: [".org"], reader: Org.readDocument,
        writer: { branch, _ in Org.write(branch) }, hasReadings: true)
}

/// Reads and writes Org. A heading with a keyword is a task, and one without is a topic.
private struct Org: DocumentReader {
    private static let keywords: [Item.Status: String] = [
        .open: "TODO", .done: "DONE", .dropped: "DROPPED", .carried: "CARRIED",
    ]

    private static let header: String = "#+TODO: TODO | DONE DROPPED CARRIED"
    /// How the entries start that Org itself adds below a heading; see its `org-log-note-headings`.
    private static let logEntries: [String] = [
        "State \"", "Note taken on [", "CLOSING NOTE [", "Rescheduled from \"", "Not scheduled, was \"",
        "New deadline from \"",
        "Removed deadline, was \"", "Refiled on [",
    ]

    // A zero-width space is the escape that Org's manual gives.
    private static let titleGuard = MarkupGuard(
        marker: "\u{200B}",
        startsLikeMarkup: {
            $0.starts("[#") || $0.firstWord == "COMMENT" || keywords.values.contains(String($0.firstWord))
        },
        endsLikeMarkup: { isTagList($0.lastWord) }, isMarkupWord: isActive)
    private static let noteGuard = MarkupGuard(
        marker: "\u{200B}",
        startsLikeMarkup: {
            $0.afterBullet != nil || PlanningLine.matches($0) || ["*", "#", ":", "%%"].contains(where: $0.starts)
        },
        isMarkupWord: isActive)

    private let isOwn: Bool
    private var states: [Substring: Item.Status] = [:]
    private let priorities: OrgPriorities
    var builder = OutlineBuilder()
    /// The drawer or block being read, which holds no items.
    private var enclosure: (closing: String, indent: Int, line: Int, isProperties: Bool)?
    private var followsListItem: Bool = false
    private var rules = OrgRules()
    private var lastOpening: Int = 0
    /// The indent of the log entry being read, whose further lines are indented more.
    private var logIndent: Int?

    init(lines: [Substring], today: Day) {
        isOwn = Self.isExport(lines)
        priorities = OrgPriorities(in: lines)
        var sequences = lines.compactMap(Self.keywordSequence)
        // Many people set their keywords in Emacs instead of in the file.
        if sequences.isEmpty { sequences = ["NEXT STARTED DOING WAITING WAIT HOLD SOMEDAY | CANCELLED CANCELED".words] }
        for words in [["TODO", "DONE"]] + sequences {
            let firstFinished = words.firstIndex(of: "|") ?? words.count - 1
            for (index, word) in words.enumerated() where word != "|" {
                let keyword = word.cut(at: "(")?.head ?? word
                states[keyword] = index < firstFinished ? .open : PlanningLine.status(ofFinished: keyword)
            }
        }
        states[""] = nil
    }

    var owners: [String]? { isOwn ? nil : [] }

    static func isExport(_ lines: [Substring]) -> Bool { lines[0] == header }

    mutating func read(_ raw: Substring, number: Int) throws {
        let line = SourceLine(raw, tabWidth: 8)
        builder.line = number
        let continuesTitle = followsListItem
        followsListItem = false
        if !line.text.isEmpty && line.indent <= logIndent ?? 0 { logIndent = nil }
        if case (let level, let rest) = raw.run(of: "*"), level > 0, rest.starts(" ") {
            // As in Org, a heading ends whatever was left open.
            enclosure = nil
            let item = heading(rest.trimmed)
            try builder.add(item, indent: OutlineBuilder.indent(ofHeading: level))
        } else if enclosure != nil {
            try readEnclosed(line)
        } else if line.text.isEmpty {
            builder.addBlankLine()
        } else if !builder.isEmpty && (logIndent != nil || Self.startsLogEntry(line.text)) {
            logIndent = logIndent ?? line.indent
            try builder.addNote(String(line.text), indent: logIndent)
        } else if let body = line.text.afterBullet {
            var item = Item(title: String(body.checkbox?.rest ?? body))
            // `[-]` means partly done here.
            if body.checkbox?.status == .done { item.status = .done }
            try builder.add(item, indent: line.indent, isMarked: body.checkbox != nil)
            followsListItem = true
            lastOpening = line.indent
        } else if let closing = Self.closing(for: line.text) {
            let isProperties = line.text.uppercased() == ":PROPERTIES:" && !builder.isEmpty
            enclosure = (closing, line.indent, number, isProperties)
            if !isProperties { try builder.addNote(String(line.text), indent: line.indent) }
        } else if !builder.isEmpty && PlanningLine.matches(line.text) {
            if let unread = PlanningLine.read(line.text, into: &builder[last: \.element], isOwn: isOwn) {
                try builder.addNote(unread)
            }
        } else if continuesTitle && line.indent > lastOpening {
            try builder.extendTitle(by: String(line.text))
            followsListItem = true
        } else if Self.keywordSequence(line.text) == nil && OrgPriorities.setting(in: line.text) == nil {
            let form: Passage.Form = line.text.starts("#+") ? .frontMatter : line.text.starts("# ") ? .verbatim : .prose
            try builder.addNote(Self.noteGuard.restore(line.text), indent: line.indent, as: form)
        }
    }

    private mutating func heading(_ headline: Substring) -> Item {
        var item = Item(title: "", kind: .topic)
        var text = headline
        if let status = states[text.firstWord] {
            item.kind = .task
            item.status = status
            item.note = PlanningLine.note(forKeyword: text.firstWord)
            text = text.afterFirstWord
        }
        text = priorities.take(from: text, into: &item)
        // Org counts a heading's finished tasks anew at each tick, so that figure is no part of what it is called.
        if !isOwn && text.has("]")
            && text.words.contains(where: { $0.after("[")?.before("]")?.contains(where: \.isLetter) == false })
        {
            text = text.replacing(#/ \[\d*(?:/\d*|%)\](?= |$)|^\[\d*(?:/\d*|%)\] /#, with: "")
        }
        var tags: [String] = []
        if Self.isTagList(text.lastWord) {
            tags = text.lastWord.split(separator: ":").map { $0.starts("@") ? String($0) : "#" + $0 }
            text = text.beforeLastWord
        }
        item.title = ((text.isEmpty ? [] : [Self.titleGuard.restore(text)]) + tags).joined(separator: " ")
        item.isArchived = tags.contains("#ARCHIVE")
        if text.firstWord == "COMMENT" { rules.comments.insert(builder.count) }
        return item
    }

    private mutating func readEnclosed(_ line: SourceLine) throws {
        guard let (closing, indent, _, isProperties) = enclosure else { return }
        if line.text.firstWord.uppercased() == closing { enclosure = nil }
        guard isProperties else { return try builder.addNote(line.verbatim(outdentedBy: indent), indent: indent) }
        let value = line.text[line.text.firstWord.endIndex...].trimmed
        switch (line.text.firstWord.uppercased(), value) {
        case (":END:", _), ("", _): break
        case (":VISIBILITY:", "folded"): builder[last: \.isCollapsed] = true
        case (":SPRIG_KIND:", _): builder[last: \.element.kind] = try Item.Kind(named: value)
        case (":SPRIG_EVERY:", _): builder[last: \.element.every] = Period(value)
        case (":ID:", _) where !value.isEmpty:
            builder[last: \.element.uid] = String(value)
            if !isOwn { try builder.addNote(String(line.text.dropFirst())) }
        case (":BLOCKER:", _): rules.blockers[builder.count - 1] = value
        case (":ORDERED:", "t"): rules.ordered.insert(builder.count - 1)
        case (let name, _):
            let key = name[...].after(":SPRIG_")?.before(":")
            guard let change = key.flatMap({ FieldWords.change(key: $0, word: value) }) else {
                return try builder.addNote(String(line.text.after(":") ?? line.text), as: .prose)
            }
            change.apply(to: &builder[last: \.element])
        }
    }

    func finish() throws -> Branch {
        if let enclosure, enclosure.isProperties || enclosure.closing != ":END:" {
            throw SprigError(
                "line \(enclosure.line): there is no \(enclosure.closing) for this; the file may be cut off")
        }
        return rules.applied(to: try builder.finish(expecting: "headings or list items"))
    }

    private static func startsLogEntry(_ line: Substring) -> Bool {
        guard let entry = line.after("- ") else { return false }
        return logEntries.contains(where: entry.starts)
    }

    private static func keywordSequence(_ line: Substring) -> [Substring]? {
        guard let (key, words) = line.after("#+")?.cut(at: ":") else { return nil }
        return ["TODO", "SEQ_TODO", "TYP_TODO"].contains(key.uppercased()) ? words.words : nil
    }

    /// The word that ends the drawer or block which `text` opens.
    private static func closing(for text: Substring) -> String? {
        guard text.starts(":") || text.starts("#+") else { return nil }
        if let name = text.firstWord.uppercased()[...].after("#+BEGIN_") { return "#+END_" + name }
        return isTagList(text) && text.split(separator: ":").count == 1 && text.uppercased() != ":END:" ? ":END:" : nil
    }

    @Sendable private static func isTagList(_ word: Substring) -> Bool {
        guard let inside = word.after(":")?.before(":"), inside.contains(where: { $0 != ":" }) else { return false }
        return inside.allSatisfy { $0.isLetter || $0.isNumber || "_@#%:-".contains($0) }
    }

    /// Whether Emacs would run a word, or pass it raw into an export.
    @Sendable private static func isActive(_ word: Substring) -> Bool {
        ["@@", "src_", "call_", "{{{"].contains(where: word.starts)
    }

    fileprivate static func write(_ branch: Branch) -> String {
        var lines = [header]
        for entry in branch {
            let item = entry.element
            let keyword = item.kind.countsAsWork || item.status != .open ? keywords[item.status] : nil
            let priority = item.priority.map { "[#\(priorityLetters[$0 - 1])]" }
            lines.append(
                [String(repeating: "*", count: entry.depth + 1), keyword, priority, titleGuard.protect(item.title)]
                    .compactMap { $0 }.joined(separator: " "))
            // Org drops a start day that has no repeater of its own when the task comes round.
            let repeater =
                item.due ?? item.start == nil ? nil : item.every.flatMap(PlanningLine.repeater).map { " " + $0 }
            let planning = [
                item.closed.map { "CLOSED: [\(stamp($0))]" },
                item.due.map { "DEADLINE: <\(stamp($0))\(repeater ?? "")>" },
                item.start.map { "SCHEDULED: <\(stamp($0))\(repeater ?? "")>" },
            ].compactMap { $0 }
            if !planning.isEmpty { lines.append(planning.joined(separator: " ")) }
            let properties =
                [
                    entry.isCollapsed ? ":VISIBILITY: folded" : nil,
                    item.kind == (keyword == nil ? .topic : .task) ? nil : ":SPRIG_KIND: \(item.kind.rawValue)",
                    repeater == nil ? item.every.map { ":SPRIG_EVERY: \($0)" } : nil,
                    item.uid.isEmpty ? nil : ":ID: \(item.uid)",
                    item.needs.isEmpty
                        ? nil : ":BLOCKER: ids(\(item.needs.map { "\"\($0)\"" }.joined(separator: " ")))",
                ].compactMap { $0 }
                + FieldWords.words(of: item).filter { !["start", "uid", "needs"].contains($0.key) }.map {
                    ":SPRIG_\($0.uppercased()): \($1)"
                }
            if !properties.isEmpty { lines += [":PROPERTIES:"] + properties + [":END:"] }
            lines += item.noteLines(escapedBy: noteGuard.protect)
        }
        return lines.joined(separator: "\n") + "\n"
    }

    private static func stamp(_ day: Day) -> String { "\(day) \(Day.weekdayNames[day.weekday].prefix(3))" }
}
