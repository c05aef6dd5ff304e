import Harness
import Outline
import Rendering
import Testing

/// Real commands on copies of one outline, which are then merged.
@Suite struct MeetingMergeTests {
    private static let start = "meeting Sync;topic -u 1 Release;add -u 2 Runbook @ana;add -u 3 Rollback"

    private func merged(from setUp: String = "", ours: String, theirs: String) throws -> [String] {
        let base = try Desk.run(Self.start + ";" + setUp, on: Outline())
        let sides = try [ours, theirs].map { try Desk.run($0, on: base) }
        return try [sides, sides.reversed()].map {
            let merged = try OutlineMerge(base: base, ours: $0[0], theirs: $0[1]).outline
            #expect(merged.flaws == [])
            return merged.sketch
        }
    }

    @Test(arguments: [
        (
            "", "next 1;archive 1", "add -u 2 Urgent @ben",
            "Sync~[Release[Runbook>[Rollback>],Urgent>]],Sync[Release[Runbook[Rollback],Urgent]]"
        ),
        ("done 3 4", "archive 1", "reopen 4", "Sync[Release[Runbook✓[Rollback]]]"),
        (
            "", "next 1", "next 1;next 5",
            "Sync[Release[Runbook>[Rollback>]]],Sync[Release[Runbook>[Rollback>]]],Sync[Release[Runbook[Rollback]]]"
        ),
        (
            "", "done 4;next 1", "next 1", "Sync[Release[Runbook>[Rollback✓>]]],Sync[Release[Runbook[Rollback✓]]]"
        ),
        ("", "done 3;next 1", "next 1", "Sync[Release[Runbook>[Rollback>]]],Sync[Release[Runbook✓[Rollback]]]"),
        ("", "next 1", "done 3", "Sync[Release[Runbook>[Rollback>]]],Sync[Release[Runbook✓[Rollback]]]"),
        ("", "next 1", "delete 3", "Sync[Release],Sync[Release[Runbook[Rollback]]]"),
        ("", "next 1;delete 3", "next 1", "Sync[Release[Runbook>[Rollback>]]],Sync[Release]"),
        (
            "topic -u 1 Ops", "next 1", "move 3 under 5",
            "Sync[Release,Ops[Runbook>[Rollback>]]],Sync[Release,Ops[Runbook[Rollback]]]"
        ),
        (
            "", "next 1", "topic -u 1 Ops",
            "Sync[Release[Runbook>[Rollback>]],Ops],Sync[Release[Runbook[Rollback]],Ops]"
        ),
        (
            "", "done 2;next 1", "topic -u 2 Ops",
            "Sync[Release✓[Runbook>[Rollback>],Ops]],Sync[Release✓[Runbook[Rollback]]]"
        ),
        (
            "", "edit 2 Launch;next 1", "next 1;edit 6 Ship",
            "Sync[Launch[Runbook>[Rollback>]]],Sync[Ship[Runbook[Rollback]]]"
        ),
    ])
    func meetingsMergeSoundly(setUp: String, ours: String, theirs: String, expected: String) throws {
        #expect(try merged(from: setUp, ours: ours, theirs: theirs) == [expected, expected])
    }

    @Test(arguments: [
        ("topic Old;archive 5;move 3 under 5", "Sync[Release],Old[Runbook[Rollback]]"),
        ("topic Old;archive 5;add -u 5 New", "Sync[Release[Runbook[Rollback]]],Old[New]"),
        ("topic Old;archive 5;set 5 kind:task", "Sync[Release[Runbook[Rollback]]],Old"),
        ("next 1;move 3 under 2", "Sync[Release[Runbook[Rollback]]],Sync[Release]"),
        ("done 3;next 1;reopen 3;next 1", "Sync[Release[Runbook>[Rollback>]]],Sync[Release[Runbook[Rollback]]]"),
    ])
    func everyCommandKeepsTheRules(commands: String, expected: String) throws {
        let outline = try Desk.run(Self.start + ";" + commands, on: Outline())
        #expect(outline.sketch == expected && outline.flaws == [])
    }

    @Test func recordsKeepBothSidesWordsWithoutADispute() throws {
        let base = try Desk.run(Self.start + ";next 1", on: Outline())
        let merged = try OutlineMerge(
            base: base, ours: Desk.run("edit 7 Ours;set 7 pri:1", on: base),
            theirs: Desk.run("edit 7 Theirs;set 7 pri:2", on: base))
        #expect(merged.outline[7]?.title == "Ours" && merged.outline[7]?.note == "Their title: Theirs")
    }

