/// Something that a person wants done or shown, whether they said it in words, with a key or with the mouse.
package protocol Intent {
    /// Whether it can change what is saved, and so needs the outline to itself.
    func writes(in state: EditorState) -> Bool

    /// Does the work. Only `EditorState.perform(_:)` calls this, and the state's views stay as they were until it
    /// returns, so read them before the first edit.
    func apply(to state: inout EditorState) throws -> Outcome
}

extension Intent {
    package func writes(in state: EditorState) -> Bool { true }
}

/// An intent that leaves the outline as it is.
package protocol Looking: Intent {}

extension Looking {
    package func writes(in state: EditorState) -> Bool { false }
}
