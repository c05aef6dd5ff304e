import Codec
import Foundation
import Harness
import Outline
import Testing

/// simdjson's reading of a file, against Foundation's.
@Suite struct JSONReadingTests {
    private static let numbers = [
        "0", "-0", "-7", "1.50", "1e2", "2.5E-3", "0.1000000000000000000001", "9223372036854775808",
        "-123456789012345678901234567890", "1.0e+30",
    ]
    private static let damage: [[UInt8]] =
        ["", "", ",", ":", "\"", "\\", "{", "}", "[", "]", "0", ".", "e", "-", " ", "\n", "null", "\\u12", "\\ud800"]
        .map { Array($0.utf8) } + [[0], [0xFF], [0xC3]]

    /// An outline as another program might write it: any order, white space and escapes, nulls and repeated keys.
    private struct Writer {
        var random: SeededRandom

        mutating func space() -> String { random.pick(["", "", "", " ", "\n", "\r\n\t"]) }

        mutating func string(_ text: String) -> String {
            guard random.below(5) == 0 else { return JSONValue.string(text).json }
            return "\"" + text.utf16.map { String(format: "\\u%04X", $0) }.joined() + "\""
        }

        mutating func object(_ members: [(String, String)]) -> String {
            var rest = members
            var pieces: [String] = []
            while !rest.isEmpty {
                let (key, value) = rest.remove(at: random.below(rest.count))
                pieces.append(space() + string(key) + space() + ":" + space() + value + space())
            }
            return "{" + pieces.joined(separator: ",") + "}"
        }

        mutating func value(depth: Int = 0) -> String {
            switch random.below(depth < 2 ? 6 : 4) {
            case 0: random.pick(["null", "true", "false"])
            case 1: string(random.hostileText(lines: true))
            case 2, 3: random.pick(numbers)
            case 4: "[" + (0..<random.below(3)).map { _ in value(depth: depth + 1) }.joined(separator: ",") + "]"
            default: object((0..<random.below(3)).map { _ in (random.pick(["a", "b", ""]), value(depth: depth + 1)) })
            }
        }

        mutating func file() -> String {
            let items = (1...1 + random.below(4)).map { id in
                var members = [("id", "\(id)" + random.pick(["", "", ".0", "e0"]))]
                members += (0...random.below(2)).map { _ in ("title", string(random.hostileText(lines: false))) }
                let optional = [
                    ("parent", id > 1 ? "\(1 + random.below(id - 1))" : "null"), ("uid", string("u\(id)")),
                    ("note", string("n" + random.hostileText(lines: true))), ("due", string("2027-01-08")),
                    ("collapsed", "true"), ("pri", "2"), ("kind", "\"topic\""), ("present", "[\"ana\"]"),
                    ("x", value()), ("x", value()), ("titles", value()), ("a key of over 15 bytes", value()),
                ]
                return object(members + optional.filter { _ in random.below(3) == 0 })
            }
            return object([
                ("format", "\"sprig\""), ("version", random.pick(["2", "4"])), ("mine", value()),
                ("items", "[" + items.joined(separator: ",") + "]"),
            ])
        }
    }

    private func foundation(_ bytes: [UInt8]) -> JSONValue? {
        try? JSONDecoder().decode(JSONValue.self, from: Data(bytes))
    }

    /// What sprig would save, as Foundation reads that; or why it refuses.
    private func sprig(_ bytes: [UInt8]) throws -> Result<JSONValue?, SprigError> {
        do { return .success(foundation(try Outline(json: Data(bytes)).json)) } catch let error as SprigError {
            return .failure(error)
        }
    }

    private func items(of file: JSONValue?) -> [[String: JSONValue]] {
        guard case .array(let items) = file?.members?["items"] else { return [] }
        return items.compactMap(\.members).sorted { $0["id"]?.text ?? "" < $1["id"]?.text ?? "" }
    }

    @Test(arguments: 0..<4) func aGeneratedFileKeepsEveryValueThatFoundationSees(seed: Int) throws {
        var writer = Writer(random: SeededRandom(seed: seed))
        for _ in 0..<60 {
            let text = writer.file()
            let expected = try #require(foundation(Array(text.utf8)), "\(text)")
            let saved = try sprig(Array(text.utf8)).get()
            #expect(saved?.members?["mine"] == expected.members?["mine"], "\(text)")
            #expect(items(of: saved).count == items(of: expected).count)
            for (var item, var wanted) in zip(items(of: saved), items(of: expected)) {
                if wanted["uid"] == nil { item["uid"] = nil }
                if wanted["parent"] == .null { wanted["parent"] = nil }
                #expect(item == wanted, "\(text)")
            }
        }
    }

