import Outline

/// A line with an action's or a decision's label in it, wherever that stands.
struct LabelledLine {
    /// A label starts its line, or comes after a mark that ends what was said before it.
    private static let start: String =
        #"^(?<before>|.{1,2000}?[.!?;:>→–—-][*_]{0,3} )[*_`=~> →⇒\p{So}\x{FE0F}\x{200D}]{0,12}+"#
    private static let label: String =
        #"(?<label>%actions|%decisions|%action|%decision|%abbreviation)(?:\(s\))?"#
        + #"(?<number>(?: |(?<=\w{3})-)?#?(?:(?<= )\p{L})?\d(?:[./-]?\d)*+\.?+)?"# + Shape.emphasis
    private static let shouted: String = "(?=\(Shape.capital){3})"
    /// The names after a label, as in "AI(ana)", "ACTION, Ana" or "Action for Ana".
    private static let who: String = #"(?:,? ?(?:(?-i:\p{Ll}{2,4}) )?[(\[]?(?<who>[^:()\[\]]{1,60}?)[)\]]?)??"#
    private static let mark: String = #"\#(Shape.emphasis) ?(?<mark>[:：](?!//)|[-–—→=]{1,2}>?(?= ))\#(Shape.emphasis)"#
    /// The end of a link that a label is the text of.
    private static let link: String = #"(?:\](?:\([^)]*\))?)?"#
    private static let rest: String = " *(?<rest>.*)"
    private static let shape: Shape = Shape(
        // "Action: call", "Ben - ACTION - call" and "[Resolution 1](address): pay".
        start + #"\[?"# + Shape.emphasis + label + link + who + mark + link + rest,
        // "[ACTION] call" and "Call (Action: Ana)".
        #"^(?<before>.{0,2000}?)[*_]{0,3}(?<bracket>[(\[])"# + Shape.emphasis + label
            + #"(?:\#(mark)| (?-i:\p{Ll}{2,3})(?= \#(Shape.capital)))?"#
            + #" ?(?<who>[^()\[\]]*)[)\]](?!\()[*_.]{0,4}"# + rest,
        // "ACTION call", "**Action** call", "#action call", "Action @ana call" and "It leaks > todo call".
        start + #"(?:\#(shouted)|(?<=\*\*)(?=\w{3}[\w ]*\*\*)|#|(?<=.[>→] )(?=%action)|(?=%action @))"# + label
            + "(?!\\S)" + rest,
        // "It leaks ACTION: call".
        #"^(?<before>.{1,2000}? )"# + Shape.emphasis + shouted + label + who + mark + rest,
        // "It leaks, Action: call" and "4.1 Action: call".
        #"^(?<before>.{0,2000}?(?:\b(?-i:\p{Ll}{3,})|[\d),]) )"# + Shape.emphasis + "(?!%everyday)" + label + who
            + "(?=[*_]*:)" + mark + rest,
        // "Ana's action: call" and "@ana TODO call".
        #"^[*_]*(?<who>@?\w+(?: \w+)?)(?:['’]s)? "# + Shape.emphasis + label
            + #"(?:\#(mark)|(?<=\#(Shape.capital){3}) )"# + rest,
        // "Action Ana to call".
        start + label + #"(?: (?-i:\p{Ll}{2,3}))? (?<rest>(?<who>\w+(?: \w+)?) %assigns .*)"#,
        // "Call - Action", "Call **ACTION**" and "Call #todo".
        #"^(?<before>.{1,2000}?) (?:[-–—] |#|(?=\*\*\#(shouted)))"# + Shape.emphasis + "(?=%action)(?!%everyday)"
            + label + #"[*_.]*$"#,
        // "It was **agreed** to pay" and "It was RESOLVED that we pay".
        #"^(?=.{0,80}?(?:\*\*(?:\w+ ){0,3}(?=%decided\*\*)| \#(shouted))(?<label>%decided)\**,? \p{L})(?<rest>.*)"#)

    let kind: Item.Kind
    /// What was said before the label, if that is not part of the item.
    private(set) var remark: Substring = ""
    /// The people that the label names, as they are written.
    private(set) var who: Substring
    private(set) var title: Substring
    /// The label with its number, if it has one that others may refer to.
    let reference: String?
    /// Whether its label is one that a list of chores would not have, as that may have "TODO".
    let isOfMinutes: Bool

    init?(_ text: String, people: People = People(), in lexicon: Lexicon) {
        let lines = Self.shape.matches(in: text, lexicon).lazy.compactMap { Self($0, people: people, in: lexicon) }
        // "Actions: Ana, Ben" only says who has some.
        let saysWhat = { (line: Self) in
            !lexicon.saysThereIsNone(line.title)
                && (line.title.lastWord.startsInLowerCase
                    || !lexicon.names(in: line.title).allSatisfy { !people.fitting($0).isEmpty })
        }
        guard let line = lines.first(where: saysWhat) else { return nil }
        self = line
    }

    private init?(_ match: Pattern.Match, people: People, in lexicon: Lexicon) {
        let kind = lexicon.label(named: Lexicon.words(in: match["label"]))?.kind ?? .task
        guard Self.isMeant(match, as: kind, people: people, in: lexicon) else { return nil }
        let isNames = { (text: Substring) in !text.isEmpty && lexicon.couldBeNames(text, among: people) }
        var before = match["before"].droppingLast(anyOf: ":;,-–—>=→ ")
        self.kind = kind
        isOfMinutes = lexicon.terms(of: Lexicon.words(in: match["label"])).isDisjoint(with: [.everyday, .chores])
        // A number before the label belongs to it.
        let isNumbered = before.count(where: \.isLetter) < 2 && !isNames(before)
        let number = isNumbered && !before.isEmpty ? before + " " : ""
        reference = number.isEmpty && match["number"].isEmpty ? nil : String(number + match["label"] + match["number"])
        if isNumbered { before = "" }
        who = match["who"].trimmed
        title = Self.withoutStrayEmphasis(match["rest"])
        if !match["bracket"].isEmpty && !isNames(who) {
            title = (who + " " + title).trimmed
            who = ""
        }
        if !before.isEmpty && !title.isEmpty && lexicon.announced(by: title) == [.action] && title.startsInLowerCase {
            // In "It leaks. TODO for next time", the label only says when.
            title = match.whole
        } else if title.isEmpty || (!before.isEmpty && who.isEmpty && isNames(title)) {
            who = title.isEmpty ? who : title
            title = before
        } else if kind.isResolution && !before.isEmpty && before.last != "." && match["mark"] != ":" {
            // In "New roof - AGREED - if it is cheap", the decision is on both sides of its label.
            title = match.whole
        } else if kind.countsAsWork && who.isEmpty && before.last != "." && isNames(before) {
            who = before
        } else {
            remark = before
        }
    }

    /// Its title cut in two, if a sentence in it starts with another label, or somebody else's action follows a semicolon.
    func next(among people: People, in lexicon: Lexicon) -> (own: String, rest: String)? {
        if kind.countsAsWork && title.utf8.count <= 400, let (own, rest) = title.cut(at: ";"),
            let (names, isMarked) = lexicon.subject(of: String(rest)), !isMarked && !people.fitting(names).isEmpty
        {
            return (String(own), String(rest.trimmed))
        }
        guard title.has(". ") && title.utf8.count <= 400, let own = LabelledLine(String(title), in: lexicon)?.remark,
            own.last == "."
        else { return nil }
        return (String(own), String(title.dropFirst(own.count).trimmed))
    }

    /// Whether the word is there as a label, and not as a part of what was said.
    private static func isMeant(_ match: Pattern.Match, as kind: Item.Kind, people: People, in lexicon: Lexicon) -> Bool
    {
        let label = match["label"]
        let who = match["who"].trimmed
        let words = Lexicon.words(in: label)
        let isShouted = label.count > 2 && label == label.uppercased()
        let isOfList = lexicon.marking(words) == nil
        // "AI: yes" may be somebody speaking, and "AI Usage Rules: ..." names nobody.
        guard people.fitting(label).isEmpty && !lexicon.has(.everyone, words) else { return false }
        // Nor are "PROPOSED RESOLUTION: pay" and "Resolution: 1920x1080" decisions.
        let before = Lexicon.words(in: match["before"])
        let undoes: Set<Lexicon.Term> = kind.isResolution ? [.review, .undecided] : [.review]
        let isUndone =
            before.count == 1 && match["before"].trimmedEnd.last?.isLetter == true
            && !lexicon.terms(of: before).isDisjoint(with: undoes)
        let isValue = lexicon.has(.everyday, words) && match["rest"].startsWithDigit && match["rest"].words.count < 3
        guard !isUndone && !isValue else { return false }
        let isBracketed = !who.isEmpty && match.whole[..<who.startIndex].ends(inAnyOf: "([")
        let isKnown = who.starts("@") || !people.fitting(who).isEmpty
        // Only a bracket or a mark after the label sets off a stranger's name.
        let isEnclosed = who.startIndex > label.startIndex && !match["mark"].isEmpty
        let mayBeStranger = isBracketed || (isEnclosed && !isOfList && !lexicon.has(.everyday, words))
        let saysWhen = Lexicon.words(in: who).allSatisfy { lexicon.has(.filler, [$0]) } && who.has(" ")
        let isNames =
            isKnown || saysWhen || (isBracketed && who.words.count == 1) || lexicon.couldBeNames(who, among: people)
        if lexicon.has(.abbreviation, words) {
            let subject = lexicon.subject(of: String(match["rest"]))
            let isAssigned = subject.map { !$0.isMarked && !people.fitting($0.names).isEmpty } ?? false
            return label == label.uppercased() && !match["mark"].isEmpty && (isKnown || isAssigned)
        }
        if !match["bracket"].isEmpty {
            let isBare =
                who.isEmpty && (isShouted || match["bracket"] == "[" || match["before"].isEmpty || words.count > 1)
                && label.count > 2
            return !isOfList && (isBare || match["mark"] == ":" || isKnown || (isShouted && !who.isEmpty && isNames))
        }
        guard who.isEmpty || (kind.countsAsWork && isNames && (isKnown || who.count > 1) && (isKnown || mayBeStranger))
        else { return false }
        guard !match["mark"].isEmpty else { return !isOfList && !match["number"].starts("-") }
        guard match["before"].isEmpty || ((label.startsWithCapital || match["before"].hasSuffix(", ")) && !isOfList)
        else { return false }
        // "AI: Ana showed the new model" and "Task 2: the parser works" only name a subject.
        let rest = String(match["rest"])
        let mayBeSubject =
            lexicon.has(.everyday, words) && (label.count == 2 || !match["number"].isEmpty) && kind.countsAsWork
        let asksForWork =
            [rest[...], rest[...].afterFirstWord].contains { lexicon.startsWithVerb(String($0)) }
            || lexicon.subject(of: rest) != nil || rest.contains(where: "@([".contains)
        guard !mayBeSubject || asksForWork || !who.isEmpty else { return false }
        guard label.startsWithCapital || kind.countsAsWork || !lexicon.has(.everyday, words) else { return false }
        // "AI - the next big thing" is talk, and "Agreed - let's move on" is not a record of anything.
        return match["mark"] == ":" || isShouted || isOfList || !who.isEmpty || !match["number"].isEmpty
            || (kind.countsAsWork && (label.count > 2 || !people.fitting(match["rest"].firstWord).isEmpty))
    }

    /// The text without the end of emphasis that began before the label.
    private static func withoutStrayEmphasis(_ text: Substring) -> Substring {
        let runs = text.split { $0 != "*" }
        guard !runs.count.isMultiple(of: 2), let stray = runs.first, stray.count > 1 else { return text }
        return (text[..<stray.startIndex] + text[stray.endIndex...]).trimmed
    }
}

extension Lexicon {
    /// Whether a line is a labelled action or decision, with no remark before the label.
    package func labelsWhole(_ line: Substring) -> Bool {
        Passage(Item(title: String(line)), form: .prose).labelled(in: self)?.remark == ""
    }
}

extension Passage {
    func labelled(among people: People = People(), in lexicon: Lexicon) -> LabelledLine? {
        let mayHaveLabel = hasWord(of: [.action, .decision], in: lexicon) || terms(in: lexicon).contains(.abbreviation)
        return mayHaveLabel ? LabelledLine(text, people: people, in: lexicon) : nil
    }
}
