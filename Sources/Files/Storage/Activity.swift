/// What long work is doing just now, for a person who is waiting.
package struct Activity: Sendable {
    package let text: String
    /// Whether another program is running, which may ask a question on the terminal.
    package let sharesTerminal: Bool

    package init(_ text: String, sharesTerminal: Bool = false) {
        self.text = text
        self.sharesTerminal = sharesTerminal
    }
}

/// A function that is told of long work. It throws if the person has asked for the work to stop.
package typealias ProgressReport = (Activity) throws -> Void