    @Test(arguments: 0..<4) func aDamagedFileIsBrokenJustWhenFoundationSaysSo(seed: Int) throws {
        var writer = Writer(random: SeededRandom(seed: 100 + seed))
        var outcomes = (broken: 0, readable: 0)
        for _ in 0..<(ProcessInfo.processInfo.environment["SPRIG_STRESS"] == nil ? 400 : 20_000) {
            var bytes = Array(writer.file().utf8)
            let start = 1 + writer.random.below(bytes.count - 1)
            let end = writer.random.below(12) == 0 ? bytes.count : start + writer.random.below(2)
            bytes.replaceSubrange(start..<end, with: writer.random.pick(Self.damage))
            let text = String(decoding: bytes, as: UTF8.self)
            // Foundation refuses a number that no double can hold, which sprig keeps.
            guard !text.contains(/\d[eE][-+]?\d{3}/) else { continue }
            // JSONDecoder alone does not look at the second of two members with one key.
            let isSound = (try? JSONSerialization.jsonObject(with: Data(bytes))) != nil
            switch (isSound ? foundation(bytes) : nil, try sprig(bytes)) {
            case (nil, .failure(let error)):
                #expect(error.description.hasPrefix("broken JSON"), "\(error) for \(text)")
                outcomes.broken += 1
            case (nil, .success):
                Issue.record("opened \(text)")
            case (let value?, let result):
                // Written out plainly, it must mean the same. After a trailing comma, the last of two keys counts.
                let plain = try sprig(Array(value.json.utf8))
                #expect((try? result.get()) == (try? plain.get()) || text.contains(/,\s*[\]}]/), "\(text)")
                if case .failure(let error) = result { #expect(!error.description.hasPrefix("broken"), "\(text)") }
                outcomes.readable += 1
            }
        }
        #expect(outcomes.broken > 100 && outcomes.readable > 40)
    }

    @Test(arguments: numbers) func aNumberOfTheUsersOwnKeepsItsDigits(digits: String) throws {
        var outline = try Outline(
            json: Data(#"{"format":"sprig","items":[{"id":1,"title":"a","x":[\#(digits) ]}]}"#.utf8))
        try outline.update(1) { $0.title = "b" }
        for edit in try [Edit](json: Data(outline.takeEdits().json)).inverse { try outline.apply(edit) }
        #expect(String(decoding: outline.json, as: UTF8.self).contains("\"x\":[\(digits)]"))
        #expect(outline[1]?.title == "a")
    }

    @Test func aTrailingCommaOrAnotherEncodingOpens() throws {
        let text = #"{"format":"sprig","items":[{"id":1,"title":"é"}]}"#
        let others = [Data(text.replacing("}", with: ",}").replacing("]", with: ",]").utf8)]
        for data in others
            + [String.Encoding.utf16, .utf16BigEndian, .utf32LittleEndian].map({ text.data(using: $0)! })
        {
            #expect(try Outline(json: data).json == Outline(json: Data(text.utf8)).json)
        }
    }

    @Test func brokenSyntaxIsNamedAheadOfWhatItMakesOfAnItem() {
        let text = "{\"format\":\"sprig\",\"version\":1,\"items\":[\n{\"id\":1},\n\"title\":\"a\"}\n]}"
        let error = #expect(throws: SprigError.self) { try Outline(json: Data(text.utf8)) }
        #expect(error?.description.hasPrefix("broken JSON at line 3") == true, "\(error as Any)")
    }

    @Test func aValueNestedTooDeeplyIsRefused() {
        let deep = String(repeating: "[", count: 100_000) + String(repeating: "]", count: 100_000)
        let error = #expect(throws: SprigError.self) {
            try Outline(json: Data(#"{"format":"sprig","items":[],"x":\#(deep)}"#.utf8))
        }
        #expect(error?.description.contains("nested") == true, "\(error as Any)")
    }
}
