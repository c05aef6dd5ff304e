import Harness
import Testing

@Suite struct SetupTests {
    /// Runs the script that `make` checks with, on a system that has no apt-get and only the given programs.
    private func require(_ names: String, programs: [String: String]) throws -> Sandbox.Run {
        let sandbox = try Sandbox()
        try sandbox.shell("mkdir bin; ln -s $(command -v bash sed grep head sort) bin")
        for (name, body) in programs { try sandbox.write("#!/bin/sh\n\(body)\n", to: name) }
        // Another process makes the copies, since a file that this one may still have open for writing cannot be run.
        try sandbox.shell("install \(programs.keys.joined(separator: " ")) bin")
        return try sandbox.shell("PATH=$PWD/bin bash '\(projectRoot)/Tools/require' \(names)")
    }

    @Test(arguments: [
        (
            "Swift", "swift", "Swift version 6.0.3 (swift-6.0.3-RELEASE)",
            "Swift 6.1 or later, and this system has 6.0.3"
        ),
        ("git", "git", "git version 2.34.1", "git 2.38 or later, and this system has 2.34.1"),
        ("simdjson", "clang", "#define SIMDJSON_VERSION 1.0.2", "simdjson 3.0 or later, and this system has 1.0.2"),
    ])
    func whatIsTooOldTakesOneLine(name: String, program: String, output: String, expected: String) throws {
        let run = try require(name, programs: [program: "echo '\(output)'"])
        #expect(run.status == 1 && run.errors == "sprig needs \(expected)\n")
    }

    @Test func versionsAreComparedAsNumbers() throws {
        #expect(try require("git", programs: ["git": "echo git version 2.100.0"]).status == 0)
    }

    @Test func withoutAptEveryMissingLibraryIsNamed() throws {
        let run = try require("libedit simdjson libical", programs: ["clang": "exit 1"])
        #expect(run.status == 1 && run.errors.hasPrefix("sprig needs libedit, simdjson, libical."))
    }
}
