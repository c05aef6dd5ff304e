import Intents
import Outline
import Rendering

/// The selected item among its siblings, with its parent's level on the left and its children on the right.
struct ColumnsPane {
    let area: Area
    let editor: EditorState

    private var canvas: Canvas { area.canvas }

    func draw(around path: Path) -> Picture {
        let parent = path.parent(in: editor.outline).flatMap { editor.isZoom($0) ? nil : $0 }
        let room = canvas.width >= 72 ? 3 : canvas.width >= 30 ? 2 : 1
        let own = [path, Visibility().child(of: path, in: editor.outline)].compactMap { $0 }.prefix(room)
        let centres = ([parent].compactMap { $0 } + own).suffix(room)
        let count = max(centres.count, min(room, 2))
        let width = min((canvas.width - count + 1) / count, 50)
        var picture = Picture(lines: Array(repeating: StyledText(), count: area.height), map: HitMap(lines: area.lines))
        for (number, centre) in centres.enumerated() {
            let paths = window(around: centre)
            let start = number * (width + 1)
            let rule = StyledText(number < count - 1 ? "│" : "", .guide)
            for line in 0..<area.height {
                var cell = StyledText()
                if let row = paths.dropFirst(line).first {
                    cell = self.cell(
                        for: row.entry.item, width: width, isSelected: row == path, isOnPath: row == parent)
                    picture.map.regions.append(
                        HitMap.Region(path: row, line: area.top + line, columns: start..<start + max(width, 0)))
                }
                picture.lines[line] = picture.lines[line] + canvas.screen.pad(cell, to: width) + rule
            }
        }
        return picture
    }

    /// Returns as many siblings as fit, with the row near the middle.
    private func window(around path: Path) -> [Path] {
        let before = Visibility().siblings(of: path, in: editor.outline, forward: false, limit: area.height)
        let after = Visibility().siblings(of: path, in: editor.outline, forward: true, limit: area.height)
        let above = min(before.count, max(area.height / 2, area.height - 1 - after.count))
        return before.prefix(above).reversed() + [path] + after
    }

    private func cell(for item: Item, width: Int, isSelected: Bool, isOnPath: Bool) -> StyledText {
        let text = ItemText(for: editor, on: canvas.screen)
        let children = editor.outline.numberOfShownChildren(of: item.id)
        let count = StyledText(children > 0 ? " \(children) ▸ " : " ", .detail)
        let day = StyledText(item.date.map { " " + $0.short(near: editor.today).dropFirst(4) } ?? "", .due)
        let body = StyledText(isSelected ? "›" : isOnPath ? "·" : " ", .current) + text.mark(item) + text.title(item)
        let cell = canvas.screen.pad(body, to: width - canvas.screen.cells(of: day + count)) + day + count
        return isSelected ? cell.asBar : cell
    }
}
