import CSimdJSON
import Outline

// A meeting's stored actions, as the object under its key `agreed`.
extension Agreed {
    /// Reads the object that `json` is inside. Its lines are read one at a time, since a long history has many.
    mutating func read(from json: JSONReader) throws {
        while let member = try json.next() {
            let key = member.key.string
            guard key != "lines" || member.kind != .array else {
                var lines: [Line] = []
                while let token = try json.next() { lines.append(try Line(token, after: lines.last, from: json)) }
                self.lines = lines
                continue
            }
            let value = try json.value(member)
            switch (key, value.texts, Day(numeric: value.text)) {
            case ("withdrawn", let uids?, _): withdrawn = uids
            case ("expected", let people?, _): expected = people
            case ("names", _, _): names = value.members?.mapValues(\.text) ?? [:]
            case ("next", _, let day?): nextDay = day
            case ("nextAt", _, _): nextTime = try TimeOfDay(typed: value.text)
            case ("carried", _, let day?): carriedOn = day
            case ("corrected", _, let day?): correctedOn = day
            default:
                if value != .null {
                    throw SprigError("\"agreed\" cannot have \(value.json.excerpt()) as its \(key.quoted)")
                }
            }
        }
    }

    var json: JSONValue {
        let members: [String: JSONValue?] = [
            "lines": .array(zip([nil] + lines, lines).map { $1.json(after: $0) }),
            "withdrawn": withdrawn.isEmpty ? nil : JSONValue(withdrawn),
            "expected": expected.isEmpty ? nil : JSONValue(expected),
            "names": names.isEmpty ? nil : .object(names.mapValues(JSONValue.string)),
            "next": nextDay.map { .string($0.description) }, "nextAt": nextTime.map { .string($0.description) },
            "carried": carriedOn.map { .string($0.description) },
            "corrected": correctedOn.map { .string($0.description) },
        ]
        return .object(members.compactMapValues { $0 })
    }
}

extension Agreed.Line {
    private static let sortedFields: [Field] = fields.sorted { $0.key < $1.key }
    private static let fieldsByKey: [String: Field] = Dictionary(uniqueKeysWithValues: fields.map { ($0.key, $0) })

    fileprivate init(_ token: JSONToken, after previous: Self?, from json: JSONReader) throws {
        guard token.kind == .object else { throw SprigError("a line of \"agreed\" is not an object") }
        self.init(.blank)
        isOwn = true
        depth = Self.usualDepth(after: previous)
        while let member = try json.next() {
            let key = member.key.string
            if let field = Self.fieldsByKey[key], member.kind != .null {
                try field.store(ItemReader.value(member, shaped: field.shape, from: json), in: &item)
                if key == "title" { isOwn = false }
                continue
            }
            let value = try json.value(member)
            if key == "depth" { depth = max(0, min(value.wholeNumber ?? 0, (previous?.depth ?? -1) + 1)) }
            if key == "owners" { inheritedOwners = value.texts ?? [] }
            if key == "late" { isLate = value == .bool(true) }
        }
        guard !item.uid.isEmpty else { throw SprigError("a line of \"agreed\" has no \"uid\"") }
    }

    /// The depth that the file leaves out: that of the action before, or just inside one of the meeting's own items.
    private static func usualDepth(after previous: Self?) -> Int { previous.map { $0.depth + ($0.isOwn ? 1 : 0) } ?? 0 }

    /// The line as text, with its keys in order. By way of a dictionary, saving ten years of meetings takes a tenth longer.
    fileprivate func json(after previous: Self?) -> JSONValue {
        var members: JSONWriter.Members = isOwn ? [("uid", .string(item.uid))] : []
        for field in isOwn ? [] : Self.sortedFields {
            if let value = field.stored(in: item) { members.append((field.key, JSONValue(value))) }
        }
        func insert(_ value: JSONValue, as key: String) {
            members.insert((key, value), at: members.partition { $0.key > key })
        }
        if depth != Self.usualDepth(after: previous) { insert(.integer(depth), as: "depth") }
        if !inheritedOwners.isEmpty { insert(JSONValue(inheritedOwners), as: "owners") }
        if isLate { insert(.bool(true), as: "late") }
        var writer = JSONWriter()
        writer.write(object: members)
        return .verbatim(writer.text)
    }
}
