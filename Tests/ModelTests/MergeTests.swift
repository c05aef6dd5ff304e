import Codec
import Foundation
import Harness
import Outline
import Rendering
import Testing

@Suite struct MergeTests {
    private let base = try! Outline("A[a,b,c],B[d]")

    private func merge(
        from original: Outline? = nil, ours: (inout Outline) throws -> Void, theirs: (inout Outline) throws -> Void
    ) throws -> OutlineMerge {
        let base = original ?? base
        return try OutlineMerge(base: base, ours: base.changed(ours), theirs: base.changed(theirs))
    }

    @Test func differentFieldsBothStay() throws {
        let result = try merge {
            try $0.update(2) { $0.title = "ours" }
            try $0.fold { try $0.toggle(1) }
        } theirs: {
            try $0.update(2) { $0.due = friday }
            try $0.move([2], under: 5, before: 6)
        }
        #expect(
            result.outline.shape == "A[b,c],B[ours,d]" && result.outline[2]?.due == friday && result.remarks.isEmpty)
        #expect(result.outline.tree.node(1)?.isCollapsed == true)
    }

    @Test func oneFieldChangedTwiceIsAConflict() throws {
        let result = try merge {
            try $0.update(2) { ($0.title, $0.note) = ("ours", "mine") }
        } theirs: {
            try $0.update(2) { ($0.title, $0.note) = ("theirs", "two\nlines") }
        }
        #expect(result.outline[2]?.title == "ours" && result.outline[2]?.note == "mine")
        #expect(result.outline[2]?.conflict == ["title": ["theirs"], "note": ["two\nlines"]])
        #expect(
            result.remarks.flatMap(\.lines) == ["2 \"ours\" has a conflict: the two sides differ in its title and note"]
        )
    }

    @Test func twoNotesOfTheLargestSizeAreBothKept() throws {
        let notes = ["o", "t"].map { String(repeating: $0, count: Limits.noteBytes) }
        let merged = try merge {
            try $0.update(2) { $0.note = notes[0] }
        } theirs: {
            try $0.update(2) { $0.note = notes[1] }
        }
        let item = try Outline(json: Data(merged.outline.json)).item(2)
        #expect(item.note == notes[0] && item.conflict == ["note": [notes[1]]])
        #expect(try PublicOutline(merged.outline).outline.item(2).isInDispute)
    }

    @Test func siblingOrderIsMerged() throws {
        let result = try merge {
            try $0.move([4], under: 1, before: 2)
            try $0.add(Item(title: "o"), at: $0.end(of: 5))
        } theirs: {
            try $0.add(Item(title: "t1"), at: $0.position(after: 2))
            try $0.add(Item(title: "t2"), at: $0.end(of: 5))
            try $0.move([5], under: nil, before: 1)
        }
        #expect(result.outline.shape == "B[d,o,t2],A[c,a,t1,b]")
        #expect(
            result.remarks.flatMap(\.lines) == ["\"o\" was 7 and is now 9, since both sides gave out 7"]
                && result.outline.nextID == 10)
    }

    @Test func manyNewIDsTakeOneSentence() throws {
        let result = try merge { outline in
            for title in ["o1", "o2", "o3", "o4"] { try outline.add(Item(title: title), at: outline.end(of: 5)) }
            try outline.add(Item(title: "o5"), at: outline.end(of: 1))
        } theirs: { outline in
            for number in 1...5 { try outline.add(Item(title: "t\(number)"), at: outline.end(of: nil)) }
        }
        #expect(result.remarks.flatMap(\.lines) == ["5 items have new ids: 7-10 are now 13-16, 11 is now 12"])
        #expect((12...16).map { result.outline[$0]?.title } == ["o5", "o1", "o2", "o3", "o4"])
    }

    @Test func whatTheOtherSideChangedIsNotDeleted() throws {
        let result = try merge { outline in
            for id in [1, 5] { try outline.delete(id) }
        } theirs: {
            try $0.update(2) { $0.status = .done }
            try $0.add(Item(title: "new"), at: $0.end(of: 4))
            try $0.fold { try $0.toggle(5) }
        }
        #expect(result.outline.shape == "A[a,c[new]]" && result.remarks.count == 3)
    }

    @Test func oneOfTwoMovesThatMakeACycleWins() throws {
        let result = try merge {
            try $0.move([1], under: 6, before: nil)
        } theirs: {
            try $0.move([5], under: 2, before: nil)
        }
        #expect(result.outline.shape == "B[d[A[a,b,c]]]")
        #expect(
            result.remarks.flatMap(\.lines) == ["5 \"B\" stays where we have it: their move would have made a cycle"])
    }

    @Test func nextOnBothSidesMakesOneMeeting() throws {
        let meeting = try Outline("M[T[a,b]]").changed {
            try $0.update(1) { ($0.kind, $0.date) = (.meeting, friday) }
            try $0.update(2) { $0.kind = .topic }
        }
        let result = try merge(from: meeting) {
            _ = try $0.carryOver(from: $0.item(1), on: nil, today: friday)
        } theirs: {
            try $0.add(Item(title: "c"), at: $0.end(of: 2))
            _ = try $0.carryOver(from: $0.item(1), on: nil, today: day("2026-12-19"))
        }
        #expect(result.outline.shape == "M[T[a,b,c]],M[T[a,b,c]]")
        #expect(result.outline.items.filter(\.isOpenTask).map(\.carries) == [1, 1, 1])
    }

    @Test func withNoBaseEachDisagreementIsAConflictAndTwiceIsOnce() throws {
        var ours = try base.changed { try $0.delete(5) }
        let theirs = try base.changed { try $0.update(2) { ($0.title, $0.status) = ("theirs", .done) } }
        _ = try ours.absorb(OutlineMerge(base: nil, ours: ours, theirs: theirs, keepingTheirIDs: false).outline)
        #expect(ours.descendants(of: nil, where: \.isInDispute).map(\.id) == [2, 5, 6])
        #expect(ours[2]?.status == .open && ours[2]?.conflict == ["title": ["theirs"], "status": ["done"]])
        #expect(
            try OutlineMerge(base: nil, ours: ours, theirs: theirs, keepingTheirIDs: false).outline.json == ours.json)
    }

    @Test func withNoBaseCarriedTasksGoForward() throws {
        let before = try Outline("M[a,b]").changed {
            try $0.update(1) { ($0.kind, $0.date) = (.meeting, friday) }
        }
        let after = try before.changed {
            _ = try $0.carryOver(from: $0.item(1), on: nil, today: friday)
        }
        for (ours, theirs) in [(before, after), (after, before)] {
            let result = try OutlineMerge(base: nil, ours: ours, theirs: theirs, keepingTheirIDs: false)
            #expect(try ours.changed { _ = try $0.absorb(result.outline) }.json == after.json && result.remarks.isEmpty)
        }
    }

    @Test(arguments: 0..<300) func randomSidesLoseNoText(seed: Int) throws {
        var random = SeededRandom(seed: seed)
        let sides = try ["o", "t"].map { name in
            try base.changed { outline in
                for step in 0..<random.below(9) where !outline.items.isEmpty {
                    let ids = outline.items.map(\.id)
                    let (id, other, text) = (random.pick(ids), random.pick(ids), "<\(name)\(step)>")
                    switch random.below(7) {
                    case 0: try outline.delete(id)
                    case 1: try outline.add(Item(title: text), at: outline.end(of: id))
                    case 2: try outline.update(id) { $0.title = text }
                    case 3: try outline.update(id) { $0.note = text }
                    case 4: _ = try? outline.move([id], under: outline.parent(of: other), before: other)
                    default: _ = try? outline.move([id], under: other, before: nil)
                    }
                }
            }
        }
        for original in [base, nil] {
            let merged = try Outline(
                json: Data(OutlineMerge(base: original, ours: sides[0], theirs: sides[1]).outline.json))
            let all = merged.items.map { $0.title + $0.note + $0.disputes.map(\.value).joined() }.joined()
            for text in sides.flatMap(\.items).flatMap({ [$0.title, $0.note] }) where text.hasPrefix("<") {
                #expect(all.contains(text))
            }
            for item in sides[0].items where sides[1].item(uid: item.uid) != nil {
                #expect(merged.item(uid: item.uid) != nil)
            }
        }
        #expect(try OutlineMerge(base: base, ours: sides[0], theirs: base).outline.json == sides[0].json)
        #expect(try OutlineMerge(base: base, ours: base, theirs: sides[1]).outline.json == sides[1].json)
        #expect(try OutlineMerge(base: base, ours: sides[0], theirs: sides[0]).outline.json == sides[0].json)
    }
}
