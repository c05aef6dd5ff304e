import CSimdJSON
import FoundationEssentials
import Outline
import Platform
import TreeKit

extension Outline {
    package init(json: consuming Data) throws { self = try Self.read(json: json).outline }

    /// Reads the outline file. An error says where and why, and the caller adds which file. `progress` hears how many
    /// items have been read, now and then. There are notices only if a save would upgrade the file.
    package static func read(json: consuming Data, progress: (Int) -> Void = { _ in }) throws -> (
        outline: Outline, noticesOnSaving: [String]
    ) {
        guard json.count > 0 else { throw SprigError("it is empty") }
        let file = try JSONReader.read(json, as: .object, else: StoredFile.notAnOutline) {
            try StoredFile(from: $0, progress: progress)
        }
        do {
            var outline = try Outline(
                tree: Tree(linking: file.links), nextID: file.nextID, unknown: file.unknown.mapValues(ForeignValue.init)
            )
            try file.migration?.upgrade(&outline)
            return (outline, file.migration?.notices ?? [])
        } catch let error as TreeError {
            throw SprigError(file.explain(error))
        }
    }
}

/// The contents of an outline file, read but not yet linked into a tree.
private struct StoredFile {
    static let notAnOutline: SprigError = .init(
        "it is not a sprig outline, which starts {\"format\":\"sprig\" and has a list of \"items\"")

    var links: [(element: Entry, parent: Int?, isCollapsed: Bool)] = []
    var nextID: Int = 1
    var migration: Migration?
    var unknown: [String: JSONValue] = [:]

    init(from json: JSONReader, progress: (Int) -> Void) throws {
        var hasSeenItems = false
        var hasReadItems = false
        while let member = try json.next() {
            guard member.key.string == "items" && !hasSeenItems else {
                unknown.keepFirst(try json.value(member), for: member.key.string)
                continue
            }
            hasSeenItems = true
            // What their keys mean depends on the version, which another program may have put after them.
            hasReadItems = unknown["format"] != nil && unknown["version"] != nil
            if hasReadItems { try readItems(member, from: json, progress: progress) } else { json.skip(member) }
        }
        if !hasReadItems {
            try json.restart()
            try readItems(json.member("items"), from: json, progress: progress)
        }
        nextID = min(try number("nextID") ?? 1, Limits.largestID + 1)
        for key in ["format", "version", "nextID", "items"] { unknown[key] = nil }
    }

    private mutating func readItems(_ list: JSONToken?, from json: JSONReader, progress: (Int) -> Void) throws {
        guard unknown["format"]?.text.lowercased() == "sprig" else { throw Self.notAnOutline }
        migration = try Migration(from: number("version") ?? 1)
        let reader = ItemReader(ownKeys: migration?.laterKeys ?? [])
        guard list?.kind == .array else { throw Self.notAnOutline }
        // Room that is never written to costs nothing, and few items are shorter than this.
        links.reserveCapacity(json.byteCount / 64)
        // Items and their tree take about twice the room of their text.
        HugePages.growHeap(by: json.byteCount * 2)
        while let token = try json.next() {
            if links.count.isMultiple(of: 16_384) { progress(links.count) }
            do {
                var stored = try reader.item(token, from: json)
                migration?.upgrade(&stored.item)
                links.append((Entry(stored.item), stored.parent, stored.isCollapsed))
            } catch let problem as SprigError {
                throw SprigError("\(place(of: links.count)): \(problem)")
            }
        }
    }

    private func number(_ key: String) throws -> Int? {
        guard let value = unknown[key], value != .null else { return nil }
        guard let number = value.wholeNumber else {
            throw SprigError("\(key.quoted) cannot be \(value.json.excerpt())")
        }
        return number
    }

    private func place(of index: Int) -> String {
        "entry \(index + 1) of \"items\"" + (links.last.map { " (after id \($0.element.id))" } ?? "")
    }

    func explain(_ error: TreeError) -> String {
        switch error {
        case .repeatedID(let id):
            let places = links.indices.filter { links[$0].element.id == Int(id) }.prefix(2).map { String($0 + 1) }
            return "id \(id) is repeated, in entries \(listed(places, joiner: "and")) of \"items\""
        case .unknownID(let id):
            let orphan = links.first { $0.parent == Int(id) }?.element.item.label ?? ""
            return "item \(orphan) has a missing parent: there is no item \(id)"
        case .cycle(let id): return "item \(id) is its own ancestor: its parents form a cycle"
        case .invalidIndex, .invalidDepth: return error.description
        }
    }
}
