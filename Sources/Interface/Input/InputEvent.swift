/// A key, a paste or a use of the mouse.
package enum InputEvent: Equatable, Sendable {
    /// A character as it is typed, or a name such as `enter`, `page-up`, `ctrl-r` or `shift-tab`.
    case key(String)
    case paste(String)
    /// A paste has begun, and its end has not come.
    case stalledPaste
    case mouse(MouseEvent)
}

/// A key or a paste, as a line editor needs it.
package struct Keystroke {
    /// The events that it stands for. An unknown key has none, and a key that an Esc came before may have two.
    package let events: [InputEvent]
    /// The characters that the terminal sent for the key.
    package let spelling: String
}

/// A press, a move or a turn of the wheel, and where on the screen it was.
package struct MouseEvent: Equatable, Sendable {
    package enum Kind: CaseIterable, Sendable {
        case press, drag, release, wheelUp, wheelDown
    }

    package let kind: Kind
    /// The column, from 0 at the left. Lines count from 0 at the top.
    package let column: Int
    package let line: Int

    /// How many rows a turn of the wheel goes down. It is 0 for any other event.
    package var rowsScrolled: Int { kind == .wheelUp ? -3 : kind == .wheelDown ? 3 : 0 }

    package init(_ kind: Kind, column: Int, line: Int) {
        self.kind = kind
        self.column = column
        self.line = line
    }
}
