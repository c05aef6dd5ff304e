import Outline

/// The pass that finds the actions and decisions that a label, a box, a heading or a table marks. Other bullets are
/// remarks.
struct MarkedItemPass {
    /// What an unmarked line is, where it stands.
    private struct Section {
        var labels: Set<Label> = []
        /// The owners that come from a heading, or from a line above that is only names.
        var owners: [String] = []
        /// Whether it is below an action. There, a line is another action only if it names who does it.
        var isDetail: Bool = false
    }

    let owners: OwnerFinder
    let day: Day
    /// Whether that is the meeting's own day, which "by Friday" counts from.
    let isDayKnown: Bool

    let isPlainText: Bool

    private var roster: Roster { owners.roster }
    private var lexicon: Lexicon { owners.lexicon }

    func settle(_ meeting: Passage) { settle(below: meeting, in: Section()) }

    private func settle(below parent: Passage, in outer: Section) {
        guard !parent.children.isEmpty && !isTranscript(parent) else { return }
        var section = outer
        let hasList = parent.children.contains { $0.form == .bullet || $0.isTableRow }
        var settled: [Passage] = []
        var runs = parent.runs[...]
        while let run = runs.popFirst() {
            let child = run[0]
            guard !child.isTableRow else {
                settled += items(ofTable: run, in: section)
                continue
            }
            if child.form == .prose && !runs.isEmpty, let part = part(openedBy: child, in: outer),
                hasList || !part.owners.isEmpty
            {
                section = part
                settled.append(child)
                continue
            }
            let isHeading = child.isItem && !child.text.hasTextAfterLabel && !child.labels(in: lexicon).isEmpty
            var line =
                !isHeading && (child.isItem || child.form == .prose) ? LabelledLine(child, roster: roster) : nil
            if child.form == .prose && (line != nil || kind(of: child, in: section, hasList: hasList) != nil) {
                while let next = runs.first?.first, goesOn(child, in: next) {
                    child.item.title += " " + runs.removeFirst()[0].text
                }
                line = LabelledLine(child.text, roster: roster)
            }
            settled +=
                line.map { settle(child, as: $0, in: section) }
                ?? settle(unlabelled: child, in: section, hasList: hasList)
        }
        parent.children = settled
    }

    /// Whether a heading is that of a transcript. What people say there marks nothing.
    private func isTranscript(_ heading: Passage) -> Bool {
        guard heading.form == .heading && !heading.item.kind.isMeeting,
            lexicon.has(.transcript, Lexicon.words(in: heading.text).suffix(1))
        else { return false }
        for line in heading.descendants where line.form == .bullet { line.item.kind = .remark }
        return true
    }

    /// The part of a list that a short line or a heading in it opens: one person's actions, or what was only talked about.
    private func part(openedBy line: Passage, in outer: Section) -> Section? {
        guard !outer.labels.isEmpty && !outer.isDetail && line.text.utf8.count <= 120 else { return nil }
        if let owners = owners.handles(of: line.text[...]) { return Section(labels: outer.labels, owners: owners) }
        let isShort = line.form == .heading || (line.form == .prose && line.text.words.count <= 3)
        return isShort && !line.terms(in: lexicon).isDisjoint(with: [.review, .agenda, .section]) ? Section() : nil
    }

    /// Whether a line of prose is the rest of the sentence before it.
    private func goesOn(_ line: Passage, in next: Passage) -> Bool {
        next.continues(line) && LabelledLine(next.text, roster: roster) == nil
            && !isAssigned(next)
    }

    /// Whether a line starts with the people who are to do it.
    private func isAssigned(_ line: Passage) -> Bool {
        roster.opening(of: line.text[...])?.assigns ?? lexicon.subject(of: line.text[...]).map { !$0.isMarked } ?? false
    }

    /// Returns what takes the place of a labelled passage. What was said before the label stays a remark.
    private func settle(_ passage: Passage, as line: LabelledLine, in section: Section) -> [Passage] {
        let remark = Passage(
            Item(title: String(line.remark), kind: .remark), form: passage.isProse ? .prose : .bullet,
            line: passage.line)
        remark.startsParagraph = passage.startsParagraph
        let isOneItem = line.remark.isEmpty || passage.isMarked
        if line.remark.isEmpty || !passage.isMarked { passage.item.title = line.title }
        if !line.reference.isEmpty { passage.item.appendToNote(line.reference) }
        make(passage, passage.isMarked ? .task : line.kind, who: line.who, in: section)
        if !isOneItem && remark.isItem { remark.children = [passage] }
        return isOneItem ? [passage] : remark.isItem ? [remark] : [remark, passage]
    }

