import Codec
import Commands
import Foundation
import FullScreen
import Harness
import Input
import Outline
import Rendering
import Testing

@testable import sprig

/// One of two clones of a real repository. Commands run in process on the real file, and `sync` in the real program.
struct Clone {
    let sandbox: Sandbox
    let name: String
    var today = Desk.friday

    /// Makes the bare repository `hub` and two clones, which share what a script makes.
    static func pair(sharing script: String) throws -> [Clone] {
        let sandbox = try Sandbox()
        try sandbox.write(script.replacing(";", with: "\n"), to: "script")
        let run = try sandbox.shell(
            """
            set -e; git init -q --bare -b main hub; git clone -q hub a; git clone -q hub b
            sprig a/plan.json <script; sprig a/plan.json sync; sprig b/plan.json sync
            """)
        try #require(run.status == 0, "\(run.errors)")
        return ["a", "b"].map { Clone(sandbox: sandbox, name: $0) }
    }

    var path: String { sandbox.path("\(name)/plan.json") }
    var outline: Outline { get throws { try Outline(json: Data(sandbox.read(path).utf8)) } }

    private var settings: [String: String] {
        ["SPRIG_TODAY": "\(today)", "SPRIG_FILE": sandbox.path("own-\(name).json")]
    }

    private func host() throws -> sprig.Host {
        let environment = sandbox.environment.merging(settings) { $1 }
        return try sprig.Host(
            for: Invocation(["-f", path]), environment: environment, printer: Printer(environment: environment),
            isTerminal: false)
    }

    /// Runs lines as a script, and returns whether they succeeded, with all that they said.
    @discardableResult
    func run(_ lines: String) throws -> (succeeded: Bool, text: String) {
        guard !lines.hasPrefix("sync") else {
            let run = try sandbox.sprig("-f", path, input: lines, environment: settings)
            return (run.status == 0, run.output + run.errors)
        }
        let response = Script(lines, onFailure: .stop, in: try host()).run()
        let pieces = response.pieces.map { piece in
            switch piece {
            case .output(let text), .error(let text), .notice(let text): text
            }
        }
        return (response.status == 0, pieces.joined(separator: "\n"))
    }

    /// Syncs at a terminal, and gives one answer to each question about private text.
    func sync(answering answer: String) throws {
        let terminal = try PseudoTerminal(
            in: sandbox,
            running: ["env"] + settings.map { "\($0)=\($1)" } + [
                "sh", "-c", "sprig -f \(path) sync; echo 'ENDED (3)? '",
            ])
        while try !terminal.expect("(3)? ").contains("ENDED") { terminal.send(answer + "\r") }
        _ = terminal.child.wait()
    }

    /// What the projector shows, and what the clipboard gets for every row at the top.
    func screenAndClipboard() throws -> String {
        let host = try host()
        try host.store.transact { try $0.refresh() }.result.get()
        let backend = ScreenBackend(in: host)
        let screen = Screen(width: 200, theme: .plain)
        var text = backend.projector().frame(on: screen, size: (200, 300)).lines.joined(separator: "\n")
        let controller = ScreenController(backend, keys: host.keys)
        for key in ["g", "v", "G", "Y"] {
            if case .clipboard(let copied) = backend.handle(.key(key), then: { nil }, with: controller) {
                text += copied
            }
        }
        return text
    }

    /// The contents of every object of the remote.
    func remoteObjects() throws -> String {
        try sandbox.shell("git -C hub cat-file --batch-all-objects --batch | tr -cd ' -~'").output
    }
}
