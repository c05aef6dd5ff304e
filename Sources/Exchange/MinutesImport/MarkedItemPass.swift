import Outline

/// The pass that finds the actions and decisions that a label, a box, a heading or a table marks. Other bullets are
/// remarks.
struct MarkedItemPass {
    /// The lines that are no items even in a list: the end of the minutes, a template's prompt or small print in
    /// italics, and a picture or an address.
    private static let aside: Shape = Shape(
        #"^\W*(?<closing>%closing)"#, #"^([*_])(?!\1).*\1$"#, #"^(?:!\[|<|https?:\S*$|\[[^\]]*\]\(\S*\)$)"#)

    let owners: OwnerFinder
    let details: ActionDetails
    let isPlainText: Bool

    var lexicon: Lexicon { owners.lexicon }

    func settle(below parent: Passage, in outer: Section = Section()) {
        guard !parent.children.isEmpty && !isTranscript(parent) else { return }
        var outer = outer
        outer.isByPerson = outer.isList && isByPerson(parent.children)
        var section = outer
        let hasBullets = parent.children.contains { $0.form == .bullet || $0.isTableRow }
        var settled: [Passage] = []
        var runs = parent.runs[...]
        while let run = runs.popFirst() {
            let child = run[0]
            if section.isOver(at: child, after: settled.last) { section = outer }
            if child.followsRule && child.isProse && !child.isTableRow && !owners.isAssigned(child) && !settled.isEmpty
            {
                section = Section()
            }
            let hasList = hasBullets && !section.isBelowBullet
            if child.isTableRow {
                settled += items(ofTable: run, in: section)
            } else if child.isLiteral {
                settled.append(child)
            } else if let next = runs.first?.first,
                let part = self.section(after: child, before: next, in: outer, hasList: hasList)
            {
                section = part
                settled += child.asRemark
            } else if let inner = self.section(below: child, in: section, hasList: hasList) {
                settled += settle(heading: child, opening: inner, in: section)
            } else {
                let kind = kind(of: child, in: section, hasList: hasList)
                let isLabelled = child.isProse && child.labelled(among: owners.people, in: lexicon) != nil
                while kind != nil || isLabelled, let next = runs.first?.first, goesOn(child, in: next) {
                    child.item.title += " " + runs.removeFirst()[0].text
                }
                while kind != nil, let next = runs.first?.first, next.children.isEmpty && details.isDetail(next) {
                    child.children += runs.removeFirst()
                }
                if kind != nil && settled.last?.isSubject(of: child) == true {
                    child.item.appendToNote(settled.removeLast().text)
                }
                settled += settle(child, as: kind, in: section)
            }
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

    /// Whether a line of prose is the rest of the sentence before it.
    private func goesOn(_ line: Passage, in next: Passage) -> Bool {
        line.isProse && next.continues(line) && next.labelled(in: lexicon) == nil && !owners.isAssigned(next)
    }

    /// Returns what takes the place of a heading. A label or a name has done its work once what is below it is known.
    private func settle(heading: Passage, opening inner: Section, in outer: Section) -> [Passage] {
        if heading.form == .bullet { heading.item.kind = .remark }
        settle(below: heading, in: inner)
        let namesOwners =
            outer.isList && !inner.owners.isEmpty && inner.owners != outer.owners && heading.item.note.isEmpty
        let isOnlyLabel = heading.isLabel && lexicon.label(named: Lexicon.words(in: heading.text)) != nil
        let hasItems = heading.children.contains { $0.isItem && !$0.item.kind.isTalk }
        return (isOnlyLabel || namesOwners) && hasItems ? heading.children : [heading]
    }

    /// The kind of a line with no label, or nil if it is only something said.
    private func kind(of line: Passage, in section: Section, hasList: Bool) -> Item.Kind? {
        if line.isMarked || (line.isItem && line.item.due != nil) { return .task }
        guard !section.labels.isEmpty && !lexicon.saysThereIsNone(line.text) && !details.isDetail(line) else {
            return nil
        }
        let isAssigned = section.labels.contains(.action) && owners.isAssigned(line) && !line.endsInColon
        // In a paragraph beside a list, a name and a colon is somebody speaking.
        let isSpeech = line.isProse && hasList && !isPlainText && line.text.hasTextAfterLabel
        if isAssigned && !isSpeech { return .task }
        // Where a list has other things too, an action starts with who does it or with its verb.
        guard section.isList && (!section.labels.contains(.talk) || lexicon.startsWithVerb(line.text)) else {
            return nil
        }
        if let aside = Self.aside.match(in: line.text, lexicon),
            line.isProse
                || (!aside["closing"].isEmpty && section.labels == [.action] && line.text.hasTextAfterLabel)
        {
            return nil
        }
        let isOwnLine =
            isPlainText || section.labels == [.action] || (section.labels.count == 1 && line.startsParagraph)
        let isSentence = !line.text.ends(inAnyOf: "?") && !line.endsInColon && line.text.words.count > 1
        // Beside a list, a paragraph that is long, or that speaks of the list or of the meeting's end, is no more of it.
        let isAboutList =
            !line.terms(in: lexicon).isDisjoint(with: [.actions, .closing]) && !lexicon.startsWithVerb(line.text)
        let mayBeBesideList =
            section.labels == [.action] && line.text.startsWithCapital && !isSpeech && line.text.utf8.count < 80
            && !isAboutList
        guard line.isItem || (isSentence && isOwnLine && (!hasList || mayBeBesideList)) else { return nil }
        // In a list of both, an action starts with its verb.
        return section.labels == [.action] || (section.labels.count > 1 && lexicon.startsWithVerb(line.text))
            ? .task : .decision
    }

    /// Returns what takes the place of a line, which has a kind if its box or its place gives it one. What was said
    /// before a label stays a remark.
    func settle(_ passage: Passage, as kind: Item.Kind?, in section: Section) -> [Passage] {
        guard let line = passage.labelled(among: owners.people, in: lexicon) else {
            guard !passage.isItem || !passage.text.isEmpty || !passage.item.note.isEmpty else {
                settle(below: passage, in: section)
                return passage.children
            }
            if let kind { make(passage, kind, in: section) } else { settle(below: passage) }
            return kind == nil ? passage.asRemark : [passage]
        }
        let remark = Passage(Item(title: String(line.remark)), form: passage.isProse ? .prose : .bullet)
        remark.startsParagraph = passage.startsParagraph
        if line.remark.isEmpty || !passage.isMarked { passage.item.title = String(line.title) }
        let next = passage.isMarked ? nil : line.next(among: owners.people, in: lexicon)
        if let next { passage.item.title = next.own }
        if let reference = line.reference { passage.item.appendToNote(reference) }
        make(passage, passage.isMarked ? .task : line.kind, who: line.who, in: section)
        let second = next.map { settle(Passage(Item(title: $0.rest), form: .bullet), as: line.kind, in: section) }
        let items = [passage] + (second ?? [])
        guard !line.remark.isEmpty && !passage.isMarked else { return items }
        if remark.isItem { remark.children = items }
        return remark.asRemark + (remark.isItem ? [] : items)
    }

    func make(_ passage: Passage, _ kind: Item.Kind, who: Substring = "", in section: Section) {
        passage.form = .bullet
        passage.item.kind = kind
        passage.list = section.labels.isEmpty ? nil : section.line
        if kind.countsAsWork {
            details.read(into: passage)
            let below = passage.children.prefix { owners.isOnlyNames($0) }.map(\.text).joined(separator: ", ")
            let named = owners.handles(of: details.value(of: .owner, below: passage) ?? below[...], strangers: .taken)
            passage.item.title = owners.owned(passage.text, by: who, orElse: named ?? section.owners)
        } else if !who.isEmpty {
            passage.item.title += " (\(who))"
        }
        settle(below: passage, in: Section(labels: section.labels.intersection([.action]), isDetail: true))
    }
}

extension Passage {
    /// Itself, as something that was only said.
    fileprivate var asRemark: [Passage] {
        if isItem { item.kind = .remark }
        return [self]
    }
}
