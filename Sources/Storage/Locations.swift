import Foundation
import Outline

/// Where sprig keeps things, by the XDG base directory rules.
package struct Locations {
    private let environment: [String: String]

    package init(environment: [String: String]) {
        self.environment = environment.filter { !$0.value.isEmpty }
    }

    package var defaultOutline: String { environment["SPRIG_FILE"] ?? data + "/outline.json" }
    package var data: String { base("XDG_DATA_HOME", orInHome: ".local/share") }
    package var state: String { base("XDG_STATE_HOME", orInHome: ".local/state") }
    package var history: String { state + "/history" }
    /// Holds typed text that is not, or not yet, in an outline.
    package var unsaved: String { state + "/unsaved" }

    /// Holds one outline's undo log and backups.
    func state(for realPath: String) -> String {
        "\(state)/\(String(realPath.fileName.unicodeScalars.prefix(40)))-\(UID.derived(from: realPath))"
    }

    /// Expands a leading `~/`, which no shell has done for a path typed in the REPL.
    package func expanding(_ path: String) -> String { path.hasPrefix("~/") ? home + path.dropFirst() : path }

    private var home: String { environment["HOME"] ?? NSHomeDirectory() }

    private func base(_ variable: String, orInHome fallback: String) -> String {
        (environment[variable] ?? "\(home)/\(fallback)") + "/sprig"
    }
}
