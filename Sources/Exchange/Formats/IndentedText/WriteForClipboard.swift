import Intents
import Outline
import TreeKit

/// Writes subtrees for the terminal's clipboard, as indented text that is pasted as the same items, in a meeting too.
package struct WriteForClipboard: Looking {
    /// The most items that are sent. Terminals silently drop a much longer sequence.
    private static let itemLimit: Int = 2_000

    private let selection: Selection

    package init(_ selection: Selection) { self.selection = selection }

    package func apply(to state: inout EditorState) throws -> Outcome {
        let outline = state.outline
        let ids = try selection.outermostIDs(in: outline)
        let tooLarge = SprigError(
            "the clipboard takes at most 2,000 items and 500 kB; `export` writes a file of any size")
        // Counting first refuses a large subtree without reading it.
        var count = ids.count
        for id in ids {
            outline.tree.scan(below: outline.original(of: id)) { _, _ in
                count += 1
                return count <= Self.itemLimit
            }
        }
        guard count <= Self.itemLimit else { throw tooLarge }
        let excerpt = try PublicOutline(outline).excerpt {
            try ids.filter($0.tree.contains).flatMap($0.branchThroughMirrors)
        }
        guard !excerpt.branch.isEmpty else {
            throw SprigError("that is private, so the clipboard is as it was; `export --with-private` writes it")
        }
        let text = IndentedText.write(try Format.indentedText.prepared(excerpt.branch), namingTopics: true)
        guard text.utf8.count <= Limits.clipboardBytes else { throw tooLarge }
        return Outcome(.wroteForClipboard(text, count: excerpt.branch.count, privateCount: excerpt.privateCount))
    }
}
