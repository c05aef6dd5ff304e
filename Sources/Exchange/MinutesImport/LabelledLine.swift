import Outline

/// A line with an action's or a decision's label in it, wherever that stands.
struct LabelledLine {
    private static let emphasis: String = "*_`=~"
    private static let dashes: [String] = ["->", "=>", "--", "- ", "–", "—", "→"]

    let kind: Item.Kind
    /// What was said before the label, if that is not part of the item.
    private(set) var remark: Substring = ""
    /// The people that the label names, as they are written.
    private(set) var who: Substring = ""
    private(set) var title: String = ""
    /// The label with its number, if it has one that others may refer to.
    private(set) var reference: Substring = ""

    init?(_ passage: Passage, roster: Roster) {
        guard passage.hasWord(of: [.action, .decision], in: roster.lexicon) else { return nil }
        self.init(passage.text, roster: roster)
    }

    init?(_ text: String, roster: Roster) {
        let lexicon = roster.lexicon
        let words = text.unicodeScalars.prefix(2_000).split { !$0.properties.isAlphabetic && !("0"..."9").contains($0) }
            .map(Substring.init)
        for index in words.indices where words[index].utf8.count <= 16 {
            for length in [2, 1] where index + length <= words.count {
                let phrase = words[index..<index + length].map { $0.lowercased() }
                let label = text[words[index].startIndex..<words[index + length - 1].endIndex]
                guard let kind = (lexicon.marking(phrase) ?? (index == 0 ? lexicon.label(named: phrase) : nil))?.kind,
                    let line = Self(kind, label: label, in: text[...], isFirst: index == 0, roster: roster)
                else { continue }
                self = line
                return
            }
        }
        return nil
    }

    private init?(_ kind: Item.Kind, label: Substring, in text: Substring, isFirst: Bool, roster: Roster) {
        self.kind = kind
        let lead = text[..<label.startIndex].droppingLast { Self.emphasis.unicodeScalars.contains($0) }
        let opener = lead.last.flatMap { "[(#".contains($0) ? $0 : nil }
        let before = isFirst ? "" : lead.droppingLast { (Self.emphasis + "[(# ").unicodeScalars.contains($0) }
        let isShouted = label.count > 2 && label == label.uppercased()
        let isSetOff = opener != nil || (before.ends(inAnyOf: ".!?;:-–—>→") && lead.last == " ")
        let isFlagged = opener == "#" || (before.ends(inAnyOf: ">→") && kind.countsAsWork)
        guard isFirst || (isSetOff && label.startsWithCapital) || isShouted || isFlagged else { return nil }
        var after = Self.withoutNumber(text[label.endIndex...])
        if text[label.endIndex..<after.startIndex].contains(where: \.isNumber) {
            reference = text[label.startIndex..<after.startIndex].trimmed
        }
        if isShouted, let rest = after.after(",") { after = rest.trimmedStart }
        var inside: Substring?
        if opener == "[" || opener == "(", let end = after.prefix(200).firstIndex(of: opener == "[" ? "]" : ")") {
            inside = after[..<end].drop { $0.isNumber || $0 == "#" }
            let address = after[end...].after("](")?.cut(at: ")")
            after = Self.withoutNumber(address?.tail ?? after[end...].dropFirst())
            // A link's text is a label only before a colon.
            guard address == nil || after.first == ":" else { return nil }
        }
        if let inside {
            let content = Self.afterSeparator(inside) ?? inside
            guard content.isEmpty || content != inside || roster.handles(of: content) != nil else { return nil }
            after = Self.afterSeparator(after) ?? after
            if Self.isNames(content, roster) {
                who = content
            } else if !content.isEmpty {
                after = (content + " " + after).trimmedEnd
            }
        } else if let rest = Self.afterSeparator(after) {
            // "AI - the next big thing" is talk, and "Agreed - let's move on" is not a record of anything.
            guard after.first == ":" || kind.countsAsWork || isShouted else { return nil }
            guard after.first == ":" || label.count > 2 || !isFirst || roster.opening(of: rest) != nil else {
                return nil
            }
            after = rest
        } else if let (names, rest) = Self.namesBeforeSeparator(in: after, roster: roster), kind.countsAsWork {
            // "AI Usage Rules: ..." names nobody.
            guard
                !roster.lexicon.has(.everyday, [label.lowercased()]) || roster.handles(of: names) != nil
                    || !after.startsWithLetter
            else { return nil }
            who = names
            after = rest
        } else {
            let isBold = text[label.endIndex...].starts("**") && label.count > 2
            guard
                (isFirst || isSetOff)
                    && (isShouted || isBold || isFlagged || (after.first == "@" && kind.countsAsWork))
            else { return nil }
        }
        assemble(before: before, after: after, roster: roster)
        guard !roster.lexicon.saysThereIsNone(title) else { return nil }
    }

