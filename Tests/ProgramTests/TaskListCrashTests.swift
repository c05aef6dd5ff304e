import Commands
import Foundation
import Harness
import Outline
import Testing

@testable import sprig

/// Changes tasks at the desk and on a phone, and cuts syncs short between any two steps.
@Suite struct TaskListCrashTests {
    private let sandbox = try! Sandbox(environment: ["no_proxy": "*"])

    /// Runs a sync in process. At its `step`th report, the files are copied, and afterwards they are put back, as if the
    /// process had died there. Returns whether it got that far.
    private func sync(crashingAt step: Int) throws -> Bool {
        let environment = sandbox.environment
        let host = try sprig.Host(
            for: Invocation([]), environment: environment, printer: Printer(environment: environment), isTerminal: false
        )
        var steps = 0
        let surroundings = Surroundings(environment: environment) { [sandbox] _ in
            steps += 1
            if steps == step { try sandbox.shell("tar cf crash.tar .local outline.json") }
            if steps >= step { throw SprigError("crashed") }
        }
        _ = host.store.transact {
            try Interpreter(in: $0, library: host.library, surroundings: surroundings).run(Arguments(.line("sync"))) {
                try $0.unanswered()
            }
        }
        if steps >= step { try sandbox.shell("rm -r .local; tar xf crash.tar") }
        return steps >= step
    }

    @Test(arguments: 0..<3) func bothSidesEndTheSameWithNoChangeLost(seed: Int) throws {
        var random = SeededRandom(seed: seed)
        let phone = try Phone(Radicale())
        try phone.server.admit(sandbox)
        try sandbox.sprig(input: "add T0x\nadd T1x\nadd T2x\nadd T3x\ncaldav --add \(phone.address)")
        try sandbox.sprig("sync")
        // What each task should end as. Between two whole syncs, a field is changed by only one side.
        var expected = Dictionary(uniqueKeysWithValues: (0..<4).map { ("T\($0)x", ["STATUS": "NEEDS-ACTION"]) })
        var crashes = 0
        var compared = 0
        for round in 0..<5 {
            let sides = ["STATUS", "PRIORITY", "DUE", "DESCRIPTION"].map { (key: $0, isPhone: random.oneIn(2)) }
            let titles = expected.keys.sorted()
            for turn in 0..<3 {
                for _ in 0..<3 {
                    let title = random.pick(titles)
                    let (key, isPhone) = random.pick(sides)
                    let number = 1 + random.below(3)
                    let changes = [
                        "STATUS": number == 1 ? ("NEEDS-ACTION", "reopen \(title)") : ("COMPLETED", "done \(title)"),
                        "PRIORITY": ("\(number * 4 - 3)", "set \(title) pri:\(number)"),
                        "DUE": ("2027010\(number)", "set \(title) due:2027-01-0\(number)"),
                        "DESCRIPTION": ("Note \(number)", "note \(title) Note \(number)"),
                    ]
                    let (value, command) = changes[key]!
                    expected[title]![key] = value
                    let property =
                        key == "DUE"
                        ? "DUE;VALUE=DATE:" : key == "STATUS" ? "COMPLETED|PERCENT-COMPLETE|STATUS:" : key + ":"
                    if isPhone { try phone.change(title, property + value) } else { try sandbox.sprig(input: command) }
                }
                let new = "N\(round)y\(turn)x"
                expected[new] = ["STATUS": "NEEDS-ACTION"]
                if random.oneIn(2) {
                    try phone.add(new, "SUMMARY:\(new)|STATUS:NEEDS-ACTION")
                } else {
                    try sandbox.sprig("add", new)
                }
                if try sync(crashingAt: 1 + random.below(40)) { crashes += 1 }
            }
            try #require(sandbox.sprig("sync").status == 0)
            try #require(sandbox.sprig("sync").output == "your list: in step\n")
            let desk = try sandbox.sprig("export", "--format", "ics").output.components(separatedBy: "BEGIN:VTODO")
                .dropFirst()
            for side in [Array(try phone.files.values), desk.map { $0.components(separatedBy: "\r\n") }] {
                try #require(side.compactMap { Phone.value("SUMMARY", in: $0) }.sorted() == expected.keys.sorted())
                for lines in side {
                    let found = sides.compactMap { key, _ in
                        Phone.value(key, in: lines).map { (key, $0.replacing(#/(\\n)*\[From sprig.*/#, with: "")) }
                    }.filter { !$0.1.isEmpty }
                    try #require(
                        Dictionary(uniqueKeysWithValues: found) == expected[Phone.value("SUMMARY", in: lines)!],
                        "round \(round)")
                    compared += 1
                }
            }
        }
        #expect(crashes >= 4 && compared >= 100)
    }
}