    private func settle(unlabelled passage: Passage, in section: Section, hasList: Bool) -> [Passage] {
        guard !passage.isLiteral else { return [passage] }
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
        guard
            passage.form == .heading
                || (passage.form == .bullet && !passage.isMarked && passage.children.contains(where: \.isItem))
        else { return nil }
        let labels = passage.labels(in: lexicon).intersection([.action, .decision])
        if !labels.isEmpty { return Section(labels: labels) }
        guard !outer.labels.isEmpty && !outer.isDetail else { return passage.form == .heading ? Section() : nil }
        let isLabel =
            passage.form == .heading || passage.text.withoutEmphasis.last == ":" || passage.text.hasSuffix("**")
        if isLabel || roster.handles(of: passage.text) != nil, let part = part(openedBy: passage, in: outer) {
            return part
        }
        guard passage.form != .heading else { return outer }
        let groupsActions =
            outer.labels.contains(.action) && !isAssigned(passage)
            && (passage.text.withoutEmphasis.last == ":" || passage.children.contains(where: isAssigned))
        return groupsActions ? outer : nil
    }

    /// The kind of a line with no label, or nil if it is only something said.
    private func kind(of passage: Passage, in section: Section, hasList: Bool) -> Item.Kind? {
        if passage.isMarked || (passage.isItem && passage.item.due != nil) { return .task }
        guard !section.labels.isEmpty && !lexicon.saysThereIsNone(passage.text) else { return nil }
        // A line in italics is a template's prompt, or a program's small print.
        let isItalic = ["*", "_"].contains {
            passage.text.hasPrefix($0) && passage.text.hasSuffix($0) && !passage.text.hasPrefix($0 + $0)
        }
        guard passage.isItem || !isItalic else { return nil }
        let isEmptyGroup =
            !passage.children.isEmpty && passage.text.words.count == 1
            && passage.children.allSatisfy { lexicon.saysThereIsNone($0.text) }
        if section.labels.contains(.action) && isAssigned(passage) && passage.text.withoutEmphasis.last != ":" {
            // In a paragraph, a name and a colon is somebody speaking.
            if passage.isItem || isPlainText || roster.opening(of: passage.text[...])?.rest.first != ":" {
                return .task
            }
        }
        guard !section.isDetail else { return nil }

        let isAside = passage.text.last == ":" || passage.text.words.count == 1
        let isOwnLine =
            isPlainText || section.labels == [.action] || (section.labels.count == 1 && passage.startsParagraph)
        guard !isEmptyGroup && (passage.isItem || (!hasList && !isAside && isOwnLine)) else { return nil }
        return section.labels.contains(.decision) ? .decision : .task
    }

    private func make(_ passage: Passage, _ kind: Item.Kind, who: Substring = "", in section: Section) {
        passage.form = .bullet
        passage.item.kind = kind
        passage.isListed = !section.labels.isEmpty
        if kind.countsAsWork {
            // A box says for itself whether it is ticked.
            if !passage.isMarked || passage.source.hasPrefix("~~"),
                let rest = lexicon.withoutSignsOfBeingDone(passage.text, writtenAs: passage.source)
            {
                passage.item.title = rest
                passage.item.status = .done
            }
            passage.item.title = owners.owned(
                passage.text, by: who,
                orElse: detail(.owner, of: passage).flatMap { owners.handles(of: $0, takesStrangers: true) }
                    ?? section.owners)
            passage.item.due = passage.item.due ?? dueDay(of: passage)
        } else if !who.isEmpty {
            passage.item.title += " (\(who))"
        }
        settle(below: passage, in: Section(labels: section.labels.intersection([.action]), isDetail: true))
    }

