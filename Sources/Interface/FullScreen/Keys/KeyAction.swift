/// Something that a key can do. Its raw value is its name in `SPRIG_KEYS`.
///
/// Actions come in small groups. A mode takes the groups that make sense in it, and answers every action of those.
protocol KeyAction: Sendable {
    var rawValue: String { get }
}

/// A move through a list of any kind.
enum Motion: String, KeyAction {
    case down, up, first, last
    case pageDown = "page-down"
    case pageUp = "page-up"

    /// How many rows it goes down, when `page` of them are on the screen.
    func distance(page: Int) -> Int {
        switch self {
        case .down: 1
        case .up: -1
        case .pageDown: max(page - 1, 1)
        case .pageUp: -max(page - 1, 1)
        case .first: -Int(Int32.max)
        case .last: Int(Int32.max)
        }
    }
}

/// What can be done to the selected items in any view.
enum ItemAction: String, KeyAction {
    case edit, insert, append, note, tick, drop, due, priority, owner, postpone, refile, again, copy, clipboard
    case postponeWeek = "postpone-week"
}

/// What can be done only where rows are seen in their places in the outline.
enum TreeAction: String, KeyAction {
    case newBelow = "new-below"
    case newAbove = "new-above"
    case indent, outdent
    case moveUp = "move-up"
    case moveDown = "move-down"
    case kind, cut, mirror
    case pasteBelow = "paste-below"
    case pasteAbove = "paste-above"
    case fold, levels
    case zoomOut = "zoom-out"
    case hideFinished = "hide-finished"
}

/// What each view does in its own way.
enum ViewAction: String, KeyAction {
    case left, right, select, cancel, today, columns, filter, jump
    case zoomIn = "zoom-in"
}

/// What is about no row.
enum ScreenAction: String, KeyAction {
    case command, undo, redo, mouse, help, quit
}

/// What can be done with a line that is being typed.
enum LineAction: String, KeyAction {
    case accept, stop, abandon, deeper, shallower
    case newLine = "new-line"
    case caretUp = "caret-up"
    case caretDown = "caret-down"
}

/// A move of the row that is being typed in.
enum CarryAction: String, KeyAction {
    case up = "row-up"
    case down = "row-down"
    case deeper = "row-in"
    case shallower = "row-out"
}

/// A change to the text of a line, or a move of the caret in it.
enum TextAction: String, KeyAction {
    case caretLeft = "caret-left"
    case caretRight = "caret-right"
    case wordLeft = "word-left"
    case wordRight = "word-right"
    case lineStart = "line-start"
    case lineEnd = "line-end"
    case erase
    case eraseNext = "erase-next"
    case eraseWord = "erase-word"
    case eraseNextWord = "erase-next-word"
    case eraseToStart = "erase-to-start"
    case eraseToEnd = "erase-to-end"
    case putBack = "put-back"
}

/// A key that was pressed, with what the key table says that it does.
struct Key {
    let name: String
    var action: (any KeyAction)?
    /// Which of the action's keys it is, from 0.
    var index: Int = 0

    /// The text that it types, if it is a character that no action has.
    var text: String? { action != nil ? nil : name == "space" ? " " : name.count == 1 ? name : nil }

    func means(_ actions: any KeyAction...) -> Bool { actions.contains { $0.rawValue == action?.rawValue } }
}
