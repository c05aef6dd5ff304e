import Outline

/// Takes the lists of who was there out of a meeting's passages: under a heading, after a label, or in a table.
struct RollCall {
    private(set) var entries: [(person: Person, isAbsent: Bool)] = []
    /// Somebody is listed as present in so many words, and not only as the chair or a guest.
    var listsAttendees: Bool { labels.contains(.present) || labels == [.guests, .absent] }
    private var labels: Set<Label> = []

    init(takingFrom meeting: Passage) { take(from: meeting, under: nil) }

    /// What a heading or a label says of the names that follow it.
    static func label(of text: some StringProtocol) -> Label? {
        let labels = Label.announced(by: text)
        guard labels.isDisjoint(with: [.action, .decision]) else { return nil }
        return [Label.present, .absent, .guests].first(where: labels.contains)
    }

    private mutating func take(from parent: Passage, under outer: Label?) {
        let hasTicks = parent.children.contains { $0.isMarked && $0.item.status == .done }
        let lineCount = parent.children.count { $0.form != .heading }
        var kept: [Passage] = []
        /// A list after a label may run on to the next line.
        var running: Label?
        for run in parent.runs {
            let child = run[0]
            let text = child.text.withoutEmphasis
            let inline =
                child.isMarked
                ? nil : text.labelled.flatMap { label, rest in Self.label(of: label).map { (label: $0, rest: rest) } }
            let continued = child.isProse && !child.startsParagraph && inline == nil ? running : nil
            running = nil
            if child.form == .verbatim {
                kept.append(child)
            } else if child.isTableRow {
                kept += take(table: run, under: outer)
            } else if let inline, !inline.rest.isEmpty {
                let isTaken = add(inline.rest, as: inline.label, splits: true, isBullet: child.form == .bullet)
                if inline.rest.last == "," || inline.rest.lastWord == "and" { running = inline.label }
                kept += remains(of: child, isTaken: isTaken && inline.label != .guests, under: nil)
            } else if let label = child.isItem && !child.isMarked
                ? Self.label(of: text) ?? group(text, of: child, under: outer) : nil
            {
                let count = entries.count
                take(from: child, under: label == .guests && outer == .present ? .present : label)
                let isSpent =
                    entries.count > count
                    || (outer != nil || label != .guests) && child.children.allSatisfy(\.text.saysThereIsNone)
                kept += isSpent ? child.children.filter { !$0.isItem || !$0.text.saysThereIsNone } : [child]
            } else if let label = continued ?? outer, child.form != .heading {
                let line = text.trimmed.afterBullet ?? text.trimmed
                let isUnticked = child.isMarked && child.item.status != .done
                let splits = continued != nil || Self.isSeveral(line, among: lineCount, isBullet: child.form == .bullet)
                // With no tick at all, the boxes are tasks.
                let isTaken = (hasTicks || !isUnticked) && add(line, as: isUnticked ? .absent : label, splits: splits)
                if isTaken && line.last == "," { running = label }
                kept += remains(of: child, isTaken: isTaken, under: nil)
            } else {
                take(from: child, under: nil)
                kept.append(child)
            }
        }
        parent.children = kept
    }

    /// A heading that only names somebody is no topic.
    private mutating func remains(of passage: Passage, isTaken: Bool, under label: Label?) -> [Passage] {
        take(from: passage, under: label)
        guard !isTaken else { return passage.children }
        guard passage.form == .heading && passage.children.isEmpty else { return [passage] }
        passage.form = .prose
        return [passage]
    }

    /// The list of people that a heading opens. Inside a list of people, a heading such as "Voting members" only
    /// divides it.
    private func group(_ text: String, of passage: Passage, under outer: Label?) -> Label? {
        let groups = [
            "members", "staff", "board", "others", "voting", "committee", "officers", "contributors", "maintainers",
        ]
        let dividesList =
            Label.words(in: text.prefix(80)).contains(where: groups.contains)
            || (passage.form == .bullet && text.last == ":")
        return dividesList && !passage.children.isEmpty ? outer : nil
    }

    /// "Ana, Ben" is two people, but among other such lines "Ana Ruiz, Finance" is one.
    private static func isSeveral(_ line: Substring, among lineCount: Int, isBullet: Bool) -> Bool {
        let parts = pieces(of: line)
        if isBullet && parts.count == 2 && parts[0].words.count > 1 && parts[1].first?.isLowercase == true {
            return false
        }
        return lineCount < 2 || parts.allSatisfy { $0.words.count == 1 }
            || (!isBullet && (parts.count > 2 || lineCount < 3))
    }

