import Input

/// The settings for reading one line.
package struct LineRequest {
    /// Gives the prompt, for each drawing. That ends in a space, and has no escapes of its own.
    package var prompt: () -> String
    /// The escape that colours the prompt.
    package var promptColour: String?
    /// The text that the line starts out with.
    package var text: String = ""
    /// Answers Tab. It is given the text before the cursor, and whether the key was Shift-Tab.
    package var tab: ((String, _ isShifted: Bool) -> Completion)?
    /// Whether Alt-arrows on an empty line, and a paste of several lines, end the read. If not, a paste is one line.
    package var reportsGestures: Bool = false
    /// Keeps what is on the line, just before a signal or the loss of the terminal ends the program.
    package var rescue: ((String) -> Void)?

    package init(prompt: @escaping () -> String) { self.prompt = prompt }
}

package enum Arrow: Hashable, Sendable {
    case up, down, left, right
}

/// How the reading of a line ended.
package enum LineResult: Equatable {
    case line(String)
    /// Several lines were pasted, after `typed`.
    case paste(String, typed: String)
    case altArrow(Arrow)
    /// Ctrl-C was pressed, with this text on the line.
    case cancelled(String)
    case endOfInput
}
