import Markup
import Outline

extension Format {
    static let todoText = Format(
        name: "todotxt", summary: "todo.txt",
        endings: ["/todo.txt", "/done.txt", ".todo.txt", "-todo.txt", ".todotxt"],
        reader: TodoText.read, writer: TodoText.write, nests: false, isWrittenByNameOnly: true,
        holdsPeriod: { $0.every.flatMap(TodoText.recurrence) != nil })
}

/// One task a line. A `+project` becomes a tag.
private struct TodoText: LineReader {
    private static let keys: [String] = ["due", "t", "pri", "rec", "id", "p", "after", "private"]

    private var builder = OutlineBuilder()

    /// topydo's dependencies: the task with `id:N` needs those with `p:N`. By N, the uids of the latter.
    private var parts: [Substring: [String]] = [:]

    init(lines: [Substring], today: Day) {}

    mutating func read(_ raw: Substring, number: Int) throws {
        var item = Item(title: "")
        var text = raw.trimmed
        guard !text.isEmpty else { return }
        if let rest = text.after("x ") { (item.status, text) = (.done, rest.trimmedStart) }
        takePriority(from: &text, for: &item)
        if item.status == .done { item.closed = takeDay(from: &text) }
        takePriority(from: &text, for: &item)
        item.created = takeDay(from: &text)
        let words = text.words
        item.title.reserveCapacity(text.utf8.count)
        for word in words {
            guard let kept = titleWord(word, liftingInto: &item) else { continue }
            if !item.title.isEmpty { item.title += " " }
            item.title += kept
        }
        for word in text.has(":") ? words : [] {
            guard let (_, id) = FieldChange.split(word, among: ["p"]), id.digitsValue != nil else { continue }
            if item.uid.isEmpty { item.uid = "line \(number)" }
            parts[id, default: []].append(item.uid)
        }
        try builder.add(item, indent: 0)
    }

    func finish() throws -> Branch {
        var branch = try builder.finish(expecting: "tasks")
        for index in branch.indices where !parts.isEmpty {
            branch[index].element.needs += parts[branch[index].element.uid[...]] ?? []
        }
        return branch
    }

    /// A period as todo.txt writes it. Without the plus, it counts from the day it was done.
    fileprivate static func recurrence(of period: Period) -> String? {
        guard period.rule != .skip && !period.namesDays else { return nil }
        return (period.rule == .plain ? "+" : "") + "\(period.count)"
            + (period.unit == .weekday ? "b" : period.unit.rawValue.prefix(1))
    }

    /// A task's line always has a day before its title, so that no title can pass for a mark. Its note follows the title.
    @Sendable fileprivate static func write(_ branch: Branch, context: ExportContext) -> String {
        let tasks = branch.tasksByProject
        var dependents: [String: [Int]] = [:]
        for (task, _) in tasks { for uid in task.needs { dependents[uid, default: []].append(task.id) } }
        return tasks.map { task, project in
            let letter = task.priority.map { priorityLetters[$0 - 1] }
            let lead = task.isClosed ? ["x", "\(task.closed ?? context.today)"] : [letter.map { "(\($0))" }]
            let text = (task.title + " " + task.note).words.map { word in
                let isField = FieldChange.split(word, among: keys) != nil
                return word.after("#").flatMap { $0.first?.isLetter == true ? "+" + $0 : nil } ?? (isField ? "\\" : "")
                    + word
            }
            let fields = [
                project.last.map { "+" + $0.words.joined(separator: "-") }, task.start.map { "t:\($0)" },
                task.due.map { "due:\($0)" },
                task.every.flatMap(recurrence).map { "rec:" + $0 }, task.isClosed ? letter.map { "pri:" + $0 } : nil,
                task.needs.isEmpty ? nil : "id:\(task.id)", task.isPrivate ? "private:yes" : nil,
            ]
            let words =
                lead + ["\(task.created ?? task.closed ?? context.today)"] + text + fields
                + dependents[task.uid, default: []].map { "p:\($0)" }
            return ControlEscape.encode(words.compactMap { $0 }.joined(separator: " "))
        }.terminated
    }

    private func takeDay(from text: inout Substring) -> Day? {
        guard let day = Day(numeric: text.firstWord) else { return nil }
        text = text[text.firstWord.endIndex...].trimmedStart
        return day
    }

    private func takePriority(from text: inout Substring, for item: inout Item) {
        guard item.priority == nil, let letter = text.firstWord.after("(")?.before(")"), setPriority(letter, of: &item)
        else { return }
        text = text[text.firstWord.endIndex...].trimmedStart
    }

    /// Letters past C all become 3, so the note keeps the letter.
    private func setPriority(_ letter: Substring, of item: inout Item) -> Bool {
        guard letter.utf8.count == 1, ("A"..."Z").contains(letter) else { return false }
        let level = priorityLetters.firstIndex(of: String(letter))
        item.priority = (level ?? 2) + 1
        if level == nil { item.appendToNote("priority: \(letter)") }
        return true
    }

    /// The word as it stays in the title, or nil if it became a field.
    private func titleWord(_ word: Substring, liftingInto item: inout Item) -> Substring? {
        guard word.withBytes({ $0.contains { $0 == UInt8(ascii: ":") || $0 == UInt8(ascii: "+") } }) else {
            return word
        }
        switch FieldChange.split(word, among: Self.keys) {
        case ("due", let value)? where item.due == nil:
            item.due = Day(numeric: value)
            if item.due != nil { return nil }
        case ("rec", let value)? where item.every == nil:
            let step = value.after("+") ?? value
            guard step.first?.isNumber == true || Period(step) != nil else { break }
            let period = step.before("b").map { $0 + "weekdays" } ?? (step.digitsValue == nil ? step : step + "d")
            item.every = Period(period + (step == value ? "/done" : ""))
            if item.every == nil { item.keep(rule: word) }
            return nil
        case ("t", let value)? where item.start == nil:
            item.start = Day(numeric: value)
            if item.start != nil { return nil }
        case ("private", "yes")?:
            item.isPrivate = true
            return nil
        case ("id", let value)? where value.digitsValue != nil:
            item.uid = String(value)
            return nil
        case ("p", let value)? where value.digitsValue != nil: return nil
        case ("after", let value)?
        where value.split(separator: ",", omittingEmptySubsequences: false).allSatisfy { $0.digitsValue != nil }:
            item.needs += value.split(separator: ",").map(String.init)
            return nil
        case ("pri", let value)? where item.priority == nil:
            if setPriority(value, of: &item) { return nil }
        default: break
        }
        if let escaped = word.after("\\"), FieldChange.split(escaped, among: Self.keys) != nil {
            return escaped
        }
        return word.after("+").flatMap { $0.first?.isLetter == true ? "#" + $0 : nil } ?? word
    }
}
