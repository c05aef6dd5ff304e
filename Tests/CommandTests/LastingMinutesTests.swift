import Foundation
import Handouts
import Harness
import Intents
import Outline
import Rendering
import Testing

/// Weeks of random commands on two clones, while the minutes of each meeting are kept as bytes from its end.
@Suite struct LastingMinutesTests {
    @Test(arguments: 0..<(isStress ? 60 : 3)) func minutesChangeOnlyWhenSomeoneMeansThemTo(seed: Int) throws {
        var team = try Weeks(seed: seed)
        for _ in 0..<4 { try team.week() }
        #expect(
            Set(RandomCommands.names).subtracting(team.tried) == [] && team.unchangedCount > 120,
            "\(team.unchangedCount)")
    }
}

private struct Weeks {
    /// The commands that only do something to the tasks that they name.
    private static let forTasks =
        "done drop reopen postpone edit set split delete archive restore reassign next note up down"
    /// The commands that may change what an action says.
    private static let correcting = "amend rename undo redo recover merge"

    private(set) var tried: Set<String> = []
    private(set) var unchangedCount = 0
    private var clones: [Clone]
    private var commands: RandomCommands
    /// Each clone's minutes in every form, by the uid of the meeting.
    private var kept: [[String: [String]]] = [[:], [:]]
    /// The meetings that have been corrected or added to since the clones were last in step.
    private var corrected: Set<String> = []
    private var story = ""

    init(seed: Int) throws {
        clones = try Clone.pair(sharing: "topic Plan;add -u 1 Paint the door @cy;add -u 2 Buy paint")
        commands = RandomCommands(seed: seed, files: clones.map(\.path))
    }

    mutating func week() throws {
        let meeting = try hold()
        for index in clones.indices { kept[index][meeting] = try forms(of: meeting, in: clones[index]) }
        for _ in 0..<7 {
            for _ in 0..<5 { try step(in: commands.random.below(2)) }
            if commands.random.oneIn(2) { try sync(commands.random.below(2)) }
            wait()
        }
        for index in [0, 1, 0] { try sync(index) }
        corrected = []
    }

    /// Holds a meeting, which ends by `next` or by the day. Returns its uid.
    private mutating func hold() throws -> String {
        let clone = clones[0]
        try clone.run(
            clone.outline.descendants(of: nil) { $0.date == clone.today }.isEmpty ? "meeting Weekly" : "version")
        let meeting = try #require(try clone.outline.descendants(of: nil) { $0.date == clone.today }.last)
        let words = (0..<7).map { _ in "\(commands.word()) \(commands.word())" }
        let lines = """
            present --meeting \(meeting.id) Ana Lopez (Chair), ben
            scribe \(meeting.id)
            \(words[0]):
            \(words[1])
            [] \(words[2]) @ana due:+3d
              \(words[3])
              [] \(words[4])
            ! \(words[5])
            [] \(words[6]) @ben every:week

            mirror --where "@cy is:open" -u \(meeting.id)
            """
        try clone.run(lines)
        story += "held \(meeting.id)\n"
        let endsByNext = try commands.random.oneIn(2) && clone.run("next \(meeting.id)").succeeded
        for index in [0, 1] { try sync(index) }
        if !endsByNext { wait() }
        return meeting.uid
    }

    private mutating func wait() {
        for index in clones.indices { clones[index].today = clones[index].today.adding(days: 1)! }
        story += "a day passes\n"
    }

    private mutating func step(in index: Int) throws {
        let before = try clones[index].outline
        for line in commands.lines(for: before) {
            let name = String(line.words[0])
            tried.insert(name)
            guard name != "sync" else { return try sync(index) }
            guard try clones[index].run(line).succeeded else { continue }
            story += "\(clones[index].name): \(line)\n"
            let named = line.words.compactMap(\.digitsValue).compactMap { before[$0] }
            let isOnlyForTasks =
                Self.forTasks.words.contains(name[...]) && !named.isEmpty && named.allSatisfy(\.kind.countsAsWork)
            for (meeting, old, new) in try changes(in: index) {
                corrected.insert(meeting)
                // A task that was made today, or is made again, may still be taken out of "Added since".
                let parts = [old, new].map { Self.withoutAddedSince($0[0]) }
                guard !Self.correcting.words.contains(name[...]),
                    parts[0] != parts[1] || !new[0].contains("## Added since")
                else { continue }
                try #require(
                    !isOnlyForTasks || named.contains { $0.created == clones[index].today },
                    "\(story)\(old[0])\(new[0])")
                try #require(
                    parts[0] == parts[1] || new[0].contains("Corrected on \(clones[index].today.long)"),
                    "\(story)\(old[0])\(new[0])")
            }
            return
        }
    }

    private mutating func sync(_ index: Int) throws {
        story += "\(clones[index].name): sync\n"
        let reply = try clones[index].run("sync")
        try #require(reply.succeeded, "\(reply.text)")
        for (meeting, old, new) in try changes(in: index) {
            try #require(corrected.contains(meeting), "\(story)\(zip(old, new).first { $0 != $1 } ?? ("", ""))")
        }
    }

    /// The minutes that are not as they were kept. They are kept as they are now from here on.
    private mutating func changes(in index: Int) throws -> [(meeting: String, old: [String], new: [String])] {
        var changes: [(meeting: String, old: [String], new: [String])] = []
        for (meeting, old) in kept[index] {
            let new = try forms(of: meeting, in: clones[index])
            kept[index][meeting] = new
            if new == nil { corrected.insert(meeting) }
            if new == old { unchangedCount += 1 } else if let new { changes.append((meeting, old, new)) }
        }
        return changes
    }

    /// A meeting's minutes in every form, or nil if it has been deleted, put off or disputed.
    private func forms(of uid: String, in clone: Clone) throws -> [String]? {
        let state = EditorState(outline: try clone.outline, today: clone.today)
        guard let meeting = state.outline.item(uid: uid), meeting.isOver(on: clone.today),
            let minutes = try? Minutes(of: meeting, in: state.outline, people: state.people, today: clone.today)
        else { return nil }
        let handouts = MinutesLayout.allCases.map(minutes.handout)
        // A merge may give items other ids, and the meeting may be moved.
        let json = try Outcome(content: .minutes(minutes)).json(in: state).replacing(
            #/"(id|parent|topic|meeting|depth)":(\d+|null)|"path":\[.*?\]/#, with: "")
        return handouts.flatMap { handout in
            MinutesFormat.allCases.map { $0.write(handout) } + [handout.mail(from: Sender(address: nil, now: 0))]
        } + [json]
    }

    private static func withoutAddedSince(_ text: String) -> String {
        text.replacing(#/(?s)\n## Added since.*?(?=\n## |\n---|\z)/#, with: "").words.joined(separator: " ")
    }
}
