/// The answer to Tab. It puts `replacement` in place of the last `length` scalars, or lists what could go there.
package struct Completion {
    package let length: Int
    package let replacement: String
    /// The choices, one a line.
    package var listing: [String]

    package init(length: Int = 0, replacement: String = "", listing: [String] = []) {
        self.length = length
        self.replacement = replacement
        self.listing = listing
    }
}
