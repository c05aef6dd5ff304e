import Outline

/// Settles what each passage of one meeting is: a topic, an action, a decision or only a remark.
struct Proceedings {
    /// What an unmarked line is, where it stands.
    private struct Section {
        var labels: Set<Label> = []
        /// The owners that come from a heading, or from a line above that is only names.
        var owners: [String] = []
        /// It is below an action, where only a line that names who does it is another.
        var isDetail: Bool = false
    }

    private static let lookingBack: [String] = [
        "review", "last", "previous", "old", "past", "completed", "notes", "agenda", "discussion", "minutes",
    ]
    private static let smallWords: Set<String> = ["a", "an", "the", "to", "will", "should", "and", "action", "please"]

    private let roster: Roster
    private let day: Day
    private let isPlainText: Bool
    /// The actions and decisions that are in a list of such.
    private var listed: Set<ObjectIdentifier> = []

    init(roster: Roster, day: Day, isPlainText: Bool) {
        self.roster = roster
        self.day = day
        self.isPlainText = isPlainText
    }

    mutating func settle(_ meeting: Passage) {
        settle(below: meeting, in: Section())
        mergeRepeats(in: meeting)
    }

    private mutating func settle(below parent: Passage, in section: Section) {
        let hasList = parent.children.contains { $0.form == .bullet || $0.isTableRow }
        var settled: [Passage] = []
        var runs = parent.runs[...]
        while let run = runs.popFirst() {
            let child = run[0]
            guard !child.isTableRow else {
                settled += items(ofTable: run, in: section)
                continue
            }
            let isHeading =
                child.isItem && child.text.labelled?.rest.isEmpty != false && !Label.announced(by: child.text).isEmpty
            var line =
                !isHeading && (child.isItem || child.form == .prose) ? LabelledLine(child.text, roster: roster) : nil
            if child.form == .prose && (line != nil || kind(of: child, in: section, hasList: hasList) != nil) {
                while let next = runs.first?.first, goesOn(child, in: next) {
                    child.item.title += " " + runs.removeFirst()[0].text
                }
                line = LabelledLine(child.text, roster: roster)
            }
            settled += settle(child, as: line, in: section, hasList: hasList)
        }
        parent.children = settled
    }

    /// Whether a line of prose is the rest of the sentence before it.
    private func goesOn(_ line: Passage, in next: Passage) -> Bool {
        next.form == .prose && !next.startsParagraph && next.text.first?.isLowercase == true && line.text.last != "."
            && line.text.utf8.count < 1_000 && LabelledLine(next.text, roster: roster) == nil
            && roster.opening(of: next.text[...])?.assigns != true
    }

    /// Returns what takes its place.
    private mutating func settle(_ passage: Passage, as line: LabelledLine?, in section: Section, hasList: Bool)
        -> [Passage]
    {
        if let line {
            let remark = Passage(
                Item(title: String(line.remark), kind: .remark), form: passage.isProse ? .prose : .bullet)
            remark.startsParagraph = passage.startsParagraph
            let isOneItem = line.remark.isEmpty || passage.isMarked
            if line.remark.isEmpty || !passage.isMarked { passage.item.title = line.title }
            make(passage, passage.isMarked ? .task : line.kind, who: line.who, in: section)
            if !isOneItem && remark.isItem { remark.children = [passage] }
            return isOneItem ? [passage] : remark.isItem ? [remark] : [remark, passage]
        }
        guard passage.form != .verbatim && passage.form != .frontMatter else { return [passage] }
        if let inner = self.section(openedBy: passage, in: section) {
            if passage.form == .bullet { passage.item.kind = .remark }
            settle(below: passage, in: inner)
            // A label has done its work once what is below it is known.
            let isSpent = passage.isLabel || (inner.owners != section.owners && passage.item.note.isEmpty)
            return isSpent && passage.children.contains { $0.isItem && !$0.item.kind.isTalk }
                ? passage.children : [passage]
        }
        if let kind = kind(of: passage, in: section, hasList: hasList) {
            make(passage, kind, in: section)
        } else if passage.isItem {
            passage.item.kind = .remark
            settle(below: passage, in: Section())
        }
        return passage.isItem && passage.text.isEmpty && passage.item.note.isEmpty ? passage.children : [passage]
    }

