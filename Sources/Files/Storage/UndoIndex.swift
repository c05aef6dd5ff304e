import Codec
import FoundationEssentials
import Outline

/// One change that can be taken back, as `history` lists it. Its edits are in a file of their own.
package struct UndoStep {
    package let label: String
    package let time: Date
    let name: String
    var size: Int = 0
    /// The other half of a move between outlines, which has the same name in that outline's log.
    package var partner: Partner?

    /// The outline that has the other half of a step.
    package struct Partner {
        package let path: String
        /// Whether the step put the items there.
        package let isTarget: Bool

        package init(path: String, isTarget: Bool) {
            self.path = path
            self.isTarget = isTarget
        }
    }
}

/// The file that lists an undo log's steps. It is not `Codable`, since that took a sixth of an `add` at 1,000 items.
struct UndoIndex {
    var done: [UndoStep] = []
    /// The steps that were undone. The next one to redo is last.
    var undone: [UndoStep] = []
    /// The stamps of the outline before the save that wrote this index, and after it.
    var replacing: FileStamp?
    var written: FileStamp?
}

extension UndoIndex {
    init(at path: String) throws {
        let damage = SprigError("\(path) is damaged")
        let members = try [String: JSONValue](json: Files.read(path), else: damage)
        func steps(_ key: String) throws -> [UndoStep] {
            guard let values = members[key]?.elements, case let steps = values.compactMap(UndoStep.init),
                steps.count == values.count
            else { throw damage }
            return steps
        }
        done = try steps("done")
        undone = try steps("undone")
        replacing = members["replacing"].flatMap { FileStamp(word: $0.text) }
        written = members["written"].flatMap { FileStamp(word: $0.text) }
    }

    var json: [UInt8] {
        var writer = JSONWriter()
        writer.write(object: [
            ("done", .array(done.map(\.json))), ("undone", .array(undone.map(\.json))),
            ("replacing", JSONValue(replacing?.word)), ("written", JSONValue(written?.word)),
        ])
        return writer.bytes
    }
}

extension UndoStep {
    fileprivate init?(_ json: JSONValue) {
        guard let members = json.members, let label = members["label"], let name = members["name"],
            let seconds = members["time"].flatMap({ Double($0.text) }), seconds.isFinite,
            let size = members["size"]?.wholeNumber
        else { return nil }
        self.init(label: label.text, time: Date(timeIntervalSinceReferenceDate: seconds), name: name.text, size: size)
        if let path = members["to"] ?? members["from"] {
            partner = Partner(path: path.text, isTarget: members["to"] != nil)
        }
    }

    fileprivate var json: JSONValue {
        var members: [String: JSONValue] = [
            "label": .string(label), "name": .string(name), "size": .integer(size),
            "time": .verbatim(time.timeIntervalSinceReferenceDate.description),
        ]
        if let partner { members[partner.isTarget ? "to" : "from"] = .string(partner.path) }
        return .object(members)
    }
}
