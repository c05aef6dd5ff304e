import Outline

/// The pass that finds what only its wording makes an action or a decision: a promise, an agreement, or a motion that passed.
struct Sentences {
    /// How many lines before its result a motion is looked for.
    private static let motionDistance: Int = 10

    let owners: Owners

    private var lexicon: Lexicon { owners.lexicon }

    /// Returns a doubt for each action that was guessed, or that was left as a remark since the minutes list their actions.
    func settle(_ meeting: Passage) -> [Imported.Doubt] {
        let listsActions = meeting.descendants.count { $0.isListed && $0.item.kind.countsAsWork } > 1
        var doubts: [Imported.Doubt] = []
        settle(below: meeting, makesActions: !listsActions, doubts: &doubts)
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
            let mayPass = isTalk || (first.item.kind.isResolution && !first.isListed && isProcedure(text))
            if mayPass && passes(text, details: first.children.prefix(8).map(\.text)) {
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
                    let verdict = makesActions ? "was taken for" : "may be"
                    doubts.append(Imported.Doubt(line: first.line, text: "\(sentence.quoted) \(verdict) an action"))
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
        guard own.contains(.motion) else { return own.contains(.passes) && !own.contains(.denies) && isProcedure(text) }
        // What is moved may have any words, so the result is the last sentence that speaks of one.
        let results = ([text] + details).flatMap(\.sentences).map {
            lexicon.terms(among: Lexicon.words(in: $0.suffix(60)))
        }
        guard let result = results.last(where: { $0.contains(.passes) }), !result.contains(.denies) else {
            return false
        }
        return !lexicon.has(.denies, words.suffix(1)) && !lexicon.finds(.adjourns, in: words)
    }

    /// Whether a line only says who moved something or how the vote went, and not what it was about.
    private func isProcedure(_ text: String) -> Bool {
        guard text.utf8.count <= 120 else { return false }
        let words = text.withoutEmphasis.words.filter { $0.contains(where: \.isLetter) }
        let terms = words.map { lexicon.terms(among: Lexicon.words(in: $0)) }
        guard terms.contains(where: { !$0.isDisjoint(with: [.motion, .passes]) }) else { return false }
        return words.indices.allSatisfy { index in
            let isName = words[index].first?.isUppercase == true
            let isMover = isName && terms[max(index - 2, 0)...].prefix(4).contains { $0.contains(.motion) }
            return isMover || !terms[index].isDisjoint(with: [.motion, .passes, .denies, .tally, .small])
        }
    }

    /// Returns what takes the place of the lines. Where they are only a result, what was put to the vote is the decision.
    private func decide(_ text: String, lines: [Passage], after earlier: inout [Passage], in parent: Passage)
        -> [Passage]
    {
        let decision = Passage(Item(title: text, kind: .decision), form: .bullet, line: lines[0].line)
        decision.children = lines[0].children
        guard isProcedure(text) else { return [decision] }
        let isSettled = { (line: Passage) in
            line.item.kind.isResolution || lexicon.has(.denies, Lexicon.words(in: line.text.suffix(20)).suffix(1))
        }
        let candidates = earlier.suffix(Self.motionDistance).reversed().prefix { !isSettled($0) && $0.form != .heading }
            .filter { ($0.form == .prose || $0.item.kind.isTalk) && !isProcedure($0.text) && !$0.text.contains("://") }
        let subject = candidates.first { lexicon.finds(.motion, in: Lexicon.words(in: $0.text)) } ?? candidates.first
        guard let title = subject?.text ?? (parent.item.kind.isMeeting ? nil : parent.text) else { return [decision] }
        guard !lexicon.finds(.adjourns, in: Lexicon.words(in: title)) else { return lines }
        decision.item.title = title
        for line in lines where line.isItem { line.item.kind = .remark }
        decision.children = (subject?.children ?? []) + lines
        earlier.removeAll { $0 === subject }
        return [decision]
    }

    private func isErrand(_ words: ArraySlice<String>) -> Bool {
        lexicon.length(of: .errands, at: words).map { $0 < words.count } == true
    }

    /// The action or the decision that a sentence is, if it is either.
    private func item(in sentence: Substring) -> Item? {
        guard sentence.last != "?" && sentence.last != ":", sentence.utf8.count <= 2_000 else { return nil }
        let start = InlineMarkup.plainText(of: String(sentence)).drop { !$0.isLetter && $0 != "@" }
        // A promise may come after a few words, as in "As secretary, Ana will".
        let clauses =
            [start]
            + [", ", "; ", " - ", ": ", "> ", " – "].compactMap { mark in
                start.firstRange(of: mark).map { start[$0.upperBound...] }
            }
        for clause in clauses {
            let all = Lexicon.words(in: clause.prefix(100))[...]
            let lead = lexicon.length(of: .groupWill, at: all) ?? (clause == start ? 0 : nil)
            if let lead, isErrand(all.dropFirst(lead)) { return Item(title: owners.owned(String(sentence))) }
            guard let opening = owners.opening(of: clause) else { continue }
            let words = Lexicon.words(in: opening.rest.prefix(100))[...]
            let isBareOrder = lexicon.has(.assigns, words.prefix(1)) && lexicon.has(.small, words.prefix(1))
            let length = lexicon.length(of: .undertakes, at: words) ?? (isBareOrder ? 1 : nil)
            let promises =
                opening.rest.first?.isLetter == true
                && length.map { words.count > $0 && !lexicon.has(.idles, words.dropFirst($0).prefix(1)) } == true
            if promises || isErrand(words) {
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
