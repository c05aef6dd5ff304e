import Commands
import Foundation
import LineEditor
import Outline

struct REPL {
    let session: Session
    let printer: Printer
    let keyboard: Keyboard

    /// Returns the exit status.
    func run() -> Int32 {
        let greeting = session.greet(height: Console.size(of: STDOUT_FILENO)?.rows ?? 24)
        guard printer.print(greeting) == 0 else { return 1 }
        printer.isInREPL = true
        var carriedText = ""
        // The height of the last reply, if it came from an Alt-arrow. The next such reply is drawn over it.
        var nudgeHeight = 0
        while true {
            Interrupt.watch()
            let result = keyboard.editor.read(request(startingWith: carriedText))
            let previousHeight = nudgeHeight
            (carriedText, nudgeHeight) = ("", 0)
            var response: Response?
            switch result {
            case .cancelled: break
            case .endOfInput:
                Console.draw("\n")
                return 0
            case .line(let line):
                if !line.isBlank { keyboard.editor.remember(line) }
                response = session.run(line: line)
            case .paste(let text, let typed):
                (response, carriedText) = offer(text, after: typed)
            case .altArrow(let key):
                response = session.run(line: [.up: "up .", .down: "down .", .left: "outdent ."][key] ?? "indent .")
                Console.erase(linesAbove: previousHeight + 1)
                if response?.pieces.count == 1, case .output(let text) = response?.pieces[0] {
                    nudgeHeight = text.count { $0 == "\n" }
                }
            }
            if let response { printer.print(response) }
            if response?.quits == true { return 0 }
        }
    }

    private func request(startingWith text: String) -> LineRequest {
        let prompt = session.prompt + "> "
        var request = LineRequest { prompt }
        (request.text, request.reportsGestures) = (text, true)
        request.promptColour = printer.screen().theme.escape(for: .prompt)
        request.tab = { line, _ in
            let completion = session.complete(line)
            return LineRequest.TabResult(
                length: completion.length, replacement: completion.replacement, listing: completion.choices)
        }
        return request
    }

    /// Several pasted lines never run unasked. Returns what was done, and the typed text if it was not used.
    private func offer(_ text: String, after typed: String) -> (Response?, String) {
        let isNote = typed.words.count >= 2 && typed.words[0] == "note"
        keyboard.say(Keyboard.preview(text))
        let choices = isNote ? "(n) make them the note" : "(a) add them as items, (r) run them as commands"
        Console.draw(
            printer.screen().prose("You pasted several lines: \(choices), or Enter to leave them.").map { $0 + "\n" }
                .joined())
        switch keyboard.edit("", prompt: isNote ? "note? " : "add or run? ")?.trimmed.lowercased() {
        case "a", "add": return (session.add(pasted: text), typed)
        case "r", "run": return (session.run(pasted: typed + text), "")
        case "n" where isNote, "note" where isNote:
            return (session.run(line: typed + text.lines.joined(separator: "\n")), "")
        default: return (nil, typed)
        }
    }
}
