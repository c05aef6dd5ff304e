import Outline

/// The pass that finds what only its wording makes an action or a decision: a promise, an agreement, or a motion that passed.
struct Sentences {
    /// A line of at most so many words, with a word of a vote in it, only says how the vote went.
    private static let tallyLength: Int = 12

    let owners: Owners

    private var lexicon: Lexicon { owners.lexicon }

    /// Returns a doubt for each action that was guessed, or that was left as a remark since the minutes mark their actions.
    func settle(_ meeting: Passage) -> [Imported.Doubt] {
        let marksActions = meeting.descendants.count { $0.isItem && $0.item.kind.countsAsWork } > 1
        var doubts: [Imported.Doubt] = []
        settle(below: meeting, makesActions: !marksActions, doubts: &doubts)
        return doubts
    }

    private func settle(below parent: Passage, makesActions: Bool, doubts: inout [Imported.Doubt]) {
        var settled: [Passage] = []
        var rest = parent.children[...]
        while let first = rest.popFirst() {
            var lines = [first]
            while first.form == .prose, let next = rest.first, next.continues(lines[lines.count - 1]), lines.count < 40
            { lines.append(rest.removeFirst()) }
            let isTalk = first.isItem ? first.item.kind.isTalk : first.form == .prose && !first.isTableRow
            let text = lines.map(\.text).joined(separator: " ")
            if isTalk && passes(text, details: first.children.prefix(8).map(\.text)) {
                settled += decide(text, lines: lines, after: &settled, in: parent)
                continue
            }
            if first.isItem && (isTalk || first.item.kind.isHeading) {
                settle(below: first, makesActions: makesActions, doubts: &doubts)
            }
            var found: [Passage] = []
            for sentence in isTalk ? text.sentences : [] {
                guard let item = item(in: sentence) else { continue }
                if item.kind.countsAsWork {
                    doubts.append(
                        Imported.Doubt(
                            line: first.line,
                            text: "\(sentence.quoted) \(makesActions ? "was taken for" : "may be") an action"))
                }
                if makesActions || !item.kind.countsAsWork {
                    found.append(Passage(item, form: .bullet, line: first.line))
                }
            }
            if found.count == 1 && found[0].text.hasPrefix(text.prefix(text.count - 1)) {
                found[0].children = first.children
                settled += found
            } else if first.isItem {
                first.children += found
                settled.append(first)
            } else {
                settled += lines + found
            }
        }
        parent.children = settled
    }

    /// Whether a text, with the lines below it, is a motion that passed, or only says that one did.
    private func passes(_ text: String, details: [String]) -> Bool {
        let words = Lexicon.words(in: text.prefix(2_000))
        let own = lexicon.terms(among: words)
        guard own.contains(.motion) else { return own.contains(.passes) && !own.contains(.denies) && isTally(words) }
        // What is moved may have any words, so the result is the last sentence that speaks of one.
        let results = ([text] + details).flatMap(\.sentences).map {
            lexicon.terms(among: Lexicon.words(in: $0.suffix(60)))
        }
        guard let result = results.last(where: { $0.contains(.passes) }), !result.contains(.denies) else {
            return false
        }
        return !lexicon.has(.denies, words.suffix(1)) && !lexicon.finds(.adjourns, in: words)
    }

    private func isTally(_ words: [String]) -> Bool {
        words.count <= Self.tallyLength && words.prefix(3).contains { lexicon.has(.passes, [$0]) }
            && words.prefix(1).allSatisfy { !lexicon.terms(among: [$0]).isDisjoint(with: [.passes, .motion]) }
    }

    /// Returns what takes the place of the lines. Where they are only a result, what was put to the vote is the decision.
    private func decide(_ text: String, lines: [Passage], after earlier: inout [Passage], in parent: Passage)
        -> [Passage]
    {
        let decision = Passage(Item(title: text, kind: .decision), form: .bullet, line: lines[0].line)
        decision.children = lines[0].children
        guard isTally(Lexicon.words(in: text)) else { return [decision] }
        let candidates = earlier.suffix(4).reversed().prefix { !$0.item.kind.isResolution && $0.form != .heading }
            .filter { $0.form == .prose || $0.item.kind.isTalk }
        let isProcedure = { (line: Passage) in
            line.text.words.count <= 6 && lexicon.finds(.motion, in: Lexicon.words(in: line.text))
                && line.text.contains(":")
        }
        let subject =
            candidates.first { !isProcedure($0) && lexicon.finds(.motion, in: Lexicon.words(in: $0.text)) }
            ?? candidates.first { !isProcedure($0) && !$0.text.contains("://") }
        guard let title = subject?.text ?? (parent.item.kind.isMeeting ? nil : parent.text) else { return [decision] }
        guard !lexicon.finds(.adjourns, in: Lexicon.words(in: title)) else { return lines }
        decision.item.title = title
        decision.children = (subject?.children ?? []) + lines
        earlier.removeAll { $0 === subject }
        return [decision]
    }

    /// The action or the decision that a sentence is, if it is either.
    private func item(in sentence: Substring) -> Item? {
        guard sentence.last != "?" && sentence.last != ":", sentence.utf8.count <= 2_000 else { return nil }
        let start = sentence.drop { !$0.isLetter && $0 != "@" }
        // A promise may come after a few words, as in "As secretary, Ana will".
        let clauses =
            [start]
            + [", ", " - ", ": ", "> ", " – "].compactMap { mark in
                start.firstRange(of: mark).map { start[$0.upperBound...] }
            }
        for clause in clauses {
            guard let opening = owners.roster.opening(of: clause), !opening.handles.isEmpty else { continue }
            let words = Lexicon.words(in: opening.rest.prefix(100))[...]
            let isBareOrder =
                clause == start && lexicon.has(.assigns, words.prefix(1)) && lexicon.has(.small, words.prefix(1))
            if opening.rest.first?.isLetter == true,
                let length = lexicon.length(of: .undertakes, at: words) ?? (isBareOrder ? 1 : nil),
                words.count > length,
                !lexicon.has(.idles, words.dropFirst(length).prefix(1))
            {
                return Item(title: owners.owned(String(sentence), orElse: opening.handles))
            }
            // What one person agrees with is no decision of the meeting.
            if clause == start { return nil }
        }
        let words = Lexicon.words(in: sentence)
        guard let index = words.indices.first(where: { lexicon.length(of: .agrees, at: words[$0...]) != nil }),
            words.count > 3
        else { return nil }
        return lexicon.finds(.denies, in: Array(words.prefix(index + 1).suffix(5)))
            ? nil : Item(title: String(sentence), kind: .decision)
    }
}
