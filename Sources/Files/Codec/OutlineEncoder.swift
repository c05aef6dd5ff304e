import Outline
import TreeKit

/// A file's new contents, as new bytes and ranges of its old contents.
package struct Patch {
    package enum Piece {
        /// A range of `bytes`.
        case new(Range<Int>)
        /// Whole lines of the old file.
        case kept(Range<Int>)
    }

    package fileprivate(set) var bytes: [UInt8] = []
    package fileprivate(set) var pieces: [Piece] = []
    package fileprivate(set) var count: Int = 0

    /// Adds a piece, or makes the last one longer if it goes on from that.
    fileprivate mutating func append(_ piece: Piece) {
        switch piece {
        case .new(let range), .kept(let range): count += range.count
        }
        switch (pieces.last, piece) {
        case (.new(let last), .new(let next)):
            pieces[pieces.count - 1] = .new(last.lowerBound..<next.upperBound)
        case (.kept(let last), .kept(let next)) where last.upperBound == next.lowerBound:
            pieces[pieces.count - 1] = .kept(last.lowerBound..<next.upperBound)
        default:
            pieces.append(piece)
        }
    }
}

/// Writes the outline file. It knows where each item's line is in the file on disk, so a save encodes only what changed.
package struct OutlineEncoder {
    private struct Line {
        let entry: Entry
        /// The id of the parent. No item has the id 0, which stands for the top level.
        let parent: Int
        let isCollapsed: Bool
        let range: Range<Int>
    }

    /// The lines on disk, by `ScanPoint.key`. The last has no comma, so it is not among them.
    private var lines: [Line?] = []

    package init() {}

    /// Takes up a file that an encoder made of this very outline. `lineEnds` has the offset after each line break.
    package init(wrote outline: Outline, lineEnds: [Int]) {
        guard lineEnds.count == outline.tree.count + 2 else { return }
        lines.reserveCapacity(outline.tree.count + 1_024)
        var number = 0
        outline.tree.scan(below: nil, from: 0) { entry, point, parent in
            number += 1
            guard number < outline.tree.count else { return nil }
            let range = lineEnds[number - 1]..<lineEnds[number]
            set(Line(entry: entry, parent: parent, isCollapsed: point.isCollapsed, range: range), at: point.key)
            return entry.id
        }
    }

    /// Encodes an outline as a patch of the file as it was last encoded. The encoder takes it that the patch gets
    /// saved.
    package mutating func encode(_ outline: Outline) -> Patch {
        var patch = Patch()
        var writer = JSONWriter()
        if lines.isEmpty { writer.bytes.reserveCapacity(outline.tree.count * StoredItem.ampleByteCount) }
        func add(_ write: (inout JSONWriter) -> Void) {
            let start = writer.bytes.count
            write(&writer)
            patch.append(.new(start..<writer.bytes.count))
        }
        add { $0.writeHead(of: outline) }
        var remaining = outline.tree.count
        var isOnDisk = [Bool](repeating: false, count: lines.count)
        outline.tree.scan(below: nil, from: 0) { entry, point, parent in
            remaining -= 1
            let start = patch.count
            if remaining > 0, point.key < lines.count, let line = lines[point.key],
                line.entry === entry && line.parent == parent && line.isCollapsed == point.isCollapsed
            {
                patch.append(.kept(line.range))
            } else {
                let stored = StoredItem(entry.item, parent: parent == 0 ? nil : parent, isCollapsed: point.isCollapsed)
                add {
                    stored.write(to: &$0)
                    $0.write(raw: remaining > 0 ? ",\n" : "\n")
                }
            }
            guard remaining > 0 else { return nil }
            let range = start..<patch.count
            set(Line(entry: entry, parent: parent, isCollapsed: point.isCollapsed, range: range), at: point.key)
            if point.key < isOnDisk.count { isOnDisk[point.key] = true }
            return entry.id
        }
        add { $0.write(raw: "]}\n") }
        // A removed entry can come back through undo, and its range would by then point into other lines.
        for key in isOnDisk.indices where !isOnDisk[key] { lines[key] = nil }
        patch.bytes = writer.bytes
        return patch
    }

    private mutating func set(_ line: Line, at key: Int) {
        while lines.count <= key { lines.append(nil) }
        lines[key] = line
    }
}

extension JSONWriter {
    fileprivate mutating func writeHead(of outline: Outline) {
        write(raw: "{")
        write(
            members: [
                ("format", .string("sprig")), ("version", .integer(Migration.currentVersion)),
                ("nextID", .integer(outline.nextID)),
            ] + outline.unknown.mapValues(JSONValue.init).sorted { $0.key < $1.key })
        write(raw: ",\"items\":[\n")
    }
}

extension Outline {
    package var json: [UInt8] {
        var encoder = OutlineEncoder()
        return encoder.encode(self).bytes
    }
}
