import Outline

/// Adds lines that someone has typed or pasted. A `Title:` that is on the agenda already goes to that topic instead.
package struct AddLines: Intent {
    private let lines: [TypedLine]
    private let point: InsertionPoint

    package init(_ lines: [TypedLine], at point: InsertionPoint) {
        self.lines = lines
        self.point = point
    }

    package func writes(in state: EditorState) -> Bool { !lines.isEmpty }

    package func apply(to state: inout EditorState) throws -> Outcome {
        var writer = LineWriter(at: point, agenda: try agenda(in: &state))
        for line in lines { try writer.take(line, in: &state) }
        let noted = try writer.saveNote(in: &state)
        guard let first = writer.first else { return noted ?? Outcome(.nothingAdded) }
        let parent = state.outline.parentItem(of: first.id)
        var outcome = Outcome(.addedLines(count: writer.count, parent: parent, next: writer.point), focus: first)
        if writer.count == 0 { outcome.subjects = [first.id] } else { outcome.lead = .reveal }
        outcome.scene = .subtrees(writer.roots)
        return outcome
    }

    /// The topics that the lines can go to, if any of them may.
    private func agenda(in state: inout EditorState) throws -> TopicIndex? {
        guard point.style == .notes, lines.lazy.compactMap(\.item).contains(where: \.kind.isAgendaPoint) else {
            return nil
        }
        return state.topics(
            below: try point.agenda.map { try state.outline.original(of: state.outline.refreshed($0).id) })
    }
}

/// Puts lines into the outline one after another, and remembers what they became.
private struct LineWriter {
    private(set) var point: InsertionPoint
    /// The row that the first line made or went to.
    private(set) var first: Path?
    /// The ids of the new items that are not inside another new one.
    private(set) var roots: [Int] = []
    private let agenda: TopicIndex?
    private var made: Set<Int> = []
    /// The topics that these lines have made.
    private var newTopics: TopicTitles = TopicTitles()
    /// The lines of a note, which are saved together.
    private var note: [String] = []

    init(at point: InsertionPoint, agenda: TopicIndex?) {
        self.point = point
        self.agenda = agenda
    }

    var count: Int { made.count }

    mutating func take(_ line: TypedLine, in state: inout EditorState) throws {
        switch line.content {
        case .note(let text):
            note.append(text)
        case .item(let item):
            try add(item, isTopic: false, indent: line.indent, in: &state)
        case .topic(let topic):
            guard let agenda, let known = agenda.titles.id(titled: topic.title) ?? newTopics.id(titled: topic.title)
            else {
                let id = try add(topic, isTopic: true, indent: line.indent, in: &state)
                newTopics.add(try state.outline.item(id))
                return
            }
            if topic.isPrivate { try state.outline.update(known) { $0.isPrivate = true } }
            let path = try Path(state.outline.path(to: known).entry, below: point.agenda)
            point.go(to: path, in: state.outline)
            first = first ?? path
        }
    }

    /// Saves the lines of a note that have been taken since the last item. Returns nil if there are none.
    @discardableResult
    mutating func saveNote(in state: inout EditorState) throws -> Outcome? {
        guard !note.isEmpty, let owner = point.previous else { return nil }
        defer { note = [] }
        let original = try state.outline.path(to: state.outline.original(of: state.outline.refreshed(owner).id))
        return try WriteNote(original, text: note.joined(separator: "\n"), .append).apply(to: &state)
    }

    /// Adds a line's item, and returns its id.
    @discardableResult
    private mutating func add(_ typed: Item, isTopic: Bool, indent: Int, in state: inout EditorState) throws -> Int {
        try saveNote(in: &state)
        var item = typed
        item.created = state.today
        if item.isClosed { item.closed = state.today }
        let path = try point.add(item, isTopic: isTopic, indent: indent, to: &state.outline)
        let notes = point.style == .notes ? point.agenda : nil
        try state.outline.recordOrigin(ofNew: path, takenDownIn: notes, today: state.today)
        let isInNewItem = state.outline.parent(of: path.id).map(made.contains) ?? false
        if !isInNewItem { roots.append(path.id) }
        made.insert(path.id)
        first = first ?? path
        return path.id
    }
}
