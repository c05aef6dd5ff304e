import Harness
import Testing

/// Random commands through the real program, against a plain list of rows with snapshots for undo.
@Suite struct RandomEditTests {
    private struct Line: Equatable {
        let id: Int
        var depth: Int
        var title: String
        var status = "open"
    }

    private struct Model {
        var lines: [Line] = []
        var past: [[Line]] = []
        var future: [[Line]] = []
        var nextID = 1

        func end(_ index: Int) -> Int {
            lines[(index + 1)...].firstIndex { $0.depth <= lines[index].depth } ?? lines.count
        }

        func previousSibling(_ index: Int) -> Int? {
            lines[..<index].lastIndex { $0.depth <= lines[index].depth }.flatMap {
                lines[$0].depth == lines[index].depth ? $0 : nil
            }
        }

        mutating func move(_ index: Int, to gap: Int, depth: Int) {
            let range = index..<end(index)
            let moved = lines[range].map {
                Line(id: $0.id, depth: $0.depth - lines[index].depth + depth, title: $0.title, status: $0.status)
            }
            lines.removeSubrange(range)
            lines.insert(contentsOf: moved, at: gap <= index ? gap : max(index, gap - range.count))
        }

        /// Returns the command that does the same, which sometimes must fail.
        mutating func step(_ random: inout SeededRandom) -> String {
            guard !random.oneIn(4) else {
                let undoes = !random.oneIn(3)
                if undoes, let earlier = past.popLast() { (future, lines) = (future + [lines], earlier) }
                if !undoes, let later = future.popLast() { (past, lines) = (past + [lines], later) }
                return undoes ? "undo" : "redo"
            }
            let before = lines
            defer { if lines != before { (past, future) = (past + [before], []) } }
            guard !lines.isEmpty else {
                (lines, nextID) = ([Line(id: nextID, depth: 0, title: "first")], nextID + 1)
                return "add first"
            }
            return edit(random.below(lines.count), other: random.below(lines.count), &random)
        }

        private mutating func edit(_ index: Int, other: Int, _ random: inout SeededRandom) -> String {
            let (id, depth) = (lines[index].id, lines[index].depth)
            let (word, gap, newDepth) = random.pick([
                ("under", end(other), lines[other].depth + 1), ("before", other, lines[other].depth),
                ("after", end(other), lines[other].depth),
            ])
            let place = "--\(word) \(lines[other].id)"
            switch random.below(13) {
            case 0...3:
                lines.insert(Line(id: nextID, depth: newDepth, title: "é\(nextID)"), at: gap)
                nextID += 1
                return "add \(place) é\(nextID - 1)"
            case 4, 5:
                if !(index..<end(index)).contains(other) { move(index, to: gap, depth: newDepth) }
                return "move \(id) \(place.dropFirst(2))"
            case 6:
                let copies = lines[index..<end(index)].enumerated().map {
                    Line(id: nextID + $0, depth: $1.depth - depth + newDepth, title: $1.title, status: $1.status)
                }
                lines.insert(contentsOf: copies, at: gap)
                nextID += copies.count
                return "copy \(id) \(place)"
            case 7:
                lines.removeSubrange(index..<end(index))
                return "delete \(id)"
            case 8:
                if let previous = previousSibling(index) { move(index, to: previous, depth: depth) }
                return "up \(id)"
            case 9:
                if previousSibling(index) != nil { move(index, to: index, depth: depth + 1) }
                return "indent \(id)"
            case 10:
                if let parent = lines[..<index].lastIndex(where: { $0.depth < depth }) {
                    move(index, to: end(parent), depth: depth - 1)
                }
                return "outdent \(id)"
            case 11:
                let (command, status) = random.pick([("done", "done"), ("drop", "dropped"), ("reopen", "open")])
                lines[index].status = status
                return "\(command) \(id)"
            default: return "toggle \(id)"
            }
        }
    }

    @Test(arguments: 0..<(isStress ? 40 : 4)) func everyStepMatchesTheModel(seed: Int) throws {
        var (random, model) = (SeededRandom(seed: seed), Model())
        let sandbox = try Sandbox()
        let terminal = try sandbox.repl(rows: 500)
        for _ in 0..<70 {
            let command = model.step(&random)
            // Two ways in, so that each sees the other's changes and undo steps.
            if random.oneIn(4) {
                try sandbox.sprig(input: command)
            } else {
                terminal.send(command + "\r")
                // The question comes before the prompt for its answer.
                let asks = try terminal.expect("\u{1B}[?2004h").contains("Go ahead?")
                try terminal.expect(asks ? "? " : "> ")
                if asks { try terminal.enter("y") }
            }
            let saved = try sandbox.rows().map { Line(id: $0.id, depth: $0.depth, title: $0.title, status: $0.status) }
            try #require(saved == model.lines, "after \(command)")
        }
    }
}
