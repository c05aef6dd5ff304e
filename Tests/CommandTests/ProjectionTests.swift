import Harness
import Intents
import Outline
import Testing

@Suite struct ProjectionTests {
    /// Each row's id and the mirror that it is seen through, worked out from scratch, the slow and plain way.
    private func visibleRows(in state: EditorState) -> [[Int?]] {
        let outline = state.outline
        func rows(below parent: Int?, via: Int?) -> [[Int?]] {
            outline.children(of: parent).filter { !$0.isArchived }.flatMap { item -> [[Int?]] in
                guard !outline.tree.node(item.id)!.isCollapsed && !(item.isMirror && via != nil) else {
                    return [[item.id, via]]
                }
                return [[item.id, via]] + rows(below: outline.original(of: item.id), via: item.isMirror ? item.id : via)
            }
        }
        return (state.root.map { [[$0, nil]] } ?? []) + rows(below: state.root, via: nil)
    }

    @Test(arguments: 0..<30) func theRowsFollowEditsFoldsMirrorsTheArchiveAndTheZoom(seed: Int) throws {
        var random = SeededRandom(seed: seed)
        var desk = try Desk(outline: "a\n  b\n    c\n  d:\ne\n  f:")
        var comparedRows = 0
        for _ in 0..<80 {
            if desk.state.outline.tree.isEmpty { try desk.run("add a") }
            let ids = desk.state.outline.descendants(of: nil).map(\.id)
            let id = random.pick(ids)
            let commands = [
                "topic -u \(id) x", "topic -a \(id) y", "add -u \(id) z", "toggle \(id)", "archive \(id)",
                "restore \(id)", "mirror \(id) -u \(random.pick(ids))", "mirror \(id) -b \(random.pick(ids))",
                "move \(id) under \(random.pick(ids))", "cd \(id)", "cd ..", "done \(id)", "copy \(id)", "delete \(id)",
            ]
            _ = try? desk.run(random.pick(commands))
            let expected = visibleRows(in: desk.state)
            let projection = try desk.state.projection()
            let start = random.below(expected.count + 1)
            let place = { [zoom = desk.state.zoom] (row: Row) in
                [row.id, row.id == projection.top?.id && row.path.isDirect ? nil : row.path.mirror(inViewOf: zoom)]
            }
            try #require(projection.all.map(place) == expected)
            #expect(projection[start..<start + 3].map(place) == Array(expected[start...].prefix(3)))
            let own = ids.map { (try? desk.state.outline.path(to: $0)).flatMap(projection.index(of:)) }
            #expect(own == ids.map { expected.firstIndex(of: [$0, nil]) })
            #expect(projection.all.map { projection.index(of: $0.path) } == Array(expected.indices))
            for row in projection.all.dropFirst(projection.firstBelow) {
                #expect(row.path.refreshed(in: desk.state.outline) == row.path)
                let parent = row.path.parent(in: desk.state.outline)
                #expect(parent?.id == row.parent || (desk.state.isZoom(parent) && row.parent == desk.state.root))
                comparedRows += 1
            }
        }
        #expect(comparedRows >= 200)
    }

    @Test func aSearchFollowsEditsAndKeepsWhatIsTouched() throws {
        var desk = try Desk(outline: "A\n  x1\n  b\n  x2\nB\n  c")
        try desk.run("find x")
        #expect(try desk.view() == "A[x1,x2]")
        #expect(try desk.run("go 2;go next").focus?.id == 4)
        try desk.run("edit 2 plain;add -u 5 x3;up 4")
        #expect(try desk.view() == "A[x2,plain],B[x3]")
        try desk.run("collapse 1")
        #expect(try desk.view() == "A,B[x3]")
        try desk.run("find")
        #expect(try desk.view() == "A[x2,plain,b],B[c,x3]")
    }

    @Test func aStepInsideASearchDoesNotSearchAgain() throws {
        var desk = try Desk(outline: String(repeating: "a", count: 40) + "\nab\nabc")
        try desk.run("find re:a;go 1")
        // A pattern asks this while it works, and gives up on a yes.
        desk.state.isCancelled = { true }
        #expect(try desk.run("go next;go next").focus?.id == 3 && desk.state.projection().matchCount == 3)
    }
}
