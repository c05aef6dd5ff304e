import Outline
import Rendering

/// Text that is being typed, edited by whole characters.
struct TextField {
    private var characters: [Character]
    /// The number of characters before the caret.
    private var caret: Int

    /// Makes a field with the caret between the two texts.
    init(_ text: String = "", then rest: String = "") {
        characters = Array(text + rest)
        caret = min(text.count, characters.count)
    }

    var isCaretAtStart: Bool { caret == 0 }
    var text: String { String(characters) }
    var textBeforeCaret: String { String(characters[..<caret]) }
    var textAfterCaret: String { String(characters[caret...]) }
    /// The part of the word at the caret that comes before it.
    var word: String { String(characters[..<caret].reversed().prefix { !$0.isWhitespace }.reversed()) }

    /// Inserts text at the caret. A mark or a joiner that arrives on its own becomes part of the character before it.
    mutating func insert(_ text: String) {
        let start = max(caret - 1, 0)
        let joined = Array(String(characters[start..<caret]) + text)
        characters.replaceSubrange(start..<caret, with: joined)
        caret = start + joined.count
    }

    /// Puts `text` in place of so many scalars before the caret.
    mutating func replace(last count: Int, with text: String) {
        let before = Array(String(textBeforeCaret.unicodeScalars.dropLast(count)) + text)
        characters = before + characters[caret...]
        caret = before.count
    }

    /// Types a key's character, or does what it does to text. Any other key changes nothing.
    mutating func press(_ key: Key, erased: inout String) {
        if let text = key.text { insert(text) }
        if let action = key.action as? TextAction { perform(action, erased: &erased) }
    }

    /// Types a paste as one line.
    mutating func insert(joiningLinesOf text: String) {
        insert(text.lines.filter { !$0.isBlank }.joined(separator: " ").replacing("\t", with: " "))
    }

    /// Moves the caret to the line above or below, in text that has several.
    mutating func moveCaret(down isDown: Bool) {
        let target = isDown ? endOfLine(at: caret) + 1 : startOfLine(at: caret) - 1
        guard (0...characters.count).contains(target) else { return }
        caret = min(startOfLine(at: target) + caret - startOfLine(at: caret), endOfLine(at: target))
    }

    /// Moves the caret by so many lines and cells of the text as it is wrapped. Returns false if there is no such line.
    mutating func moveCaret(lines: Int, cells: Int, wrappedTo width: Int) -> Bool {
        let (wrapped, place) = wrapped(to: width)
        guard wrapped.indices.contains(place.line + lines) else { return false }
        var start = 0
        for line in wrapped.prefix(place.line + lines) {
            start += line.count
            if start < characters.count && characters[start].isNewline { start += 1 }
        }
        var room = place.column + cells
        let passed = wrapped[place.line + lines].prefix {
            room -= Self.cells(of: $0)
            return room >= 0
        }
        caret = min(start + passed.count, characters.count)
        return true
    }

    private mutating func perform(_ action: TextAction, erased: inout String) {
        func erase(_ range: Range<Int>) { if !range.isEmpty { erased = String(remove(range)) } }
        switch action {
        case .caretLeft: caret = max(caret - 1, 0)
        case .caretRight: caret = min(caret + 1, characters.count)
        case .wordLeft: caret = startOfWord { !$0.isLetter && !$0.isNumber }
        case .wordRight: caret = endOfWord
        case .lineStart: caret = startOfLine(at: caret)
        case .lineEnd: caret = endOfLine(at: caret)
        case .erase: remove(max(caret - 1, 0)..<caret)
        case .eraseNext: remove(caret..<min(caret + 1, characters.count))
        case .eraseWord: erase(startOfWord(separatedBy: \.isWhitespace)..<caret)
        case .eraseNextWord: erase(caret..<endOfWord)
        case .eraseToStart: erase(startOfLine(at: caret)..<caret)
        case .eraseToEnd: erase(caret..<endOfLine(at: caret))
        case .putBack: insert(erased)
        }
    }

    /// Breaks the text into lines of at most `width` cells, after spaces where it can, and says where the caret is.
    func wrapped(to width: Int) -> (lines: [String], caret: (line: Int, column: Int)) {
        let cells = { (range: Range<Int>) in characters[range].reduce(0) { $0 + Self.cells(of: $1) } }
        var lines: [String] = []
        var place = (line: 0, column: 0)
        var start = 0
        while true {
            var end = start
            var used = 0
            while end < characters.count && !characters[end].isNewline {
                used += Self.cells(of: characters[end])
                guard end == start || used <= width else { break }
                end += 1
            }
            let isBroken = end < characters.count && !characters[end].isNewline
            if isBroken, let space = characters[start..<end].lastIndex(of: " ") { end = space + 1 }
            if (start...end).contains(caret) { place = (lines.count, cells(start..<caret)) }
            lines.append(String(characters[start..<end]))
            guard end < characters.count else { return (lines, place) }
            start = isBroken ? end : end + 1
        }
    }

    /// The width of a character as it is drawn, which for a control character is that of its stand-in.
    private static func cells(of character: Character) -> Int {
        character.isASCII ? 1 : String(character).printable.reduce(0) { $0 + $1.cells }
    }

    @discardableResult
    private mutating func remove(_ range: Range<Int>) -> [Character] {
        defer { characters.removeSubrange(range) }
        caret = range.lowerBound
        return Array(characters[range])
    }

    private var endOfWord: Int {
        characters[caret...].drop { !$0.isLetter && !$0.isNumber }.drop { $0.isLetter || $0.isNumber }.startIndex
    }

    private func startOfWord(separatedBy isSeparator: (Character) -> Bool) -> Int {
        let end = characters[..<caret].lastIndex { !isSeparator($0) } ?? 0
        return characters[..<end].lastIndex(where: isSeparator).map { $0 + 1 } ?? 0
    }

    private func startOfLine(at index: Int) -> Int {
        characters[..<index].lastIndex(where: \.isNewline).map { $0 + 1 } ?? 0
    }

    private func endOfLine(at index: Int) -> Int {
        characters[index...].firstIndex(where: \.isNewline) ?? characters.count
    }
}
