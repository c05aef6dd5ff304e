import Intents
import Outline
import Rendering

/// The selected item among its siblings, with its parent's level on the left and its children on the right.
struct ColumnsPane {
    let canvas: Canvas
    let state: EditorState

    func draw(around id: Int, height: Int, top firstLine: Int) -> OutlinePane.Picture {
        let outline = state.outline
        let parent = outline.parent(of: id).flatMap { $0 == state.zoom ? nil : $0 }
        let room = canvas.width >= 72 ? 3 : canvas.width >= 30 ? 2 : 1
        let own = [id, outline.firstShownChild(of: id)].compactMap { $0 }.prefix(room)
        let centres = ([parent].compactMap { $0 } + own).suffix(room)
        let count = max(centres.count, min(room, 2))
        let width = (canvas.width - count + 1) / count
        var picture = OutlinePane.Picture(lines: Array(repeating: StyledText(), count: height))
        picture.map.lines = firstLine..<firstLine + height
        for (number, centre) in centres.enumerated() {
            let ids = window(around: centre, height: height)
            let start = number * (width + 1)
            for line in 0..<height {
                let item = ids.dropFirst(line).first.flatMap { outline[$0] }
                let cell = item.map {
                    self.cell(for: $0, width: width, isSelected: $0.id == id, isOnPath: $0.id == parent)
                }
                picture.lines[line] =
                    picture.lines[line] + canvas.screen.pad(cell ?? StyledText(), to: width)
                    + StyledText(number < count - 1 ? "│" : "", .guide)
                if let item {
                    picture.map.spots.append(
                        HitMap.Spot(id: item.id, line: firstLine + line, columns: start..<start + max(width, 0)))
                }
            }
        }
        return picture
    }

    /// As many siblings as fit, with the item near the middle.
    private func window(around id: Int, height: Int) -> [Int] {
        let before = state.outline.shownSiblings(of: id, forward: false, limit: height)
        let after = state.outline.shownSiblings(of: id, forward: true, limit: height)
        let above = min(before.count, max(height / 2, height - 1 - after.count))
        return before.prefix(above).reversed() + [id] + after
    }

    private func cell(for item: Item, width: Int, isSelected: Bool, isOnPath: Bool) -> StyledText {
        let text = ItemText(for: state, on: canvas.screen)
        let children = state.outline.numberOfShownChildren(of: item.id)
        let count = StyledText(children > 0 ? " \(children) ▸ " : " ", .detail)
        let title = text.title(item)
        let day = StyledText(item.date.map { " " + $0.short(near: state.today).dropFirst(4) } ?? "", .due)
        let body =
            StyledText(isSelected ? "›" : isOnPath ? "·" : " ", .current) + text.mark(item)
            + (isSelected ? title.restyled(.selected) : title)
        return canvas.screen.pad(body, to: width - canvas.screen.cells(of: day + count)) + day + count
    }
}