    /// Returns whether the line was a list of names, and nothing else.
    private mutating func add(_ line: Substring, as label: Label, splits: Bool, isBullet: Bool = false) -> Bool {
        guard line.utf8.count <= Limits.titleCharacters, !line.saysThereIsNone else { return false }
        let list = line.starts("[[") || line.contains("](") ? line : line.after("[")?.before("]") ?? line
        var found: [(person: Person, isAbsent: Bool)] = []
        var isAbsent = label == .absent
        var strangers = 0
        for piece in splits ? Self.pieces(of: list) : [list] {
            var names = [piece]
            if let (head, rest) = piece.labelled, !piece.contains("(") || !head.contains("(") {
                // As in "Ben. Apologies: Cy".
                let words = head.words
                guard
                    let start = words.indices.first(where: {
                        Self.label(of: head[words[$0].startIndex...]) != nil && ($0 == 0 || words[$0 - 1].last == ".")
                    })
                else { return false }
                found += Person(head[..<words[start].startIndex]).map { [($0, isAbsent)] } ?? []
                isAbsent = Self.label(of: head[words[start].startIndex...]) == .absent
                names = [rest]
            }
            // Handles, links and initials need no commas between them.
            let words = names[0].words
            let areInitials =
                words.count > 2 && words.count { $0.count <= 4 && $0.allSatisfy(\.isUppercase) } * 2 > words.count
            if areInitials || words.allSatisfy({ $0.first == "@" }) { names = words }
            if names.count == 1 { names = names[0].replacing(") [", with: ")\n[").split(separator: "\n") }
            for name in names where !name.saysThereIsNone {
                if let person = Person(name) { found.append((person, isAbsent)) } else { strangers += 1 }
            }
        }
        // "- Present: scarf" is no roll call.
        let isOneWord = isBullet && found.count == 1 && found[0].person.written.first?.isLowercase == true
        guard found.count > strangers && !isOneWord else { return false }
        entries += found
        labels.insert(label)
        return strangers == 0
    }

    /// Cut at commas and "and", but not inside brackets.
    private static func pieces(of line: Substring) -> [Substring] {
        var depth = 0
        let parts = line.split { character in
            depth += "([".contains(character) ? 1 : ")]".contains(character) && depth > 0 ? -1 : 0
            return depth == 0 && ",;、，".contains(character)
        }
        return parts.flatMap { $0.contains("(") && $0.last != ")" ? [$0] : $0.split(separator: " and ") }.flatMap {
            $0.split(separator: " & ")
        }.map(\.trimmed).filter { !$0.isEmpty }
    }

    /// Returns the rows that stay in the note.
    private mutating func take(table lines: [Passage], under outer: Label?) -> [Passage] {
        let table = TextTable(lines)
        let lists = table.header.map(Self.label)
        let name = table.column("name attendee attendees participant participants member person who")
        let presence = table.column("present attendance attending attended status", besides: [name])
        if lists.count > 1 && !lists.contains(nil) {
            for row in table.rows {
                for case (let cell, let label?) in zip(row, lists) { _ = add(cell[...], as: label, splits: true) }
            }
        } else if let label = outer
            ?? (name != nil && presence != nil && lists[presence ?? 0] == .present ? .present : nil)
        {
            let aside = table.column("initials abbreviation handle github nick username")
            let hasHeader = name != nil || presence != nil || aside != nil
            for row in (hasHeader ? [] : [table.header]) + table.rows {
                let mark = row[column: presence]
                let isAbsent =
                    presence != nil
                    && (["", "no", "n", "-", "❌", "✗", "✘", "[ ]"].contains(mark.lowercased())
                        || Self.label(of: mark) == .absent)
                let alias = row[column: aside]
                _ = add(
                    (row[column: name ?? 0] + (alias.isEmpty ? "" : " (\(alias))"))[...],
                    as: isAbsent ? .absent : label, splits: false)
            }
        } else {
            // Rows of a label and its value.
            return lines.filter { line in
                let cells = TextTable.cells(of: line.text)
                guard cells.count == 2, let label = Self.label(of: cells[0]) else { return true }
                return !add(cells[1].replacing("<br>", with: ",")[...], as: label, splits: true)
            }
        }
        return table.header.count > 1 ? lines : []
    }
}
