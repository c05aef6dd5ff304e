import Formats
import Intents
import Outline

/// Where the next line of a meeting's notes goes. Items are held by uid, since any may be undone, moved or renumbered
/// between two lines.
package struct Scribe {
    /// Leaves room for any indent that a line brings along inside one level.
    private static let levelWidth: Int = 100_000

    /// How many of the lines above it the next line goes below.
    package private(set) var level: Int = 0
    /// What the notes are taken in; nil for the top level.
    private let root: String?
    private var topic: String?
    /// The last line and those that it is below, each with its indent.
    private var path: [(uid: String, indent: Int)] = []

    package init(in root: Item?) { self.root = root?.uid }

    /// What a lasting view shows meanwhile: the meeting, or else the item that the notes are in.
    package func stage(in outline: Outline) -> Int? {
        outline.item(uid: root).map { outline.meeting(around: $0.id)?.id ?? $0.id }
    }

    /// The topic, or else the item that the notes are in.
    package func heading(in outline: Outline) -> Item? { outline.item(uid: topic) ?? outline.item(uid: root) }

    /// The topics that `Title:` can go to.
    package func topics(in outline: Outline) -> [Item] {
        var topics: [Item] = []
        outline.tree.scan(below: stage(in: outline)) { entry, _ in
            guard !entry.item.isArchived && !entry.item.kind.isMeeting else { return false }
            if entry.item.kind.isAgendaPoint { topics.append(entry.item) }
            return true
        }
        return topics
    }

    package func topic(titled title: String, in outline: Outline) -> Item? {
        let wanted = foldedForSearch(title)
        return topics(in: outline).first { foldedForSearch($0.title) == wanted }
    }

    /// How deep the last line is below its topic.
    package var depth: Int { path.count }

    package mutating func shift(by step: Int) { level = max(0, min(level + step, path.count)) }

    /// The command in a line that starts with a colon.
    package static func command(in line: some StringProtocol) -> Substring? {
        let text = line.trimmed
        return text.first == ":" && text.dropFirst().trimmedStart.first.map { $0.isLetter || $0 == "/" } == true
            ? text.dropFirst() : nil
    }

    /// Adds the line as one undo step, or goes to the topic that it names.
    package mutating func take(_ line: Substring, with interpreter: inout Interpreter) throws -> Reply {
        var reply = try interpreter.run(as: "scribe", asking: { try $0.unanswered() }, plan(for: line))
        if case .outcome(let outcome) = reply.body { advance(to: outcome.focus, after: line, in: interpreter.state) }
        reply.notices += TypedText.cautions(about: line, today: interpreter.state.today)
        return reply
    }

    package func plan(for line: Substring) -> Plan {
        { context in
            let outline = context.outline
            guard root == nil || outline.item(uid: root) != nil else {
                throw SprigError("the meeting has been deleted")
            }
            switch try SpokenLine(line, today: context.today) {
            case .topic(let topic):
                guard let known = self.topic(titled: topic.title, in: outline) else {
                    return .apply(Add(topic, at: .inside(stage(in: outline), index: nil)))
                }
                return .apply(Go.to(known.id))
            case .item(let item):
                let parent =
                    parents(of: line).reversed().lazy.compactMap { outline.item(uid: $0.uid) }.first
                    ?? heading(in: outline)
                return .apply(Add(item, at: .inside(parent?.id, index: nil)))
            }
        }
    }

    /// Call once a line's plan has led to the item `id`.
    package mutating func advance(to id: Int?, after line: Substring, in state: EditorState) {
        guard let item = id.flatMap({ state.outline[$0] }) else { return }
        if item.kind.isAgendaPoint {
            topic = item.uid
            path = []
            level = 0
        } else {
            path = parents(of: line) + [(item.uid, indent(of: line))]
        }
    }

    private func parents(of line: Substring) -> [(uid: String, indent: Int)] {
        let indent = indent(of: line)
        return Array(path.prefix { $0.indent < indent })
    }

    private func indent(of line: Substring) -> Int {
        level * Self.levelWidth + line.prefix(while: \.isWhitespace).reduce(0) { $1 == "\t" ? $0 / 4 * 4 + 4 : $0 + 1 }
    }
}
