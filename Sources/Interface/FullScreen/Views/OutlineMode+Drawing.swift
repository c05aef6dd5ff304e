import Intents
import Outline
import Rendering

extension OutlineMode {
    func header(on canvas: Canvas, of state: ScreenState) -> [StyledText] {
        let found = state.editor.filter.map { "/\($0.query.text.excerpt(20)): \(state.projection.matchCount)" }
        let flags = [found, state.editor.omissions.finished ? "finished hidden" : nil].compactMap { $0 }
        let tally = state.projection.top.map { state.editor.tallied([$0])[0].tally } ?? Tally()
        let cursor = selected(on: state)
        return canvas.header(
            of: state.editor, cursor: cursor, flags: flags, tally: tally,
            countdown: state.editor.countdown(at: cursor ?? state.editor.zoom))
    }

    mutating func picture(in area: Area, typing: TypingMode?, of state: ScreenState) -> Picture {
        let listing = Listing(self, typing: typing, on: state)
        guard listing.count > 0 else { return advice(in: area, of: state) }
        return list.pane.draw(listing, in: area, of: state)
    }

    func hints(on state: ScreenState) -> [Hint] {
        guard let item = selected(on: state)?.entry.item else { return hintsWithNoRow }
        guard list.runStart == nil else {
            return [
                Hint(ItemAction.tick), Hint(ItemAction.due), Hint(ItemAction.owner), Hint(ItemAction.refile),
                Hint(TreeAction.cut),
                Hint(ItemAction.copy), Hint(ViewAction.cancel, "unselect"), Hint(TreeAction.indent),
                Hint(TreeAction.moveDown, "move"),
                Hint(ItemAction.priority), Hint(ItemAction.drop), Hint(TreeAction.kind), Hint(ItemAction.clipboard),
            ]
        }
        let isFiltered = state.editor.filter != nil
        let isZoomed = state.editor.zoom != nil
        let hasChildren = state.outline.hasChildrenToShow(item.id)
        let holdsTasks = state.clipping?.roots.allSatisfy {
            $0.entry.item.kind.countsAsWork && $0.refreshed(in: state.outline) != nil
        }
        let offers: [(hint: Hint, fits: Bool)] = [
            (Hint(ViewAction.cancel, "clear filter"), isFiltered),
            (Hint(TreeAction.pasteBelow), state.clipping != nil),
            (Hint(TreeAction.mirror), holdsTasks ?? false),
            (Hint(TreeAction.newBelow), true),
            (Hint(ItemAction.edit), true),
            (Hint(ItemAction.tick, item.isClosed ? "reopen" : nil), item.kind.countsAsWork && !item.isRecord),
            (Hint(ItemAction.due), item.isOpenTask),
            (Hint(ItemAction.owner), item.isOpenTask),
            (Hint(ScreenAction.quit), true),
            (Hint(ItemAction.again), state.lastEdit != nil),
            (Hint(TreeAction.kind), item.kind.isTalk),
            (Hint(TreeAction.fold), hasChildren),
            (Hint(ViewAction.zoomIn), hasChildren || item.kind.isHeading),
            (Hint(TreeAction.indent), !item.kind.isHeading),
            (Hint(ViewAction.filter), !isFiltered),
            (Hint(ViewAction.today), !isZoomed),
            (Hint(ScreenAction.command), true),
            (Hint(TreeAction.zoomOut), isZoomed),
            (Hint(ItemAction.refile), true),
            (Hint(ItemAction.privacy, item.isPrivate ? "public" : nil), true),
            (Hint(ItemAction.priority), item.isOpenTask),
            (Hint(ItemAction.drop), item.isOpenTask),
            (Hint(ItemAction.clipboard), true),
            (Hint(ItemAction.insert), true),
            (Hint(ItemAction.append), true),
        ]
        return offers.filter(\.fits).map(\.hint)
    }

    /// Says why there are no rows, and what to press.
    private func advice(in area: Area, of state: ScreenState) -> Picture {
        let editor = state.editor
        var news = editor.zoom == nil ? "Nothing here yet." : "Nothing in here yet."
        var offers = [
            Hint(TreeAction.newBelow, "write the first item"),
            Hint(ScreenAction.command, "meeting NAME starts a meeting"),
            Hint(ScreenAction.help, "see every key"),
        ]
        if editor.filter != nil {
            news = "Nothing matches."
            offers = [Hint(ViewAction.cancel, "clear the filter")]
        } else if editor.omissions.finished && Visibility().child(of: editor.zoom, in: editor.outline) != nil {
            news = "Everything here is finished."
            offers = [Hint(TreeAction.hideFinished, "show it again"), Hint(TreeAction.newBelow, "write a new item")]
        } else if editor.meetingInView != nil {
            offers = [
                Hint(TreeAction.newBelow, "take notes; Title: makes a topic"),
                Hint(ScreenAction.command, "present ana ben says who is here"), Hint(TreeAction.zoomOut, "zoom out"),
            ]
        } else if editor.zoom != nil {
            offers[1] = Hint(TreeAction.zoomOut, "zoom out")
        }
        return Picture(saying: news, offering: offers, in: area, keys: state.keys)
    }
}
