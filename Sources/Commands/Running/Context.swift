import Intents
import Outline

/// What a command's words are read against: it turns them into items, places and queries.
package struct Context {
    package let state: EditorState
    /// See `Command.avoidsTalk`.
    var avoidsTalk: Bool = false
    private let titles: TitleMemo

    package init(_ state: EditorState, titles: TitleMemo = TitleMemo()) {
        self.state = state
        self.titles = titles
    }

    var outline: Outline { state.outline }
    var today: Day { state.today }

    package func currentID() throws -> Int {
        guard let id = state.current else { throw SprigError("there is no current item for \".\" to mean; give an id") }
        return id
    }

    /// A number, `.` or a piece of a title.
    func id(_ word: Word, includingArchived: Bool = false) throws -> Int {
        if word.keyword == "." { return try currentID() }
        if word.isNumeral {
            guard let id = word.number else { throw SprigError("there is no item \(word.text.excerpt())") }
            return try outline.item(id).id
        }
        guard !word.text.isBlank else { throw SprigError.usage("an id cannot be empty") }
        let question = TitleMemo.Question(
            piece: word.text, scope: state.zoom, includesArchived: includingArchived, avoidsTalk: avoidsTalk)
        if let known = titles[question] { return known }
        let id = try onlyItem(titled: word.text, includingArchived: includingArchived)
        titles.remember(try outline.item(id), for: question)
        return id
    }

    /// The item that a command's one word names, else the current one if the command takes that.
    func id(_ arguments: Arguments) throws -> Int { try optionalID(arguments) ?? defaultID(arguments) }

    private func defaultID(_ arguments: Arguments) throws -> Int {
        guard arguments.command.defaultsToCurrent, let id = state.current else {
            throw arguments.misuse("\(arguments.command.name) needs an id, or a piece of a title")
        }
        return id
    }

    /// The item that a command's one word names, if it has a word.
    func optionalID(_ arguments: Arguments) throws -> Int? { try arguments.optionalItem().map { try id($0) } }

    /// Inside the zoom first.
    func items(titled piece: String, includingArchived: Bool = false) -> [Int] {
        var remarks: [Int] = []
        for scope in state.zoom == nil ? [nil] : [state.zoom, nil] {
            let fits = outline.items(titled: piece, below: scope, includingArchived: includingArchived)
            let wanted = avoidsTalk ? fits.filter { outline[$0]?.kind.isTalk == false } : fits
            if !wanted.isEmpty { return wanted }
            if remarks.isEmpty { remarks = fits }
        }
        return remarks
    }

    /// Several numbers, one piece of a title, or what `--where` matches. Each comes once, in the order given.
    func selection(_ arguments: Arguments, words: [Word]? = nil, includingArchived: Bool = false) throws -> Selection {
        let words = words ?? arguments.words
        if let text = arguments[.matching]?.text {
            guard words.isEmpty else {
                throw arguments.misuse("give ids or --where, not both; a query of several words needs quotes")
            }
            return Selection(try state.matches(of: query(text)), isFound: true)
        }
        guard !words.isEmpty else { return Selection([try defaultID(arguments)]) }
        guard words.count == 1 || words.allSatisfy({ $0.isNumeral || $0.keyword == "." }) else {
            let phrase = words.map(\.text).joined(separator: " ").quoted
            throw arguments.misuse(
                "give several numbers or one piece of a title; a phrase needs quotes, as in \(phrase)")
        }
        var seen: Set<Int> = []
        let ids = try words.map { try id($0, includingArchived: includingArchived) }
        return Selection(ids.filter { seen.insert($0).inserted })
    }

    package func query(_ text: String) throws -> Query { try Query(text, today: today) { try id(Word(text: $0)) } }

    func optionalQuery(_ arguments: Arguments) throws -> Query? {
        arguments.text.isBlank ? nil : try query(arguments.text)
    }

    /// Nil when no flag names a place.
    func namedDestination(_ arguments: Arguments) throws -> Destination? {
        let given = [Flag.under, .before, .after].filter(arguments.has)
        guard given.count <= 1 else { throw arguments.misuse("give only one of --under, --before and --after") }
        let index = try arguments[.at].map(arguments.index)
        guard let flag = given.first, let word = arguments[flag] else {
            return index.map { .inside(state.zoom, index: $0) }
        }
        guard flag == .under || index == nil else { throw arguments.misuse("--at goes with --under") }
        if flag == .under { return .inside(try id(word), index: index) }
        return try flag == .before ? .before(id(word)) : .after(id(word))
    }

    /// Where a new item goes: by default, last in the zoom.
    func destination(_ arguments: Arguments) throws -> Destination {
        try namedDestination(arguments) ?? .inside(state.zoom, index: nil)
    }

    /// An item made from a command's text.
    func newItem(_ kind: Item.Kind, from arguments: Arguments) throws -> Item {
        guard !arguments.text.isBlank else { throw arguments.misuse("\(arguments.command.name) needs some text") }
        var item = Item(title: "", kind: kind)
        try TypedText(arguments.text, today: today).apply(to: &item)
        guard !item.title.isEmpty else { throw SprigError("\(arguments.text.quoted) has only fields, and no title") }
        return item
    }

    private func onlyItem(titled piece: String, includingArchived: Bool) throws -> Int {
        var fits = items(titled: piece, includingArchived: includingArchived)
        // A recurring task's finished copies would otherwise make its title ambiguous for good.
        if fits.count > 1,
            let task = fits.lazy.compactMap({ outline[$0] }).first(where: { $0.isOpenTask && $0.every != nil })
        {
            fits.removeAll { outline[$0]?.isFinishedCopy(of: task) == true }
        }
        // A task and its mirrors are one task.
        if fits.count > 1 && outline.hasMirrors {
            var seen = Set(fits)
            fits.removeAll { outline[$0]?.isMirror == true && !seen.insert(outline.original(of: $0)).inserted }
        }
        fits = outline.preferringExact(fits, title: piece)
        if fits.count > 1, let coming = outline.coming(among: fits, today: today) { return coming }
        guard let first = fits.first else { throw SprigError("no item has \(piece.quoted) in its title") }
        guard fits.count > 1 else { return first }
        let choices = fits.prefix(10).map { outline.describe($0, today: today) }
        let more = fits.count > choices.count ? ["and \(fits.count - choices.count) more"] : []
        let question = "\(piece.quoted) fits \(fits.count) items; give one of their ids:"
        throw SprigError(([question] + choices + more).joined(separator: "\n  "))
    }
}