    private mutating func assemble(before lead: Substring, after: Substring, roster: Roster) {
        let before = lead.droppingLast { ":;,-–—>=→ ".unicodeScalars.contains($0) }
        if after.isEmpty || (!before.isEmpty && who.isEmpty && roster.handles(of: after) != nil) {
            title = String(before)
            if !after.isEmpty { who = after }
            return
        }
        if kind.countsAsWork && who.isEmpty && before.last != "." && Self.isNames(before, roster)
            && before.endIndex < lead.endIndex
        {
            who = before
        } else {
            remark = before
        }
        // Emphasis that opened before the label is left without its start.
        let runs = after.split { $0 != "*" }
        title = String(after)
        if !runs.count.isMultiple(of: 2), let stray = runs.first, stray.count > 1 {
            title = String((after[..<stray.startIndex] + after[stray.endIndex...]).trimmed)
        }
    }

    private static func isNames(_ text: Substring, _ roster: Roster) -> Bool {
        roster.handles(of: text) != nil
            || (text.words.count <= 2 && text.startsWithCapital && Attendee(text, in: roster.lexicon) != nil)
    }

    /// Skips the rest of the label's emphasis, and a number such as "#3" or "2.1".
    private static func withoutNumber(_ text: Substring) -> Substring {
        let rest = text.drop { emphasis.contains($0) || $0 == " " }
        let afterNumber = rest.drop { $0.isNumber || "#.".contains($0) }.drop { emphasis.contains($0) || $0 == " " }
        return afterSeparator(afterNumber) != nil ? afterNumber : rest
    }

    private static func afterSeparator(_ text: Substring) -> Substring? {
        guard let rest = ([":"] + dashes).lazy.compactMap({ text.after($0) }).first else { return nil }
        let bare = rest.drop(while: emphasis.contains)
        return (bare.prefix(1).allSatisfy(\.isWhitespace) ? bare : rest).trimmedStart
    }

    /// The names that start a text, as in "(Ana): ...", "for Ana - ..." or "Ana: ...".
    private static func namesBeforeSeparator(in text: Substring, roster: Roster) -> (names: Substring, rest: Substring)?
    {
        if let closer = ["(": ")", "[": "]"][text.prefix(1)]?.first, let end = text.prefix(80).firstIndex(of: closer),
            case let names = text[..<end].dropFirst(),
            isNames(names, roster) || (names.words.count == 1 && names.count > 1)

        {
            let rest = withoutNumber(text[end...].dropFirst())
            return (afterSeparator(rest) ?? (roster.handles(of: names) != nil ? rest : nil)).map { (names, $0) }
        }
        // A word such as "for" may come between the label and the names.
        let start =
            text.firstWord.utf8.count <= 4 && text.startsInLowerCase && roster.opening(of: text) == nil
            ? text.afterFirstWord : text
        let end =
            roster.opening(of: start)?.rest
            ?? start.prefix(30).labelled.flatMap {
                isNames($0.label, roster) ? start[$0.label.endIndex...].trimmedStart : nil
            }
        return end.flatMap { end in afterSeparator(end).map { (start[..<end.startIndex].trimmedEnd, $0) } }
    }
}

extension Lexicon {
    /// Whether a line is a labelled action or decision, with no remark before the label.
    package func labelsWhole(_ line: Substring) -> Bool {
        LabelledLine(Passage(Item(title: String(line)), form: .prose), roster: Roster(in: self))?.remark == ""
    }
}
