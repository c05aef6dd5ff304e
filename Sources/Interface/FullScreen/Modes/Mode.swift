import Input

/// One state of the full screen, with its own keys and its own picture.
///
/// The methods that take an event return the mode to go on in, or nil to stay in this one.
protocol Mode {
    /// The view of the rows that this mode is, or that it has opened over.
    var view: any RowView { get }
    /// Whether characters are text here, so that the keys for typing apply.
    var takesText: Bool { get }
    /// The text that would be lost if the program ended now.
    var unsavedText: String? { get }
    /// Whether it moves by itself, at each `tick()`.
    var isScrolling: Bool { get }

    mutating func press(_ key: Key, on state: ScreenState) -> (any Mode)?
    /// Takes a paste, which is always text and never keys.
    mutating func paste(_ text: String, on state: ScreenState) -> (any Mode)?
    mutating func point(_ mouse: MouseEvent, on state: ScreenState) -> (any Mode)?
    mutating func tick()

    /// Keeps the cursor on a row. It is called after every event.
    mutating func settle(on state: ScreenState)
    /// Does the slow work that can wait for the end of a burst of keys.
    mutating func catchUp(on state: ScreenState)
    /// Answers a change to the outline or the zoom that no key made.
    mutating func outlineChanged(on state: ScreenState) -> (any Mode)?
    /// Makes way for a zoom or a search that a command has set.
    mutating func showZoom(on state: ScreenState) -> (any Mode)?
    /// Returns the mode in which a command that failed can be mended.
    func retrying(_ command: String) -> any Mode

    mutating func frame(on canvas: Canvas, of state: ScreenState) -> Frame
}

extension Mode {
    var takesText: Bool { false }
    var unsavedText: String? { nil }
    var isScrolling: Bool { false }

    func tick() {}
    func catchUp(on state: ScreenState) {}
    func outlineChanged(on state: ScreenState) -> (any Mode)? { nil }
    func showZoom(on state: ScreenState) -> (any Mode)? { nil }
    func retrying(_ command: String) -> any Mode { CommandPrompt(over: view, text: command) }
}

/// A mode that opens over a view, and goes back to it.
protocol Overlay: Mode {
    var view: any RowView { get set }
}

extension Overlay {
    mutating func settle(on state: ScreenState) { view.settle(on: state) }
}
