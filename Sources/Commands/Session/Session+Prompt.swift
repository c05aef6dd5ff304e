import Outline
import Rendering

extension Session {
    /// Opens the outline for the REPL, and shows as much of it, or else of its latest meeting, as fits in `height` lines.
    package func greet(height: Int) -> Response {
        var response = Response()
        do {
            try prepare(for: .read)
            store.prepareToSave()
            let room = max(height - 4, 4)
            var lines = try draw(rows(from: nil, limit: room + 1))
            // After a few weeks, the top of the outline is the part that matters least.
            if lines.count > room, let meeting = outline.latestMeeting(below: nil) {
                lines =
                    try screen.prose("The latest meeting; `cd \(meeting.id)` goes there.", .detail)
                    + draw(rows(from: meeting.id, limit: room))
            }
            if lines.count > room { lines = lines.prefix(room - 1) + screen.prose("… `show` has the rest", .detail) }
            let advice =
                lines.isEmpty ? emptyViewAdvice : "Tab completes, `help` lists the commands, and every change is saved."
            response.pieces =
                printsJSON ? [] : [.output((lines + screen.prose(advice, lines.isEmpty ? nil : .detail)).terminated)]
        } catch {
            response.fail(error)
        }
        return finish(response)
    }

    /// The prompt without its closing `> `: the zoom's path and the search, in at most half the width.
    package var prompt: String {
        let screen = screen
        let plain = { (text: String, room: Int) in Theme.plain.paint(screen.clip(StyledText(text), to: room)) }
        var room = screen.width / 2 - "sprig > ".count
        let query = search.map { " " + plain("/" + $0.query.text, max(zoom == nil ? room : room / 2, 4)) } ?? ""
        room = max(room - screen.cells(of: StyledText(query)), 5)
        var titles = path(to: zoom)[...]
        // The meetings of a series differ only in their days.
        if let day = zoom.flatMap({ outline[$0]?.date }), let title = titles.popLast() {
            let dated = title + day.short(near: day).dropFirst(3)
            titles.append(screen.cells(of: StyledText(dated)) + 2 <= room ? dated : title)
        }
        let joined = { (titles: ArraySlice<String>) in
            (titles.startIndex > 0 ? "…/" : "") + titles.joined(separator: "/")
        }
        while titles.count > 1 && screen.cells(of: StyledText(joined(titles))) > room { titles.removeFirst() }
        return "sprig" + (titles.isEmpty ? "" : " " + plain(joined(titles), room)) + query
    }
}