    /// The section that a passage opens, or nil unless it is a heading or a bullet that serves as one.
    private func section(openedBy passage: Passage, in outer: Section) -> Section? {
        let hasItems = passage.children.contains(where: \.isItem)
        guard passage.form == .heading || (passage.form == .bullet && !passage.isMarked && hasItems) else { return nil }
        let labels = Label.announced(by: passage.text).intersection([.action, .decision])
        if !labels.isEmpty { return Section(labels: labels) }
        guard !outer.labels.isEmpty && !outer.isDetail else { return passage.form == .heading ? Section() : nil }
        if let owners = roster.handles(of: passage.text) { return Section(labels: outer.labels, owners: owners) }
        if Label.words(in: passage.text.prefix(120)).contains(where: Self.lookingBack.contains)
            && passage.form == .heading
        {
            return Section()
        }
        let isAssigned = { (line: Passage) in roster.opening(of: line.text[...])?.assigns == true }
        let groupsActions =
            outer.labels.contains(.action) && !isAssigned(passage)
            && (passage.text.last == ":" || passage.children.contains(where: isAssigned))
        return passage.form == .heading || groupsActions ? outer : nil
    }

    /// The kind of a line with no label, or nil if it is only something said.
    private func kind(of passage: Passage, in section: Section, hasList: Bool) -> Item.Kind? {
        if passage.isMarked || (passage.isItem && passage.item.due != nil) { return .task }
        let isEmptyGroup =
            !passage.children.isEmpty && passage.text.words.count == 1
            && passage.children.allSatisfy(\.text.saysThereIsNone)
        guard !section.labels.isEmpty && !passage.text.saysThereIsNone && !isEmptyGroup else { return nil }
        let opening = section.labels.contains(.action) ? roster.opening(of: passage.text[...]) : nil
        // In a paragraph, a name and a colon is somebody speaking.
        let isAssigned = opening?.assigns == true && (passage.isItem || isPlainText || opening?.rest.first != ":")
        if isAssigned || section.isDetail { return isAssigned ? .task : nil }
        let isEntry =
            passage.isItem
            || (!hasList && passage.text.last != ":"
                && (isPlainText || (section.labels == [.decision] && passage.startsParagraph)))
        return !isEntry ? nil : section.labels.contains(.decision) ? .decision : .task
    }

    private mutating func make(_ passage: Passage, _ kind: Item.Kind, who: Substring = "", in section: Section) {
        passage.form = .bullet
        passage.item.kind = kind
        if !section.labels.isEmpty { listed.insert(ObjectIdentifier(passage)) }
        if kind.countsAsWork {
            let owners = detail("owner owners assignee assigned responsible who", of: passage).flatMap(roster.handles)
            passage.item.title = owned(passage.text, by: who, orElse: owners ?? section.owners)
            passage.item.due =
                passage.item.due
                ?? detail("due deadline", of: passage).flatMap { WrittenDay(in: String($0), near: day)?.day }
        }
        if !kind.countsAsWork && !who.isEmpty { passage.item.title += " (\(who))" }
        settle(below: passage, in: Section(labels: section.labels.intersection([.action]), isDetail: true))
    }

    /// What follows one of some labels in a line below an action, as in "Owner: Ana".
    private func detail(_ labels: String, of passage: Passage) -> Substring? {
        passage.children.prefix(8).lazy.compactMap(\.text.withoutEmphasis.labelled).first {
            Label.words(in: $0.label).first.map { labels.words.contains($0[...]) } == true
        }?.rest
    }

    /// The title with its owners in it as `@names`, and no other.
    private func owned(_ text: String, by who: Substring, orElse fallback: [String]) -> String {
        let labelled = roster.handles(of: who) ?? []
        let title =
            who.isEmpty || (!labelled.isEmpty && who.words.count <= labelled.count * 2) ? text : "\(who): \(text)"
        let candidates = [labelled, roster.opening(of: title[...])?.handles ?? [], trailingOwners(of: title), fallback]
        guard let owners = candidates.first(where: { !$0.isEmpty }) else { return title }
        var result = title
        // Whoever is only mentioned would otherwise owe it too.
        for mention in Mention.all(in: title).reversed()
        where mention.sign == "@" && [String(mention.name)].without(names: owners).count == 1 {
            result.unicodeScalars.remove(at: mention.range.lowerBound)
        }
        return ([result] + owners.without(names: Mention.names(after: "@", in: result)).map { "@" + $0 }).joined(
            separator: " ")
    }

    /// The owners that end a title, as in "Book the hall (Ana)", "... - Ana" or "... Owner: Ana".
    private func trailingOwners(of title: String) -> [String] {
        let end = title.suffix(100).droppingLast { ". *".unicodeScalars.contains($0) }
        let isBracketed = end.last == ")" || end.last == "]"
        let marks = isBracketed ? ["(", "["] : [" - ", " – ", " — ", " -> ", "wner: ", "ssignee: ", "ssigned to "]
        guard let start = marks.compactMap({ end.ranges(of: $0).last?.upperBound }).max() else { return [] }
        let names = isBracketed ? end[start...].dropLast() : end[start...]
        return roster.handles(of: names.labelled?.rest ?? names) ?? names.split(separator: ",").first.flatMap(
            roster.handles) ?? []
    }

