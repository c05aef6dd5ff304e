import FullScreen
import Intents
import Outline
import Rendering

/// The presenter for commands typed on the full screen. It keeps a reply as it is, for the screen to show once it is
/// saved.
final class ScreenPresenter: Presenter {
    private var outcome: Outcome?
    private var page: Page?
    /// Whether the command has zoomed in or begun a search.
    private var hasSetView: Bool = false

    func choose(_ page: Page, brief: Page?) -> Page {
        if page.blocks.count > 1 { self.page = page }
        return page
    }

    func follow(_ outcome: Outcome, in state: inout EditorState) throws {
        try state.follow(outcome)
        switch outcome.lead {
        case .enter, .search: hasSetView = true
        case .reveal, nil: break
        }
        // The next meeting is beside the one in view, so it would not be seen.
        if case .carriedOver = outcome.event, !state.isInZoom(outcome.focus) {
            state.enter(outcome.focus)
            hasSetView = true
        }
    }

    func lines(for outcome: Outcome, in state: inout EditorState, view: OutcomeView) throws -> [String] {
        // Another outline's state is at hand only now.
        guard state.qualifier == nil else {
            return try PlainPresenter(isSingleCommand: false).lines(for: outcome, in: &state, view: view)
        }
        self.outcome = outcome
        return []
    }

    /// Hands the response to a command over to the screen.
    func show(_ response: Response, to command: String, in controller: ScreenController) {
        var output = ""
        var asides: [String] = []
        for piece in response.pieces {
            switch piece {
            case .output(let text): output += text
            case .error(let text), .notice(let text): asides.append(text)
            }
        }
        let lines = output.isEmpty ? [] : String(output.trimmedEnd).lines.map(String.init)
        if hasSetView { controller.showZoom() }
        controller.outlineChanged()
        if response.status != 0 {
            controller.retry(command: command, because: (lines + asides).joined(separator: "\n"))
        } else if let outcome {
            controller.show(outcome, of: command, notices: asides)
        } else if let page {
            controller.page(titled: command, notices: asides, page.lines)
        } else {
            controller.show(lines, of: command, notices: asides)
        }
    }
}
