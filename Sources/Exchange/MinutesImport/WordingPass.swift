import Markup
import Outline

/// The pass that finds what only its wording makes an action or a decision: a promise or an agreement. All that it
/// finds is in doubt, and what it is less sure of stays as it was written.
struct WordingPass {
    /// What a sentence seems to be.
    private struct Guess {
        let item: Item
        var isLikely: Bool = true
    }

    private let owners: OwnerFinder
    /// Whether the minutes have a list of their actions. If so, they have no others.
    private let listsActions: Bool

    private var lexicon: Lexicon { owners.lexicon }

    init(owners: OwnerFinder, in meeting: Passage) {
        self.owners = owners
        listsActions = meeting.descendants.count { $0.isListed && $0.item.kind.countsAsWork } > 1
    }

    /// Makes items of the likely sentences, and returns a doubt for each guess.
    func settle(below parent: Passage) -> [Imported.Doubt] {
        var doubts: [Imported.Doubt] = []
        var settled: [Passage] = []
        for lines in parent.statements {
            let first = lines[0]
            let text = lines.text
            if first.isTalk || first.item.kind.isHeading { doubts += settle(below: first) }
            var found: [Passage] = []
            for sentence in first.isTalk ? text.sentences : [] {
                guard let guess = guess(at: sentence, leadsList: !first.children.isEmpty) else { continue }
                let isAction = guess.item.kind.countsAsWork
                let isTaken = guess.isLikely && !(isAction && listsActions)
                let verdict = (isTaken ? "was taken for " : "may be ") + (isAction ? "an action" : "a decision")
                doubts.append(Imported.Doubt(line: first.line, text: "\(sentence.quoted) \(verdict)"))
                if isTaken { found.append(Passage(guess.item, form: .bullet, line: first.line)) }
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
        return doubts
    }

    /// What a sentence seems to be. `leadsList` says that what follows a closing colon is below the sentence.
    private func guess(at sentence: Substring, leadsList: Bool) -> Guess? {
        guard sentence.last != "?" && (sentence.last != ":" || leadsList), sentence.utf8.count <= 2_000 else {
            return nil
        }
        let text = InlineMarkup.plainText(of: String(sentence)).drop { !$0.isLetter && $0 != "@" }
        let words = Lexicon.words(in: text)
        let action = { (handles: [String]) in Item(title: owners.owned(String(sentence), orElse: handles)) }
        let decision = Item(title: String(sentence), kind: .decision)
        // A motion that is still talk was not seen to pass, whatever words it has.
        guard !lexicon.finds(.moves, in: words) else { return Guess(item: decision, isLikely: false) }
        if isAffirmed(.appoints, in: words) { return Guess(item: decision) }
        if let handles = promisers(in: text) { return Guess(item: action(handles)) }
        // What one person agrees with is no decision of the meeting.
        let speaker = owners.opening(of: text)
        if speaker == nil && words.count > 3 && isAffirmed(.agrees, in: words) { return Guess(item: decision) }
        guard sentence.last != ":" else { return nil }
        if let index = words.indices.first(where: { isErrand(words[$0...], after: .undertakes) }) {
            // Further on in a sentence, it is more often a forecast than a promise.
            let isPromise = (1...2).contains(index) || (speaker.map { !$0.assigns } ?? false)
            return Guess(item: action(speaker?.handles ?? []), isLikely: isPromise && !isDenied(words[..<index]))
        }
        // An errand that is nobody's is as often an idea, or a point on the agenda.
        if isErrand(words[...]) || words.indices.contains(where: { isErrand(words[$0...], after: .groupWill) }) {
            return Guess(item: action([]), isLikely: false)
        }
        let hasVerdict = words.count > 3 && (isAffirmed(.passes, in: words) || isAffirmed(.decision, in: words))
        return hasVerdict ? Guess(item: decision, isLikely: false) : nil
    }

    /// The people who are to do something. They may come after other words, as in "As secretary, Ana will".
    private func promisers(in text: Substring) -> [String]? {
        let all = text.words.prefix(40)
        for (previous, word) in zip([""] + all, all) where !lexicon.has(.denies, [previous.lowercased()]) {
            let startsClause = !previous.suffix(1).startsWithLetter
            guard startsClause || !word.startsInLowerCase,
                let opening = owners.opening(of: text[word.startIndex...])
            else { continue }
            let words = Lexicon.words(in: opening.rest.prefix(100))[...]
            let isOrder = startsClause && lexicon.has(.assigns, words.prefix(1)) && lexicon.has(.small, words.prefix(1))
            let length = lexicon.length(of: .undertakes, at: words) ?? (isOrder ? 1 : nil)
            let deed = words.dropFirst(length ?? words.count).prefix(1)
            let promises = opening.rest.startsWithLetter && !deed.isEmpty && !lexicon.has(.idles, deed)
            let isAsked =
                startsClause && (opening.assigns || opening.rest.startsInLowerCase) && isErrand(words)
            if promises || isAsked { return opening.handles }
        }
        return nil
    }

    /// Whether some words start with a verb of an errand and go on, or with a term and then such a verb.
    private func isErrand(_ words: ArraySlice<String>, after term: Lexicon.Term? = nil) -> Bool {
        guard let lead = term.map({ lexicon.length(of: $0, at: words) }) ?? 0,
            let length = lexicon.length(of: .errands, at: words.dropFirst(lead))
        else { return false }
        return lead + length < words.count
    }

    /// Whether a term is among some words, and the words just before it do not take it back.
    private func isAffirmed(_ term: Lexicon.Term, in words: [String]) -> Bool {
        guard let index = lexicon.firstIndex(of: term, in: words) else { return false }
        return !isDenied(words[...index].suffix(5))
    }

    private func isDenied(_ words: ArraySlice<String>) -> Bool { lexicon.finds(.denies, in: Array(words)) }
}
