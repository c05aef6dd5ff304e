import Foundation
import Outline

/// Where sprig keeps things, by the XDG base directory rules.
package struct Locations {
    private let environment: [String: String]

    package init(environment: [String: String]) {
        self.environment = environment.filter { !$0.value.isEmpty }
    }

    package var defaultOutline: String { environment["SPRIG_FILE"] ?? dataPath("/outline.json") }
    package var data: String { dataPath("") }
    package var state: String { statePath("") }
    package var history: String { state + "/history" }
    /// Lists the outlines that have names.
    package var outlineNames: String { path("/outlines", under: "XDG_CONFIG_HOME", orInHome: ".config") }
    /// Holds typed text that is not, or not yet, in an outline.
    package var unsaved: String { state + "/unsaved" }

    /// Holds one outline's undo log and backups. Its name must never change, or they would be left behind.
    func state(for realPath: String) -> String {
        statePath("/\(String(realPath.fileName.unicodeScalars.prefix(40)))-\(UID.derived(from: realPath))")
    }

    /// Expands a leading `~/`, which no shell has done for a path typed in the REPL.
    package func expanding(_ path: String) -> String { path.hasPrefix("~/") ? home + path.dropFirst() : path }

    private var home: String { environment["HOME"] ?? NSHomeDirectory() }

    private func dataPath(_ tail: String) -> String { path(tail, under: "XDG_DATA_HOME", orInHome: ".local/share") }

    private func statePath(_ tail: String) -> String { path(tail, under: "XDG_STATE_HOME", orInHome: ".local/state") }

    private func path(_ tail: String, under variable: String, orInHome fallback: String) -> String {
        if let base = environment[variable] {
            let path = "\(base)/sprig\(tail)"
            // The rules say to ignore a relative value, but what already lies there must not seem lost.
            if base.unicodeScalars.first == "/" || access(path, F_OK) == 0 { return path }
        }
        return "\(home)/\(fallback)/sprig\(tail)"
    }
}
