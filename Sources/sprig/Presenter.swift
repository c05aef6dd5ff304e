import Commands
import Intents
import Outline
import Rendering
import Session

/// Turns replies into text for standard output.
protocol Presenter {
    func lines(for outcome: Outcome, in state: inout EditorState, view: OutcomeView) throws -> [String]

    /// Picks which of two versions of a page to show.
    func choose(_ page: Page, brief: Page?) -> Page

    /// What to say of the things that reading and saving the file have brought to light.
    func notices(of news: Transaction.News) -> [String]

    /// Moves the view after an outcome, or refuses the outcome. It is called before anything is shown or saved.
    func follow(_ outcome: Outcome, in state: inout EditorState) throws
}

extension Presenter {
    func present(_ reply: Reply, in state: inout EditorState, on screen: Screen) throws -> Response {
        var response = Response(quits: reply.quits)
        var text = ""
        switch reply.body {
        case .outcome(let outcome):
            try follow(outcome, in: &state)
            text =
                try reply.wantsJSON
                ? outcome.json(in: state) : lines(for: outcome, in: &state, view: OutcomeView(on: screen)).terminated
        case .page(let page, let brief):
            text =
                page.objects.flatMap { reply.wantsJSON ? jsonLine($0) : nil }
                ?? choose(page, brief: brief).lines(on: screen).terminated
        case .document(let document):
            text = document
        case .shown(let hasFailed):
            response.status = hasFailed ? 1 : 0
        }
        response.pieces = reply.allNotices(in: state).map(Response.Piece.notice) + (text.isEmpty ? [] : [.output(text)])
        return response
    }

    func notices(of news: Transaction.News) -> [String] { news.notices }

    func choose(_ page: Page, brief: Page?) -> Page { page }

    func follow(_ outcome: Outcome, in state: inout EditorState) throws { try state.follow(outcome) }
}

/// The presenter for the shell and for scripts. It shows what was done and what was asked for, and no more.
struct PlainPresenter: Presenter {
    /// Whether the program ends with this command, so that there is no search for a bare `find` to end.
    let isSingleCommand: Bool

    func follow(_ outcome: Outcome, in state: inout EditorState) throws {
        if isSingleCommand, case .switched = outcome.event {
            throw SprigError("use lasts only while sprig runs; from the shell, give ids such as team:12, or -f FILE")
        }
        if isSingleCommand, case .endedSearch = outcome.event {
            throw SprigError.usage("find needs something to look for\nusage: find QUERY")
        }
    }

    func lines(for outcome: Outcome, in state: inout EditorState, view: OutcomeView) throws -> [String] {
        var lines = OutcomeWording(outcome, in: state).message.flatMap { view.screen.prose($0) }
        lines += try view.content(of: outcome, in: &state) ?? []
        if case .matches(let found, _) = outcome.content, found.matchCount == 0 {
            lines += view.screen.prose(OutcomeView.count(of: found, in: state), .detail)
        }
        return lines
    }
}

/// The presenter for the REPL. The view follows the work, and each change is shown among its neighbours.
struct WatchingPresenter: Presenter {
    func notices(of news: Transaction.News) -> [String] {
        let change = "the outline was changed outside this window, and has been read again"
        return (news.wasChangedOutside ? [change] : []) + news.notices
    }

    func choose(_ page: Page, brief: Page?) -> Page { brief ?? page }

    func lines(for outcome: Outcome, in state: inout EditorState, view: OutcomeView) throws -> [String] {
        let wording = OutcomeWording(outcome, in: state)
        var lines = wording.isEvident ? [] : wording.message.flatMap { view.screen.prose($0) }
        lines += try view.content(of: outcome, in: &state) ?? view.lines(for: outcome.scene, in: &state)
        if case .matches(let found, _) = outcome.content {
            lines += view.screen.prose(
                OutcomeView.count(of: found, in: state)
                    + (found.matchCount == 0 && state.filter == nil ? "" : "; a bare `find` ends the search"), .detail)
        }
        return lines + (wording.hint.map { view.screen.prose($0, .detail) } ?? [])
    }
}
