/// The value of a key that someone else put in the file. sprig keeps it and shows it, and never looks inside.
package struct ForeignValue: Equatable, Sendable {
    /// The value as it is written in the file.
    package let source: String
    /// The value as it is shown.
    package let text: String

    package init(source: String, text: String) {
        self.source = source
        self.text = text
    }
}
