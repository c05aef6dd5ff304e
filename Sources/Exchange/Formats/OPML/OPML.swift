import Markup
import Outline
import TreeKit

extension Format {
    static let opml = Format(
        name: "opml", summary: "OPML, from Workflowy, Dynalist, OmniOutliner and others", endings: [".opml", ".xml"],
        reader: { try OPMLReader(OPMLDocument($0, progress: $1.progress)).read() }, writer: writeOPML)
}

/// Turns the rows of an OPML document into items.
private struct OPMLReader {
    private let document: OPMLDocument
    /// Whether sprig wrote the file, which then has none of the other programs' conventions.
    private let isOurs: Bool
    /// Whether the file has the habits of Workflowy, which does not name itself. Its titles and notes are HTML.
    private let isWorkflowy: Bool
    /// Whether titles are HTML, as pandoc's are, and those of any file with an entity or a pair of tags in one.
    private let hasHTMLTitles: Bool

    init(_ document: OPMLDocument) {
        self.document = document
        isOurs = document.head["generator"] == "sprig"
        isWorkflowy =
            !isOurs
            && (Set(document.head.keys) == ["owneremail"]
                || document.rows.contains {
                    $0.attributes["_complete"] != nil || $0.attributes["text", default: ""].contains("<time ")
                })
        hasHTMLTitles =
            isWorkflowy || (!isOurs && document.rows.contains { WorkflowyText.isHTML($0.attributes["text"] ?? "") })
    }

    func read() throws -> Imported {
        var result = Imported(branch: [])
        if !isOurs { result.owners = [] }
        let openRows = expandedRows()
        var commentedBelow = Int.max
        for (index, row) in document.rows.enumerated() {
            var entry = entry(from: row)
            // The standard's comment takes in all below it.
            if row.depth <= commentedBelow { commentedBelow = row.attributes["isComment"] == "true" ? row.depth : .max }
            if commentedBelow != .max { entry.element.kind = .remark }
            do { try Limits.check(entry.element) } catch { throw SprigError("line \(row.line): \(error)") }
            if let openRows, hasChildren(index) { entry.isCollapsed = !openRows.contains(index) }
            if isOurs || hasChildren(index) || !entry.element.title.isEmpty || !entry.element.note.isEmpty {
                result.branch.append(entry)
            }
        }
        let skipped = document.rows.count - result.branch.count
        if skipped > 0 { result.remarks.append("left out \(counted(skipped, "empty row"))") }
        if !isOurs, let title = document.head["title"]?.trimmed, !title.isEmpty {
            result.remarks.append("left out the file's own title, \(title.quoted)")
        }
        return result
    }

    private func hasChildren(_ index: Int) -> Bool {
        index >= 0 && index < document.rows.count - 1 && document.rows[index + 1].depth > document.rows[index].depth
    }

    private func entry(from row: OPMLDocument.Row) -> TreeEntry<Item> {
        var entry = TreeEntry(Item(title: ""), depth: row.depth)
        var attributes = row.attributes
        func take(_ name: String) -> String? {
            guard !attributes.isEmpty else { return nil }
            return attributes.removeValue(forKey: name)
                ?? attributes.keys.first { $0.lowercased() == name }.flatMap { attributes.removeValue(forKey: $0) }
        }
        let title = take("text") ?? take("title") ?? ""
        let note = take("_note") ?? take("note") ?? ""
        var extras = attributes.sorted(by: <).filter { !apply($0.lowercased(), $1, to: &entry) && $1 != title }.map {
            "\($0): \($1)"
        }
        if isOurs {
            entry.element.title = ControlEscape.decode(title)
            entry.element.note = ControlEscape.decode(note)
        } else {
            let plain = hasHTMLTitles ? WorkflowyText(title) : nil
            entry.element.due = entry.element.due ?? plain?.day
            entry.element.start = plain?.start
            let lines = liftDynalistDay(from: plain?.text ?? title, into: &entry.element, extras: &extras).lines
            entry.element.title = String(lines[0].trimmed)
            let plainNote = isWorkflowy ? WorkflowyText(note, liftsDay: false).text : note
            extras = (lines.dropFirst() + [plainNote.trimmedEnd]).map(String.init) + extras
        }
        if !row.content.isEmpty { extras.append(String(row.content.trimmed)) }
        for text in extras where !text.isEmpty { entry.element.appendToNote(text) }
        return entry
    }

