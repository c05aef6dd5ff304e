import Intents
import Outline

/// Levels side by side, as in a file browser.
struct ColumnsView {
    private static let height: Int = 15

    let screen: Screen
    let text: ItemText

    func lines(around id: Int, in outline: Outline) -> [String] {
        let columns = outline.columns(around: id).filter { !$0.items.isEmpty }
        let width = min(48, (screen.width - (columns.count - 1)) / max(columns.count, 1))
        let cells = columns.map { self.cells(of: $0, in: outline, width: width) }
        let body = (0..<(cells.map(\.count).max() ?? 0)).map { index in
            let parts = cells.enumerated().map { number, column in
                let cell = index < column.count ? column[index] : StyledText()
                return number == cells.count - 1 ? cell : screen.pad(cell, to: width) + StyledText("│", .detail)
            }
            return screen.theme.paint(parts.reduce(StyledText(), +))
        }
        return screen.prose(outline.titles(downTo: id).joined(separator: " › "), .heading) + body
    }

    private func cells(of column: Column, in outline: Outline, width: Int) -> [StyledText] {
        let more = { (count: Int) in count > 0 ? [screen.clip(StyledText(" … \(count) more", .detail), to: width)] : []
        }
        let centre = column.items.firstIndex { $0.id == column.selected } ?? 0
        let first = max(0, min(centre - Self.height / 2, column.items.count - Self.height))
        let shown = column.items.dropFirst(first).prefix(Self.height)
        let idWidth = shown.map { String($0.id).count }.max() ?? 0
        let cells = shown.map { item in
            let children = outline.numberOfShownChildren(of: item.id)
            let isSelected = item.id == column.selected
            let id = String(item.id)
            let lead =
                StyledText(isSelected ? "›" : " ", .current) + .spaces(idWidth - id.count) + StyledText(id + " ", .id)
            // Narrow columns need the room for the title.
            let title = (width >= 24 ? text.mark(item) : StyledText()) + text.title(item)
            let day = StyledText(item.date.map { " " + $0.short(near: text.today).dropFirst(4) } ?? "", .due)
            let count = day + StyledText(children > 0 ? " \(children)▸" : "", .detail)
            let body = lead + (isSelected ? title.restyled(.lifted) : title)
            return !count.isEmpty
                ? screen.pad(body, to: width - screen.cells(of: count)) + count : screen.clip(body, to: width)
        }
        return more(first) + cells + more(column.items.count - shown.endIndex)
    }
}
