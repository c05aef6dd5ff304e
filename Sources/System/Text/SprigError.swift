/// A refusal, worded for the person who will read it.
package struct SprigError: Error, Equatable, CustomStringConvertible {
    package let description: String
    /// Whether the command was put wrongly, as opposed to being impossible.
    package let isUsage: Bool

    package init(_ description: String, isUsage: Bool = false) {
        self.description = description
        self.isUsage = isUsage
    }

    package static func usage(_ description: String) -> SprigError { SprigError(description, isUsage: true) }
}
