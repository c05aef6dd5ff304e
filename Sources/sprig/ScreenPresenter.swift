import Commands
import FullScreen
import Intents
import Outline
import Rendering

/// For commands typed on the full screen, which shows every change itself. A report opens in a view that scrolls.
final class ScreenPresenter: Presenter {
    /// Draws the report again at another width.
    private var report: ((Screen) -> [String])?

    var noticeOfOutsideChange: String? { nil }

    func choose(_ page: Page, brief: Page?) -> Page {
        if page.blocks.count > 1 { report = page.lines }
        return page
    }

    func follow(_ outcome: Outcome, in state: inout EditorState) throws {
        try state.follow(outcome)
        // The new meeting is beside the one in view, so it would not be seen.
        if case .subtrees(let roots) = outcome.scene, let zoom = state.zoom, let root = roots.first,
            !state.outline.tree.subtree(zoom, contains: root), state.outline[root]?.kind.isMeeting == true
        {
            state.enter(root)
        }
    }

    func lines(for outcome: Outcome, in state: inout EditorState, view: OutcomeView) throws -> [String] {
        switch outcome.content {
        case nil, .matches, .searchEnded, .attendance:
            return outcome.isEvident || outcome.message.isEmpty ? [] : [outcome.message]
        case .outline, .item, .columns, .report, .decisions, .minutes, .preview:
            report = { [state] screen in
                var snapshot = state
                let content = try? OutcomeView(on: screen).content(of: outcome, in: &snapshot)
                return (outcome.message.isEmpty ? [] : screen.prose(outcome.message)) + (content ?? [])
            }
            return []
        }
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
        let lines = String(output.trimmedEnd).lines.filter { _ in !output.isEmpty }.map(String.init)
        guard response.status == 0 else {
            controller.retry(command: command)
            return controller.say((lines + asides).joined(separator: "\n"), isError: true)
        }
        guard let draw = report ?? (lines.count > 3 ? { screen in lines.flatMap { screen.prose($0) } } : nil) else {
            return controller.add(notices: lines + asides)
        }
        controller.show(
            Reading(title: command) { screen in asides.flatMap { screen.prose($0, .detail) } + draw(screen) })
    }
}
