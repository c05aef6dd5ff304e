import Intents
import Outline

/// Draws a drag on the whole screen, scrolled only as far as keeps the lifted rows in sight.
package struct DragView {
    private let text: ItemText
    private let highestID: Int
    private var firstShown: Int?

    package init(in state: EditorState) {
        text = ItemText(today: state.today, in: state.outline)
        highestID = state.outline.nextID - 1
    }

    /// The picture of a drag, in exactly `height` lines.
    package mutating func frame(of drag: Drag, on screen: Screen, height: Int) -> [String] {
        let room = max(height - 2, 1)
        let lifted = drag.liftedRange
        let margin = min(2, max(room - lifted.count, 0) / 2)
        var first = firstShown ?? drag.gap - room / 2
        first = min(max(first, lifted.upperBound + margin - room), drag.gap - margin)
        first = max(0, min(first, drag.rowCount - room))
        firstShown = first
        let painter = OutlineView(highestID: highestID, depths: drag.depths, on: screen, text: text)
        let rows = zip(first..., drag[first..<first + room]).map {
            painter.line(for: $1, isLifted: lifted.contains($0))
        }
        guard height > 2 else { return rows }
        let title =
            "Drag \(drag.item.id) \(drag.others.isEmpty ? "" : "and \(drag.others.count) more ")"
            + (drag.parent.map { "under \($0.entry.item.title.excerpt())" } ?? "to the top level")
        let keys =
            screen.width >= 60 ? "↑↓ move   ←→ change depth   Enter drop   Esc cancel" : "↑↓←→  Enter drop  Esc cancel"
        let padding = repeatElement("", count: room - rows.count)
        return [screen.line(title, .heading)] + rows + padding + [screen.line(keys, .detail)]
    }
}