    /// The day in a line below an action, or in its title after a word such as "due" or "by".
    private func dueDay(of passage: Passage) -> Day? {
        if let line = detail(.due, of: passage) {
            return WrittenDay(in: String(line), near: day, lexicon: lexicon)?.day
        }
        guard lexicon.finds(.due, in: Lexicon.words(in: passage.text)) else { return nil }
        guard let written = WrittenDay(in: passage.text, near: day, lexicon: lexicon),
            let start = passage.text.firstRange(of: written.written)?.lowerBound
        else { return weekday(in: Lexicon.words(in: passage.text)) }
        return lexicon.has(.due, Lexicon.words(in: passage.text[..<start]).suffix(1)) ? written.day : nil
    }

    /// The first day after the meeting that words such as "by Friday" give.
    private func weekday(in words: [String]) -> Day? {
        let names = lexicon.phrases(.weekdays).map { $0.prefix { $0 != "/" }.lowercased() }
        guard isDayKnown else { return nil }
        let named = zip(words, words.dropFirst()).first { lexicon.has(.due, [$0]) && names.contains($1) }
        return named.flatMap { names.firstIndex(of: $1) }.flatMap {
            day.adding(days: ($0 - Int(day.weekday) + 6) % 7 + 1)
        }
    }

    /// What follows a label in a line below an action, as in "Owner: Ana".
    private func detail(_ term: Lexicon.Term, of passage: Passage) -> Substring? {
        passage.children.prefix(8).lazy.compactMap(\.text.withoutEmphasis.labelled).first {
            lexicon.length(of: term, at: Lexicon.words(in: $0.label)[...]) != nil
        }?.rest
    }

    /// Makes a list of a table of actions or decisions. Any other table stays as it is.
    private func items(ofTable lines: [Passage], in section: Section) -> [Passage] {
        let table = TextTable(lines)
        let owner = table.column(.owner, in: lexicon)
        let due = table.column(.due, in: lexicon, besides: [owner])
        let status = table.column(.status, in: lexicon)
        // An agenda may say who leads a point, but it assigns nothing.
        let isAssigning = owner != nil && table.column(.assigned, in: lexicon) != nil
        guard let what = table.column(.what, in: lexicon, besides: [owner, due]),
            owner != nil || !section.labels.isEmpty,
            let label = lexicon.announced(by: table.header[what]).first
                ?? (section.labels.count == 1 ? section.labels.first : isAssigning ? .action : nil),
            let kind = label.kind
        else { return lines }
        return zip(table.rows, table.lineNumbers).filter { row, _ in !row.allSatisfy(lexicon.saysThereIsNone) }.map {
            row, line in
            let passage = Passage(Item(title: row[column: what]), form: .bullet, line: line)
            passage.item.due = WrittenDay(in: row[column: due], near: day, lexicon: lexicon)?.day
            let isDone =
                lexicon.has(.done, Lexicon.words(in: row[column: status]).prefix(1))
                || row[column: status].contains("✅")
            if kind.countsAsWork && isDone { passage.item.status = .done }
            for index in row.indices
            where index != what && index != owner && !row[index].isEmpty && (index != due || passage.item.due == nil) {
                passage.item.appendToNote("\(table.header[column: index].withoutEmphasis): \(row[index])")
            }
            make(
                passage, kind, who: lexicon.saysThereIsNone(row[column: owner]) ? "" : row[column: owner][...],
                in: Section(labels: [label]))
            return passage
        }
    }
}

extension Lexicon {
    /// The words that are the verb if a line tells what somebody said, as "Ana noted that it is late" does. A short
    /// line has none.
    static func wordsAfterSpeaker(in line: some StringProtocol) -> [String] {
        let words = words(in: line.prefix(80))
        return words.count > 4 ? Array(words[1...2]) : []
    }

    /// An action's title without the strokes through it, or the "(done)" after it. It is nil if it has neither.
    func withoutSignsOfBeingDone(_ title: String, writtenAs source: String) -> String? {
        if source.drop(while: "*_".contains).hasPrefix("~~") { return String(title.replacing("~~", with: "").trimmed) }
        let last = title[...].lastWord
        let before = title[..<last.startIndex].trimmedEnd
        let isSetOff =
            !last.startsWithLetter || last == last.uppercased() || before.ends(inAnyOf: "-–—>:")
        guard last == "✅" || (isSetOff && has(.done, Self.words(in: last))), before.contains(where: \.isLetter) else {
            return nil
        }
        return String(before.droppingLast { "-–—>=: ".unicodeScalars.contains($0) })
    }
}
