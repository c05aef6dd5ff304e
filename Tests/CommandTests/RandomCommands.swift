import Harness
import Outline

@testable import Commands

/// Makes up lines for every command in the table, from its examples, its flags and the kinds of its words. So a new
/// command is tried without anyone remembering to.
struct RandomCommands {
    var random: SeededRandom
    /// The files that a word for a file can name.
    var files: [String]
    private var wordCount = 0
    private var pending: [Command] = []

    init(seed: Int, files: [String]) {
        random = SeededRandom(seed: seed)
        self.files = files
    }

    static var names: [String] { CommandTable.all.map(\.name) }

    /// A word that has not been used, between two of a letter.
    mutating func word(_ letter: Character = "w") -> String {
        wordCount += 1
        return "\(letter)\(wordCount + 100)\(letter)"
    }

    /// Several tries at the next command, of which the first that succeeds should count. Each command has its turn
    /// before any has another.
    mutating func lines(for outline: Outline) -> [String] {
        if pending.isEmpty { pending = CommandTable.all.shuffled(using: &random) }
        let command = pending.removeLast()
        return (0..<8).map { _ in line(for: command, in: outline) }
    }

    private mutating func line(for command: Command, in outline: Outline) -> String {
        if !command.examples.isEmpty && !command.values.contains(.file) && random.oneIn(3) {
            let words = random.pick(command.examples).split(separator: " ").map { word in
                word.digitsValue != nil || ["release", "runbook", "sync"].contains(word)
                    ? id(in: outline) : String(word)
            }
            if !words.contains("-o") { return words.joined(separator: " ") }
        }
        var words = [command.name]
        for flag in command.flags where flag != .output && flag.name != "with-private" && random.oneIn(4) {
            let typed =
                flag.valueName == "DAY" ? "+\(random.below(9))d" : flag.value.map { value($0, in: outline) } ?? "1"
            words += ["--" + flag.name] + (flag.valueName == nil ? [] : [typed])
        }
        if command.name == "split", let item = outline.descendants(of: nil).randomElement(using: &random) {
            return "split \(item.id) \(item.title.words.dropFirst().first ?? "")"
        }
        let count = random.oneIn(4) ? random.below(command.values.count + 1) : command.values.count
        words += command.values.prefix(count).map { value($0, in: outline) }
        if command.usage.contains("@NEW") { words.append("@cy") }
        if command.usage.hasPrefix("[IDS] under") { words.append(random.oneIn(5) ? "home:" : id(in: outline)) }
        return words.joined(separator: " ")
    }

    private mutating func value(_ value: Command.Value, in outline: Outline) -> String {
        switch value {
        case .item: id(in: outline)
        case .text: "\(word()) \(word())" + random.pick(["", "", " @ana", " due:+2d", " every:week"])
        case .query: random.pick(["is:done", "@ana", "kind:remark", "w10"])
        case .field: random.pick(["due:+3d", "@ben", "every:week", "pri:1", "kind:task", "conflict:none", "start:+1d"])
        case .owner: random.pick(["ana", "ben"])
        case .file: random.pick(files)
        case .outline: "home"
        case .command, .words: random.pick(value.fixedWords)
        }
    }

    /// The id of any item, and more often than not of a meeting or a task.
    mutating func id(in outline: Outline) -> String {
        let kind = random.pick([Item.Kind.meeting, .task, .task, nil, nil])
        let items = outline.descendants(of: nil) { $0.kind == kind ?? $0.kind }
        return String(items.randomElement(using: &random)?.id ?? 1)
    }
}
