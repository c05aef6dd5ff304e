/// An item as one JSON object, with the two keys that belong to its place in the tree.
package struct StoredItem {
    package var item: Item
    package var parent: Int?
    package var isCollapsed: Bool

    package init(_ item: Item, parent: Int? = nil, isCollapsed: Bool = false) {
        self.item = item
        self.parent = parent
        self.isCollapsed = isCollapsed
    }

    /// Sorted by key, with defaults left out.
    package var members: JSONWriter.Members {
        var members: JSONWriter.Members = []
        members.reserveCapacity(8)
        if let day = item.anchor { members.append(("anchor", .string(day.description))) }
        if item.isArchived { members.append(("archived", .bool(true))) }
        if let uid = item.carriedTo { members.append(("carriedTo", .string(uid))) }
        if item.carries != 0 { members.append(("carries", .integer(item.carries))) }
        if let day = item.closed { members.append(("closed", .string(day.description))) }
        if isCollapsed { members.append(("collapsed", .bool(true))) }
        if let day = item.created { members.append(("created", .string(day.description))) }
        if let day = item.date { members.append(("date", .string(day.description))) }
        if let day = item.due { members.append(("due", .string(day.description))) }
        if let period = item.every { members.append(("every", .string(period.description))) }
        if let uid = item.follows { members.append(("follows", .string(uid))) }
        members.append(("id", .integer(item.id)))
        if item.kind != .task { members.append(("kind", .string(item.kind.rawValue))) }
        if !item.note.isEmpty { members.append(("note", .string(item.note))) }
        if let parent { members.append(("parent", .integer(parent))) }
        if let level = item.priority { members.append(("pri", .integer(level))) }
        if let uid = item.repeats { members.append(("repeats", .string(uid))) }
        if item.status != .open { members.append(("status", .string(item.status.rawValue))) }
        members.append(("title", .string(item.title)))
        members.append(("uid", .string(item.uid)))
        return item.unknown.isEmpty ? members : (members + item.unknown).sorted { $0.key < $1.key }
    }
}

extension StoredItem: Decodable {
    private typealias Container = KeyedDecodingContainer<JSONKey>

    package init(from decoder: any Decoder) throws {
        let object = try decoder.container(keyedBy: JSONKey.self)
        self.init(Item(title: ""))
        var hasTitle = false
        for key in object.allKeys {
            do {
                try read(key, from: object)
                if key.stringValue == "title" { hasTitle = true }
            } catch DecodingError.valueNotFound {
                // A null is a key left out.
            } catch let problem as SprigError {
                throw SprigError("\(key.stringValue.quoted): \(problem)")
            } catch {
                let value = try object.decode(JSONValue.self, forKey: key)
                throw SprigError("\(key.stringValue.quoted) cannot be \(value.json.excerpt())")
            }
        }
        guard item.id != 0 else { throw SprigError("it has no \"id\"") }
        guard hasTitle else { throw SprigError("it has no \"title\"") }
        try Limits.check(item)
        if item.uid.isEmpty { item.uid = UID.derived(from: "item", String(item.id), item.title) }
    }

    private mutating func read(_ key: JSONKey, from object: Container) throws {
        func text() throws -> String { try object.decode(String.self, forKey: key) }
        func number(from least: Int, to most: Int = Limits.largestID) throws -> Int {
            let number = try object.decode(Int.self, forKey: key)
            guard (least...most).contains(number) else { throw SprigError("\(number) is out of range") }
            return number
        }
        func day() throws -> Day {
            guard let day = Day(numeric: try text()) else {
                throw SprigError("\(try text().quoted) is not a day such as 2027-01-08")
            }
            return day
        }
        switch key.stringValue {
        case "id": item.id = try number(from: 1)
        case "title": item.title = try text()
        case "uid": item.uid = try text()
        case "parent": parent = try number(from: 1)
        case "created": item.created = try day()
        case "status": item.status = try Item.Status(named: text())
        case "kind": item.kind = try Item.Kind(named: text())
        case "due": item.due = try day()
        case "closed": item.closed = try day()
        case "note": item.note = try text()
        case "collapsed": isCollapsed = try object.decode(Bool.self, forKey: key)
        case "archived": item.isArchived = try object.decode(Bool.self, forKey: key)
        case "pri": item.priority = try number(from: 1, to: 3)
        case "carries": item.carries = try number(from: 0)
        case "every": item.every = try FieldChange.period(text())
        case "date": item.date = try day()
        case "anchor": item.anchor = try day()
        case "follows": item.follows = try text()
        case "carriedTo": item.carriedTo = try text()
        case "repeats": item.repeats = try text()
        default: item.unknown[key.stringValue] = try object.decode(JSONValue.self, forKey: key)
        }
    }
}
