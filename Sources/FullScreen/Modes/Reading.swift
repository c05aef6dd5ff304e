import Rendering

/// A report or the help, in a view that scrolls.
package struct Reading {
    let title: String
    /// Asked again when the window's width changes.
    private let draw: (Screen) -> [String]
    private var drawn: (width: Int, lines: [String])?
    private var top: Int = 0

    package init(title: String, draw: @escaping (Screen) -> [String]) {
        self.title = title
        self.draw = draw
    }

    /// Returns false for a key that leaves it.
    mutating func perform(_ action: Action, page: Int) -> Bool {
        let count = drawn?.lines.count ?? 0
        let steps: [Action: Int] = [
            .down: 1, .up: -1, .pageDown: max(page - 1, 1), .tick: max(page - 1, 1), .pageUp: -max(page - 1, 1),
            .first: -count, .last: count,
        ]
        scroll(by: steps[action] ?? 0)
        return ![.quit, .cancel, .help, .newBelow].contains(action)
    }

    mutating func scroll(by count: Int) { top = max(top + count, 0) }

    /// The lines in view, and how far through them all that is.
    mutating func window(on screen: Screen, height: Int) -> (lines: [String], progress: String) {
        if drawn?.width != screen.width { drawn = (screen.width, draw(screen)) }
        let lines = drawn?.lines ?? []
        top = max(min(top, lines.count - height), 0)
        let shown = Array(lines[top...].prefix(height))
        return (shown, lines.count <= height ? "" : "\(top + 1)–\(top + shown.count) of \(lines.count)")
    }
}
