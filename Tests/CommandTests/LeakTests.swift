import Formats
import Foundation
import Harness
import Outline
import Testing

@testable import Commands

/// Random commands on two clones. The oracle knows nothing of links: a marker is a word that is put only in an item
/// that is made private, so it must never be seen in anything that leaves.
@Suite struct LeakTests {
    @Test(arguments: 0..<(isStress ? 40 : 3)) func noMarkerLeavesByAnyWay(seed: Int) throws {
        var team = try Colleagues(seed: seed)
        for step in 1...130 {
            try team.step()
            if step.isMultiple(of: 13) { try team.checkAllThatLeaves() }
        }
        #expect(Set(RandomCommands.names).subtracting(team.tried) == [])
        #expect(team.succeeded.count > RandomCommands.names.count * 3 / 4, "\(team.succeeded.sorted())")
        #expect(team.counts.markers > 30 && team.counts.publicWords > 40 && team.counts.syncs > 5, "\(team.counts)")
    }
}

private struct Colleagues {
    private(set) var tried: Set<String> = []
    private(set) var succeeded: Set<String> = []
    private(set) var counts = (markers: 0, publicWords: 0, syncs: 0)
    private let clones: [Clone]
    private var commands: RandomCommands
    /// The markers that were in a file when its owner said yes to sending.
    private var agreed: Set<String> = []
    private var story = ""

    init(seed: Int) throws {
        clones = try Clone.pair(
            sharing:
                "meeting Weekly;topic -u 1 Plans;add -u 2 Book the hall;add -u 3 Call them;add -u 1 Water plants every:week;"
                + "remark -u 2 It may rain;meeting Pair;mirror 3 -u 7;topic Someday;add -u 9 Paint the door")
        commands = RandomCommands(seed: seed, files: clones.map(\.path))
    }

    mutating func step() throws {
        let clone = commands.random.pick(clones)
        switch commands.random.below(12) {
        case 0, 1: try addMarker(in: clone)
        case 2: try sync(clone)
        default: break
        }
        for line in try commands.lines(for: clone.outline) {
            tried.insert(String(line.words[0]))
            guard try run(line, in: clone) else { continue }
            succeeded.insert(String(line.words[0]))
            break
        }
    }

    /// Runs a line. If it says that it has made something public, that is taken back.
    @discardableResult
    private mutating func run(_ line: String, in clone: Clone) throws -> Bool {
        let block =
            ["capture", "scribe"].contains(line.words[0])
            ? "\n\(commands.word("s")) Private:Yes\n\(commands.word())" : ""
        let (succeeded, text) = try clone.run(line + block)
        if succeeded { story += "\(clone.name): \(line + block)\n" }
        guard text.contains("now public:") else { return succeeded }
        try #require(["move", "indent", "outdent", "undo", "redo"].contains(line.words[0]), "\(story)")
        try #require(clone.run(line == "undo" ? "redo" : "undo").succeeded)
        story += "taken back\n"
        return succeeded
    }

    private mutating func addMarker(in clone: Clone) throws {
        let marker = commands.word("s")
        let id = try commands.id(in: clone.outline)
        let typed = ["add -u", "remark -u", "topic -u", "decide -u", "note --append", "edit"]
        guard commands.random.oneIn(3) else {
            try run("\(commands.random.pick(typed)) \(id) \(commands.word()) \(marker) private:yes", in: clone)
            return
        }
        // This one is public at first, and spreads before it is marked.
        guard try run("add -u \(id) \(commands.word()) \(marker) every:week", in: clone) else { return }
        let outline = try clone.outline
        let task = outline.nextID - 1
        let spreading = [
            "done \(task)", "copy \(task)", "mirror \(task)", "next \(outline.meeting(around: task)?.id ?? 0)",
        ]
        for _ in 0..<2 { try run(commands.random.pick(spreading), in: clone) }
        if commands.random.oneIn(2) { try clone.sandbox.shell("git -C \(clone.name) commit -qam Offline") }
        try #require(try run("set \(task) private:yes", in: clone))
    }

    private mutating func sync(_ clone: Clone) throws {
        counts.syncs += 1
        let answer = commands.random.pick(["y", "move", "move"])
        story += "\(clone.name): sync \(answer)\n"
        if answer == "y" { agreed.formUnion(Self.words("s", in: try clone.sandbox.read(clone.path))) }
        try clone.sync(answering: answer)
        try #require(clone.run("sync").succeeded, "\(story)")
    }

    mutating func checkAllThatLeaves() throws {
        try #require(Self.words("s", in: clones[0].remoteObjects()).subtracting(agreed) == [], "\(story)")
        for clone in clones {
            let outline = try clone.outline
            // An event or a dated file waits for a new second, unless the outline is older than that.
            try clone.sandbox.shell("touch -d '5 seconds ago' \(clone.path)")
            let exports = try Format.all.map { try clone.run("export --format \($0.name)").text }
            let handouts = try handouts(of: outline, in: clone)
            let all = try exports + handouts + [clone.screenAndClipboard()]
            try #require(Self.words("s", in: all.joined(separator: " ")) == [], "\(clone.name) after\n\(story)")
            counts.markers += Self.words("s", in: try clone.sandbox.read(clone.path)).count

            // An item with no mark on it or above it, and no link to hide it, is public.
            let plain = outline.descendants(
                of: nil, skipping: { $0.isPrivate || $0.isStandIn || $0.isMirror || $0.saidIn != nil },
                where: { _ in true })
            let words = Self.words("w", in: plain.map(\.title).joined(separator: " "))
            try #require(words.isSubset(of: Self.words("w", in: clone.run("export").text)), "\(story)")
            counts.publicWords += words.count
        }
    }

    /// All that the commands which can write for the clipboard make of each meeting, in each of their formats.
    private func handouts(of outline: Outline, in clone: Clone) throws -> [String] {
        let senders = CommandTable.all.filter { $0.flags.contains { $0.name == "copy" } }
        let forms = senders.flatMap { command in
            let formats = command.flags.flatMap { flag in (flag.value?.fixedWords ?? []).map { "--\(flag.name) \($0)" }
            }
            return (formats + ["--json"]).map { "\(command.name) \($0)" }
        }
        return try outline.descendants(of: nil, where: \.kind.isMeeting).map { meeting in
            // A refusal may name a private item, but only to its owner.
            let run = try clone.run(forms.map { "\($0) \(meeting.id)" }.joined(separator: "\n"))
            return run.succeeded ? run.text : ""
        }
    }

    private static func words(_ letter: Character, in text: String) -> Set<String> {
        let byte = letter.asciiValue!
        let runs = text.utf8.split { !(0x30...0x39).contains($0) && !(0x61...0x7A).contains($0) }
        let fitting = runs.filter {
            (5...6).contains($0.count) && $0.first == byte && $0.last == byte
                && $0.dropFirst().dropLast().allSatisfy { $0 <= 0x39 }
        }
        return Set(fitting.map { String(decoding: $0, as: UTF8.self) })
    }
}
