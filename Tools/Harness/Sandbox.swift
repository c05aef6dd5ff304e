import Foundation

/// A temporary folder in which the real program runs, with its own home, state and fixed day.
package final class Sandbox: Sendable {
    package struct Run {
        package let status: Int32
        package let output: String
        package let errors: String
    }

    /// `SPRIG_BINARY`, or else the one built beside the running tests or benchmark.
    package static let program: String =
        ProcessInfo.processInfo.environment["SPRIG_BINARY"]
        ?? URL(fileURLWithPath: "/proc/self/exe").resolvingSymlinksInPath().deletingLastPathComponent().path + "/sprig"

    package let folder: String =
        URL(fileURLWithPath: NSTemporaryDirectory()).resolvingSymlinksInPath().path + "/sprig-\(UUID())"
    package let environment: [String: String]

    package init(environment extra: [String: String] = [:]) throws {
        try FileManager.default.createDirectory(atPath: folder + "/.io", withIntermediateDirectories: true)
        let searchPath =
            (Self.program as NSString).deletingLastPathComponent + ":"
            + (ProcessInfo.processInfo.environment["PATH"] ?? "")
        environment = [
            "PATH": searchPath, "HOME": folder, "SPRIG_FILE": folder + "/outline.json", "SPRIG_TODAY": "2026-12-18",
            "SPRIG_NOW": "14:10", "TERM": "xterm", "LANG": "C", "NO_COLOR": "1", "PAGER": "",
            "GIT_CONFIG_NOSYSTEM": "1",
            // Or what a test sees would depend on how busy the machine is.
            "SPRIG_PROGRESS_WAIT": "600",
            "GIT_AUTHOR_NAME": "Test",
            "GIT_COMMITTER_NAME": "Test", "EMAIL": "test@example.org",
        ].merging(extra) { $1 }
    }

    deinit { try? FileManager.default.removeItem(atPath: folder) }

    package func path(_ name: String) -> String { name.hasPrefix("/") ? name : "\(folder)/\(name)" }

    package func read(_ name: String = "outline.json") throws -> String {
        String(decoding: try Data(contentsOf: URL(fileURLWithPath: path(name))), as: UTF8.self)
    }

    package func write(_ text: String, to name: String = "outline.json") throws {
        try Data(text.utf8).write(to: URL(fileURLWithPath: path(name)))
    }

    /// Starts a program, and returns it with a function that waits for what it prints.
    package func start(
        _ arguments: [String], input: String = "", environment extra: [String: String] = [:]
    ) throws -> (child: Child, finish: () throws -> Run) {
        let streams = (0..<3).map { _ in path(".io/\(UUID())") }
        try write(input, to: streams[0])
        let child = try Child(
            arguments, folder: folder, environment: environment.merging(extra) { $1 }, streams: streams)
        return (
            child,
            { [self] in
                defer { for stream in streams { unlink(stream) } }
                return Run(status: child.wait(), output: try read(streams[1]), errors: try read(streams[2]))
            }
        )
    }

    @discardableResult
    package func sprig(_ arguments: String..., input: String = "", environment: [String: String] = [:]) throws -> Run {
        try start([Self.program] + arguments, input: input, environment: environment).finish()
    }

    @discardableResult
    package func shell(_ command: String) throws -> Run { try start(["bash", "-c", command]).finish() }
}