    @Test(arguments: 0..<(isStress ? 60 : 6)) func anyCommandsMergeSoundlyAndLoseNoWords(batch: Int) throws {
        for seed in batch * 50..<(batch + 1) * 50 {
            var team = try Colleagues(seed: seed)
            let sides = try (0..<(seed % 3 == 0 ? 3 : 2)).map { _ in try team.work() }
            let story = "seed \(seed): \(team.story(of: sides))"
            let merged = try team.merge(sides, story: story).outline
            let text = merged.descendants(of: nil).flatMap { [$0.title, $0.note] + $0.disputes.map(\.value) }.joined(
                separator: " ")
            for word in sides.flatMap({ $0.outline.words.subtracting(team.base.words) }) {
                #expect(text.contains(word), "\(word), \(story)")
            }
            let alone = try OutlineMerge(base: team.base, ours: sides[0].outline, theirs: team.base).outline
            #expect(alone.meaning == sides[0].outline.meaning, "\(story)\n\(alone.sketch)\n\(sides[0].outline.sketch)")
            var folded = sides[0].outline
            _ = try folded.absorb(
                OutlineMerge(base: nil, ours: folded, theirs: sides[1].outline, keepingTheirIDs: false).outline)
            #expect(folded.flaws == [], "\(story)")
        }
    }

    @Test(arguments: 0..<(isStress ? 60 : 6)) func commandsThatCommuteMergeToTheirResult(batch: Int) throws {
        var compared = 0
        for seed in batch * 50..<(batch + 1) * 50 {
            var team = try Colleagues(seed: seed)
            // A seed counts only if every side has changed something.
            guard let (sides, expected) = try team.workInAnyOrder(sides: seed % 3 == 0 ? 3 : 2) else { continue }
            compared += 1
            let story = "seed \(seed): \(team.story(of: sides))"
            let (merged, remarks) = try team.merge(sides, story: story)
            #expect(
                merged.unmarked.meaning == expected.unmarked.meaning, "\(story)\n\(merged.sketch)\n\(expected.sketch)")
            // What one side made private stays so, even if the other moved it away meanwhile.
            let hasMoves = sides.flatMap(\.deeds).contains {
                $0.template.hasPrefix("move") || $0.template.hasSuffix(":no")
            }
            let hidden = try [merged, expected].map { try Set($0.uids).subtracting(PublicOutline($0).outline.uids) }
            #expect(hasMoves ? hidden[0].isSuperset(of: hidden[1]) : hidden[0] == hidden[1], "\(story)")
            #expect(!remarks.contains { $0.contains("conflict") }, "\(story)")
        }
        #expect(compared >= 45)
    }
}

/// A command that names its items by uid, so that it means the same on any copy.
private struct Deed: CustomStringConvertible {
    /// `%` stands for each item in turn.
    let template: String
    let items: [Item]
    /// The uid of the item that it adds.
    var adds: String?

    var description: String { filled { "\($0.id):\($0.title)" } ?? "" }

    func filled(with name: (Item) -> String?) -> String? {
        items.reduce(template) { line, item in name(item).flatMap { line?.replacing("%", with: $0, maxReplacements: 1) }
        }
    }

    func run(on outline: Outline) -> Outline? {
        guard let line = filled(with: { outline.id(ofUID: $0.uid).map(String.init) }),
            var result = try? Desk.run(line, on: outline)
        else { return nil }
        guard let adds, var item = result.descendants(of: nil, where: { $0.id >= outline.nextID }).first,
            let position = try? result.position(of: item.id)
        else { return result }
        item.uid = adds
        _ = try? result.delete(item.id)
        _ = try? result.add(item, at: position)
        _ = result.takeEdits()
        return result
    }
}

/// One person's copy, and the commands that made it.
private struct Side {
    let outline: Outline
    var deeds: [Deed] = []
}

/// People who each work on their own copy of a random series of meetings.
private struct Colleagues {
    private(set) var base = Outline()
    private var random: SeededRandom
    private var wordCount = 0

    init(seed: Int) throws {
        random = SeededRandom(seed: seed)
        base = try Desk.run(
            "meeting M;topic -u 1 T;add -u 2 a;add -u 3 b;add -u 2 c;topic -u 1 U;add -u 6 d;decide -u 6 D;topic Z;add -u 9 z",
            on: base)
        base = try work().outline
    }

    /// A few commands of any kind, on a copy of the base.
    mutating func work() throws -> Side {
        var side = Side(outline: base)
        for _ in 0...random.below(4) { side = try oneMore(after: side) ?? side }
        return side
    }

    /// Sides whose commands give the same outline whoever goes first, and that outline. A command that would spoil
    /// this is drawn again. Nil if a side is left with none.
    mutating func workInAnyOrder(sides count: Int) throws -> (sides: [Side], outcome: Outline)? {
        var sides = [Side](repeating: Side(outline: base), count: count)
        var outcome = base
        // Every side has its first turn before any has a second, so that none is crowded out.
        for turn in 0..<count + random.below(2 * count) {
            let index = turn < count ? turn : random.below(count)
            for _ in 0..<(turn < count ? 12 : 3) {
                guard let side = try oneMore(after: sides[index]) else { continue }
                var tried = sides
                tried[index] = side
                guard let result = outcomeInAnyOrder(tried.filter { !$0.deeds.isEmpty }) else { continue }
                sides = tried
                outcome = result
                break
            }
        }
        return sides.contains(where: \.deeds.isEmpty) ? nil : (sides, outcome)
    }

