import Outline

/// An item as one view shows it.
package struct Row: Identifiable, Sendable {
    package let entry: Entry
    package let parent: Int?
    /// 0 at the top of the outline.
    package var depth: Int
    /// The saved fold.
    package let isCollapsed: Bool
    /// This view leaves out its children.
    package var hidesChildren: Bool
    /// Set only in a search.
    package var isMatch: Bool?
    package var tally: Tally = Tally()
    /// JSON keys that one command adds or overrides.
    package var extras: JSONWriter.Members = []

    package init(_ entry: Entry, parent: Int?, depth: Int, isCollapsed: Bool) {
        (self.entry, self.parent, self.depth) = (entry, parent, depth)
        (self.isCollapsed, hidesChildren) = (isCollapsed, isCollapsed)
    }

    package var id: Int { entry.id }

    package var json: JSONWriter.Members {
        let item = entry.item
        let fixed: JSONWriter.Members = [
            ("id", .integer(id)), ("parent", JSONValue(parent)), ("depth", .integer(depth)),
            ("title", .string(item.title)),
            ("kind", .string(item.kind.rawValue)), ("status", .string(item.status.rawValue)),
            ("collapsed", .bool(isCollapsed)), ("owners", JSONValue(item.owners)), ("tags", JSONValue(item.tags)),
        ]
        var members = fixed + (isMatch.map { [("match", .bool($0))] } ?? [])
        members += StoredItem(item).members.filter { field in !members.contains { $0.key == field.key } }
        return members.filter { member in !extras.contains { $0.key == member.key } } + extras
    }
}

/// One JSON array, on one line.
package func jsonLine(_ objects: some Sequence<JSONWriter.Members>) -> String {
    var writer = JSONWriter()
    writer.write(raw: "[")
    for (index, members) in objects.enumerated() {
        if index > 0 { writer.write(raw: ",") }
        writer.write(object: members)
    }
    writer.write(raw: "]")
    return writer.text
}
