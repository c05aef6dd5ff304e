import Outline

extension Session {
    /// Runs a command a line and saves once. A failed line is reported and skipped; with `atomic`, it ends the script
    /// and nothing is saved.
    package func run(script: String, atomic: Bool) -> Response {
        var response = Response()
        var remaining = script.lines[...]
        var mustStop = false
        while !isQuitting && !mustStop, let line = remaining.popFirst() {
            let number = remaining.startIndex
            guard let first = line.words.first?.lowercased(), !first.hasPrefix("#") else { continue }
            // Taken first, so that they never run as commands when the capture itself is wrong.
            if first == "capture" {
                captureLines = (remaining.prefix { !$0.isBlank }, number + 1)
                remaining = remaining.drop { !$0.isBlank }
            }
            do {
                let arguments = try Arguments(.line(line))
                if arguments.command.replacesFile && (atomic || store.hasUnsavedChanges) {
                    throw SprigError(
                        "\(arguments.command.name) needs the outline saved, so it cannot follow a change in a script or run under --atomic"
                    )
                }
                if arguments.command.replacesFile { store.end() }
                response.pieces.append(.output(try perform(arguments)))
            } catch {
                response.pieces += stepsDone.map { .notice($0) }
                response.fail(error, prefix: "line \(number): ")
                current = nil
                // After a failed cd, the rest would land in the wrong place; without the file, nothing can run.
                mustStop = atomic || first == "cd" || store.isUnavailable
                if mustStop && remaining.contains(where: { !$0.isBlank }) {
                    response.pieces.append(.error("the script stopped there"))
                }
            }
            (stepsDone, captureLines) = ([], nil)
        }
        do {
            if atomic && response.status != 0 { throw SprigError("nothing was saved") }
            response.hasSaved = try store.save()
        } catch {
            store.end()
            response.pieces.removeAll { if case .output = $0 { true } else { false } }
            response.fail(error)
        }
        response.status = min(response.status, 1)
        return finish(response)
    }

    /// Runs pasted lines in the REPL, as a script.
    package func run(pasted text: String) -> Response {
        mode = .script
        defer { mode = .repl }
        return run(script: text, atomic: false)
    }
}
