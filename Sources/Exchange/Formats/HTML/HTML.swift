import Outline

extension Format {
    static let html = Format(
        name: "html", summary: "one web page that folds", endings: [".html", ".htm"], writer: writeHTML
    )
}

/// A whole page that needs nothing else, and is forbidden to load or run anything.
package func htmlPage(title: String, body: [String]) -> String {
    """
    <!DOCTYPE html>
    <html>
    <head>
    <meta charset="utf-8">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
    <title>\(title.escapedForMarkup)</title>
    <style>
    :root { color-scheme: light dark; }
    body { font: 16px/1.5 system-ui, sans-serif; max-width: 48rem; margin: 2rem auto; padding: 0 1rem; }
    h1 { font-size: 1.75rem; line-height: 1.2; margin-bottom: .5rem; }
    h2 { font-size: 1.25rem; margin: 1.75rem 0 .5rem; border-bottom: 1px solid #8886; }
    h3, h4, h5, h6 { font-size: 1rem; margin: 1rem 0 .25rem; }
    p, ul { margin: .25rem 0; }
    body, summary { overflow-wrap: anywhere; }
    summary, .row { padding: .1rem 0 .1rem 1.25rem; }
    summary { cursor: pointer; list-style: none; position: relative; }
    summary::before { content: "▸"; position: absolute; left: .1rem; opacity: .6; }
    details[open] > summary::before { content: "▾"; }
    details > :not(summary) { margin-left: 1.25rem; }
    .row + .note, summary + .note { margin: 0 0 .25rem 1.25rem; opacity: .75; }
    details > .row + .note { margin-left: 2.5rem; }
    .note { white-space: pre-wrap; }
    .topic, .meeting { font-weight: 600; }
    .done, .dropped, .carried, .detail { opacity: .65; }
    .dropped { text-decoration: line-through; }
    .detail { font-size: .9em; }
    .points, .points ul { list-style: none; padding-left: 1.4rem; }
    .points li { position: relative; margin: .15rem 0; }
    .mark { position: absolute; left: -1.4rem; width: 1.1rem; text-align: center; }
    .points .note { opacity: .75; margin: 0; }
    .points .decision { font-weight: 600; }
    ol { margin: .25rem 0; padding-left: 1.4rem; }
    ol li { margin: .15rem 0; }
    .ending { margin-top: 1.75rem; padding-top: .5rem; border-top: 1px solid #8886; }
    @media print {
      :root { color-scheme: light; }
      body { font-size: 11pt; max-width: none; margin: 0; padding: 0; }
      h1, h2, h3, h4, h5, h6 { break-after: avoid; }
      li, .row, .ending { break-inside: avoid; }
      a { color: inherit; }
    }
    </style>
    </head>
    <body>
    <h1>\(title.escapedForMarkup)</h1>
    \(body.joined(separator: "\n"))
    </body>
    </html>

    """
}

extension Item {
    package var htmlMark: String {
        switch (status, kind) {
        case (.done, _): "☑ "
        case (.dropped, _): "☒ "
        case (.carried, _): "→ "
        case (.open, .task): "☐ "
        case (.open, .decision): "◆ "
        case (.open, .remark): "• "
        case (.open, .topic), (.open, .meeting): ""
        }
    }
}

@Sendable private func writeHTML(_ branch: Branch, context: ExportContext) -> String {
    var body: [String] = []
    for (index, entry) in branch.enumerated() {
        let item = entry.element
        let details = [
            item.date?.long, item.start.map { "starts " + $0.short(near: nil) },
            item.due.map { "due " + $0.short(near: nil) }, item.every.map { "every \($0)" },
            item.priority.map { "priority \($0)" }, item.status == .carried ? "carried forward" : nil,
        ].compactMap { $0 }
        let label =
            "<span class=\"\(item.kind) \(item.status)\">\(item.htmlMark)\(item.title.linkedHTML)</span>"
            + (details.isEmpty ? "" : " <span class=\"detail\">\(details.joined(separator: " · "))</span>")
        let nextDepth = branch.depth(after: index)
        body.append(
            nextDepth > entry.depth
                ? "<details\(entry.isCollapsed ? "" : " open")><summary>\(label)</summary>"
                : "<div class=\"row\">\(label)</div>")
        if !item.note.isEmpty { body.append("<div class=\"note\">\(item.note.linkedHTML)</div>") }
        body += repeatElement("</details>", count: max(0, entry.depth - nextDepth))
    }
    return htmlPage(title: context.title, body: body)
}
