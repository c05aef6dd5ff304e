import Commands
import Glibc
import Outline
import Storage
import Terminal

// How a command's request is put to the person at the terminal, or to their editor, or else refused.
extension Host {
    func ask(_ request: Request) throws -> Plan { try printer.progress.paused { try answer(request) } }

    private func answer(_ request: Request) throws -> Plan {
        switch (request, keyboard) {
        case (.title(let offered, let then), let keyboard?):
            return then(keyboard.edit(offered, prompt: "title> "))
        case (.capture(let capture, let then), let keyboard?):
            return then(keyboard.fill(capture))
        case (.capture(var capture, let then), nil):
            try capture.add(scripted: StandardStreams.readBlock())
            return then(capture)
        case (.drag(let selection, let then), let keyboard?) where !Console.isDumb:
            return then(try keyboard.drag(selection, in: store.state, keys: keys))
        case (.note(let offered, let then), _):
            guard let editor = ExternalEditor(surroundings, hasTerminal: keyboard != nil) else {
                return try request.unanswered()
            }
            let note = try editor.edit(offered)
            if note != offered && !note.isEmpty { drafts.keep(note + "\n") }
            return then(note)
        case (.choice(let choice), let keyboard?):
            let options = choice.options(store.state)
            guard options.count > 1 else { return choice.otherwise }
            return options[
                try keyboard.choose(among: options.map(\.text), asking: choice.question, usually: choice.usualIndex)
            ].plan
        case (.confirmation(let confirmation), let keyboard?):
            return confirmation.then(try keyboard.confirm(confirmation.question, usually: confirmation.usualAnswer))
        case (.notes(let scribe), let keyboard?):
            return ScribeLoop(scribe, in: self, at: keyboard).run().plan
        case (.notes(var scribe), nil):
            return try takeNotesFromInput(&scribe).plan
        case (.screen(let root, let isProjector), let keyboard?) where !Console.isDumb:
            let quits = ScreenLoop(in: self, at: keyboard).run(at: root, isProjector: isProjector)
            return Reply(.shown(hasFailed: false), quits: quits).plan
        case (.standardInput(let then), _) where takesStandardInput:
            return then(try Files.read(descriptor: STDIN_FILENO, named: "the input"))
        case (.clipboard(let text, let then), .some) where !Console.isDumb:
            Clipboard.send(text, environment: surroundings.environment)
            return then
        case (.clipboard, _), (.title, _), (.drag, _), (.standardInput, _), (.choice, _), (.confirmation, _),
            (.screen, _):
            return try request.unanswered()
        }
    }

    /// Takes notes from standard input, up to a blank line.
    private func takeNotesFromInput(_ scribe: inout Scribe) throws -> Reply {
        guard isatty(STDIN_FILENO) == 1 else {
            let script = Script(try StandardStreams.readBlock().joined(separator: "\n"), onFailure: onFailure, in: self)
            return Reply(.shown(hasFailed: printer.print(script.run(as: &scribe)) != 0))
        }
        // Someone is typing, though the output goes elsewhere, so each line is still saved as it comes.
        while let line = readLine(), !line.isBlank {
            printer.print(Script(line, onFailure: .keepGoing, in: self).run(as: &scribe))
        }
        return Reply(.shown(hasFailed: false))
    }
}
