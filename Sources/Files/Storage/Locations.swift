import FoundationEssentials
import Outline

/// Where sprig keeps things, by the XDG base directory rules.
package struct Locations {
    private let environment: [String: String]

    package init(environment: [String: String]) {
        self.environment = environment.filter { !$0.value.isEmpty }
    }

    package var defaultOutline: String { environment["SPRIG_FILE"] ?? usualOutline }
    /// Where the outline is kept if nothing names another.
    package var usualOutline: String { data + "/outline.json" }
    package var data: String { folder(under: "XDG_DATA_HOME", orInHome: ".local/share") }
    package var state: String { folder(under: "XDG_STATE_HOME", orInHome: ".local/state") }
    package var history: String { state + "/history" }
    /// The file that lists the outlines that have names.
    package var outlineNames: String { folder(under: "XDG_CONFIG_HOME", orInHome: ".config") + "/outlines" }
    /// The folder for typed text that is not, or not yet, in an outline.
    package var unsaved: String { state + "/unsaved" }

    /// The folder of one outline's undo log and backups. Its name must never change, or they would be left behind.
    func state(for realPath: String) -> String {
        "\(state)/\(String(realPath.fileName.unicodeScalars.prefix(40)))-\(UID.derived(from: realPath))"
    }

    /// Expands a leading `~/`, which no shell has done for a path typed in the REPL.
    package func expanding(_ path: String) -> String { path.hasPrefix("~/") ? home + path.dropFirst() : path }

    private var home: String { environment["HOME"] ?? FileManager.default.homeDirectoryForCurrentUser.path }

    /// sprig's folder under an XDG variable. The rules say to ignore a relative value.
    private func folder(under variable: String, orInHome fallback: String) -> String {
        guard let base = environment[variable], base.unicodeScalars.first == "/" else {
            return "\(home)/\(fallback)/sprig"
        }
        return base + "/sprig"
    }
}
