import Outline

/// Levels side by side, as in a file browser.
package struct ColumnsView {
    package struct Column {
        package let rows: [(item: Item, children: Int)]
        package let selected: Int?
        /// How many rows are left out before and after.
        package let omitted: (above: Int, below: Int)

        package init(rows: [(item: Item, children: Int)], selected: Int?, omitted: (above: Int, below: Int)) {
            (self.rows, self.selected, self.omitted) = (rows, selected, omitted)
        }
    }

    private let screen: Screen
    private let text: ItemText

    package init(on screen: Screen, text: ItemText) { (self.screen, self.text) = (screen, text) }

    package func lines(path: String, columns: [Column]) -> [String] {
        let columns = columns.filter { !$0.rows.isEmpty }
        let width = min(48, (screen.width - (columns.count - 1)) / max(columns.count, 1))
        let cells = columns.map { self.cells(of: $0, width: width) }
        let body = (0..<(cells.map(\.count).max() ?? 0)).map { index in
            let parts = cells.enumerated().map { number, column in
                let cell = index < column.count ? column[index] : StyledText()
                return number == cells.count - 1 ? cell : screen.pad(cell, to: width) + StyledText("│", .detail)
            }
            return screen.theme.paint(parts.reduce(StyledText(), +))
        }
        return screen.prose(path, .heading) + body
    }

    private func cells(of column: Column, width: Int) -> [StyledText] {
        let more = { (count: Int) in count > 0 ? [screen.clip(StyledText(" … \(count) more", .detail), to: width)] : []
        }
        let idWidth = column.rows.map { String($0.item.id).count }.max() ?? 0
        let cells = column.rows.map { item, children in
            let isSelected = item.id == column.selected
            let id = String(item.id)
            let lead =
                StyledText(isSelected ? "›" : " ", .current) + .spaces(idWidth - id.count) + StyledText(id + " ", .id)
            // Narrow columns need the room for the title.
            let title = (width >= 24 ? text.mark(item) : StyledText()) + text.title(item)
            let count = children > 0 ? StyledText(" \(children)▸", .detail) : StyledText()
            let body = lead + (isSelected ? title.restyled(.lifted) : title)
            return children > 0
                ? screen.pad(body, to: width - screen.cells(of: count)) + count : screen.clip(body, to: width)
        }
        return more(column.omitted.above) + cells + more(column.omitted.below)
    }
}
