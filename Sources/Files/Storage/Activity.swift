/// What long work is doing just now, for a person who is waiting.
package struct Activity: Sendable {
    package let text: String
    /// Another program runs now, which may ask a question on the terminal.
    package let sharesTerminal: Bool

    package init(_ text: String, sharesTerminal: Bool = false) {
        self.text = text
        self.sharesTerminal = sharesTerminal
    }
}

/// Hears of long work. It throws if the person has asked for that to stop, which work that can stop passes on.
package typealias ProgressReport = (Activity) throws -> Void
