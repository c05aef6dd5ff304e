import Outline

/// Draws rows as an indented outline.
package struct OutlineView {
    private let screen: Screen
    private let text: ItemText
    private let idWidth: Int
    /// The depth that is drawn with no indent.
    private let topDepth: Int
    private let indentation: Indentation

    /// Sized for `rows`, and for `extraLevels` below the deepest of them.
    package init(for rows: [Row], on screen: Screen, text: ItemText, extraLevels: Int = 0) {
        var (highestID, shallowest, deepest) = (10, Int.max, 0)
        for row in rows {
            (highestID, shallowest, deepest) = (
                max(highestID, row.id), min(shallowest, row.depth), max(deepest, row.depth)
            )
        }
        self.init(
            highestID: highestID, depths: min(shallowest, deepest)...deepest + extraLevels, on: screen, text: text)
    }

    package init(highestID: Int, depths: ClosedRange<Int>, on screen: Screen, text: ItemText) {
        (self.screen, self.text) = (screen, text)
        (idWidth, topDepth) = (max(String(highestID).count, 2), depths.lowerBound)
        // Besides the indent: a mark, the id and a space, the fold sign and the checkbox.
        let fixed = 1 + idWidth + 1 + 2 + 4
        indentation = Indentation(budget: screen.width / 2 - fixed, deepest: depths.upperBound - topDepth)
    }

    package func lines(for row: Row, isCurrent: Bool = false) -> [String] {
        let (item, lead) = (row.entry.item, lead(of: row, isCurrent: isCurrent))
        var lines = screen.hang(text.title(item, isMatch: row.isMatch == true), after: lead, details: details(of: row))
        if row.isMatch == true, let line = text.matchingNoteLine(item) {
            lines.append(
                screen.theme.paint(
                    screen.clip(.spaces(screen.cells(of: lead)) + .noteSign + .spaces(1) + line, to: screen.width)))
        }
        return lines
    }

    /// Exactly one line, for a display that is repainted in place.
    package func line(for row: Row, isLifted: Bool) -> String {
        let body = details(of: row).reduce(text.title(row.entry.item)) { $0 + .spaces(2) + $1 }
        let lead = lead(of: row, isCurrent: isLifted)
        return screen.theme.paint(screen.clip(lead + (isLifted ? body.restyled(.lifted) : body), to: screen.width - 1))
    }

    /// Stands for rows that are left out.
    package func gap(of count: Int, atDepth depth: Int) -> String {
        screen.theme.paint(
            .spaces(idWidth + 4 + indentation.cells(atDepth: depth - topDepth)) + StyledText("… \(count) more", .detail)
        )
    }

    private func lead(of row: Row, isCurrent: Bool) -> StyledText {
        let (id, depth) = (String(row.id), row.depth - topDepth)
        var lead = StyledText(
            isCurrent ? "›" : row.isMatch == true ? "*" : " ", isCurrent || row.isMatch == true ? .current : nil)
        lead.append(String(repeating: " ", count: max(0, idWidth - id.count)) + id + " ", .id)
        let cells = indentation.cells(atDepth: depth)
        let level = indentation.needsNumber(atDepth: depth) ? "L\(row.depth + 1) " : ""
        let fold = row.tally.items == 0 ? "  " : row.hidesChildren ? "▸ " : "▾ "
        // A number that outgrows the indent goes after the title instead.
        lead =
            lead + (level.count <= cells ? .spaces(cells - level.count) + StyledText(level, .detail) : .spaces(cells))
        lead.append(fold)
        return lead + text.mark(row.entry.item)
    }

    private func details(of row: Row) -> [StyledText] {
        var details = text.details(row.entry.item)
        let (depth, level) = (row.depth - topDepth, "L\(row.depth + 1)")
        if indentation.needsNumber(atDepth: depth) && level.count >= indentation.cells(atDepth: depth) {
            details.insert(StyledText(level, .detail), at: 0)
        }
        if row.tally.tasks > 0 { details.append(.progress(row.tally)) }
        if row.hidesChildren && row.tally.items > 0 { details.append(StyledText("+\(row.tally.items)", .detail)) }
        if !row.entry.item.note.isEmpty { details.append(.noteSign) }
        return details
    }
}
