/// A task, topic, decision, remark or meeting. Each stored property, here and in `Details`, has an entry in
/// `Field.all`, which says how it is saved, typed, shown, merged and copied.
@dynamicMemberLookup @usableFromInline
package struct Item: Equatable, Identifiable, Sendable {
    package enum Status: String, CaseIterable, Sendable {
        case open, done, dropped, carried
    }

    /// The number that people know it by. It is 0 until the item is in an outline.
    @usableFromInline package var id: Int = 0
    package var uid: String = ""
    package var title: String
    /// The fields that most items lack. With any more of them here, an `Entry` would need a larger block of memory.
    @usableFromInline var details: DetailsBox = DetailsBox()
    package var kind: Kind = .task
    package var status: Status = .open
    package var isArchived: Bool = false
    package var due: Day?
    package var created: Day?
    package var closed: Day?

    package init(title: String, kind: Kind = .task) {
        self.title = title
        self.kind = kind
    }

    /// An item with every field at the value that a file leaves out.
    package static let blank = Item(title: "")

    package var owners: [String] { kind.isTalk ? [] : Mention.names(after: "@", in: title) }
    package var tags: [String] { Mention.names(after: "#", in: title) }

    /// Whether it only marks the place of a task that has moved on.
    package var isRecord: Bool { status == .carried || self.carriedTo != nil }
    /// Whether it stands for another item, as a record or a repeat does.
    package var isStandIn: Bool { isRecord || self.repeats != nil }
    package var isMirror: Bool { self.mirrors != nil }
    /// Whether it is a task in its own right, and not a record or a repeat of one.
    package var isLiveTask: Bool { kind.countsAsWork && !isStandIn }
    /// Whether it is a live task in its own place, and not a mirror of one.
    package var isTaskItself: Bool { isLiveTask && !isMirror }
    package var isOpenTask: Bool { kind.countsAsWork && status == .open && self.carriedTo == nil }
    package var isClosed: Bool { status == .done || status == .dropped }

    package func isOverdue(on today: Day) -> Bool { status == .open && !kind.isTalk && due ?? today < today }

    /// How messages name it, as in `3 "Write the runbook"`.
    package var label: String { "\(id) \(title.quoted)" }

    package mutating func appendToNote(_ text: some StringProtocol) { details.value.note.append(line: text) }

    /// Appends text to the note, unless it is there already.
    mutating func keepInNote(_ text: String) {
        if !text.isEmpty && !noteContains(text) { appendToNote(text) }
    }

    package func noteContains(_ text: String) -> Bool {
        Array(note.utf8).withUnsafeBytes { findBytes(Array(text.utf8), in: $0) != nil }
    }
}

extension Item.Status {
    /// The checkbox that shows it, on screen and in text formats.
    package var box: String {
        switch self {
        case .open: "[ ]"
        case .done: "[x]"
        case .dropped: "[-]"
        case .carried: "[>]"
        }
    }
}
