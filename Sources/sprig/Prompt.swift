import Commands
import Intents
import Outline
import Rendering

/// What the REPL shows of its own accord.
struct Prompt {
    let screen: Screen

    /// The lines that open the REPL, which say what matters now. With the prompt, they fit in `height` rows.
    func greeting(for state: inout EditorState, height: Int, isDemo: Bool) throws -> [String] {
        var advice = screen.prose("Tab completes, `help` lists the commands, and every change is saved.", .detail)
        if isDemo {
            let offer: [Page.Block] = [
                .prose("This sample, yours to change, also has a plan and a one-to-one. Try:", .heading),
                .table(Demo.thingsToTry),
            ]
            advice = [""] + Page(offer).lines(on: screen) + advice
        }
        let lines = try Briefing(on: screen).lines(for: &state, room: max(height - advice.count - 2, 4))
        guard !lines.isEmpty else { return screen.prose(OutcomeView.adviceForEmptyView(in: state)) }
        return lines + advice
    }

    /// The prompt, which has the zoom's path and the search in at most half the width.
    func text(for state: EditorState) -> String {
        let program = "sprig" + (state.name.map { " [\($0)]" } ?? "")
        var room = screen.width / 2 - program.count - " > ".count
        let queryRoom = max(state.root == nil ? room : room / 2, 4)
        let query = state.filter.map { " " + clipped("/" + $0.query.text, to: queryRoom) } ?? ""
        room = max(room - screen.cells(of: StyledText(query)), 5)
        var titles = state.outline.titles(downTo: state.root)[...]
        // The meetings of a series differ only in their days.
        if let day = state.root.flatMap({ state.outline[$0]?.date }), let title = titles.popLast() {
            let dated = title + day.short(near: day).dropFirst(3)
            titles.append(screen.cells(of: StyledText(dated)) + 2 <= room ? dated : title)
        }
        let joined = { (titles: ArraySlice<String>) in
            (titles.startIndex > 0 ? "…/" : "") + titles.joined(separator: "/")
        }
        while titles.count > 1 && screen.cells(of: StyledText(joined(titles))) > room { titles.removeFirst() }
        return program + (titles.isEmpty ? "" : " " + clipped(joined(titles), to: room)) + query + "> "
    }

    private func clipped(_ text: String, to room: Int) -> String {
        Theme.plain.paint(screen.clip(StyledText(text), to: room))
    }
}