    /// A table of actions or decisions becomes a list. Any other stays as it is.
    private mutating func items(ofTable lines: [Passage], in section: Section) -> [Passage] {
        let table = TextTable(lines)
        let owner = table.column("owner owners who assignee assigned responsible person lead")
        let due = table.column("due deadline when", besides: [owner])
        let what = table.column("description action actions task what decision item", besides: [owner, due])
        let own = what.flatMap { Label.announced(by: table.header[$0]).first }
        guard let what, let kind = (own ?? (section.labels.count == 1 ? section.labels.first : nil))?.kind,
            owner != nil || !section.labels.isEmpty
        else { return lines }
        let status = table.column("status state done")
        return table.rows.filter { !$0.allSatisfy(\.saysThereIsNone) }.map { row in
            let passage = Passage(Item(title: row[column: what]), form: .bullet)
            passage.item.due = WrittenDay(in: row[column: due], near: day)?.day
            let state = Label.words(in: row[column: status])
            if kind.countsAsWork
                && (["done", "closed", "complete", "completed"].contains(state.first)
                    || row[column: status].contains("✅"))
            {
                passage.item.status = .done
            }
            for index in row.indices
            where index != what && index != owner && !row[index].isEmpty && (index != due || passage.item.due == nil) {
                passage.item.appendToNote("\(table.header[column: index].withoutEmphasis): \(row[index])")
            }
            make(
                passage, kind, who: row[column: owner].saysThereIsNone ? "" : row[column: owner][...],
                in: Section(labels: [kind.countsAsWork ? .action : .decision]))
            return passage
        }
    }

    /// An action or a decision that a summary repeats stays where it came up, with whatever the summary adds.
    private func mergeRepeats(in meeting: Passage) {
        let items = meeting.descendants.filter { $0.isItem && ($0.item.kind.countsAsWork || $0.item.kind.isResolution) }
        let isListed = { (passage: Passage) in listed.contains(ObjectIdentifier(passage)) }
        var originals: [[String]: [Passage]] = [:]
        var repeats: Set<ObjectIdentifier> = []
        for passage in items.filter({ !isListed($0) }) + items.filter(isListed) {
            let key = gist(of: passage.item)
            let owners = passage.item.owners
            let original = originals[key]?.prefix(20).first {
                $0.item.owners.isEmpty || owners.isEmpty || $0.item.owners.sorted() == owners.sorted()
            }
            guard let original, isListed(passage) || (!passage.isMarked && key.count > 5),
                !passage.descendants.contains(where: { $0 === original })
            else {
                originals[key, default: []].append(passage)
                continue
            }
            if original.item.owners.isEmpty { original.item.title = passage.text }
            if passage.item.isClosed { original.item.status = passage.item.status }
            original.item.due = original.item.due ?? passage.item.due
            if !passage.item.note.isEmpty { original.item.appendToNote(passage.item.note) }
            original.children += passage.children
            passage.children = []
            repeats.insert(ObjectIdentifier(passage))
        }
        guard !repeats.isEmpty else { return }
        for parent in meeting.descendants.reversed() + [meeting] where !parent.children.isEmpty {
            parent.children.removeAll { repeats.contains(ObjectIdentifier($0)) }
            let isEmptiedList =
                parent.children.isEmpty && parent.form == .heading && !Label.announced(by: parent.text).isEmpty
            if isEmptiedList { repeats.insert(ObjectIdentifier(parent)) }
        }
    }

    /// What it says, whoever does it and however it is put.
    private func gist(of item: Item) -> [String] {
        var text = roster.opening(of: item.title[...])?.rest ?? item.title[...]
        // A meeting bot adds who said it, and when.
        if let stamp = text.suffix(80).firstRange(of: /\(\S+, \d\d:\d\d:\d\d\)/) { text = text[..<stamp.lowerBound] }
        let words = text.words.filter { $0.first != "@" }.flatMap { $0.split { !$0.isLetter && !$0.isNumber } }
        let end = words.reversed().drop {
            roster.handles(of: $0) != nil
                && !trailingOwners(of: item.title.words.filter { $0.first != "@" }.joined(separator: " ")).isEmpty
        }
        return [item.kind.rawValue] + end.map { $0.lowercased() }.filter { !Self.smallWords.contains($0) }
    }
}
