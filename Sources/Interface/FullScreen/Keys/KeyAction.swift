/// Something that a key can do. No two actions have the same raw value, even in different groups.
///
/// Actions come in small groups. A mode takes the groups that make sense in it, and answers every action of those.
protocol KeyAction: Sendable {
    var rawValue: String { get }
}

extension KeyAction {
    /// The action's name in `SPRIG_KEYS`, such as `page-down` for `pageDown`.
    var name: String { rawValue.map { $0.isUppercase ? "-" + $0.lowercased() : String($0) }.joined() }
}

/// A move through a list of any kind.
enum Motion: String, KeyAction {
    case down, up, first, last, pageDown, pageUp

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

/// An action on the selected items, which works in any view.
enum ItemAction: String, KeyAction {
    case edit, insert, append, note
    case tick, drop, due, priority, owner, postpone, postponeWeek
    case refile, again, copy, clipboard, privacy
}

/// An action that works only where rows are seen in their places in the outline.
enum TreeAction: String, KeyAction {
    case newBelow, newAbove, kind
    case indent, outdent, moveUp, moveDown
    case cut, pasteBelow, pasteAbove, mirror
    case fold, levels, zoomOut, hideFinished
}

/// An action that each view does in its own way.
enum ViewAction: String, KeyAction {
    case left, right, select, cancel, today, columns, filter, jump, zoomIn
}

/// An action that concerns no row.
enum ScreenAction: String, KeyAction {
    case command, undo, redo, mouse, help, quit
}

/// An action on the whole of a line that is being typed.
enum LineAction: String, KeyAction {
    case accept, stop, abandon, deeper, shallower, newLine, caretUp, caretDown, linePrivacy
}

/// A move of the row that is being typed in.
enum RowMoveAction: String, KeyAction {
    case rowUp, rowDown, rowIn, rowOut
}

/// A change to the text of a line, or a move of the caret in it.
enum TextAction: String, KeyAction {
    case caretLeft, caretRight, wordLeft, wordRight, lineStart, lineEnd
    case erase, eraseNext, eraseWord, eraseNextWord, eraseToStart, eraseToEnd, putBack
}

/// A key that was pressed, with what the key table says that it does.
struct Key {
    let name: String
    var action: (any KeyAction)?
    /// Its index among the action's keys.
    var index: Int = 0

    /// The text that it types, if it is a character that no action has.
    var text: String? { action != nil ? nil : name == "space" ? " " : name.count == 1 ? name : nil }

    func means(_ actions: any KeyAction...) -> Bool { actions.contains { $0.rawValue == action?.rawValue } }
}
