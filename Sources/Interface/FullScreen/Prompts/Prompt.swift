import Input

/// A mode that asks for one line at the foot of the screen.
protocol Prompt: Mode {
    var field: TextField { get set }

    /// Uses the line, and returns the mode to go on in.
    mutating func accept(on state: ScreenState) -> any Mode
    /// Gives up, and returns the mode to go on in.
    mutating func cancel(on state: ScreenState) -> any Mode
    /// Answers Up or Down.
    mutating func step(down isDown: Bool, on state: ScreenState)
    /// Answers Tab.
    mutating func complete(on state: ScreenState)
}

extension Prompt {
    var takesText: Bool { true }

    func cancel(on state: ScreenState) -> any Mode { view }

    mutating func press(_ key: Key, on state: ScreenState) -> (any Mode)? {
        if key.means(TextAction.erase) && field.text.isEmpty { return cancel(on: state) }
        // A prompt has no row to carry, so there these keys go by words, as in a shell.
        let words: [RowMoveAction?: TextAction] = [.rowOut: .wordLeft, .rowIn: .wordRight]
        field.press(
            words[key.action as? RowMoveAction].map { Key(name: key.name, action: $0) } ?? key, erased: &state.erased)
        switch key.action as? LineAction {
        case .accept, .newLine:
            catchUp(on: state)
            return accept(on: state)
        case .stop, .abandon: return cancel(on: state)
        case .caretUp, .caretDown:
            catchUp(on: state)
            step(down: key.means(LineAction.caretDown), on: state)
        case .deeper: complete(on: state)
        case .shallower, .linePrivacy, nil: break
        }
        return nil
    }

    mutating func paste(_ text: String, on state: ScreenState) -> (any Mode)? {
        field.insert(joiningLinesOf: text)
        return nil
    }

    func point(_ mouse: MouseEvent, on state: ScreenState) -> (any Mode)? { nil }
}
