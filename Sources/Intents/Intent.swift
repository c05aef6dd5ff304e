import Outline

/// Something that a person wants done or shown, whether they said it in words, with a key or with the mouse.
package protocol Intent {
    /// Whether it can change what is saved, and so needs the outline to itself.
    func writes(in state: EditorState) -> Bool

    /// Only `EditorState.perform(_:)` calls this.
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

/// The items that an intent acts on, each once.
package struct Selection {
    package let ids: [Int]
    /// A search found them, so they are counted instead of named.
    package let isFound: Bool

    package init(_ ids: [Int], isFound: Bool = false) {
        self.ids = ids
        self.isFound = isFound
    }

    /// A search also finds records, which nobody means to change. A mirror stands for its original.
    func idsToChange(in outline: Outline) -> [Int] {
        outline.originals(of: isFound ? ids.filter { outline[$0]?.isRecord != true } : ids)
    }

    /// Where the view stays after a change to `id`: at its mirror, if that is what was named.
    func named(for id: Int?, in outline: Outline) -> Int? { ids.last { outline.original(of: $0) == id } ?? id }

    /// Nor does anybody mean to tick off what was only said.
    func idsToClose(in outline: Outline) -> [Int] {
        idsToChange(in: outline).filter { !isFound || outline[$0]?.kind.isTalk != true }
    }

    /// The tasks below some of them that `--all` would give a status too.
    func subtasks(of named: [Int], toBecome status: Item.Status, in outline: Outline) -> [Int] {
        let below = outline.inOutlineOrder(named, outermost: true).flatMap {
            outline.subtasks(of: $0, toBecome: status)
        }
        let known = Set(named)
        return outline.originals(of: below).filter { !known.contains($0) }
    }

    /// How to speak of some of them: `3 "Write the runbook"`, or `4 items`.
    func summary(of ids: [Int], in outline: Outline) -> String {
        isFound ? counted(ids.count, "item") : outline.summary(of: ids)
    }
}
