import Intents
import Outline
import TreeKit

/// Draws rows as an indented outline.
package struct OutlineView {
    package enum Notes {
        case none, firstLine, whole
    }

    private let screen: Screen
    private let text: ItemText
    private let idWidth: Int
    /// The depth that is drawn with no indent.
    private let topDepth: Int
    private let indentation: Indentation

    /// Makes a view that is sized for `rows`.
    package init(for rows: [Row], on screen: Screen, text: ItemText) {
        let depths = rows.lazy.map(\.depth)
        self.init(
            highestID: rows.lazy.map(\.id).max() ?? 0, depths: (depths.min() ?? 0)...(depths.max() ?? 0), on: screen,
            text: text)
    }

    package init(highestID: Int, depths: ClosedRange<Int>, on screen: Screen, text: ItemText) {
        self.screen = screen
        self.text = text
        idWidth = max(text.name(ofID: highestID).count, 2)
        topDepth = depths.lowerBound
        // Besides the indent: a mark, the id and a space, the fold sign and the checkbox.
        let fixed = 1 + idWidth + 1 + 2 + 4
        indentation = Indentation(step: 2, budget: screen.width / 2 - fixed, deepest: depths.upperBound - topDepth)
    }

    package func lines(for row: Row, isCurrent: Bool = false, notes: Notes = .none) -> [String] {
        let item = row.entry.item
        let lead = lead(of: row, isCurrent: isCurrent)
        var lines = screen.hang(text.title(item, isMatch: row.isSearchHit), after: lead, details: details(of: row))
        let margin = StyledText.spaces(screen.cells(of: lead))
        if row.isSearchHit, let line = text.matchingAction(item) { lines += screen.hang(line, after: margin) }
        guard !item.note.isEmpty else { return lines }
        if notes == .whole {
            let styled = item.note.lines.map { text.styled(String($0), base: .detail, isMatch: row.isSearchHit) }
            return lines + styled.flatMap { $0.spans.isEmpty ? [""] : screen.hang($0, after: margin) }
        }
        if row.isSearchHit, let line = text.matchingNoteLine(item) {
            lines.append(screen.theme.paint(screen.clip(margin + .noteSign + .spaces(1) + line, to: screen.width)))
        } else if notes == .firstLine, let line = text.firstNoteLine(item) {
            lines.append(screen.theme.paint(screen.clip(margin + line, to: screen.width)))
        }
        return lines
    }

    /// Draws a row as exactly one line, for a display that is repainted in place.
    func line(for row: Row, isLifted: Bool) -> String {
        let body = details(of: row).reduce(text.title(row.entry.item)) { $0 + .spaces(2) + $1 }
        let lead = lead(of: row, isCurrent: isLifted)
        return screen.theme.paint(screen.clip(lead + (isLifted ? body.restyled(.lifted) : body), to: screen.width - 1))
    }

    /// Draws the line that stands for rows that are left out.
    func gap(of count: Int, atDepth depth: Int) -> String {
        screen.theme.paint(
            .spaces(idWidth + 4 + indentation.offset(atDepth: depth - topDepth))
                + StyledText("… \(count) more", .detail)
        )
    }

    private func lead(of row: Row, isCurrent: Bool) -> StyledText {
        let id = text.name(ofID: row.id)
        let depth = row.depth - topDepth
        var lead = isCurrent || row.isSearchHit ? StyledText(isCurrent ? "›" : "*", .current) : StyledText(" ")
        lead.append(String(repeating: " ", count: max(0, idWidth - id.count)) + id + " ", .id)
        let cells = indentation.offset(atDepth: depth)
        let level = indentation.isAmbiguous(atDepth: depth) ? "L\(row.depth + 1) " : ""
        let fold =
            row.tally.items == 0 ? "  " : !row.hidesChildren ? "▾ " : row.isFolded || !screen.isTerminal ? "▸ " : "… "
        // A number that outgrows the indent goes after the title instead.
        lead =
            lead + (level.count <= cells ? .spaces(cells - level.count) + StyledText(level, .detail) : .spaces(cells))
        lead.append(fold)
        return lead + text.mark(row.entry.item)
    }

    private func details(of row: Row) -> [StyledText] {
        var details = text.details(row.entry.item)
        let depth = row.depth - topDepth
        let level = "L\(row.depth + 1)"
        if indentation.isAmbiguous(atDepth: depth) && level.count >= indentation.offset(atDepth: depth) {
            details.insert(StyledText(level, .detail), at: 0)
        }
        if row.tally.tasks > 0 { details.append(.progress(row.tally)) }
        if row.hidesChildren && row.tally.items > 0 { details.append(StyledText("+\(row.tally.items)", .detail)) }
        if row.recordCount > 0 { details.append(StyledText(counted(row.recordCount, "record"), .detail)) }
        if !row.entry.item.note.isEmpty { details.append(.noteSign) }
        return details
    }
}
