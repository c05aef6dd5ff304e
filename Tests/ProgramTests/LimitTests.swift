import Harness
import Testing

@Suite struct LimitTests {
    @Test(arguments: [
        ("truncate -s 257M big.json; sprig big.json show", "256 MB"),
        ("truncate -s 4G big.md; sprig import big.md", "256 MB"),
        ("yes | sprig", "256 MB"), ("sprig add $(head -c 10001 /dev/zero | tr '\\0' x)", "10,000 characters"),
        ("(printf 'add '; head -c 5M /dev/zero | tr '\\0' x) | sprig", "10,000 characters"),
        ("(printf 'note 1 '; head -c 1025K /dev/zero | tr '\\0' x) | sprig", "1 MB"),
        ("for i in $(seq 251); do printf \"%${i}s- a\\n\"; done | sprig import --format md -", "250 levels"),
        (
            "(echo '{\"format\":\"sprig\",\"items\":'; yes [ | head -n 100000) >deep.json; sprig deep.json show",
            "nested"
        ),
    ])
    func inputPastALimitIsRefusedUnderAMemoryCap(command: String, cause: String) throws {
        let sandbox = try Sandbox(outline: "A\n")
        let (before, run) = (try sandbox.read(), try sandbox.shell("ulimit -v 1000000; " + command))
        #expect(run.status == 1 && run.errors.contains(cause) && run.errors.count < 500, "\(run.errors.prefix(500))")
        #expect(try sandbox.read() == before)
    }

    @Test(arguments: [true, false]) func aHundredThousandLevelsOrChildren(isDeep: Bool) throws {
        let (sandbox, count) = (try Sandbox(), 100_000)
        let children = (2...count).map { "{\"id\":\($0),\"parent\":\(isDeep ? $0 - 1 : 1),\"title\":\"n\($0)\"}" }
        try sandbox.write(
            "{\"format\":\"sprig\",\"version\":4,\"items\":[{\"id\":1,\"title\":\"top\"},\(children.joined(separator: ",\n"))]}"
        )
        let run = try sandbox.sprig(
            "--keep-going",
            input: "find n\(count)\nmove \(count) before 1\nmove 1 under \(count - 1)\nmove 1 under \(count)\ndelete 1")
        let lines = run.output.split(separator: "\n")
        #expect(lines.count == (isDeep ? count : 2) + 3 && lines.allSatisfy { $0.utf8.count < 120 })
        #expect(run.errors == "sprig: line 3: 1 \"top\" cannot go inside its own subtree\n")
        #expect(try lines.last?.hasPrefix("deleted \(count - 1) items") == true && sandbox.shape() == "n\(count)")
    }
}