    /// Sets the field that an attribute stands for, and returns whether there is one.
    private func apply(_ key: String, _ value: String, to entry: inout TreeEntry<Item>) -> Bool {
        let word = value.lowercased()
        let day = Day(numeric: value)
        switch (key, word) {
        case ("_complete", "true"), ("complete", "true"), ("checked", "true"), ("_status", "checked"):
            if entry.element.status == .open { entry.element.status = .done }
        case ("_complete", "false"), ("complete", "false"), ("checked", "false"), ("collapsed", "false"),
            ("checkbox", _), ("iscomment", _),
            ("_status", "unchecked"), ("_status", "indeterminate"):
            break
        case ("collapsed", "true"): entry.isCollapsed = true
        case ("heading", "1"), ("heading", "2"), ("heading", "3"): entry.element.kind = .topic
        case ("_state", _) where Item.Status(rawValue: word) != nil:
            entry.element.status = Item.Status(rawValue: word) ?? .open
        case ("_kind", _) where Item.Kind(rawValue: word) != nil:
            entry.element.kind = Item.Kind(rawValue: word) ?? .task
        case ("_due", _) where day != nil, ("due", _) where day != nil: entry.element.due = day
        case ("_date", _) where day != nil: entry.element.date = day
        case ("_pri", "1"), ("_pri", "2"), ("_pri", "3"): entry.element.priority = Int(word)
        case ("_every", _) where Period(word) != nil: entry.element.every = Period(word)
        case ("created", _) where mailDay(value) != nil: entry.element.created = mailDay(value)
        default:
            guard isOurs, let change = FieldWords.change(key: key.dropFirst(), word: value[...]) else { return false }
            change.apply(to: &entry.element)
        }
        return true
    }

    /// The day of `Tue, 15 Mar 2005 16:35:45 GMT`.
    private func mailDay(_ text: String) -> Day? {
        let words = text.words
        guard words.count >= 4, let day = words[1].digitsValue, let year = words[3].digitsValue,
            let month = Day.monthNames.firstIndex(where: { $0.prefix(3) == words[2] })
        else { return nil }
        return Day(year: year, month: month + 1, day: day)
    }

    /// Lifts out a day such as `!(2024-04-26)`. The note keeps any time or recurrence.
    private func liftDynalistDay(from title: String, into item: inout Item, extras: inout [String]) -> String {
        guard item.due == nil, let opening = title.firstRange(of: "!("),
            let (inside, tail) = title[opening.upperBound...].cut(at: ")"),
            let day = Day(numeric: inside.firstWord)
        else { return title }
        item.due = day
        if inside.firstWord != inside { extras.append("due: \(inside)") }
        return String(title[..<opening.lowerBound].trimmedEnd + tail)
    }

    /// The rows that `expansionState` opens. The standard counts visible rows from 1, OmniOutliner all rows from 0.
    private func expandedRows() -> Set<Int>? {
        guard let state = document.head["expansionstate"] else { return nil }
        let numbers = Set(state.split(separator: ",").compactMap(\.trimmed.digitsValue))
        var standard = Set<Int>()
        var visibleCount = 0
        var deepestShown = Int.max
        for (index, row) in document.rows.enumerated() where row.depth <= deepestShown {
            visibleCount += 1
            if numbers.contains(visibleCount) { standard.insert(index) }
            deepestShown = numbers.contains(visibleCount) ? .max : row.depth
        }
        let isOmniOutliner =
            numbers.contains(0) || document.hasOmniOutlinerComment
            || document.rows.contains { $0.attributes["_status"] != nil }
            || (standard.count(where: hasChildren) < numbers.count && numbers.allSatisfy(hasChildren))
        return isOmniOutliner ? numbers : standard
    }
}

@Sendable private func writeOPML(_ branch: Branch, context: ExportContext) -> String {
    var lines = [
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>", "<opml version=\"2.0\">", "  <head>",
        "    <title>\(context.title.escapedForMarkup)</title>", "    <generator>sprig</generator>", "  </head>",
        "  <body>",
    ]
    let margin = { (depth: Int) in String(repeating: "  ", count: depth + 2) }
    for (index, entry) in branch.enumerated() {
        let item = entry.element
        let attributes: [(String, String?)] =
            [
                ("text", item.title), ("_note", item.note.isEmpty ? nil : item.note),
                // Workflowy reads the first, Dynalist the second and OmniOutliner the third.
                ("_complete", item.isClosed ? "true" : nil), ("complete", item.isClosed ? "true" : nil),
                ("_status", item.isClosed ? "checked" : nil),
                ("_state", item.status == .open || item.status == .done ? nil : item.status.rawValue),
                ("_kind", item.kind == .task ? nil : item.kind.rawValue), ("_due", item.due?.description),
                ("_pri", item.priority?.description), ("_every", item.every?.description),
                ("collapsed", entry.isCollapsed ? "true" : nil),
            ] + FieldWords.words(of: item).map { ("_" + $0, $1) }
        let nextDepth = branch.depth(after: index)
        let tag = attributes.compactMap { name, value in value.map { " \(name)=\"\($0.escapedForMarkup)\"" } }.joined()
        lines.append(margin(entry.depth) + "<outline" + tag + (nextDepth > entry.depth ? ">" : "/>"))
        lines += stride(from: entry.depth - 1, through: nextDepth, by: -1).map { margin($0) + "</outline>" }
    }
    return (lines + ["  </body>", "</opml>", ""]).joined(separator: "\n")
}
