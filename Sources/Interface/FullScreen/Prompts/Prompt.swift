import Input
import Rendering

/// A mode that asks for one line at the foot of the screen.
protocol Prompt: Mode {
    var field: TextField { get set }

    /// Uses the line, and returns the mode to go on in.
    mutating func accept(on board: ScreenState) -> any Mode
    /// Gives up, and returns the mode to go on in.
    mutating func cancel(on board: ScreenState) -> any Mode
    /// Answers Up or Down.
    mutating func step(down isDown: Bool, on board: ScreenState)
    /// Answers Tab.
    mutating func complete(on board: ScreenState)
}

extension Prompt {
    var takesText: Bool { true }

    func cancel(on board: ScreenState) -> any Mode { view }

    mutating func press(_ key: Key, on board: ScreenState) -> (any Mode)? {
        if key.means(TextAction.erase) && field.text.isEmpty { return cancel(on: board) }
        // A prompt has no row to carry, so there these keys go by words, as in a shell.
        let words: [CarryAction?: TextAction] = [.shallower: .wordLeft, .deeper: .wordRight]
        field.press(
            words[key.action as? CarryAction].map { Key(name: key.name, action: $0) } ?? key, erased: &board.erased)
        switch key.action as? LineAction {
        case .accept, .newLine:
            catchUp(on: board)
            return accept(on: board)
        case .stop, .abandon: return cancel(on: board)
        case .caretUp, .caretDown:
            catchUp(on: board)
            step(down: key.means(LineAction.caretDown), on: board)
        case .deeper: complete(on: board)
        case .shallower, nil: break
        }
        return nil
    }

    mutating func paste(_ text: String, on board: ScreenState) -> (any Mode)? {
        field.insert(joiningLinesOf: text)
        return nil
    }

    func point(_ mouse: MouseEvent, on board: ScreenState) -> (any Mode)? { nil }
}
