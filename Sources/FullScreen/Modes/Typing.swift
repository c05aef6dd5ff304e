import Commands
import Formats
import Intents
import Outline

/// A title, a note or a new item that is being typed in place. Nothing is in the outline until it is saved.
struct Typing {
    enum Target {
        /// With the item as it was when its text was taken.
        case title(Item)
        case note(Item)
        case new(Slot)
    }

    private(set) var target: Target
    var field: TextField
    /// A field that cannot be read is saved as text, instead of being refused.
    var forgivesMistakes: Bool = false

    init(_ target: Target, text: String? = nil) {
        self.target = target
        field = TextField(text ?? Self.originalText(of: target))
    }

    /// What would be lost if it ended now.
    var unsavedText: String? { field.text.isBlank || field.text == Self.originalText(of: target) ? nil : field.text }

    var isNote: Bool { if case .note = target { true } else { false } }

    /// The item as it would be saved.
    func preview(in state: EditorState) throws -> Item {
        switch target {
        case .note(let item): return item
        case .new(let slot):
            guard !field.text.isBlank else { return Item(title: "", kind: Self.unmarkedKind(at: slot, in: state)) }
            return try SpokenLine(field.text, today: state.today, unmarked: Self.unmarkedKind(at: slot, in: state)).item
        case .title(let original):
            var item = state.outline.item(uid: original.uid) ?? original
            try TypedText(field.text, today: state.today).revise(&item)
            return item
        }
    }

    /// Where a new line stands among the rows, as long as it is empty.
    func emptyRow(on board: Board) -> Int? {
        guard case .new(let slot) = target, field.text.isBlank else { return nil }
        return slot.position(on: board).index
    }

    /// The command in a new line of a meeting that starts with a colon.
    func command(in state: EditorState) -> String? {
        guard case .new(let slot) = target, slot.meeting(in: state) != nil else { return nil }
        return Scribe.command(in: field.text).map(String.init)
    }

    mutating func changeLevel(deeper isDeeper: Bool, on board: Board) {
        switch target {
        case .new(let slot): target = .new(isDeeper ? slot.deeper(on: board) : slot.shallower(on: board))
        case .title(let item):
            if !board.state.showsDay { Moving(on: board).nudge([item], isDeeper ? .indent : .outdent) }
        case .note: if isDeeper { field.insert("  ") }
        }
    }

    /// Returns whether the text is in the outline now. After a new item, it is ready for the next one.
    mutating func save(on board: Board) -> Bool {
        guard !isNote, unsavedText != nil,
            case .failure(let mistake) = Result(catching: { try preview(in: board.state) }),
            case let mended = TypedText.escapeMistakes(in: field.text, today: board.state.today), mended != field.text
        else { return store(on: board) }
        guard forgivesMistakes else {
            // Otherwise every line that is typed without looking would run into this one.
            forgivesMistakes = true
            board.fail(SprigError("\(mistake)\nmend it, or save again to keep it as text"))
            return false
        }
        field = TextField(mended)
        guard store(on: board) else { return false }
        board.say(["kept as text, since \(mistake)"])
        return true
    }

    private mutating func store(on board: Board) -> Bool {
        switch target {
        case .new(let slot): return field.text.isBlank || add(at: slot, on: board)
        case .title(let item):
            return unsavedText == nil
                || change(item, \.title, as: "edit", on: board) { [text = field.text] in
                    Retitle($0, as: try TypedText(text, today: $1))
                }
        case .note(let item):
            let text = String(field.text.trimmedEnd)
            return field.text == item.note
                || change(item, \.note, as: "note", on: board) { id, _ in WriteNote(id, text: text, .revise) }
        }
    }

    /// Several lines become a subtree, as one undo step. Returns whether they are in the outline now.
    mutating func add(lines text: String, on board: Board) -> Bool {
        guard case .new(let slot) = target else { return false }
        let lines = field.textBeforeCaret + text + field.textAfterCaret
        let outcome = board.act("paste", isAnnounced: true) { context in
            let destination = slot.destination(in: context.state)
            if slot.meeting(in: context.state) != nil {
                return AddTyped(try SpokenLine.branch(from: lines.lines, today: context.state.today), at: destination)
            }
            var capture = Capture(today: context.state.today)
            try capture.add(pasted: lines)
            return try capture.intent(at: destination)
        }
        guard let outcome else { return false }
        if case .subtrees(let roots) = outcome.scene, let last = roots.last {
            self = Typing(.new(.after(last, in: board.outline)))
        }
        return true
    }

    private mutating func add(at slot: Slot, on board: Board) -> Bool {
        let text = field.text
        let outcome = board.act("add") { context in
            let state = context.state
            let line = try SpokenLine(text, today: state.today, unmarked: Self.unmarkedKind(at: slot, in: state))
            guard case .topic(let topic) = line, let meeting = slot.meeting(in: state) else {
                return Add(line.item, at: slot.destination(in: state))
            }
            return Self.intent(toReach: topic, in: meeting, from: slot, state)
        }
        guard let id = outcome?.focus, let item = board.outline[id] else { return false }
        if board.status == nil { board.say(TypedText.cautions(about: text, today: board.state.today)) }
        self = Typing(.new(item.kind.isHeading ? .last(in: id, of: board.outline) : .after(id, in: board.outline)))
        return true
    }

    /// In a meeting, a title goes to the topic that has it, or starts one after the topic in hand.
    private static func intent(toReach topic: Item, in meeting: Item, from slot: Slot, _ state: EditorState)
        -> any Intent
    {
        if let known = Scribe(in: meeting).topic(titled: topic.title, in: state.outline) { return Reveal(known.id) }
        let line = slot.parent(in: state).map {
            Array(sequence(first: $0, next: state.outline.parent).prefix { $0 != meeting.id })
        }
        guard let outermost = line?.last, state.zoom.map({ line?.contains($0) }) != true else {
            return Add(topic, at: slot.destination(in: state))
        }
        return Add(topic, at: .after(outermost))
    }

    /// If someone else has changed the same text, nothing is saved, and saving again replaces theirs.
    private mutating func change(
        _ item: Item, _ text: KeyPath<Item, String>, as verb: String, on board: Board,
        _ intent: @escaping (Int, Day) throws -> any Intent
    ) -> Bool {
        if board.act(verb, { try intent($0.id(of: item, unchangedIn: text), $0.state.today) }) != nil {
            if board.status == nil && !isNote {
                board.say(TypedText.cautions(about: field.text, today: board.state.today))
            }
            return true
        }
        guard let now = board.outline.item(uid: item.uid) else {
            target = .new(.below(board.selected, on: board))
            field = TextField(field.text.lines.joined(separator: " "))
            board.fail(SprigError("that item was deleted elsewhere; saving again adds your text as a new one"))
            return false
        }
        guard now[keyPath: text] != item[keyPath: text] else { return false }
        target = isNote ? .note(now) : .title(now)
        board.fail(SprigError("it was changed elsewhere to \(now[keyPath: text].quoted); saving again replaces that"))
        return false
    }

    private static func unmarkedKind(at slot: Slot, in state: EditorState) -> Item.Kind {
        slot.meeting(in: state) == nil ? .task : .remark
    }

    private static func originalText(of target: Target) -> String {
        switch target {
        case .title(let item): TypedText.escape(item.title)
        case .note(let item): item.note
        case .new: ""
        }
    }
}
