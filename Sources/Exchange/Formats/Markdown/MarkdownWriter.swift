import Markup
import Outline

/// Writes items as Markdown. With `forObsidian`, fields are as its Tasks plugin has them, and what only sprig would
/// understand is left out.
func writeMarkdown(_ branch: Branch, forObsidian: Bool = false) -> String {
    // A heading takes in all that follows it, so a topic can be one only if its later siblings are too.
    var canHead = [Bool](repeating: false, count: branch.count)
    var laterSiblingsCan: [Bool] = []
    for (index, entry) in branch.enumerated().reversed() {
        laterSiblingsCan = Array(
            (laterSiblingsCan + repeatElement(true, count: entry.depth + 1)).prefix(entry.depth + 1))
        canHead[index] =
            laterSiblingsCan[entry.depth] && entry.depth < 6 && entry.element.kind.isHeading
        laterSiblingsCan[entry.depth] = canHead[index]
    }
    var lines = [String]()
    var headingDepth = 0
    func separate() { if let last = lines.last, !last.isEmpty { lines.append("") } }
    for (entry, canHead) in zip(branch, canHead) {
        let item = entry.element
        let isHeading = canHead && entry.depth <= headingDepth
        headingDepth = isHeading ? entry.depth + 1 : min(headingDepth, entry.depth)
        let isTopic = item.kind.isHeading
        let margin = isHeading ? "" : String(repeating: "  ", count: entry.depth - headingDepth)
        let hashes = isTopic ? String(repeating: "#", count: min(entry.depth + 1, 6)) + " " : ""
        let isBare =
            isTopic
            || ((forObsidian ? !item.kind.countsAsWork : item.kind.isTalk)
                && MarkdownReader.keyword(item.title[...]) == nil)
        let box =
            isBare && item.status == .open
            ? "" : (forObsidian && item.status == .carried ? "[-]" : item.status.box) + " "
        let label = forObsidian && item.kind.isResolution ? "Decision: " : ""
        let fields =
            forObsidian ? ObsidianFields.write(item) : InlineFields.write(item, implied: isTopic ? .topic : .task)
        if isHeading { separate() }
        lines.append(
            (isHeading ? "" : margin + "- ") + hashes + box + label
                + ObsidianFields.protect(MarkdownText.linking(item.title)) + fields)
        if isHeading || !item.note.isEmpty { separate() }
        guard !item.note.isEmpty else { continue }
        let note = item.noteLines(escapedBy: MarkdownText.linking)
        for (line, next) in zip(note, note.dropFirst() + [""]) {
            // Two spaces at the end of a line keep its break.
            lines.append(line.isEmpty ? "" : (isHeading ? "" : margin + "  ") + line + (next.isEmpty ? "" : "  "))
        }
        separate()
    }
    return lines.dropLast(lines.last == "" ? 1 : 0).map { $0 + "\n" }.joined()
}
