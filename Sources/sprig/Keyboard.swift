import Commands
import Foundation
import LineEditor
import Outline
import Rendering
import Storage

/// The user at the terminal, as the commands see them.
final class Keyboard: Terminal {
    private let printer: Printer
    private let locations: Locations

    /// Made on first use, since most single commands ask nothing.
    private(set) lazy var editor: LineEditor = {
        try? Files.makeFolder(locations.state)
        return LineEditor(historyPath: locations.history)
    }()

    init(printer: Printer, locations: Locations) { (self.printer, self.locations) = (printer, locations) }

    func say(_ text: String) { Console.draw(printer.screen().prose(text, .detail).map { $0 + "\n" }.joined()) }

    func edit(_ text: String, prompt: String) -> String? {
        var request = LineRequest { prompt }
        request.text = text
        let result = editor.read(request)
        if result == .endOfInput { Console.draw("\n") }
        guard case .line(let line) = result else { return nil }
        return line
    }

    func fill(_ capture: inout Capture) -> Bool {
        var draft = capture
        defer { capture = draft }
        say("One item a line; end it with : for a topic. Tab and Shift-Tab change the level. A blank line ends.")
        let deepest = printer.screen().width / 4
        var request = LineRequest { String(repeating: "  ", count: min(draft.level, deepest)) + "- " }
        request.reportsGestures = true
        request.tab = { _, isShifted in
            draft.shift(by: isShifted ? -1 : 1)
            return LineRequest.TabResult()
        }
        while true {
            let result = editor.read(request)
            request.text = ""
            do {
                switch result {
                case .cancelled(let typed): if typed.isBlank { return false }
                case .endOfInput:
                    Console.draw("\n")
                    return true
                case .line(let line) where line.isBlank: return true
                case .line(let line): try draft.add(typed: line)
                case .paste(let text, let typed):
                    try draft.add(pasted: typed + text)
                    if typed.isEmpty { Console.erase(linesAbove: 1) }
                    say(Self.preview(text))
                case .altArrow(let key): draft.shift(by: key == .right ? 1 : key == .left ? -1 : 0)
                }
            } catch {
                printer.complain("\(error)", role: .error)
                if case .line(let line) = result { request.text = line }
            }
        }
    }

    /// The first lines of a paste, which the terminal itself has not shown.
    static func preview(_ text: String) -> String {
        let lines = text.lines.filter { !$0.isBlank }
        let shown = lines.prefix(8).map { "  " + $0.replacing("\t", with: "  ").excerpt(100) }
        return (shown + (lines.count > 8 ? ["  … and \(lines.count - 8) more"] : [])).joined(separator: "\n")
    }

    func steer(_ drag: inout Drag) -> Bool {
        FullScreen.run { screen in
            while true {
                let height = Console.size(of: STDOUT_FILENO)?.rows ?? 24
                screen.show(drag.frame(on: printer.screen(), height: height))
                switch screen.readKey() {
                case .up, .character("k"): drag.take(.gaps(-1))
                case .down, .character("j"): drag.take(.gaps(1))
                case .left, .character("h"): drag.take(.levels(-1))
                case .right, .character("l"): drag.take(.levels(1))
                case .pageUp: drag.take(.gaps(-max(height - 4, 1)))
                case .pageDown: drag.take(.gaps(max(height - 4, 1)))
                case .home: drag.take(.gaps(.min))
                case .end: drag.take(.gaps(.max))
                case .enter: return true
                case .escape, .interrupt, .character("q"): return false
                case .character, nil: break
                }
            }
        }
    }
}
