import Codec

/// A reply that is not about items, such as help or a list of backups.
package struct Page {
    package enum Block {
        case prose(String, Role? = nil)
        /// Text that wraps under its own start.
        case entry(StyledText, after: StyledText, details: [StyledText] = [])
        /// Text that is cut to leave room for its ending on one line.
        case line(StyledText, ending: StyledText)
        /// Terms beside their meanings, or above them where the screen is too narrow for both.
        case table([(term: String, meaning: String)], termWidth: Int? = nil)
        case gap
    }

    package var blocks: [Block]
    /// The page's content for `--json`. A page without it is always text.
    package var objects: [JSONWriter.Members]?

    package init(_ blocks: [Block], objects: [JSONWriter.Members]? = nil) {
        self.blocks = blocks
        self.objects = objects
    }

    /// Makes a page of messages. In JSON, each is an object.
    package init(messages: [String]) {
        self.init(messages.map { .prose($0) }, objects: messages.map { [("message", .string($0))] })
    }

    package func lines(on screen: Screen) -> [String] {
        blocks.flatMap { block in
            switch block {
            case .prose(let text, let role): screen.prose(text, role)
            case .entry(let text, let lead, let details): screen.hang(text, after: lead, details: details)
            case .table(let entries, let termWidth): table(entries, termWidth: termWidth, on: screen)
            case .line(let text, let ending): [line(text, ending: ending, on: screen)]
            case .gap: [""]
            }
        }
    }

    private func line(_ text: StyledText, ending: StyledText, on screen: Screen) -> String {
        guard screen.wraps else { return screen.theme.paint(text + ending) }
        let room = max(screen.width - 1 - screen.cells(of: ending), screen.width / 2)
        return screen.theme.paint(screen.clip(screen.clip(text, to: room) + ending, to: screen.width - 1))
    }

    private func table(_ entries: [(term: String, meaning: String)], termWidth: Int?, on screen: Screen) -> [String] {
        let indent = 2
        let width = (termWidth ?? entries.map(\.term.count).max() ?? 0) + 2
        return entries.flatMap { term, meaning in
            guard indent + width <= screen.width / 2 else {
                return screen.hang(StyledText(term, .heading), after: .spaces(indent))
                    + screen.hang(StyledText(meaning), after: .spaces(indent + 2))
            }
            return screen.hang(
                StyledText(meaning), after: .spaces(indent) + screen.pad(StyledText(term, .heading), to: width))
        }
    }
}
