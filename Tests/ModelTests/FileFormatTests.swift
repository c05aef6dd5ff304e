import Codec
import Foundation
import Harness
import Outline
import Testing

@Suite struct FileFormatTests {
    private func read(items: String, head: String = "\"format\":\"sprig\",\"version\":1") throws -> Outline {
        try Outline(json: Data("{\(head),\"items\":[\n\(items)\n]}".utf8))
    }

    @Test(arguments: 0..<8) func aRememberingEncoderWritesWhatAFreshOneDoes(seed: Int) throws {
        var (random, outline, encoder) = (SeededRandom(seed: seed), Outline(), OutlineEncoder())
        var lastStep: [Edit] = []
        var bytes: [UInt8] = []
        var keptCount = 0
        for _ in 0..<80 {
            let ids = outline.items.map(\.id)
            switch ids.count < 3 ? 0 : random.below(6) {
            case 0:
                try outline.add(
                    random.hostileBranch(count: 3),
                    at: ids.isEmpty ? outline.end(of: nil) : outline.position(after: random.pick(ids)))
            case 1: try outline.delete(random.pick(ids))
            case 2: _ = try? outline.move([random.pick(ids)], under: random.pick(ids), before: nil)
            case 3: try outline.update(random.pick(ids)) { $0.note = random.hostileText(lines: true) }
            case 4: try outline.fold { try $0.toggle(random.pick(ids)) }
            default: for edit in lastStep.inverse { try outline.apply(edit) }
            }
            lastStep = outline.takeEdits()
            let patch = encoder.encode(outline)
            bytes = patch.pieces.flatMap { piece in
                switch piece {
                case .new(let range): patch.bytes[range]
                case .kept(let range): bytes[range]
                }
            }
            keptCount += bytes.count > patch.bytes.count ? 1 : 0
            try #require(bytes == outline.json)
            let reread = try Outline(json: Data(bytes))
            #expect(reread.tree == outline.tree && reread.json == bytes)
            // Now and then, a new process takes over.
            guard random.below(4) == 0 else { continue }
            outline = reread
            encoder = OutlineEncoder(wrote: reread, lineEnds: bytes.indices.filter { bytes[$0] == 0x0A }.map { $0 + 1 })
        }
        #expect(keptCount > 30)
    }

    @Test func aFileEditedByHandReadsTheSame() throws {
        let text = """
            \u{FEFF}{ "items": [\r
            \t{ "title": "B", "parent": 7, "id": 2, "status": "Done", "due": null, "x": {"b": [1.25, true], "a": 12345678901234567890} },\r
            \t{ "id": 7, "title": "A" } ], "mine": "kept", "nextID": 3, "format": "sprig" }
            """
        let outline = try Outline(json: Data(text.utf8))
        #expect(
            String(decoding: outline.json, as: UTF8.self) == """
                {"format":"sprig","version":4,"nextID":8,"mine":"kept","items":[
                {"id":7,"title":"A","uid":"a9k6p0m29v52b"},
                {"id":2,"parent":7,"status":"done","title":"B","uid":"3ts0r4379he10","x":{"a":12345678901234567890,"b":[1.25,true]}}
                ]}

                """)
    }

    @Test(arguments: [
        (#"{"id":1,"title":"a"} {"id":2}"#, "broken JSON at line 2"),
        (#"{"id":1,"title":"a"},{"id":1,"title":"b"}"#, "id 1 is repeated, in entries 1 and 2"),
        (#"{"id":1,"title":"a","uid":"u"},{"id":2,"title":"b","uid":"u"}"#, "items 1 and 2 have the same uid"),
        (#"{"id":1,"title":"a","parent":5}"#, "item 1 \"a\" has a missing parent: there is no item 5"),
        (#"{"id":1,"title":"a","parent":2},{"id":2,"title":"b","parent":1}"#, "cycle"),
        (
            #"{"id":1,"title":"a"},{"id":2,"title":"b","due":"soon"}"#,
            "entry 2 of \"items\" (after id 1): \"due\": \"soon\" is not a day"
        ),
        (#"{"id":"1","title":"a"}"#, "\"id\" cannot be \"1\""), (#"{"id":1.5,"title":"a"}"#, "\"id\" cannot be 1.5"),
        (#"{"id":9223372036854775807,"title":"a"}"#, "out of range"), (#"{"id":1}"#, "no \"title\""),
        ("7", "not an object"),
        (#"{"id":1,"title":"a","status":"late"}"#, "open, done, dropped or carried"),
    ])
    func explainsADamagedFile(items: String, cause: String) {
        let error = #expect(throws: SprigError.self) { try read(items: items) }
        #expect(error?.description.contains(cause) == true, "\(error as Any)")
    }

    @Test func refusesOtherFiles() {
        #expect(throws: SprigError("it is in format version 5, which needs a newer sprig")) {
            try read(items: "{\"new\":true}", head: "\"format\":\"sprig\",\"version\":5")
        }
        for text in ["", "[]", "{}", "{\"format\":\"sprig\"}", "{\"items\":[]}"] {
            #expect(throws: SprigError.self) { try Outline(json: Data(text.utf8)) }
        }
    }
}