    /// Merges the sides one after another, and checks that each result is sound.
    func merge(_ sides: [Side], story: String) throws -> (outline: Outline, remarks: [String]) {
        var merged = sides[0].outline
        var remarks: [String] = []
        for side in sides.dropFirst() {
            let merge = try OutlineMerge(base: base, ours: merged, theirs: side.outline)
            merged = merge.outline
            remarks += merge.remarks.flatMap(\.lines)
            try #require(merged.flaws == [], "\(story)")
        }
        return (merged, remarks)
    }

    func story(of sides: [Side]) -> String { "\(base.sketch) \(sides.map { $0.deeds.map(\.description) })" }

    /// The side after one more random command. Nil if that fails, or leaves no trace for a merge to go by.
    private mutating func oneMore(after side: Side) throws -> Side? {
        guard let deed = randomDeed(in: side.outline), let result = deed.run(on: side.outline) else { return nil }
        try #require(result.flaws == [], "\(deed) on \(side.outline.sketch)")
        return result.meaning == side.outline.meaning ? nil : Side(outline: result, deeds: side.deeds + [deed])
    }

    private mutating func randomDeed(in outline: Outline) -> Deed? {
        let meetings = outline.descendants(of: nil) { $0.kind == .meeting }
        let others = outline.descendants(of: nil) { $0.kind != .meeting }
        guard !others.isEmpty else { return nil }
        let item = random.pick(others)
        let parent = random.pick(meetings + others)
        wordCount += 1
        let word = "w\(wordCount)w"
        switch random.below(30) {
        case 0...6: return Deed(template: "next %", items: [random.oneIn(3) ? random.pick(meetings) : meetings.last!])
        case 7...9:
            let verb = random.pick(["add", "add", "topic", "decide", "remark"])
            return Deed(template: "\(verb) -u % \(word)", items: [parent], adds: word)
        case 10...12: return Deed(template: random.pick(["done %", "done %", "drop %", "reopen %"]), items: [item])
        case 13: return Deed(template: "edit % \(word)", items: [parent])
        case 14: return Deed(template: "note % \(word)", items: [parent])
        case 15: return Deed(template: "set % due:+\(wordCount)d", items: [item])
        case 16: return Deed(template: random.pick(["archive %", "archive %", "restore %"]), items: [parent])
        case 18: return Deed(template: "set % private:\(random.pick(["yes", "yes", "no"]))", items: [parent])
        case 19, 20:
            let template = "\(random.pick(["present", "absent"])) --meeting % \(random.pick(["ana", "ben", "cy"]))"
            return Deed(template: template, items: [random.pick(meetings)])
        case 21, 22: return Deed(template: "mirror % -u %", items: [item, parent], adds: word)
        case 23, 24: return Deed(template: "set % needs:%", items: [item, random.pick(others)])
        case 25: return Deed(template: "set % start:+\(wordCount)d", items: [item])
        case 26: return Deed(template: random.pick(["postpone % 1w", "set % needs:none"]), items: [item])
        case 17: return Deed(template: "delete %", items: [item])
        default: return Deed(template: "move % under %", items: [item, parent])
        }
    }

    /// Nil unless every command works, and the outline is the same, whoever goes first.
    private func outcomeInAnyOrder(_ sides: [Side]) -> Outline? {
        let deeds = sides.flatMap(\.deeds)
        // What is moved under a record ends up in one meeting or another by when that happened, which no file shows.
        guard !deeds.contains(where: { $0.items.count == 2 && $0.items[1].isRecord }) else { return nil }
        // A copy that deleted the record it had just made looks like one that never carried the task.
        let deleted = deeds.filter { $0.template == "delete %" }.flatMap(\.items)
        guard !deleted.contains(where: { $0.isRecord && base.id(ofUID: $0.uid) == nil }) else { return nil }
        // Making a record private marks its task too, which a merge sees as a change that keeps the task from being deleted.
        let marksRecord = deeds.contains { $0.template.hasSuffix("private:yes") && $0.items[0].isRecord }
        guard deleted.isEmpty || !marksRecord else { return nil }
        let orders = [
            [[0]], [[0, 1], [1, 0]], [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]],
        ]
        var outcome: Outline?
        for order in orders[sides.count - 1] {
            let rest = order.dropFirst().flatMap { sides[$0].deeds }
            guard let result = rest.reduce(sides[order[0]].outline, { outline, deed in outline.flatMap(deed.run) }),
                result.meaning == (outcome ?? result).meaning
            else { return nil }
            outcome = result
        }
        return outcome
    }
}

extension Outline {
    fileprivate var uids: [String] { descendants(of: nil).map(\.uid) }

    /// The same with no marks of privacy, since different marks can hide the same items.
    fileprivate var unmarked: Outline {
        var outline = self
        for item in descendants(of: nil) { _ = try? outline.update(item.id) { $0.isPrivate = false } }
        return outline
    }

    fileprivate var words: Set<String> {
        Set(
            descendants(of: nil).flatMap { [$0.title, $0.note] }.filter {
                $0.first == "w" && $0.dropFirst().dropLast().digitsValue != nil
            })
    }
}
