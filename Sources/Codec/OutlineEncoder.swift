import Outline
import TreeKit

/// Writes the outline file. It remembers its last output, and copies the lines of unchanged items from there.
package struct OutlineEncoder {
    private struct Line {
        var entry: Entry?
        var parent: Int = 0
        var isCollapsed: Bool = false
        var range: Range<Int> = 0..<0
    }

    /// The lines of the last output, by `ScanPoint.key`.
    private var lines: [Line] = []
    private var previous: [UInt8] = []
    /// The output before last. Using its memory again saves faulting in fresh pages on every save.
    private var spare: [UInt8] = []

    package init() {}

    package mutating func encode(_ outline: Outline) -> [UInt8] {
        var writer = JSONWriter()
        swap(&writer.bytes, &spare)
        writer.bytes.removeAll(keepingCapacity: true)
        let expected = previous.isEmpty ? outline.tree.count * StoredItem.ampleByteCount : previous.count
        if writer.bytes.capacity < expected { writer.bytes.reserveCapacity(expected + expected / 8) }
        writer.write(raw: "{")
        writer.write(
            members: [
                ("format", .string("sprig")), ("version", .integer(outline.formatVersion)),
                ("nextID", .integer(outline.nextID)),
            ] + outline.unknown.mapValues(JSONValue.init).sorted { $0.key < $1.key })
        writer.write(raw: ",\"items\":[\n")
        writeItems(of: outline.tree, to: &writer)
        writer.write(raw: "]}\n")
        spare = previous
        previous = writer.bytes
        return previous
    }

    private mutating func writeItems(of tree: Tree<Entry>, to writer: inout JSONWriter) {
        var lines: [Line] = []
        swap(&lines, &self.lines)
        if lines.isEmpty { lines.reserveCapacity(tree.count + 1_024) }
        // Unchanged lines that were neighbours last time too, waiting to be copied in one go.
        var run = 0..<0
        var lastKey: Int?
        var isWritten = [Bool](repeating: false, count: lines.count)
        // No item has the id 0, which stands for the top level.
        tree.scan(below: nil, from: 0) { entry, point, parent in
            while lines.count <= point.key {
                lines.append(Line())
                isWritten.append(false)
            }
            isWritten[point.key] = true
            lastKey = point.key
            let old = lines[point.key].range
            let isCurrent =
                lines[point.key].entry === entry && lines[point.key].parent == parent
                && lines[point.key].isCollapsed == point.isCollapsed
            if !isCurrent || old.lowerBound != run.upperBound {
                if !run.isEmpty { writer.bytes.append(contentsOf: previous[run]) }
                run = old.lowerBound..<old.lowerBound
            }
            let start = writer.bytes.count + run.count
            if isCurrent {
                run = run.lowerBound..<old.upperBound
                lines[point.key].range = start..<start + old.count
            } else {
                let stored = StoredItem(entry.item, parent: parent == 0 ? nil : parent, isCollapsed: point.isCollapsed)
                stored.write(to: &writer)
                writer.write(raw: ",\n")
                run = 0..<0
                lines[point.key] = Line(
                    entry: entry, parent: parent, isCollapsed: point.isCollapsed, range: start..<writer.bytes.count)
            }
            return entry.id
        }
        writer.bytes.append(contentsOf: previous[run])
        if let lastKey {
            // The last line loses its comma, so it cannot be copied next time.
            writer.bytes.remove(at: writer.bytes.count - 2)
            isWritten[lastKey] = false
        }
        // A removed entry can come back through undo, and its range would by then point into other lines.
        for key in isWritten.indices where !isWritten[key] { lines[key] = Line() }
        self.lines = lines
    }
}

extension Outline {
    package var json: [UInt8] {
        var encoder = OutlineEncoder()
        return encoder.encode(self)
    }
}
