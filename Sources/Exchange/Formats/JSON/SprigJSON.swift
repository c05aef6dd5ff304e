import Codec
import Markup
import Outline
import TreeKit

extension Format {
    static let sprigJSON = Format(
        name: "json", summary: "sprig's own file", endings: [".json"],
        reader: { data, context in
            // Taskwarrior's exports end in .json too, and are lists.
            if data.first(where: { $0 == UInt8(ascii: "[") || $0 == UInt8(ascii: "{") }) == UInt8(ascii: "[") {
                return try Format.taskwarrior.read(data, context: context)
            }
            let outline = try Outline(json: data)
            let keys = outline.unknown.keys.sorted().map(\.quoted)
            return Imported(
                branch: try outline.branch(nil),
                remarks: keys.isEmpty ? [] : ["left out the file's own \(listed(keys, joiner: "and"))"])
        },
        writer: { branch, _ in
            let entries = branch.map { TreeEntry(Entry($0.element), depth: $0.depth, isCollapsed: $0.isCollapsed) }
            return String(decoding: try Outline(tree: Tree(entries: entries)).json, as: UTF8.self)
        }, nests: false, holdsConflicts: true)
}
